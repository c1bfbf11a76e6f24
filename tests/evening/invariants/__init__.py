"""What must hold after each step.

An invariant takes the stage and the step, and yields a sentence for each thing that is wrong. One
that must remember earlier steps is a class, made anew for each evening. One that reads
`/log` is asynchronous.
"""

from tests.evening.invariants import (
    cards,
    conduct,
    extended,
    fights,
    magic,
    rounds,
    secrets,
    sheets,
    undo,
    waiting,
    whole_undo,
    wording,
)

_MODULES = (conduct, secrets, cards, sheets, fights, extended, magic, undo, wording)
# These judge only by what people see.
_MODULES += (rounds, whole_undo, waiting)
ALL = [one for module in _MODULES for one in module.INVARIANTS]


def fresh(only=()):
    listed = (one for one in ALL if not only or name_of(one) in only)
    return [one() if isinstance(one, type) else one for one in listed]


def name_of(invariant):
    return getattr(invariant, "__name__", type(invariant).__name__)
