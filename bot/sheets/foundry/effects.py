"""The bonuses that talents, traits and other effects give to characteristics."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import equipped, system

_TARGET = re.compile(r"(?:system|data)\.characteristics\.(\w+)\.(?:initial|modifier|advances)")
# By a change's `type` or, before Foundry 14, its `mode`.
_SIGNS: dict[object, int] = {"add": 1, "subtract": -1, 2: 1}


def bonuses(actor: object, items: list[object], draft: Draft) -> Counter[str]:
    """What effects add, by Foundry's key for each characteristic. Scripts are never run."""
    added: Counter[str] = Counter()
    for effect in _effects(actor, items):
        missed = {}
        for change in entries(effect, "system", "changes") or entries(effect, "changes"):
            if target := _TARGET.fullmatch(text(change, "key")):
                sign = _SIGNS.get(text(change, "type") or number(change, "mode"))
                amount = number(change, "value")
                if sign and amount is not None:
                    added[target[1]] += sign * amount
                else:
                    missed[target[1].upper()] = text(change, "value")
        if missed:
            draft.skip(f"{_name(effect)} ({', '.join(map(' '.join, missed.items()))})")
    return added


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
