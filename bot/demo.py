"""The real bot in simcord's browser preview: a table to try, with no Discord and no token."""

import asyncio
import logging
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Tensdie
from bot.config import Config
from rules.ruleset import Ruleset

# Each player's character and stats, then their weapon, its damage and its group.
_PARTY = {
    "Anna": (
        "Magda", "WS 44, BS 30, S 38, T 36, I 41, Ag 37, Melee (Basic) 54, Dodge 42, Climb 45",
        "Sword", "SB+4", "Basic",
    ),
    "Bert": (
        "Otto", "WS 40, BS 28, S 42, T 44, I 29, Ag 30, Melee (Polearm) 48, Cool 40",
        "Halberd", "SB+4", "Polearm",
    ),
    "Cora": (
        "Liesl", "WS 29, BS 46, S 30, T 31, I 47, Ag 45, Ranged (Crossbow) 56, Dodge 55",
        "Crossbow", "+9", "Crossbow",
    ),
}  # fmt: skip
_EVERYONE = "Dex 30, Int 32, WP 33, Fel 34, W 13, Fortune 2, AP 1"
_RAIDER = "WS 32, S 31, T 28, I 24, Ag 33, Dodge 36, W 9, AP 0, Weapon +6"

_WELCOME = """\
**Welcome to Tensdie.** The real bot, in a simulated Discord. Type `/`, and send with the arrow:
- `/test` with `45`, or with `dodge adv` as Anna
- `/opposed` with `55`, and `Guard 38` in `vs`
- `/assist` with `climb` as Anna. Click 🤝 as Bert and Cora, then press Roll as Anna
- `/extended start` with a goal of `10` and the skill `45`
- `/fight start` as GM, then `/fight add` with `party, Raider x3`
- `/odds` with `45`, `/rules show` as GM, and `/help`

Switch between GM, Anna, Bert and Cora with "Viewing as". Nothing is kept when you stop."""


async def play(rules: Ruleset, port: int | None, open_browser: bool) -> None:
    # simcord's start-up draws warnings about voice and intents, neither of which matters here.
    logging.getLogger("discord").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        client = Tensdie(
            Config(database_url=f"sqlite:///{Path(folder, 'demo.db')}", default_rules=rules),
            edit_gap=0,
        )
        try:
            async with simcord.run(client) as env:
                channel, people = await set_table(env)
                async with env.preview(
                    channel, viewers=people, layout="channel", port=port
                ) as preview:
                    print(f"Play at {preview.url}\nPress Ctrl+C to stop.", flush=True)
                    if open_browser:
                        webbrowser.open(preview.url)
                    clock = asyncio.create_task(_keep_time(env))
                    await preview.wait_closed()
                    clock.cancel()
        finally:
            await client.dispatcher.close()


async def _keep_time(env: simcord.Env) -> None:
    """simcord's clock stands still, which would make any second press a double tap."""
    while True:
        await asyncio.sleep(1)
        env.backend.advance_clock(1)


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """A server with a GM, three players and their characters, made with the bot's own commands."""
    env.backend.bot_user.name = "Tensdie"
    server = env.create_guild("Tensdie demo")
    table, backstage = server.create_text_channel("table"), server.create_text_channel("set-up")
    admins = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    gm = server.add_member(env.create_user("GM"), roles=[admins])
    await gm.slash(backstage, "gm add", who=gm)
    await gm.slash(backstage, "char set", name="Raider", stats=_RAIDER, npc=True)
    people = [gm]
    for player, (name, stats, weapon, damage, group) in _PARTY.items():
        people.append(member := server.add_member(env.create_user(player)))
        await member.slash(backstage, "char set", name=name, stats=f"{stats}, {_EVERYONE}")
        await member.slash(backstage, "char weapon", name=weapon, damage=damage, group=group)
    await gm.send(table, _WELCOME)
    return table, people
