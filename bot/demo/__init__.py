"""The real bot in simcord's browser preview: a table to try, with no Discord and no token."""

import asyncio
import logging
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Tensdie
from bot.config import Config
from bot.demo.page import Page
from bot.demo.table import set_table
from rules.variants.ruleset import Ruleset


async def play(rules: Ruleset, port: int | None, open_browser: bool) -> None:
    # simcord's start-up draws warnings about voice and intents, neither of which matters here.
    logging.getLogger("discord").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        client = Tensdie(
            Config(database_url=f"sqlite:///{Path(folder, 'demo.db')}", default_rules=rules),
            edit_gap=0,
        )
        try:
            async with simcord.run(client) as env, Page(env, *await set_table(env), port) as page:
                print(f"Play at {page.url}\nPress Ctrl+C to stop.", flush=True)
                if open_browser:
                    webbrowser.open(page.url)
                clock = asyncio.create_task(_keep_time(env))
                await page.wait_closed()
                clock.cancel()
        finally:
            await client.dispatcher.close()


async def _keep_time(env: simcord.Env) -> None:
    """simcord's clock stands still, which would make any second press a double tap."""
    while True:
        await asyncio.sleep(1)
        env.backend.advance_clock(1)
