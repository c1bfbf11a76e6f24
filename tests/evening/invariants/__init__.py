"""What must hold after each step.

An invariant takes the stage and the step, and yields a sentence for each thing that is wrong. One
that must remember earlier steps is a class, made anew for each evening.
"""

from tests.evening.invariants import (
    cards,
    conduct,
    extended,
    fights,
    magic,
    secrets,
    sheets,
    undo,
    wording,
)


def fresh():
    modules = (conduct, secrets, cards, sheets, fights, extended, magic, undo, wording)
    listed = (one for module in modules for one in module.INVARIANTS)
    return [one() if isinstance(one, type) else one for one in listed]


def name_of(invariant):
    return getattr(invariant, "__name__", type(invariant).__name__)
