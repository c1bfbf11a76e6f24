"""A sheet's Wounds, Fortune and counters in words."""

from collections.abc import Sequence
from itertools import filterfalse

from bot.cogs.characters.cards.sheet import Figures, _bracketed, _detail, _kind, _numbers
from bot.core.cards.card import Card
from bot.core.cards.text import bold, damage_rating, dotted, escape, skill_name, spaced, term, when
from bot.records.server import Character
from rules.characters.counters import counts
from rules.characters.layers import layers_at
from rules.characters.sheet import Sheet
from rules.characters.sheet_changes import identity
from rules.language.names import fold
from rules.language.text import Text, Words
from rules.language.vocabulary.sheets import is_characteristic
from rules.language.vocabulary.skills import label_of


def figures(sheet: Sheet) -> Figures:
    """The name and value of each thing on a sheet, under a key that is the same on any sheet."""
    found: Figures = {}
    for weapon in sheet.weapons:
        found[f"weapon {fold(weapon.name)}"] = escape(weapon.name), damage_rating(weapon.rating)
    for key, value in sheet.characteristics.items():
        found[key] = Text(key), str(value)
    for key, name, pool in (
        ("wounds", Text("Wounds"), sheet.wounds),
        ("fortune", Text("Fortune"), sheet.fortune),
    ):
        if pool:
            found[key] = name, f"{pool.left}/{pool.full}"
    if sheet.size:
        found["size"] = Text("Size"), term(sheet.size, "size")
    for place, total in sheet.armour.items():
        kinds = _bracketed(*map(_kind, layers_at(sheet.layers, place)))
        found[place] = Text("Armour ({location})", location=Text(place)), spaced(str(total), kinds)
    for place, lost in sheet.armour_lost.items():
        found[f"lost {place}"] = Text("Armour lost ({location})", location=Text(place)), str(lost)
    for skill in filterfalse(is_characteristic, sheet.skills):
        found[f"skill {identity(skill)}"] = skill_name(label_of(skill)), str(skill.value)
    for kind, abilities in (("talent", sheet.talents), ("trait", sheet.traits)):
        for one in abilities:
            found[f"{kind} {identity(one)}"] = term(one.name), spaced(str(one.rank), _detail(one))
    for spell in sheet.spells:
        found[f"spell {fold(spell.name)}"] = escape(spell.name), _numbers(spell)
    for prayer in sheet.prayers:
        found[f"prayer {fold(prayer)}"] = escape(prayer), ""
    for counter, value in counts(sheet).items():
        found[f"counter {fold(counter)}"] = term(counter), str(value)
    for condition in sheet.conditions:
        found[f"condition {fold(condition.name)}"] = term(condition.name), str(condition.count)
    if sheet.dead:
        found["dead"] = Text("Dead"), ""
    return found


def points(sheet: Sheet) -> Words:
    pools = figures(Sheet(wounds=sheet.wounds, fortune=sheet.fortune))
    return dotted(*(spaced(*pool) for pool in pools.values()))


def counter_changes(old: Sheet, new: Sheet) -> list[Words]:
    was, now = counts(old), counts(new)
    return [
        spaced(term(name), when(name in was, f"{was.get(name)} →"), str(now.get(name, 0)))
        for name in was | now
        if was.get(name) != now.get(name)
    ]


def points_card(title: Words, characters: Sequence[Character]) -> Card:
    return Card(title, [dotted(bold(escape(one.name)), points(one.sheet)) for one in characters])
