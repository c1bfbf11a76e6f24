"""An actor's talents, traits, spells and prayers, by name and numbers only."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.fields import entries, number, text, total
from bot.sheets.foundry.armour import is_armour
from bot.sheets.foundry.documents import english_name, of_type, system
from bot.sheets.foundry.linked import with_tests
from bot.sheets.foundry.weapons import is_attack
from bot.sheets.words import CHARACTERISTIC_KEYS, SIZE_NAMES, ability_named, key_of
from rules.characters import ability_rules
from rules.characters.sheet import MAX_LISTED, MAX_SKILLS, SIZES, Ability, Invocation, Spell
from rules.dice import tens
from rules.language.names import MAX_NAME
from rules.magic import miracles

_SIZE_KEYS = dict(zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), SIZES, strict=True))
# What a trait's specification says until someone fills it in.
_PLACEHOLDERS = (
    "", "any", "damage", "deity", "difficulty", "lore", "range", "rating", "strength", "target",
    "trainedskills", "type", "various",
)  # fmt: skip


def read_abilities(actor: object, items: list[object], draft: Draft) -> None:
    """Foundry may hold each rank of a talent as an item of its own."""
    ranks: dict[str, int | None] = {}
    linked: dict[str, str] = {}
    skills = [text(item, "name") for item in of_type(items, "skill")[:MAX_SKILLS]]
    for item in of_type(items, "talent"):
        own = number(system(item, "advances", "value"), blank=1)
        ranks[_name(item)] = total(ranks.get(_name(item), 0), own)
        linked[_name(item)] = text(system(item, "tests", "value"))
    for place, (name, rank) in enumerate(ranks.items()):
        talent = ability_named(name)
        if talent and place < MAX_LISTED and not ability_rules.named(talent.name):
            talent = with_tests(talent, linked[name], skills)
        draft.ability(replace(talent, rank=rank) if talent and rank else None, name, trait=False)
    for item in of_type(items, "trait") + of_type(items, "psychology"):
        if not (is_attack(item) or is_armour(item)):
            given = text(system(item, "specification", "value"))
            if _name(item) == "Size":
                given = _size(actor, given)
            draft.ability(_trait(_name(item), given), f"{_name(item)} {given}", trait=True)


def read_magic(items: list[object], values: dict[str, int | None], draft: Draft) -> None:
    """`values` holds the characteristics, by Foundry's keys."""
    for item in of_type(items, "spell"):
        _read_spell(item, values, draft)
    for item in of_type(items, "prayer"):
        _read_prayer(item, draft)


def _read_prayer(item: object, draft: Draft) -> None:
    """One whose damage cannot be worked out is kept without it."""
    name = text(item, "name")
    terms = [text(system(item, "damage", key)) for key in ("dice", "value")]
    if any(terms) and system(item, "damage", "addSL") is True:
        terms.append("SL")
    formula = "+".join(term.strip("+") for term in terms if term)
    harming = miracles.harming(name, formula) if formula else None
    if formula and not harming:
        draft.skip(f"{name} ({formula})")
    draft.prayer(harming or Invocation(name), name)


def _read_spell(item: object, values: dict[str, int | None], draft: Draft) -> None:
    name = text(item, "name")
    written_cn = text(system(item, "cn", "value"))
    cn = number(written_cn)
    if written_cn and cn is None:
        draft.skip(f"{name} (CN {written_cn})")
    damage = _missile_damage(item, name, values, draft)
    if channelled := number(system(item, "cn", "SL")):
        draft.pass_over(f"{name} ({channelled} SL)")
    lores = entries(system(item, "lore", "value"))
    lore = text(lores[0]).capitalize() if lores else ""
    memorised = system(item, "memorized", "value") is not False or lore == "Petty"
    draft.spell(Spell(name, cn, damage, lore, memorised), f"{name} {written_cn}")


def _missile_damage(
    spell: object, name: str, values: dict[str, int | None], draft: Draft
) -> int | None:
    """The damage of a magic missile. That of any other spell is passed over."""
    formula = text(system(spell, "damage", "value"))
    dice = text(system(spell, "damage", "dice"))
    if system(spell, "magicMissile", "value") is not True:
        if formula or dice:
            draft.pass_over(f"{name} ({formula or dice})")
        return None
    damage = _damage(formula, values)
    if damage is None or dice:
        draft.skip(f"{name} ({dice or formula})")
    return damage


def _name(item: object) -> str:
    """The rules know a translated talent by its English name."""
    return english_name(item) or text(item, "name")


def _size(actor: object, given: str) -> str:
    """A size in an unknown language is the one that Foundry stored, unless that is its default."""
    stored = text(system(actor, "details", "size", "value"))
    known = given in _SIZE_KEYS or key_of(given) in SIZE_NAMES
    if known or stored in ("", "avg"):
        return given
    return stored


def _trait(name: str, given: str) -> Ability | None:
    trait = ability_named(name)
    if trait and key_of(trait.detail) in _PLACEHOLDERS:
        trait = replace(trait, detail="")
    if not trait or key_of(given) in _PLACEHOLDERS:
        return trait
    given = _SIZE_KEYS.get(given, given).strip("()")
    specified = ability_named(f"{trait.name} ({given})")
    if not specified:
        return None
    return Ability(trait.name, specified.rank or trait.rank, specified.detail or trait.detail)


def _damage(formula: str, values: dict[str, int | None]) -> int | None:
    """A sum such as `Toughness Bonus + 2`."""
    terms = []
    for sign, term in re.findall(r"([+-]?)([^+-]+)", "".join(formula[:MAX_NAME].split())):
        key = CHARACTERISTIC_KEYS.get(re.sub("b(?:onus)?$", "", key_of(term), count=1), "")
        value = values.get(key.lower()) if re.search("(?i)b(?:onus)?$", term) else None
        amount = number(term) if value is None else tens(value)
        terms.append(-amount if amount and sign == "-" else amount)
    return total(*terms)
