"""The one way from a sheet and what was typed to a test that is ready to roll."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from rules.characters import talents
from rules.characters.sheet import Sheet
from rules.characters.skills import (
    Target,
    english_label,
    find,
    find_weapon_skill,
    look_up,
    weapon_named,
    weapon_skill,
)
from rules.combat import armour, circumstances, size
from rules.combat.arms import UNARMED, in_other_hand, parrying_weapon
from rules.combat.qualities import QUALITIES, rated
from rules.health import conditions
from rules.health import fear as fear_rules
from rules.language.names import fold
from rules.language.text import marked
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls import offers
from rules.rolls.modifiers import HARMS, Effect, Modifier, converted, source_of, yielded
from rules.rolls.side import Side, fear_tags, foe_tags, qualities_of, tags_of
from rules.rolls.terms import Check, Terms
from rules.value import Value
from rules.variants.ruleset import Ruleset
from rules.variants.settings import VARIANTS

_SHIELD = [Effect("level", on="defence combat:fifth")]
_POWDER = [Effect("misfires", on="attack group:blackpowder|group:engineering|group:explosives")]

# A point of Fortune that is spent before the roll, for Advantage.
BEFOREHAND = Modifier(marked("Fortune"), 1, "advantage")
_AS_ROLLED = Modifier("combat or magic", 0, "doubles as rolled")
# Where penalties are levels, they could not otherwise make an attack miss. A shot must pass even
# if it is opposed, or a poor defence would turn a miss into a hit.
_MISSING = [
    Effect("misses below 0", 0, "attack ranged difficulty:reverse-or-need"),
    Effect("misses below 0 unopposed", 0, "attack melee difficulty:reverse-or-need"),
]
# The actions and skills whose doubles never astound.
_PERILOUS = {"attack", "parry", "dodge", "cast", "channel", "pray"}
_PERILOUS_SKILLS = re.compile(r"(?i)(?:melee|ranged|channell?ing|pray|language\W*magick)\b")


class RollRequest(Value, frozen=True):
    """A test that is ready to roll. The fields after `note` come from its setting, not its words.

    A blow or a defence keeps its `tags`, so that it can be judged in a fight that has changed.
    """

    targets: tuple[Target, ...]
    terms: Terms = Terms()
    note: str = ""
    opposed: bool = False
    helpers: int = 0
    modifiers: tuple[Modifier, ...] = ()
    tags: frozenset[str] = frozenset()

    def checks(self, fortune: bool = False) -> tuple[Check, ...]:
        checks = []
        for part, target in enumerate(self.targets, 1):
            modifiers = self._modifiers_for(part)
            checks.append(
                Check(target.value, self.terms, self.helpers, fortune, self.opposed, modifiers)
            )
        return tuple(checks)

    def as_opposed(self, opposed: bool) -> "RollRequest":
        """A blow's request, once it is known whether anyone defends."""
        return replace(self, opposed=opposed)

    def with_talent(self, talent: str) -> "RollRequest":
        """With one more of its offers taken."""
        taken = (*offers.taken_in(self.modifiers), talent)
        return replace(self, modifiers=offers.taking(self.modifiers, taken))

    def _modifiers_for(self, part: int) -> tuple[Modifier, ...]:
        if not self.modifiers:
            return ()
        return tuple(
            modifier
            for modifier in self.modifiers
            if modifier.part in (0, part)
            and modifier.counts
            and (not modifier.only or circumstances.hold(modifier.only, self.terms.circumstances))
        )

    @property
    def field(self) -> Field:
        """What would be typed to ask for it."""
        parts = tuple(
            Part(target.label, None if target.saved else target.value) for target in self.targets
        )
        return Field(parts, self.terms, note=self.note, talents=offers.taken_in(self.modifiers))


def request(
    rules: Ruleset,
    roller: Side,
    typed: Field,
    opponent: Side | None = None,
    opposed: bool = False,
    kept: Iterable[Target] = (),
) -> RollRequest:
    """The request, with its modifiers. A skill among `kept` has that value, not the sheet's."""
    sheet = roller.sheet
    targets = _targets(roller, typed, kept)
    asked = RollRequest(targets, typed.terms, typed.note, opposed)
    # A test that names a weapon gets an attack's modifiers, but not the rules for missing.
    asked_as_attack = roller.action == "attack"
    if roller.action == "test" and (weapon := weapon_named(sheet, targets[0].label)):
        roller = roller._replace(action="attack", weapon=weapon)
    modifiers = [BEFOREHAND] if typed.fortune else []
    if rules.astounding_doubles == "on":
        modifiers += _doubles_as_rolled(roller, targets)
    has_effects = sheet.talents or sheet.traits or sheet.conditions or sheet.layers
    if roller.action == "test" and not has_effects:
        return replace(asked, modifiers=tuple(modifiers)) if modifiers else asked

    tags: frozenset[str] = frozenset()
    for part, target in enumerate(targets, 1):
        tags = tags_of(roller, target) | foe_tags(roller, opponent)
        found = _modifiers(rules, roller, target, opponent, with_variants(rules, tags))
        if len(targets) > 1:
            found = (replace(modifier, part=part) for modifier in found)
        modifiers += found
    if typed.talents:
        offers.require_offered(modifiers, typed.talents)
        modifiers = list(offers.taking(modifiers, typed.talents))
    if roller.action == "test":
        return replace(asked, modifiers=tuple(modifiers))

    if asked_as_attack:
        modifiers += yielded("Hard", _MISSING, with_variants(rules, tags))
    if roller.action == "dodge" and source_of(modifiers, "strikes back"):
        modifiers += _counterblow(rules, roller, opponent)
    return _with_typed(rules, sheet, replace(asked, modifiers=tuple(modifiers), tags=tags))


@lru_cache(maxsize=512)
def with_variants(rules: Ruleset, tags: frozenset[str]) -> frozenset[str]:
    return tags.union(f"{name}:{rules.value_of(name)}" for name in VARIANTS)


def again(rules: Ruleset, sheet: Sheet, old: RollRequest) -> RollRequest:
    """The same test at today's values. A skill that has left the sheet keeps its old one."""
    gone = [target for target in old.targets if not find(sheet, target.label)]
    typed = replace(old.field, talents=())
    new = request(rules, Side(sheet), typed, opposed=old.opposed, kept=gone)
    return replace(new, modifiers=offers.taking(new.modifiers, old.field.talents))


def restated(rules: Ruleset, sheet: Sheet, old: RollRequest, typed: Field) -> RollRequest:
    """What Fix asks for. A skill left as it was, or left out, keeps its value and modifiers."""
    typed = replace(typed, parts=typed.parts or old.field.parts)
    new = request(rules, Side(sheet), replace(typed, talents=()), kept=old.targets)
    old_skills = [target.label for target in old.targets]
    new_skills = [target.label for target in new.targets]
    if new_skills == old_skills or old.tags:
        modifiers = old.modifiers
    elif BEFOREHAND in old.modifiers:
        modifiers = (BEFOREHAND, *new.modifiers)
    else:
        modifiers = new.modifiers
    offers.require_offered(modifiers, typed.talents)
    modifiers = offers.taking(modifiers, typed.talents)
    new = replace(old, targets=new.targets, terms=new.terms, note=new.note, modifiers=modifiers)
    if new.terms.circumstances == old.terms.circumstances and new.terms.damage == old.terms.damage:
        return new
    return _with_typed(rules, sheet, new)


def facing(rules: Ruleset, asked: RollRequest, roller: Side, foes: Iterable[Side]) -> RollRequest:
    """A side of a contest, with what Fear of any of the others costs it."""
    tags = {tag for foe in foes for tag in fear_tags(roller, foe)}
    fear = fear_rules.modifiers(rules, roller.sheet.conditions, (), tags)
    return replace(asked, modifiers=(*asked.modifiers, *fear))


def best_kinds(sheet: Sheet, typed: Field) -> Field:
    """With each skill of which the sheet has several kinds replaced by the best of them."""
    return replace(typed, parts=tuple(_best_kind(sheet, part) for part in typed.parts))


def _best_kind(sheet: Sheet, part: Part) -> Part:
    if part.value is not None:
        return part
    general = {skill: fold((skill.alias or skill.name).partition("(")[0]) for skill in sheet.skills}
    kinds = [skill for skill, key in general.items() if key.startswith(fold(part.label))]
    all_of_one_skill = len({general[skill] for skill in kinds}) == 1
    if not all_of_one_skill or find(sheet, part.label):
        return part
    return Part(max(kinds, key=lambda skill: skill.value).name)


def _targets(roller: Side, typed: Field, kept: Iterable[Target]) -> tuple[Target, ...]:
    if not typed.parts:
        return (_usual_skill(roller),)
    kept_by_name = {fold(target.label): target for target in kept if target.saved}
    targets = []
    for part in typed.parts:
        if part.value is None:
            targets.append(kept_by_name.get(fold(part.label)) or look_up(roller.sheet, part.label))
        else:
            targets.append(Target(part.value, part.label))
    return tuple(targets)


def _doubles_as_rolled(roller: Side, targets: tuple[Target, ...]) -> Iterator[Modifier]:
    """A modifier for each target that is combat or magic, where a double does not astound."""
    for part, target in enumerate(targets, 1):
        if roller.action in _PERILOUS or _PERILOUS_SKILLS.match(
            english_label(roller.sheet, target.label)
        ):
            yield replace(_AS_ROLLED, part=part if len(targets) > 1 else 0)


def _usual_skill(roller: Side) -> Target:
    if roller.weapon:
        return weapon_skill(roller.sheet, roller.weapon)
    return look_up(roller.sheet, "Dodge")


def _modifiers(
    rules: Ruleset, roller: Side, target: Target, opponent: Side | None, tags: frozenset[str]
) -> Iterator[Modifier]:
    sheet = roller.sheet
    yield from _from_weapons(rules, roller, target, tags)
    from_talents = _unprinted(roller, talents.modifiers(rules, sheet, tags))
    yield from converted(rules, from_talents, favours=False)
    if sheet.layers:
        yield from converted(rules, armour.penalties(sheet.layers, tags), favours=False)
    yield from conditions.modifiers(
        rules, sheet.conditions, opponent.sheet.conditions if opponent else (), tags
    )
    yield from size.weight(sheet, roller.weapon, tags)
    if opponent:
        yield from converted(rules, _from_opponent(rules, roller, opponent, tags), favours=False)


def _from_weapons(
    rules: Ruleset, roller: Side, target: Target, tags: frozenset[str]
) -> Iterator[Modifier]:
    """From the weapon in hand and, in a defence, from whatever is in the other hand."""
    qualities = qualities_of(roller, target)
    if roller.weapon and len(qualities) < len(rated(roller.weapon.qualities)):
        yield Modifier(marked("untrained, so the weapon has only its flaws"), 0, "caveat")
    other = in_other_hand(roller.sheet, roller.weapon) if "defence" in tags else None
    if "Defensive" not in qualities:
        if other and "parry" in tags and "Defensive" in rated(other.qualities):
            qualities.append("Defensive")
        elif any(weapon and weapon.is_shield for weapon in (other, roller.weapon)):
            yield from yielded(marked("Shield"), _SHIELD, tags)
    for name in qualities:
        yield from converted(rules, yielded(name, QUALITIES[name], tags), favours=False)
    yield from yielded("Blackpowder", _POWDER, tags)
    if roller.weapon:
        own = talents.of_weapon(rules, roller.weapon.name, tags)
        yield from converted(rules, own, favours=True)


def _from_opponent(
    rules: Ruleset, roller: Side, opponent: Side, tags: frozenset[str]
) -> list[Modifier]:
    """What the opponent's weapon, talents, size and reach do to this roll."""
    found: list[Modifier] = []
    for name in qualities_of(opponent):
        found += yielded(name, QUALITIES[name], tags, enemy=True)
    found += talents.modifiers(rules, opponent.sheet, tags, enemy=True)
    found += _unprinted(roller, size.modifiers(roller.sheet.size, opponent.sheet.size, tags))
    found += size.outreached(roller.weapon, opponent.weapon, tags)
    return found


def _counterblow(rules: Ruleset, dodger: Side, opponent: Side | None) -> Iterator[Modifier]:
    """What the weapon in hand, and size, do to the damage of someone who dodges and strikes."""
    weapon = parrying_weapon(dodger.sheet) or UNARMED
    armed = dodger._replace(action="parry", weapon=weapon)
    skill = find_weapon_skill(dodger.sheet, weapon) or Target(0, "")
    found = _modifiers(rules, armed, skill, opponent, with_variants(rules, tags_of(armed, skill)))
    return (modifier for modifier in found if modifier.moves in HARMS)


def _unprinted(roller: Side, modifiers: Iterable[Modifier]) -> Iterable[Modifier]:
    """Without the damage that a weapon's printed total already has in it."""
    if not (roller.weapon and roller.weapon.sized):
        return modifiers
    counted = ("damage", "damage times", "units for margin", "units added")
    return (modifier for modifier in modifiers if modifier.moves not in counted or modifier.only)


def _with_typed(rules: Ruleset, sheet: Sheet, asked: RollRequest) -> RollRequest:
    """With the modifiers that its circumstances and `damage+2` stand for."""
    terms = asked.terms
    tags = with_variants(rules, asked.tags)
    if fear_rules.fear_in(sheet.conditions):
        tags |= {"afraid"}
    ambidextrous = talents.rank_of(sheet, "Ambidextrous") if terms.circumstances else 0
    typed = list(circumstances.modifiers(rules, terms.circumstances, tags, ambidextrous))
    if terms.damage:
        typed.append(Modifier(marked("bonus"), terms.damage, "damage"))
    typed = [replace(modifier, typed=True) for modifier in typed]
    others = (modifier for modifier in asked.modifiers if not modifier.typed)
    return replace(asked, modifiers=(*others, *typed))
