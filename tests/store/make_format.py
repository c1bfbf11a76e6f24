"""Play the real bot, and keep its database as this format's fixture.

    .venv/bin/python -m tests.store.make_format

Run it after adding a migration. The dump of a format that has been released never changes.
"""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.store import campaign
from tests.store.databases import playing

FORMATS = Path(__file__).with_name("formats")


def seats(game):
    """The ids that a later game has to put its own in place of. They are a dump's first line."""
    names = ("server", "category", "channel", "admins", "gm", "anna", "bert", "cora")
    return {name: getattr(game, name).id for name in names}


async def main():
    with TemporaryDirectory() as folder:
        async with playing(f"sqlite:///{folder}/game.db") as game:
            await campaign.play(game)
            heading = f"-- {json.dumps(seats(game))}"
        with closing(sqlite3.connect(f"{folder}/game.db")) as database:
            (revision,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
            dump = FORMATS / f"{revision}.sql"
            dump.write_text("\n".join([heading, *database.iterdump(), ""]), encoding="utf-8")
    print(f"Wrote {dump}")


if __name__ == "__main__":
    asyncio.run(main())
