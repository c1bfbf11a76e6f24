"""What talents, traits and other effects do to characteristics."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import equipped, system

_TARGET = re.compile(r"(?:system|data)\.characteristics\.(\w+)\.(initial|modifier|advances)")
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
    for effect in _effects(actor, items):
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


def _effects(actor: object, items: list[object]) -> Iterator[object]:
    own = entries(actor, "effects")
    for effect in own:
        if not at(effect, "disabled") and text(_transfer(effect), "documentType") != "Item":
            yield effect
    # Old versions copy an item's effect to the actor, and the copy is in force even if emptied.
    # Either link may be broken: ids change in a compendium, and names in translation.
    names = set(map(_name, own)) - {""}
    origins = {text(effect, "origin").rpartition(".")[2] for effect in own} - {""}
    for item in items:
        is_origin = text(item, "_id") in origins
        for effect in entries(item, "effects"):
            old = not at(effect, "system", "transferData")
            copied = old and (is_origin or _name(effect) in names)
            if not (copied or at(effect, "disabled")) and _reaches_owner(effect, item):
                yield effect


def _reaches_owner(effect: object, item: object) -> bool:
    """A spell's effect is for its target, and a helmet's is for when it is worn."""
    # Where these settings exist, Foundry works `transfer` out from them on loading.
    if how := _transfer(effect):
        reaches = text(how, "type") in ("", "document") and text(how, "documentType") != "Item"
        if at(item, "type") == "disease":
            reaches = reaches and system(item, "duration", "active") is True
        when_worn = at(how, "equipTransfer")
    else:
        application = text(effect, "flags", "wfrp4e", "effectApplication")
        reaches = at(effect, "transfer") is not False and application in ("", "actor", "equipped")
        when_worn = application == "equipped"
    wearable = system(item, "equipped") is not None or system(item, "worn") is not None
    return reaches and (equipped(item) or not (wearable and when_worn))


def _transfer(effect: object) -> object:
    return at(effect, "system", "transferData") or at(effect, "flags", "wfrp4e", "applicationData")


def _name(effect: object) -> str:
    return text(effect, "name") or text(effect, "label")
