"""What talents, traits and other effects do to characteristics."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import equipped, system

# What adds up to a characteristic, and what is added to its Bonus for the sake of Wounds.
VALUE_PARTS = ("initial", "advances", "modifier")
BONUS_PARTS = ("bonusMod", "calculationBonusModifier")

_TARGET = re.compile(
    rf"(?:system|data)\.characteristics\.(\w+)\.({'|'.join(VALUE_PARTS + BONUS_PARTS)})"
)
_AMOUNT = re.compile(r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})")
# Each `type` of change, with the priority that it has unless it gives its own.
_OPERATIONS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "multiply": (10, operator.mul),
    "add": (20, operator.add),
    "subtract": (20, operator.sub),
    "downgrade": (30, min),
    "upgrade": (40, max),
    "override": (50, lambda _, amount: amount),
}
# Before Foundry 14 a change has a `mode` instead.
_MODES: dict[int | None, str] = {
    1: "multiply",
    2: "add",
    3: "downgrade",
    4: "upgrade",
    5: "override",
}
_HUGE = 10**9

# The parts of each characteristic, by Foundry's keys for both. None could not be worked out.
Parts = dict[tuple[str, str], int | None]


class _Change(NamedTuple):
    """What an effect does to one part of a characteristic, such as `("ws", "modifier")`."""

    priority: int
    key: tuple[str, str]
    operation: Callable[[float, float], float]
    amount: float


def changed(parts: Parts, actor: object, items: list[object], draft: Draft) -> Parts:
    """The parts after every effect, in Foundry's order. Scripts are never run."""
    changes = []
    for effect in in_force(actor, items):
        changes += _changes(effect, draft)
    parts = dict(parts)
    for change in sorted(changes, key=lambda change: change.priority):
        part = parts.get(change.key)
        if part is not None:
            result = change.operation(part, change.amount)
            parts[change.key] = int(result) if abs(result) < _HUGE else None
    return parts


def _changes(effect: object, draft: Draft) -> list[_Change]:
    """Its changes to characteristics. Those that cannot be worked out are listed as unread."""
    changes = []
    missed = {}
    for change in entries(effect, "system", "changes") or entries(effect, "changes"):
        target = _TARGET.fullmatch(text(change, "key"))
        if not target:
            continue
        kind = text(change, "type") or _MODES.get(number(change, "mode"), "")
        amount = text(change, "value")
        if kind in _OPERATIONS and _AMOUNT.fullmatch(amount):
            usual_priority, operation = _OPERATIONS[kind]
            own_priority = number(change, "priority")
            priority = usual_priority if own_priority is None else own_priority
            changes.append(_Change(priority, (target[1], target[2]), operation, float(amount)))
        else:
            missed[target[1].upper()] = amount
    if missed:
        draft.skip(f"{_name(effect)} ({', '.join(map(' '.join, missed.items()))})")
    return changes


def in_force(actor: object, items: list[object]) -> Iterator[object]:
    """The effects that act on the actor. `items` are those that are switched on."""
    yield from _own_effects(actor, items)
    own = entries(actor, "effects")
    # Old versions copy an item's effect to the actor, and the copy is in force even if emptied.
    # Either link may be broken: ids change in a compendium, and names in translation.
    names = set(map(_name, own)) - {""}
    origins = set(map(_origin, own)) - {""}
    for item in items:
        is_origin = text(item, "_id") in origins
        for effect in entries(item, "effects"):
            old = not at(effect, "system", "transferData")
            copied = old and (is_origin or _name(effect) in names)
            if not (copied or at(effect, "disabled")) and _reaches_owner(effect, item):
                yield effect


def _own_effects(actor: object, items: list[object]) -> Iterator[object]:
    """Among them are old versions' copies of items' effects, which act only while the item does."""
    every = entries(actor, "items")
    active = {text(item, "_id"): item for item in items}
    off_ids = {text(item, "_id") for item in every} - set(active)
    off_names = _effect_names(every) - _effect_names(items)
    for effect in entries(actor, "effects"):
        if at(effect, "disabled") or text(_transfer(effect), "documentType") == "Item":
            continue
        origin = _origin(effect)
        if not origin:
            acts = _application(effect) != "apply"
        elif at(effect, "system", "transferData"):
            acts = True
        elif origin in active:
            acts = _copy_acts(effect, active[origin])
        else:
            acts = origin not in off_ids and _name(effect) not in off_names
        if acts:
            yield effect


def _copy_acts(effect: object, item: object) -> bool:
    if at(item, "type") in ("spell", "prayer"):
        return False
    if at(item, "type") == "disease":
        return system(item, "duration", "active") is True
    if _application(effect) == "equipped":
        return equipped(item)
    return _application(effect) in ("", "actor")


def _reaches_owner(effect: object, item: object) -> bool:
    """A spell's effect is for its target, and a helmet's is for when it is worn."""
    # Where these settings exist, Foundry works `transfer` out from them on loading.
    if how := _transfer(effect):
        reaches = text(how, "type") in ("", "document") and text(how, "documentType") != "Item"
        if at(item, "type") == "disease":
            reaches = reaches and system(item, "duration", "active") is True
        when_worn = at(how, "equipTransfer")
    else:
        application = _application(effect)
        reaches = at(effect, "transfer") is not False and application in ("", "actor", "equipped")
        when_worn = application == "equipped"
    wearable = system(item, "equipped") is not None or system(item, "worn") is not None
    return reaches and (equipped(item) or not (wearable and when_worn))


def _transfer(effect: object) -> object:
    return at(effect, "system", "transferData") or at(effect, "flags", "wfrp4e", "applicationData")


def _application(effect: object) -> str:
    return text(effect, "flags", "wfrp4e", "effectApplication")


def _origin(effect: object) -> str:
    """The id of the item that it was copied from, if it was."""
    return text(effect, "origin").rpartition(".")[2]


def _effect_names(items: list[object]) -> set[str]:
    return {_name(effect) for item in items for effect in entries(item, "effects")} - {""}


def _name(effect: object) -> str:
    return text(effect, "name") or text(effect, "label")
