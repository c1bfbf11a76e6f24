"""Refreshing the party's Fortune."""

from bot.core import adjustments, history
from bot.core.context import Context
from bot.core.party import members
from bot.records.server import Character
from rules.characters.changes import Change
from rules.language.refusal import Refusal
from rules.language.text import Text
from rules.notation.lists import Amount
from rules.rolls import fortune


def refresh_fortune(ctx: Context) -> list[Character]:
    ctx.require_gm(Text("Only a GM can refresh Fortune."))
    refreshed = []
    for member in members(ctx):
        if member.sheet.fortune:
            full = Amount(fortune.refreshed(member.sheet.fortune).left, signed=False)
            history.change(ctx, member.who, Change(fortune=full), aside=True)
            adjustments.offer_fortune_again(ctx, member.who)
            refreshed.append(ctx.db.all(Character)[member.id])
    if not refreshed:
        raise Refusal(
            "No active character here has Fortune saved. Add `Fortune 2` with `/char set`."
        )
    return refreshed
