"""The requests for casting, channelling and prayer: their skills, and their own modifiers."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from rules.characters.sheet import Sheet, Skill, Spell
from rules.characters.skills import english_label
from rules.combat import advantage, armour
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import marked, styled
from rules.language.vocabulary.skills import SkillName
from rules.magic.spells import DARK, incantation, lore_of, lores_of
from rules.notation.field import Field
from rules.notation.parts import LOW_TARGET, Part
from rules.rolls.modifiers import Modifier
from rules.rolls.request import RollRequest, facing, request
from rules.rolls.side import Side
from rules.variants.ruleset import Ruleset

Action = Literal["cast", "channel", "pray"]

SKILLS: dict[Action, str] = {"cast": "Language (Magick)", "channel": "Channelling", "pray": "Pray"}
_SPELLINGS: dict[Action, tuple[str, ...]] = {
    "cast": ("languagemagic",),
    "channel": ("channelling", "channeling"),
    "pray": ("pray",),
}
# The lores whose wizards are not hindered by metal armour, or by leather.
_IGNORES_METAL = {"metal": True, "beasts": False}
_CHANNELLED = marked("channelled")
RESISTANCE = "Magic Resistance"


class NoSkill(Refusal):
    """No target was typed, and the sheet lacks the skill."""


def own_skill(sheet: Sheet, action: Action, spell: Spell | None = None) -> Skill | None:
    """Of several kinds, it is that of the spell's lore, or else the best."""
    lore = incantation(sheet, spell).lore if spell and action == "channel" else ""
    found = [
        skill
        for skill in sheet.skills
        if fold(skill.alias or skill.name).startswith(_SPELLINGS[action])
    ]

    def merit(skill: Skill) -> tuple[bool, bool, int]:
        kind = lore_of((skill.alias or skill.name).partition("(")[2])
        return bool(lore) and kind == lore, kind in DARK and lore in DARK, skill.value

    return max(found, key=merit, default=None)


def magic_request(
    rules: Ruleset,
    sheet: Sheet,
    action: Action,
    typed: Field,
    spell: Spell | None = None,
    targets: Sequence[Side] = (),
) -> RollRequest:
    """With the caster's armour, any Fear of the targets, and their best Magic Resistance."""
    if action == "channel":
        vet_channelling(rules, typed)
    asked = request(rules, Side(sheet, action), _with_skill(sheet, action, typed, spell))
    skill = fold(english_label(sheet, asked.targets[0].label))
    if action == "cast" and skill.startswith(_SPELLINGS["channel"]):
        raise Refusal("Channelling does not cast a spell. To channel, set `channelling` to True.")
    asked = facing(rules, asked, Side(sheet, action), targets)
    modifiers = list(asked.modifiers)
    if spell and (hindered := hindrance(sheet, spell)):
        modifiers.append(Modifier(marked("armour"), -hindered, "level"))
    if resisted := max((resistance(rules, target.sheet) for target in targets), default=0):
        modifiers.append(Modifier(RESISTANCE, -resisted, "level"))
    return replace(asked, modifiers=tuple(modifiers))


def resistance(rules: Ruleset, sheet: Sheet) -> int:
    """The levels that a spell loses: 2 for each rank of the talent, or the trait's rating.

    In the fifth edition it is 3 for either.
    """
    key = fold(RESISTANCE)
    from_talents = [2 * talent.rank for talent in sheet.talents if fold(talent.name) == key]
    from_traits = [trait.rank for trait in sheet.traits if fold(trait.name) == key]
    if rules.casting == "fifth" and (from_talents or from_traits):
        return 3
    return max(from_talents + from_traits, default=0)


def unresisted(asked: RollRequest) -> RollRequest:
    kept = tuple(modifier for modifier in asked.modifiers if modifier.source != RESISTANCE)
    return replace(asked, modifiers=kept)


def vet_channelling(rules: Ruleset, typed: Field) -> None:
    if typed.terms.advantage and advantage.is_counted(rules):
        raise Refusal("Advantage does not help channelling. Leave out `adv`.")


def with_pool(rules: Ruleset, asked: RollRequest, pool: int) -> RollRequest:
    """A casting's request, where channelled levels add to its own."""
    modifiers = [modifier for modifier in asked.modifiers if modifier.source != _CHANNELLED]
    if pool and rules.casting == "fifth":
        modifiers.append(Modifier(_CHANNELLED, pool, "level"))
    return replace(asked, modifiers=tuple(modifiers))


def hindrance(sheet: Sheet, spell: Spell) -> int:
    """The points on the best-armoured location. Armour of an unknown kind always counts."""
    if not sheet.armour:
        return 0
    lores = lores_of(sheet, spell)
    ignored = [metal for lore, metal in _IGNORES_METAL.items() if lore in lores]
    layers = [layer for layer in sheet.layers if layer.metal in ignored]
    return max(
        max(0, points - sum(layer.points.get(at, 0) for layer in layers))
        for at, points in armour.worn(sheet).items()
    )


def _with_skill(sheet: Sheet, action: Action, typed: Field, spell: Spell | None) -> Field:
    part = typed.parts[0] if typed.parts else Part()
    if part.label:
        return typed
    skill = own_skill(sheet, action, spell)
    if part.value is None and not skill:
        raise NoSkill(
            "No {skill} is saved. Type its value in `skill`, as in `52`, or save it with "
            "`/char set`.",
            skill=styled(quoted, SkillName(SKILLS[action])),
        )
    if skill and part.value is not None and part.value <= LOW_TARGET:
        raise Refusal(
            "`{n}` would replace {skill}. For a modifier, type `+{n}`. To replace the skill, name "
            "it: {example}.",
            n=part.value,
            skill=styled(quoted, SkillName(skill.name)),
            example=quoted(f"{SKILLS[action]} {part.value}%"),
        )
    label = skill.name if skill and part.value is None else SKILLS[action]
    return replace(typed, parts=(Part(label, part.value),))
