"""Autocomplete for `/condition`."""

from contextlib import suppress

from bot.core import lookup
from bot.core.context import Context
from bot.core.suggest import best
from rules.health.conditions import table as condition_table
from rules.language.refusal import Refusal
from rules.language.vocabulary import shown
from rules.notation.conditions import read_changes
from rules.rolls.fortune import buys_advantage


def conditions(ctx: Context, typed: str, who: str | None) -> list[str]:
    """The game's conditions, after ways to end those that are held."""
    sheet = (
        lookup.named(ctx, who).sheet if who and lookup.is_name(ctx, who) else lookup.me(ctx).sheet
    )

    def names(code: str) -> list[str]:
        said = shown(code, "condition", "word", "keyword")
        ends = ("0", said["fortune"]) if buys_advantage(ctx.rules) else ("0",)
        held = [f"{said.get(c.name, c.name)} {end}" for end in ends for c in sheet.conditions]
        return [*(said[name].lower() for name in condition_table(ctx.rules)), *held, said["none"]]

    found = next(filter(None, (best(typed, names(code)) for code in ctx.languages)), [])
    with suppress(Refusal):
        read_changes(typed, [sheet], ctx.languages)
        found = list(dict.fromkeys([typed, *found]))
    return found
