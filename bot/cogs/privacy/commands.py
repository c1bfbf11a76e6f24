"""`/data`: a person's own data, on every server at once."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from discord import app_commands

from bot.chat import options, replies
from bot.chat.dispatcher import Dispatcher
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.characters.actions import characters
from bot.cogs.characters.cards.characters import MAX_FILES, copies_card
from bot.cogs.privacy.actions import privacy
from bot.cogs.privacy.cards import Download, forgotten_card
from bot.core.cards.card import Act, Button, Card, Press
from bot.store.backups import backups_holding
from rules.language.refusal import Refusal
from rules.language.text import Text, marked

_WARNING = Card(
    Text("Forget everything about you?"),
    [
        Text(
            "On every server, your characters, NPCs, rolls and places as GM will be lost for good. "
            "Rolls that other people's results rest on keep their dice, but not your name or "
            "words. Cards that are already in Discord stay there. To keep your characters as "
            "files that `/char import` reads, save a copy first. `/data export` gives the rest."
        )
    ],
    controls=[
        Button(Text("Forget me"), Press(Act.FORGET), "danger"),
        Button(Text("Cancel"), Press(Act.KEEP)),
        Button(Text("Save a copy"), Press(Act.DATA_COPY)),
    ],
)


class Data(BaseCog):
    group = options.anywhere(
        app_commands.Group(name="data", description=marked("What is stored about you"))
    )

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        # A file can be large, so each person's are made one at a time.
        self._exporting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @group.command(description=marked("Download everything that is stored about you"))
    async def export(self, interaction: Interaction) -> None:
        async def work() -> Reply:
            user_id = interaction.user.id
            download = Download(interaction.filesize_limit)
            async with self._exporting.setdefault(user_id, asyncio.Lock()):
                async for piece in privacy.export(self.dispatcher.store, user_id):
                    await self.dispatcher.compute(user_id, partial(download.write, piece))
                file = download.file("tensdie-data.json")
            return replies.private(
                Card(lines=[Text("Here is what Tensdie stores about you.")], file=file)
            )

        await self.dispatcher.answer(interaction, work)

    @group.command(description=marked("Delete everything that is stored about you, after asking"))
    async def forget(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction, lambda _: replies.private(_WARNING), writes=False
        )

    @pressed(Act.DATA_COPY)
    async def copy(self, interaction: Interaction, tap: Tap) -> Reply:
        """The press's step is the id of the first character that has not been sent."""
        user_id = interaction.user.id
        sent, rest = await characters.owned_everywhere(
            self.dispatcher.store, user_id, tap.press.step, MAX_FILES
        )
        if not sent:
            raise Refusal("You have no characters to copy. `/data export` gives everything else.")
        card = await self.dispatcher.compute(user_id, partial(copies_card, sent, rest))
        return replies.private(card)

    @pressed(Act.FORGET)
    async def really_forget(self, interaction: Interaction, tap: Tap) -> Reply:
        store = self.dispatcher.store
        await privacy.forget(store, interaction.user.id, self.dispatcher.redrawer.request)
        backups = await backups_holding(store.engine, interaction.user.id)
        return replies.update(forgotten_card(backups))
