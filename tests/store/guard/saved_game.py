"""Taking up a saved game: its database, its people, and its cards as they were sent."""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import lru_cache
from random import Random
from tempfile import TemporaryDirectory

import discord
from alembic import command
from alembic.config import Config
from simcord.actors import _component_interaction
from simcord.backend.models.message import Reaction
from simcord.backend.serializers import user_payload
from sqlalchemy import MetaData, insert, text

from tests.game import OpenForm, Person
from tests.store.databases import SCRIPTS, opened, playing
from tests.store.guard import files, internals

_BODIES = {
    "records": "SELECT 'record', id, 0, body FROM records ORDER BY id",
    "documents": "SELECT kind, server_id, id, body FROM documents",
    "steps": "SELECT 'step', steps.* FROM steps",
}
# The bot may neither embed nor react here.
_NARROW = discord.PermissionOverwrite(embed_links=False, add_reactions=False)


def seat(game, people, channels):
    """The harness's people and places and these others, by name."""
    names = ("server", "category", "channel", "admins", "gm", "anna", "bert", "cora", "dirk")
    seats = {name: getattr(game, name) for name in names} | {"bot": game.env.bot.user}
    for name in people:
        seats[name] = game.person(name.title())
    for name in channels:
        overwrites = {seats["bot"]: _NARROW} if name == "narrow" else {}
        seats[name] = game.server.create_text_channel(name, overwrites=overwrites)
    return seats


def unscripted_dice(game):
    """Let the dice that nobody scripted fall, the same way each time."""
    random = Random(0)
    game.dice.otherwise = lambda sides: 1 + int(random.random() * sides)


def refused(seen):
    return bool(seen.stored.embeds) and seen.is_refusal


def renumbered(saved, ids):
    return re.sub(r"\d+", lambda id: str(ids.get(int(id[0]), id[0])), saved)


async def restore(dump, url):
    """Put a SQLite dump into an empty database of either kind, still in its own format."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            database.executescript(dump)
        return
    with closing(sqlite3.connect(":memory:")) as source:
        source.executescript(dump)
        async with opened(url) as engine, engine.begin() as connection:
            await connection.run_sync(_copy, source)


def _copy(connection, source):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS))
    command.upgrade(config, *source.execute("SELECT version_num FROM alembic_version").fetchone())
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name != "alembic_version")
    source.row_factory = sqlite3.Row
    for table in tables.sorted_tables:
        if rows := [dict(row) for row in source.execute(f"SELECT * FROM {table.name}")]:
            connection.execute(insert(table), rows)


async def bodies(url, tables=_BODIES):
    """Each stored body under its root in the schema and its key, in any format."""
    async with opened(url) as engine, engine.connect() as connection:
        found = [await connection.execute(text(_BODIES[table])) for table in tables]
        return {tuple(key[:3]): body for rows in found for *key, body in rows}


@lru_cache(maxsize=1024)
def _figures(body):
    return internals.figures(internals.decoded("record", body))


class SavedGame:
    """`notes` is the revision's game.json, with this Discord's ids in place of the old ones."""

    def __init__(self, game, seats, notes):
        self.game, self.seats, self.notes = game, seats, notes

    def person(self, name, channel):
        return Person(self.game, self.seats[name].actor, self.seats[channel])

    def moves(self, sequel):
        return [move for move in self.notes["moves"] if move["sequel"] == sequel]

    async def records(self):
        found = await bodies(self.game.database_url, ["records"])
        return {str(id): body for (_, id, _), body in found.items()}

    async def figures(self):
        return {id: _figures(body) for id, body in (await self.records()).items()}

    async def cards(self):
        scopes = [one.id for one in self.seats.values()]
        return {
            id: internals.cards(internals.decoded("record", body), self.game.gm.id, scopes)
            for id, body in (await self.records()).items()
        }

    async def tracker(self, channel):
        shown = await self.person("gm", channel).do("fight show")
        return internals.tracker(shown.text)

    async def sheets(self):
        """Each character's export, which has their Wounds and Fortune as they stand."""
        return {
            name: json.loads((await self.game.gm.do("char export", name)).file)
            for name in self.notes["characters"]
        }

    def still_has(self, move):
        channel = self.person(move["who"], move["in"]).channel
        return move["message"] in self.game.env.backend.messages[channel.id]

    async def make(self, move):
        """Run a command or use an old control, and send the form if one opens."""
        person = self.person(move["who"], move["in"])
        if "command" in move:
            seen = await person.do(move["command"], dice=move["dice"], **move["options"])
            # What the release did at once, today's bot may ask about first.
            if seen.controls and seen.controls[0]["custom_id"].startswith("go_on:"):
                return await person.press(seen, seen.buttons[0])
            return seen
        assert self.still_has(move), f"its card has been deleted: {move}"
        card = self.game.env.backend.get_message(person.channel.id, move["message"])
        data = {"custom_id": move["control"], "component_type": 2}
        if "choice" in move:
            data |= {"component_type": 3, "values": [move["choice"]]}
        self.game.dice.faces.extend(() if "typed" in move else move["dice"])
        seen = person.seen(await _component_interaction(person.actor, card, data))
        if isinstance(seen, OpenForm):
            return await seen.send(move.get("typed", seen.text or "45"), move["dice"])
        return seen

    async def outcome(self, move):
        """Make a move that must work, and say which figures it changed."""
        await self.game.env.advance_time(5)
        before = await self.figures()
        seen = await self.make(move)
        assert not refused(seen), f"{move} was refused: {seen.text}"
        after = await self.figures()
        return {
            "changed": {
                id: after[id]
                for id in after
                if id in self.notes["figures"] and after[id] != before[id]
            },
            "new": [
                after[id]
                for id, body in (await self.records()).items()
                if id not in before and not internals.is_note(body)
            ],
            "tracker": await self.tracker(move["in"]),
        }


@asynccontextmanager
async def resumed(revision, url, saved=None):
    """Today's bot, started on a revision's database. `saved` is a dump and notes not yet kept."""
    dump, written = saved or (files.read(revision, name) for name in (files.DUMP, files.GAME))
    notes = json.loads(written)
    with TemporaryDirectory() as folder:
        async with playing(f"sqlite:///{folder}/empty.db", later=True) as game:
            seats = seat(game, notes["people"], notes["channels"])
            ids = {id: seats[name].id for name, id in notes["seats"].items()}
            for message in notes["messages"]:
                ids[message["id"]] = _send_again(game, message, ids)
            await restore(renumbered(dump, ids), url)
            game.database_url = url
            await game.restart()
            unscripted_dice(game)
            yield SavedGame(game, seats, json.loads(renumbered(written, ids)))


def _send_again(game, message, ids):
    """Put a message back where it was. Its words and controls do not matter to the bot."""
    backend, message = game.env.backend, json.loads(renumbered(json.dumps(message), ids))
    parts = {"content": "A card"} if message["plain"] else {"embeds": [{"description": "A card"}]}
    if reader := message["private to"]:
        user = user_payload(backend.users[reader])
        answered = {"id": "1", "type": 2, "user": user, "authorizing_integration_owners": {}}
        parts |= {"flags": 64, "interaction_metadata": answered}
    sent = backend.create_message(message["channel"], backend.bot_user.id, broadcast=False, **parts)
    sent.reactions += [Reaction(emoji, users) for emoji, users in message["reactions"].items()]
    return sent.id
