"""A sheet in words: as lines for a card, and as single figures to compare."""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse

from bot.core.cards.conditions import fear
from bot.core.cards.points import points
from bot.core.cards.text import (
    bold,
    damage_rating,
    dotted,
    escape,
    grouped,
    skill_name,
    small,
    some,
    spaced,
    term,
    when,
)
from bot.sheets.words import PLACES, RATED_TRAITS
from rules.characters.counters import counts
from rules.characters.layers import ARMOUR_QUALITIES, layers_at
from rules.characters.sheet import (
    CHARACTERISTICS,
    LOCATIONS,
    Ability,
    Condition,
    Invocation,
    Layer,
    Sheet,
    Spell,
)
from rules.characters.sheet_changes import identity
from rules.characters.skills import is_skill
from rules.characters.stated import effect_in_words, skills_in
from rules.characters.talents import Extent, extent, stated
from rules.combat.qualities import not_applied
from rules.combat.weapon import Weapon
from rules.health.fear import FEAR, progress_of
from rules.language.names import MAX_NAME, fold
from rules.language.text import Plural, Text, Words, joined, marked, styled
from rules.language.vocabulary.sheets import is_characteristic
from rules.language.vocabulary.skills import label_of
from rules.language.vocabulary.wording import Worded
from rules.magic import miracles
from rules.variants.ruleset import Ruleset

Figures = dict[str, tuple[Words, Words]]

_LINE = 400
_PAIRS = (marked("arms"), marked("legs"))
_QUALITIES_SHOWN = 12
_MAKES: dict[str, Words] = {"mail": Text("mail"), "plate": Text("plate")}


def sheet_lines(rules: Ruleset, sheet: Sheet) -> Iterator[Words]:
    yield from _profile(sheet)
    if state := dotted(when(sheet.dead, bold(Text("Dead"))), points(sheet)):
        yield state
    yield from _listing([spaced(term(name), str(n)) for name, n in counts(sheet).items()])
    conditions = [spaced(*_condition(condition)) for condition in sheet.conditions]
    yield from _listing(conditions, lambda some: Text("Conditions: {some}", some=some))
    yield from _armour(sheet)
    yield from (weapon_line(rules, weapon) for weapon in sheet.weapons)
    skills = sorted(
        filterfalse(is_characteristic, sheet.skills), key=lambda skill: fold(skill.name)
    )
    yield from _listing([spaced(skill_name(label_of(skill)), str(skill.value)) for skill in skills])
    talents = _abilities(rules, sheet, trait=False)
    traits = _abilities(rules, sheet, trait=True)
    yield from _listing(talents["whole"], lambda some: Text("Talents: {some}", some=some))
    yield from _listing(traits["whole"], lambda some: Text("Traits: {some}", some=some))
    yield from _listing(
        talents["part"] + traits["part"],
        lambda some: Text("Applied in part, with the rest left to you: {some}", some=some),
    )
    spells = [spaced(escape(spell.name), _numbers(spell)) for spell in sheet.spells]
    yield from _listing(spells, lambda some: Text("Spells: {some}", some=some))
    prayers = [spaced(escape(prayer.name), _harm(prayer)) for prayer in sheet.prayers]
    yield from _listing(prayers, lambda some: Text("Prayers: {some}", some=some))
    idle = talents["none"] + traits["none"]
    yield from _listing(idle, lambda some: Text("Kept as text, not applied: {some}", some=some))


def weapon_line(rules: Ruleset, weapon: Weapon) -> Words:
    idle = not_applied(rules, weapon.qualities)
    return dotted(
        spaced("⚔", escape(weapon.name), damage_rating(weapon.rating)),
        when(weapon.group, term(weapon.group, "weapon group")),
        when(weapon.ranged, Text("ranged")),
        when(weapon.range, Plural("{n} yard", "{n} yards", weapon.range)),
        # Translators: {reach} is one of the names with the context "reach".
        when(weapon.reach, Text("{reach} reach", reach=term(weapon.reach, "reach"))),
        when(weapon.two_handed and weapon.group != "Two-Handed", Text("two hands")),
        some(
            [_quality(quality, quality not in idle) for quality in weapon.qualities],
            _QUALITIES_SHOWN,
        ),
    )


def _profile(sheet: Sheet) -> Iterator[Words]:
    """A line with the characteristics and any unusual size, if there is either."""
    known = sheet.characteristics
    size = when(
        sheet.size not in ("", "Average"), Text("Size ({size})", size=term(sheet.size, "size"))
    )
    if known or size:
        values = (spaced(Text(key), str(known[key])) for key in CHARACTERISTICS if key in known)
        yield dotted(*values, size)


def _listing(
    things: Sequence[Words], label: Callable[[Words], Words] = lambda line: line
) -> Iterator[Words]:
    """A list as lines that are short enough for a page. The first has the label."""
    start = 0
    for group in grouped(list(map(str, things)), _LINE):
        line = joined(", ", things[start : start + len(group)])
        yield line if start else label(line)
        start += len(group)


def _armour(sheet: Sheet) -> Iterator[Words]:
    armour = {place: sheet.armour.get(place, 0) for place in LOCATIONS}
    if len(set(armour.values())) > 1:
        each = joined(", ", (spaced(Text(place), str(armour[place])) for place in armour))
        yield Text("Armour: {locations}", locations=each)
    elif sheet.armour:
        yield Text("Armour {points}", points=armour["body"])
    for layer in sheet.layers:
        whole = all(layer.points.get(place, 0) == armour[place] for place in LOCATIONS)
        yield small(dotted(_kind(layer), when(not whole, _by_location(layer.points))))
    if lost := {place: n for place, n in sheet.armour_lost.items() if n}:
        yield Text("Armour lost: {locations}", locations=_by_location(lost))


def _by_location(armour: dict[str, int]) -> Words:
    """`head 2, arms 1, left leg 1`."""
    shown = {}
    for place in (*LOCATIONS, marked("shield")):
        pair = next((name for name in _PAIRS if place in PLACES[name]), "")
        alike = pair and len({armour.get(side) for side in PLACES[pair]}) == 1
        if place in armour:
            shown[pair if alike else place] = armour[place]
    return joined(", ", (spaced(Text(place), str(total)) for place, total in shown.items()))


def _kind(layer: Layer) -> Words:
    made_of = when(layer.metal is not None, Text("metal") if layer.metal else Text("not metal"))
    made_of = _MAKES.get(layer.make, made_of)
    qualities = [_quality(quality, quality in ARMOUR_QUALITIES) for quality in layer.qualities]
    return joined(", ", [made_of, some(qualities, _QUALITIES_SHOWN)])


def _abilities(rules: Ruleset, sheet: Sheet, trait: bool) -> dict[Extent, list[Words]]:
    """The talents or the traits, by how much of each the bot plays."""
    found: dict[Extent, list[Words]] = {"whole": [], "part": [], "none": []}
    for ability in sheet.traits if trait else sheet.talents:
        shows_rank = ability.rank != 1 or (trait and ability.name in RATED_TRAITS)
        rank = when(shows_rank, str(ability.rank))
        words = spaced(term(ability.name, longest=MAX_NAME), rank, _detail(ability))
        # An effect on a misspelt skill never comes into play.
        real = all(is_skill(name, sheet) for name in skills_in(stated(ability)))
        found[extent(rules, ability, trait) if real else "none"].append(words)
    return found


def _detail(ability: Ability) -> Words:
    return bracketed(styled(escape, effect_in_words(ability.detail)))


def _numbers(spell: Spell) -> Words:
    return bracketed(
        when(spell.cn is not None, Text("CN {n}", n=spell.cn or 0)),
        when(spell.damage is not None, Text("damage {n}", n=spell.damage or 0)),
        when(not spell.memorised, Text("not memorised")),
    )


def _harm(prayer: Invocation) -> Words:
    if not prayer.harms:
        return ""
    damage = Text("damage {n}", n=Worded(miracles.written(prayer)))
    return bracketed(damage, term(prayer.condition))


def _condition(condition: Condition) -> tuple[Words, ...]:
    if condition.name == FEAR:
        return (fear(progress_of(condition)),)
    rounds = when(condition.rounds, Plural("{n} round", "{n} rounds", condition.rounds or 0))
    return (
        term(condition.name),
        when(condition.count > 1, str(condition.count)),
        bracketed(styled(escape, effect_in_words(condition.effect)), rounds),
    )


def quality_name(stored: str) -> Words:
    name, _, rating = stored.rpartition(" ")
    return spaced(term(name), rating) if name and rating.isdecimal() else term(stored)


def _quality(stored: str, applied: bool) -> Words:
    shown = quality_name(stored)
    return shown if applied else Text("{quality} (not applied)", quality=shown)


def bracketed(*parts: Words) -> Words:
    inside = joined(", ", parts)
    return inside and styled("({})".format, inside)


def figures(sheet: Sheet) -> Figures:
    """The name and value of each thing on a sheet, under a key that is the same on any sheet."""
    return (
        _weapon_figures(sheet)
        | _profile_figures(sheet)
        | _armour_figures(sheet)
        | _ability_figures(sheet)
        | _state_figures(sheet)
    )


def _weapon_figures(sheet: Sheet) -> Figures:
    return {
        f"weapon {fold(weapon.name)}": (escape(weapon.name), damage_rating(weapon.rating))
        for weapon in sheet.weapons
    }


def _profile_figures(sheet: Sheet) -> Figures:
    found: Figures = {}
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
    return found


def _armour_figures(sheet: Sheet) -> Figures:
    found: Figures = {}
    for place, total in sheet.armour.items():
        kinds = bracketed(_made_up(total, layers_at(sheet.layers, place)))
        found[place] = Text("Armour ({location})", location=Text(place)), spaced(str(total), kinds)
    for place, lost in sheet.armour_lost.items():
        found[f"lost {place}"] = Text("Armour lost ({location})", location=Text(place)), str(lost)
    return found


def _made_up(total: int, layers: Sequence[Layer]) -> Words:
    """`metal` for one piece on a location, and `1 not metal + 2 metal` for several."""
    shares = [sum(layer.points.values()) for layer in layers]
    if not layers or shares == [total]:
        return joined("", map(_kind, layers))
    parts = [spaced(str(share), _kind(layer)) for share, layer in zip(shares, layers, strict=True)]
    rest = total - sum(shares)
    return joined(" + ", [*parts, when(rest, str(rest))])


def _ability_figures(sheet: Sheet) -> Figures:
    """Skills, talents, traits, spells and prayers."""
    found: Figures = {}
    for skill in filterfalse(is_characteristic, sheet.skills):
        found[f"skill {identity(skill)}"] = skill_name(label_of(skill)), str(skill.value)
    for kind, abilities in (("talent", sheet.talents), ("trait", sheet.traits)):
        for ability in abilities:
            rank = spaced(str(ability.rank), _detail(ability))
            found[f"{kind} {identity(ability)}"] = term(ability.name), rank
    for spell in sheet.spells:
        found[f"spell {fold(spell.name)}"] = escape(spell.name), _numbers(spell)
    for prayer in sheet.prayers:
        found[f"prayer {fold(prayer.name)}"] = escape(prayer.name), _harm(prayer)
    return found


def _state_figures(sheet: Sheet) -> Figures:
    found: Figures = {}
    for counter, value in counts(sheet).items():
        found[f"counter {fold(counter)}"] = term(counter), str(value)
    for condition in sheet.conditions:
        found[f"condition {fold(condition.name)}"] = term(condition.name), str(condition.count)
    if sheet.dead:
        found["dead"] = Text("Dead"), ""
    return found
