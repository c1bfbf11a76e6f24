"""`/table`: a group's own random tables."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.chat import options, replies
from bot.chat.failures import SEND_FAILURES
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.tables import cards
from bot.cogs.tables.actions import saves, tables
from bot.core.cards.card import Act, Card, Form, Press
from bot.core.context import Context
from bot.records.tables import Entry
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, marked
from rules.notation.tables.keys import PURPOSES
from rules.notation.tables.reading import Reading, check_size, read_file, read_text

_NAME = marked("The table's name")
_LONGEST_PASTE = 4000

_readable = options.completing(lambda ctx, typed, _: tables.suggested(typed, tables.readable(ctx)))


def _importable(ctx: Context, typed: str, _: app_commands.Namespace) -> options.Options:
    """What was typed comes first, so that a new name is never completed into an old one."""
    keys = (key for key in PURPOSES if key.startswith(typed.lower()))
    return dict.fromkeys([typed, *tables.suggested(typed, tables.readable(ctx)), *keys])


class Tables(BaseCog):
    group = app_commands.Group(name="table", description=marked("Your group's own random tables"))

    @group.command(name="import", description=marked("Save a table from a file or a paste (GM)"))
    @app_commands.describe(
        name=_NAME,
        file=marked("A Foundry RollTable, a CSV or a text file"),
        text=marked("Rows such as 01-10 Gash; leave out this and the file for a form"),
    )
    @app_commands.autocomplete(name=options.completing(_importable))
    async def import_(
        self,
        interaction: Interaction,
        name: str,
        file: discord.Attachment | None = None,
        text: str | None = None,
    ) -> None:
        async def work() -> Reply:
            await self.dispatcher.run(interaction, partial(saves.check_import, name=name), False)
            if file is None:
                return await self._save(interaction, name, partial(read_text, text or ""))
            if text is not None:
                raise Refusal("Give `file` or `text`, not both.")
            check_size(file.filename, file.size)
            try:
                data = await file.read()
            except SEND_FAILURES:
                raise Refusal(
                    "Discord did not hand over {file}. Try again.", file=quoted(file.filename)
                ) from None
            return await self._save(interaction, name, partial(read_file, file.filename, data))

        if file is None and text is None:
            await self.dispatcher.respond(interaction, partial(_form, name=name), writes=False)
        else:
            await self.dispatcher.answer(interaction, work)

    @pressed(Act.TABLE_PASTE)
    async def pasted(self, interaction: Interaction, tap: Tap) -> Reply:
        return await self._save(interaction, tap.press.word, partial(read_text, tap.value or ""))

    async def _save(
        self, interaction: Interaction, name: str, read: Callable[[str], Reading]
    ) -> Reply:
        reading = await self.dispatcher.compute(interaction.user.id, partial(read, name))

        def save(ctx: Context) -> Reply:
            new, old = saves.save(ctx, name, reading)
            return replies.private(cards.saved_card(new, old, reading, ctx.place.scopes))

        return await self.dispatcher.run(interaction, save)

    @group.command(description=marked("Roll on a table"))
    @app_commands.describe(
        name=_NAME, modifier=marked("Added to the die: 20, -10"), secret=options.SECRET
    )
    @app_commands.autocomplete(name=_readable)
    async def roll(
        self, interaction: Interaction, name: str, modifier: int = 0, secret: bool = False
    ) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.show(ctx, tables.roll(ctx, name, modifier, secret))
        )

    @group.command(description=marked("List the tables, or read one"))
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_readable)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        def act(ctx: Context) -> Reply:
            entry = None if name is None else tables.named(name, tables.readable(ctx))
            return replies.private(_shown(ctx, entry))

        await self.dispatcher.respond(interaction, act, writes=False)

    @group.command(description=marked("Delete a table, after asking (GM)"))
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=_readable)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        def act(ctx: Context) -> Reply:
            entry = saves.to_delete(ctx, name)
            return replies.private(cards.delete_card(entry, ctx.db.tables.load(entry)))

        await self.dispatcher.respond(interaction, act, writes=False)

    @pressed(Act.TABLE_AGAIN)
    def again(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, tables.again(ctx, tap.press.id))

    @pressed(Act.TABLE_PAGE)
    def page(self, ctx: Context, tap: Tap) -> Reply:
        """A press with no id turns the list of tables, and Show leaves its own card in place."""
        entry = tables.with_id(tap.press.id, tables.readable(ctx)) if tap.press.id else None
        card = _shown(ctx, entry, tap.press.step)
        return replies.private(card) if tap.press.word else replies.update(card)

    @pressed(Act.TABLE_COPY)
    def copy(self, ctx: Context, tap: Tap) -> Reply:
        entry = tables.with_id(tap.press.id, tables.readable(ctx))
        return replies.private(cards.copy_card(entry, ctx.db.tables.load(entry)))

    @pressed(Act.TABLE_ACCESS)
    def access(self, ctx: Context, tap: Tap) -> Reply:
        return replies.private(
            cards.access_card(saves.restrict(ctx, tap.press.id, bool(tap.press.index)))
        )

    @pressed(Act.TABLE_UNDO)
    def undo(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(cards.undone_card(*saves.undo(ctx, tap.press.id)))

    @pressed(Act.TABLE_DELETE)
    def really_delete(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(cards.deleted_card(saves.delete(ctx, tap.press.id)))


def _form(ctx: Context, name: str) -> Form:
    press = Press(Act.TABLE_PASTE, word=saves.check_import(ctx, name))
    example = Text("01-50 A scratch\n51-90 A gash\n91-00 A broken bone")
    label = Text("A range and its text on each line")
    return Form(Text("Import a table"), press, label, example=example, longest=_LONGEST_PASTE)


def _shown(ctx: Context, entry: Entry | None, page: int = 0) -> Card:
    if entry is None:
        return cards.list_card(tables.readable(ctx), saves.elsewhere(ctx), page)
    manages = tables.manages(ctx, entry.scope_id)
    return cards.table_card(entry, ctx.db.tables.load(entry), ctx.place.scopes, page, manages)
