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
    if who and lookup.is_name(ctx, who):
        sheet = lookup.named(ctx, who).sheet
    else:
        sheet = lookup.me(ctx).sheet

    def names(code: str) -> list[str]:
        said = shown(code, "condition", "word", "keyword")
        ends = ("0", said["fortune"]) if buys_advantage(ctx.rules) else ("0",)
        held = [
            f"{said.get(condition.name, condition.name)} {end}"
            for end in ends
            for condition in sheet.conditions
        ]
        return [*(said[name].lower() for name in condition_table(ctx.rules)), *held, said["none"]]

    found: list[str] = []
    for code in ctx.languages:
        found = best(typed, names(code))
        if found:
            break
    with suppress(Refusal):
        read_changes(typed, [sheet], ctx.languages)
        found = list(dict.fromkeys([typed, *found]))
    return found
