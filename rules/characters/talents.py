"""The talents and traits on a sheet, and what they give a roll."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from rules.characters import ability_rules, characteristics
from rules.characters.ability_rules import OWN_KIND, Grant, Known, Rule, Rules
from rules.characters.sheet import Ability, Sheet
from rules.language.names import fold
from rules.language.vocabulary import in_any_language
from rules.notation.effects import read_effect
from rules.rolls.modifiers import Effect, Modifier, yielded
from rules.variants.ruleset import Ruleset

# How much of a talent the bot plays. A `whole` one may have no effect on a roll at all.
Extent = Literal["whole", "part", "none"]

_WHEN = re.compile(r"(?i)\b(?:when|gdy|kiedy|wenn|quand|lorsque)\b")


def canonical(name: str) -> str:
    known = ability_rules.named(name)
    return known.name if known else name


def stated(ability: Ability) -> tuple[Effect, ...]:
    """The effects in its bracket, as in `Keen Nose (perception sl+1 when smelling)`."""
    return read_effect(_WHEN.split(ability.detail)[0], "level on a success")


def extent(rules: Ruleset, ability: Ability, trait: bool) -> Extent:
    if stated(ability):
        return "whole"
    known = ability_rules.named(ability.name, trait)
    if known is None:
        return "part" if _linked(rules.combat, ability) else "none"
    if known.attack:
        # With its damage it would have been saved as a weapon.
        return "none"
    own = known.editions[rules.combat]
    if not own.rest:
        return "whole"
    return "part" if own.rules or own.played or own.grants else "none"


@lru_cache(maxsize=1024)
def attack_named(weapon_name: str) -> Known | None:
    """The creature's attack that a weapon's name means, as `Breath (Fire)` or `Biss` does."""
    name = weapon_name.partition("(")[0]
    known = ability_rules.named(in_any_language("trait").get(fold(name), name), trait=True)
    return known if known and known.attack else None


def of_weapon(rules: Ruleset, weapon_name: str, tags: frozenset[str]) -> Iterator[Modifier]:
    """What a creature's own attack, such as its Tail, does besides its damage."""
    if "attack" in tags and (known := attack_named(weapon_name)):
        effects = (rule.effect for rule in known.editions[rules.combat].rules)
        yield from yielded(known.name, effects, tags)


def grants(rules: Ruleset, sheet: Sheet) -> list[tuple[str, Grant]]:
    """The further attacks that its talents and traits allow, each with the name of its source."""
    return _grants(rules.combat, sheet.talents, sheet.traits)


@lru_cache(maxsize=512)
def _grants(
    edition: str, talents: tuple[Ability, ...], traits: tuple[Ability, ...]
) -> list[tuple[str, Grant]]:
    return [
        (canonical(ability.name), grant)
        for abilities, trait in ((talents, False), (traits, True))
        for ability in abilities
        for grant in _rules_of(edition, ability, trait).grants
    ]


def rank_of(sheet: Sheet, name: str) -> int:
    """A talent's ranks or a trait's rating, or 0 if the sheet lacks it."""
    key = fold(name)
    best = 0
    for ability in sheet.talents + sheet.traits:
        if fold(ability.name) == key:
            best = max(best, ability.rank)
    return best


def rank_in(rules: Ruleset, sheet: Sheet, name: str) -> int:
    """As `rank_of`, but 0 if the bot plays that talent only in the other edition."""
    known = ability_rules.named(name)
    return rank_of(sheet, name) if known and known.editions[rules.combat].played else 0


def modifiers(
    rules: Ruleset, sheet: Sheet, tags: frozenset[str], enemy: bool = False
) -> Iterator[Modifier]:
    for modifier, per in _fitting(rules.combat, sheet.talents, sheet.traits, tags, enemy):
        if not per:
            yield modifier
        elif bonus := characteristics.bonus(sheet, per):
            yield replace(modifier, amount=modifier.amount * bonus)


@lru_cache(maxsize=512)
def offered(talents: tuple[Ability, ...], traits: tuple[Ability, ...]) -> list[str]:
    """The names of those that their roller must ask for, in either edition."""
    return _names_with(talents, traits, lambda rule: rule.offered)


def modifying(talents: tuple[Ability, ...], traits: tuple[Ability, ...]) -> list[str]:
    """The names of those that can change their own roller's test, asked for or not."""
    return _names_with(talents, traits, lambda rule: not rule.effect.enemy)


def _names_with(
    talents: tuple[Ability, ...], traits: tuple[Ability, ...], wanted: Callable[[Rule], bool]
) -> list[str]:
    rows = (row for edition in ability_rules.EDITIONS for row in _rows(edition, talents, traits))
    return list(dict.fromkeys(name for name, _, rule in rows if wanted(rule)))


@lru_cache(maxsize=2048)
def _fitting(
    edition: str,
    talents: tuple[Ability, ...],
    traits: tuple[Ability, ...],
    tags: frozenset[str],
    enemy: bool,
) -> list[tuple[Modifier, str]]:
    """Each modifier for a roll with these tags, with the characteristic that multiplies it."""
    found = []
    for name, rank, rule in _rows(edition, talents, traits):
        for modifier in yielded(name, [rule.effect], tags, enemy, rank):
            found.append((replace(modifier, offered=rule.offered), rule.per))
    return _best_of_each(found)


def _best_of_each(found: list[tuple[Modifier, str]]) -> list[tuple[Modifier, str]]:
    """Etiquette (Nobles) and Etiquette (Soldiers) are one offer, and never add up."""
    best: dict[tuple[str, str], tuple[Modifier, str]] = {}
    always = []
    for modifier, per in found:
        key = modifier.source, modifier.moves
        if not modifier.offered:
            always.append((modifier, per))
        elif key not in best or modifier.amount > best[key][0].amount:
            best[key] = modifier, per
    return [*always, *best.values()]


@lru_cache(maxsize=512)
def _rows(
    edition: str, talents: tuple[Ability, ...], traits: tuple[Ability, ...]
) -> list[tuple[str, int, Rule]]:
    rows = []
    for abilities, trait in ((talents, False), (traits, True)):
        for ability in abilities:
            name = canonical(ability.name)
            rows += [(name, ability.rank, rule) for rule in _own_rules(edition, ability, trait)]
    return rows


def _own_rules(edition: str, ability: Ability, trait: bool) -> list[Rule]:
    """A stated effect replaces the usual ones. It is an offer if they are, or if it says when."""
    usual = _rules_of(edition, ability, trait).rules
    if effects := stated(ability):
        only_offers = bool(usual) and all(rule.offered for rule in usual)
        is_offer = only_offers or bool(_WHEN.search(ability.detail))
        return [Rule(effect, is_offer) for effect in effects]
    return [_with_own_kind(rule, ability.detail) for rule in usual] or _linked(edition, ability)


def _linked(edition: str, ability: Ability) -> list[Rule]:
    """The fourth edition's bonus, for the tests that an unknown talent's file gave."""
    if not ability.tests or edition != "fourth":
        return []
    on = "|".join(f"skill:{fold(skill)}" for skill in ability.tests if skill)
    return [Rule(Effect("talent's level", 1, on), offered=not ability.always)]


def _with_own_kind(rule: Rule, detail: str) -> Rule:
    """With no bracket of its own, a talent such as Craftsman is offered for any Trade."""
    if OWN_KIND not in rule.effect.on:
        return rule
    kind = in_any_language("specialisation").get(fold(detail), detail)
    effect = rule.effect._replace(on=rule.effect.on.replace(OWN_KIND, fold(kind)))
    return rule._replace(effect=effect, offered=rule.offered or not detail)


def _rules_of(edition: str, ability: Ability, trait: bool) -> Rules:
    known = ability_rules.named(ability.name, trait)
    return known.editions[edition] if known and not known.attack else Rules()
