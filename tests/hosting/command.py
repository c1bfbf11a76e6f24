"""Running `tensdie` as a host does. It is never given a token, so it never calls Discord."""

import asyncio
import os
import re
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

ROOT = Path(__file__).parents[2]
SETTINGS = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "DEFAULT_RULESET",
    "HEALTH_PORT",
    "SHARD_COUNT",
    "SHARD_IDS",
)


def examples_in(markdown):
    return re.findall(r"`(/[a-z][^`]*)`", markdown)


async def start(folder, *arguments, **settings):
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "bot",
        *arguments,
        cwd=folder,
        env=inherited | settings | {"PYTHONPATH": str(ROOT)},
        stdout=PIPE,
        stderr=STDOUT,
    )


async def tensdie(folder, *arguments, **settings):
    """The exit status, and all that was printed."""
    process = await start(folder, *arguments, **settings)
    output = (await process.communicate())[0].decode()
    assert "Traceback" not in output, output
    return process.returncode, output
