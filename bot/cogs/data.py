"""`/data`: a person's own data, on every server at once."""

import gzip
from functools import partial

import msgspec
from discord import app_commands

from bot.cards.card import Act, Button, Card, File, Press
from bot.cards.characters import copies_card
from bot.cards.results import notice
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.services import characters, privacy
from rules.refusal import Refusal
from rules.text import Text, marked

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

    @group.command(description=marked("Download everything that is stored about you"))
    async def export(self, interaction: Interaction) -> None:
        async def work() -> Reply:
            user_id = interaction.user.id
            data = {
                "user": str(user_id),
                "servers": await privacy.export(self.dispatcher.store, user_id),
            }
            file = await self.dispatcher.compute(
                user_id, partial(_file, data, interaction.filesize_limit)
            )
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
        owned = await characters.owned_everywhere(self.dispatcher.store, user_id)
        unsent = [one for one in owned if one.id >= tap.press.step]
        if not unsent:
            raise Refusal("You have no characters to copy. `/data export` gives everything else.")
        return replies.private(await self.dispatcher.compute(user_id, partial(copies_card, unsent)))

    @pressed(Act.FORGET)
    async def really_forget(self, interaction: Interaction, tap: Tap) -> Reply:
        await privacy.forget(
            self.dispatcher.store, interaction.user.id, self.dispatcher.redrawer.request
        )
        return replies.update(
            notice(Text("Done. Your characters and rolls are gone, and so is your name."))
        )


def _file(data: object, limit: int) -> File:
    file = File("tensdie-data.json", msgspec.json.format(msgspec.json.encode(data)))
    if len(file.data) > limit:
        file = File(f"{file.name}.gz", gzip.compress(file.data))
    if len(file.data) > limit:
        raise Refusal(
            "Your data is over Discord's limit of {n} MB. Ask the bot's host for it.", n=limit >> 20
        )
    return file
