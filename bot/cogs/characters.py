"""`/char`. Its replies are private, except a change to a player's Wounds or Fortune."""

from functools import partial

import discord
from discord import app_commands

from bot import sheets
from bot.cards import characters as cards
from bot.cards.card import Act, Card, File, Form, Press
from bot.cards.results import notice
from bot.cards.text import escape
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.redraw import SEND_FAILURES
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.cogs.options import ScopeName
from bot.services import characters, suggest
from bot.services.context import Context
from rules.combat.weapon import MELEE_GROUPS, RANGED_GROUPS
from rules.names import fold
from rules.refusal import Refusal, quoted

_NPC = "Keep it as an NPC, whose numbers players cannot see"
_WHOSE = "Which character, if not your active one"
# How a form's id says whether `npc` was given, and as what.
_NPC_CODES: list[bool | None] = [None, False, True]

_own = options.completing(
    lambda ctx, typed, _: suggest.characters(ctx, typed, theirs_to_play=True, fighting=False)
)
_groups = options.completing(lambda _, typed, __: suggest.best(typed, MELEE_GROUPS + RANGED_GROUPS))


class Characters(BaseCog):
    group = app_commands.Group(name="char", description="Characters and NPCs")

    @group.command(description="Save or update a character from typed or pasted stats")
    @app_commands.describe(
        name="The character's name",
        stats="WS 40, Dodge 45, W 12, Fortune 2, AP 1; leave out to paste a stat block",
        npc=_NPC,
    )
    async def set(
        self, interaction: Interaction, name: str, stats: str | None = None, npc: bool | None = None
    ) -> None:
        def open_form(ctx: Context) -> Form:
            press = Press(
                Act.PASTE, index=_NPC_CODES.index(npc), word=characters.draft(ctx, name, npc).name
            )
            example = "Dodge 45, Perception 51, or a whole stat block"
            return Form(press.word, press, "Stats", example=example, longest=sheets.MAX_STATS)

        await self.dispatcher.respond(
            interaction, partial(_set, name, stats, npc) if stats else open_form
        )

    @pressed(Act.PASTE)
    def pasted(self, ctx: Context, tap: Tap) -> Reply:
        return _set(tap.press.word, tap.value or "", _NPC_CODES[tap.press.index], ctx)

    @group.command(
        name="import", description="Import a character from Foundry, Hammergen or Tensdie"
    )
    @app_commands.describe(file="The exported JSON file", npc=_NPC)
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, npc: bool | None = None
    ) -> None:
        async def work() -> Reply:
            sheets.check_size(file.filename, file.size)
            try:
                data = await file.read()
            except SEND_FAILURES:
                raise Refusal(
                    f"Discord did not hand over {quoted(file.filename)}. Try again."
                ) from None
            read = partial(sheets.read_file, file.filename, data)
            reading = await self.dispatcher.compute(interaction.user.id, read)
            return await self.dispatcher.run(
                interaction, partial(_save, reading.name, reading, npc, False)
            )

        await self.dispatcher.answer(interaction, work)

    @group.command(description="Give a character a weapon, or change one")
    @app_commands.describe(
        name="The weapon's name",
        damage="SB+4, or +9 without Strength Bonus",
        group="Its group, which picks the skill; Basic unless you say",
        qualities="Such as Impale, Defensive",
        character=_WHOSE,
    )
    @app_commands.autocomplete(group=_groups, character=_own)
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        damage: str,
        group: str | None = None,
        qualities: str | None = None,
        character: str | None = None,
    ) -> None:
        def arm(ctx: Context) -> Reply:
            armed = characters.arm(ctx, name, damage, group, qualities, character)
            return replies.private(cards.weapon_card(armed, name, assumed=not group))

        await self.dispatcher.respond(interaction, arm)

    @group.command(description="Change a character's Wounds or Fortune")
    @app_commands.describe(
        wounds="A value, or a change such as -3", fortune="A value, or a change", character=_WHOSE
    )
    @app_commands.autocomplete(character=options.playable)
    async def adjust(
        self,
        interaction: Interaction,
        wounds: str | None = None,
        fortune: str | None = None,
        character: str | None = None,
    ) -> None:
        def adjust(ctx: Context) -> Reply:
            changed = characters.adjust(ctx, wounds, fortune, character)
            return Reply(cards.points_card("", [changed]), "private" if changed.home else "public")

        await self.dispatcher.respond(interaction, adjust)

    @group.command(description="Show a character")
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=options.nameable)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(cards.sheet_card(characters.shown(ctx, name))),
            writes=False,
        )

    @pressed(Act.CHAR_PAGE)
    def turn_sheet(self, ctx: Context, tap: Tap) -> Reply:
        character = characters.as_it_stands(ctx, characters.by_id(ctx, tap.press.id))
        return replies.update(cards.sheet_card(character, tap.press.step))

    @group.command(name="list", description="List the characters here")
    async def list_(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.private(_list(ctx, 0)), writes=False
        )

    @pressed(Act.CHAR_LIST)
    def turn_list(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(_list(ctx, tap.press.step))

    @group.command(description="Choose the character that you play")
    @app_commands.describe(name="One of your characters", scope=options.SCOPE)
    @app_commands.autocomplete(name=_own)
    async def use(self, interaction: Interaction, name: str, scope: ScopeName = "server") -> None:
        def use(ctx: Context) -> Reply:
            chosen = characters.use(ctx, name, scope)
            return replies.private(
                notice(f"You now play **{escape(chosen.name)}** in this {scope}.")
            )

        await self.dispatcher.respond(interaction, use)

    @group.command(description="Download a character as a file that /char import reads")
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=_own)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        def export(ctx: Context) -> Reply:
            character = characters.as_it_stands(ctx, characters.kept(ctx, name))
            data = sheets.write_file(character.name, character.sheet)
            line = f"Here is **{escape(character.name)}**. `/char import` reads this file."
            return replies.private(
                Card(lines=[line], file=File(f"{fold(character.name)}.json", data))
            )

        await self.dispatcher.respond(interaction, export, writes=False)

    @group.command(description="Delete a character, after asking")
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=_own)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        def ask(ctx: Context) -> Reply:
            doomed = characters.deletable(ctx, characters.readable(ctx, name))
            return replies.private(cards.deleting_card(doomed))

        await self.dispatcher.respond(interaction, ask, writes=False)

    @pressed(Act.CHAR_DELETE)
    def really_delete(self, ctx: Context, tap: Tap) -> Reply:
        deleted = characters.delete(ctx, tap.press.id)
        return replies.update(notice(f"Deleted **{escape(deleted.name)}**."))


def _set(name: str, stats: str, npc: bool | None, ctx: Context) -> Reply:
    return _save(name, sheets.read_stats(stats), npc, True, ctx)


def _save(name: str, reading: sheets.Reading, npc: bool | None, typed: bool, ctx: Context) -> Reply:
    before = characters.draft(ctx, name, npc).sheet.fortune
    saved = characters.save(ctx, name, reading, npc, typed)
    active, after = characters.is_playing(ctx) == saved.id, saved.sheet.fortune
    # Fortune buys rerolls, so the table is told when a character gains some.
    gained = before and after and after.left > before.left and not saved.home
    card = cards.saved_card(saved, reading.sheet, reading.unread, active)
    return Reply(card, "private", announce=cards.points_card("", [saved]) if gained else None)


def _list(ctx: Context, page: int) -> Card:
    return cards.list_card(characters.roster(ctx), characters.is_playing(ctx), page)
