"""Run an unmodified discord.py program against the loopback Discord.

WIRE_URL=http://127.0.0.1:PORT python launch.py -m MODULE [ARG ...]
WIRE_URL=http://127.0.0.1:PORT python launch.py SCRIPT [ARG ...]
"""

import os
import runpy
import secrets
import sys
from functools import partial, partialmethod
from pathlib import Path

import discord.gateway
import discord.http
import discord.shard
import discord.state
import yarl
from discord.backoff import ExponentialBackoff


def point_at(url: yarl.URL) -> None:
    discord.http.Route.BASE = str(url / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "ws"


def skip_waits() -> None:
    """discord.py waits five seconds between sessions, and two for servers that are slow to come.

    After a fault of the gateway it waits longer each time, up to a quarter of an hour.
    """

    async def at_once(*_: object, **__: object) -> None:
        pass

    discord.Client.before_identify_hook = at_once
    discord.shard.ExponentialBackoff = partial(ExponentialBackoff, base=0.00001)
    state = discord.state.ConnectionState
    state.__init__ = partialmethod(state.__init__, guild_ready_timeout=0.1)


def load_dice() -> None:
    """Each byte on standard input is the face of one die. With none waiting, dice are random."""
    os.set_blocking(sys.stdin.fileno(), False)
    faces, random = sys.stdin.buffer.raw, secrets.randbelow
    secrets.randbelow = lambda sides: face[0] - 1 if (face := faces.read(1)) else random(sides)


if __name__ == "__main__":
    point_at(yarl.URL(os.environ["WIRE_URL"]))
    skip_waits()
    load_dice()
    sys.path[0] = str(Path.cwd())
    if sys.argv[1] == "-m":
        sys.argv = sys.argv[2:]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = sys.argv[1:]
        runpy.run_path(sys.argv[0], run_name="__main__")
