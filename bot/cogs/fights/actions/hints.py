"""Autocomplete for attacks and fights."""

from contextlib import suppress

from bot.cogs.fights.actions import attacks
from bot.core import lookup
from bot.core.context import Context
from bot.core.suggest import Hint, best, with_words
from bot.records.rolling import Entrant
from rules.combat.arms import UNARMED
from rules.combat.battle import NPCS, PLAYERS
from rules.language.refusal import Refusal
from rules.notation.field import ATTACK, read_field
from rules.variants.ruleset import Ruleset


def modifiers(
    ctx: Context, rules: Ruleset, typed: str, character: str | None, weapon: str | None, target: str
) -> list[Hint]:
    """Each with the roll that `/attack` would make of it."""
    roller = lookup.attacking(ctx, character)
    arms = attacks.weapon_of(roller, weapon, attacks.last_weapon(ctx, roller.who))
    at = None
    with suppress(Refusal):
        at = lookup.named(ctx, target).who if target else None

    def hint(text: str) -> Hint:
        try:
            field = read_field(rules, text, ATTACK, sheet=roller.sheet, languages=ctx.languages)
            if field.terms.need and not arms.ranged:
                return Hint(text)
            return Hint(
                text, Entrant(roller.who, attacks.preview(ctx, rules, roller, arms, field, at))
            )
        except Refusal as refusal:
            return Hint(text, problem=refusal.words)

    return with_words(rules, typed, ATTACK, hint, ctx.languages)


def sides(ctx: Context, typed: str) -> list[str]:
    there = (
        (combatant.side for combatant in ctx.fight.battle.combatants.values()) if ctx.fight else ()
    )
    return best(typed, [PLAYERS, NPCS, *there]) or [typed]


def weapons(ctx: Context, typed: str, character: str | None) -> list[str]:
    return best(
        typed,
        (weapon.name for weapon in (*lookup.attacking(ctx, character).sheet.weapons, UNARMED)),
    )
