"""The bonuses that talents, traits and other effects give to characteristics."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import equipped, system

_TARGET = re.compile(r"(?:system|data)\.characteristics\.(\w+)\.(?:initial|modifier|advances)")
_ADD = 2


def bonuses(actor: object, items: list[object], draft: Draft) -> Counter[str]:
    """What effects add, by Foundry's key for each characteristic. Scripts are never run."""
    added: Counter[str] = Counter()
    for effect in _effects(actor, items):
        for key, change in _changes(effect):
            amount = number(change, "value")
            if amount is not None and number(change, "mode") == _ADD:
                added[key] += amount
            else:
                draft.skip(f"{_name(effect)} (effect)")
    return added


def _effects(actor: object, items: list[object]) -> Iterator[object]:
    own = [effect for effect in entries(actor, "effects") if _changes(effect)]
    yield from (effect for effect in own if not at(effect, "disabled"))
    # Old versions copy an item's effect to the actor, and only the copy is switched on and off.
    # Either link may be broken: ids change in a compendium, and names in translation.
    names = set(map(_name, own))
    origins = {text(effect, "origin").rpartition(".")[2] for effect in own}
    names.discard("")
    origins.discard("")
    for item in items:
        if text(item, "_id") not in origins:
            for effect in entries(item, "effects"):
                if _name(effect) not in names and _reaches_owner(effect, item):
                    yield effect


def _reaches_owner(effect: object, item: object) -> bool:
    """A spell's effect is for its target, and a helmet's is for when it is worn."""
    if at(effect, "disabled") or at(effect, "transfer") is False:
        return False
    flags = at(effect, "flags", "wfrp4e")
    how = at(effect, "system", "transferData") or at(flags, "applicationData")
    old = text(flags, "effectApplication")
    if text(how, "type") not in ("", "document") or text(how, "documentType") not in ("", "Actor"):
        return False
    if not how and old not in ("", "actor", "equipped"):
        return False
    wearable = system(item, "equipped") is not None or system(item, "worn") is not None
    return equipped(item) or not (wearable and (at(how, "equipTransfer") or old == "equipped"))


def _changes(effect: object) -> list[tuple[str, object]]:
    return [
        (target[1], change)
        for change in entries(effect, "changes")
        if (target := _TARGET.fullmatch(text(change, "key")))
    ]


def _name(effect: object) -> str:
    return text(effect, "name") or text(effect, "label")
