"""Save the newest revision's format: its schema, a played database, and that game's figures.

    .venv/bin/python -m tests.store.make_format [--release]

`--release` then pins the files, after which they never change.
"""

import asyncio
import json
import re
import sqlite3
import sys
from argparse import ArgumentParser
from contextlib import closing
from tempfile import TemporaryDirectory

from tests.game import components
from tests.store.databases import HEAD, playing
from tests.store.guard import files, scenes, schema
from tests.store.guard.saved_game import bodies, resumed


async def played(folder):
    """A dump of the scenes, notes on their people and cards, and the fields that they left out."""
    url = f"sqlite:///{folder}/game.db"
    async with playing(url) as game:
        stage = await scenes.play(game)
        sent = [one for each in game.env.backend.messages.values() for one in each.values()]
    with closing(sqlite3.connect(f"{folder}/game.db")) as database:
        database.execute("DELETE FROM receipts WHERE id < (SELECT max(id) FROM receipts)")
        # A server's revision starts at the clock, and indexes are made in no fixed order.
        database.execute("UPDATE servers SET revision = 1")
        *lines, commit = database.iterdump()
    indexes = sorted(line for line in lines if line.startswith("CREATE INDEX"))
    rest = [line for line in lines if line not in indexes]
    dump = _sets_sorted("\n".join([*rest, *indexes, commit]))
    notes = {
        "people": scenes.PEOPLE,
        "channels": scenes.CHANNELS,
        "characters": scenes.CHARACTERS,
        "unreachable": scenes.UNREACHABLE,
        "seats": {name: one.id for name, one in stage.seats.items()},
        "messages": [_note(one) for one in sent if one.components or str(one.id) in dump],
    }
    stored = [(root, json.loads(body)) for (root, *_), body in (await bodies(url)).items()]
    unused = set(schema.unused(schema.snapshot(), stored))
    reached = scenes.UNREACHABLE.keys() - unused
    assert not reached, f"UNREACHABLE lists what is set or is gone: {sorted(reached)}"
    return dump, notes, stage.sequels, sorted(unused - scenes.UNREACHABLE.keys())


def _sets_sorted(dump):
    """A set of words is stored in an order that differs from one process to the next."""
    sets = {
        name
        for fields in schema.snapshot()["structs"].values()
        for name, field in fields.items()
        if field["type"] == {"set": "str"}
    }

    def in_order(found):
        words = sorted(json.loads(found[2]))
        return found[1] + json.dumps(words, ensure_ascii=False, separators=(",", ":"))

    return re.sub(rf'("(?:{"|".join(sets)})":)(\["[^]]*"\])', in_order, dump)


def _note(message):
    return {
        "id": message.id,
        "channel": message.channel_id,
        "private to": message.is_ephemeral and int(message.interaction_metadata["user"]["id"]),
        "plain": not message.embeds,
        "reactions": {one.emoji: one.user_ids for one in message.reactions},
        "controls": {
            one["custom_id"]: one["options"][0]["value"] if "options" in one else None
            for one in components(message.components)
        },
    }


async def with_figures(folder, dump, notes, sequels):
    """The notes, with what this release makes of the database and of each sequel."""

    def resume(name):
        return resumed(HEAD, f"sqlite:///{folder}/{name}.db", (dump, json.dumps(notes)))

    async with resume("as saved") as saved:
        trackers = {name: await saved.tracker(name) for name in ("channel", *scenes.CHANNELS)}
        notes = notes | {
            "figures": await saved.figures(),
            "cards": await saved.cards(),
            "trackers": {name: one for name, one in trackers.items() if one},
            "sheets": await saved.sheets(),
            "moves": [{"sequel": name} | move for name in sequels for move in sequels[name]],
        }
    outcomes, sheets = [], {}
    for name in sequels:
        async with resume(name) as saved:
            outcomes += [await saved.outcome(move) for move in saved.moves(name)]
            now = await saved.sheets()
            sheets[name] = {who: now[who] for who in now if now[who] != notes["sheets"][who]}
    return notes | {"outcomes": outcomes, "sheets after": sheets}


async def main(release=False):
    if HEAD in files.released():
        sys.exit(
            f"Format {HEAD} is released, so its files never change. Add a revision in "
            "migrations/versions, even one that does nothing, and run this again."
        )
    files.write(HEAD, files.SCHEMA, files.as_json(schema.snapshot(), 3))
    with TemporaryDirectory() as folder:
        dump, notes, sequels, unused = await played(folder)
        notes = await with_figures(folder, dump, notes, sequels)
    files.write(HEAD, files.DUMP, dump)
    files.write(HEAD, files.GAME, files.as_json(notes, 2))
    print(f"Wrote {files.FORMATS / HEAD}")
    if unused:
        print(
            f"The saved game never sets {', '.join(unused)}. Before a release, play something that "
            f"does in {scenes.__file__}, or give the reason in its UNREACHABLE."
        )
    if release and unused:
        sys.exit(f"Format {HEAD} was not released.")
    if release:
        files.release(HEAD)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--release", action="store_true", help="pin the files for good")
    asyncio.run(main(parser.parse_args().release))
