"""Autocomplete for `/party`."""

from itertools import islice

from bot.core import party
from bot.core.context import Context
from bot.core.suggest import MOST, completions, readable
from rules.characters.skills import find
from rules.language.text import Text
from rules.notation.calls import threats_beginning
from rules.notation.field import PARTY


def party_skills(ctx: Context, typed: str) -> list[str]:
    ctx.require_gm(Text("Only a GM can roll for the party."))
    sheets = [member.sheet for member in party.members(ctx, party.MAX_PARTY)]

    def works(text: str) -> bool:
        field = readable(ctx, ctx.rules, text, PARTY)
        return field is not None and any(
            all(part.value is not None or find(sheet, part.label) for part in field.parts)
            for sheet in sheets
        )

    finished = completions(ctx.rules, typed, PARTY, sheets, works(typed), ctx.languages)
    texts = dict.fromkeys([typed, *finished])
    found = [*islice(filter(works, texts), MOST), *threats_beginning(typed, ctx.languages)]
    return found or [typed]
