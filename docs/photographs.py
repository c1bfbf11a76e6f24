"""Pictures of the real bot's cards, as simcord draws them. This needs `chromium` on the PATH."""

import shutil
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from docs import first_evening
from tests.game import Game

PICTURES = Path(__file__).with_name("pictures")
PHONE_WIDTH = 390
_GAP = 14
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

BrowserType.launch = partialmethod(
    BrowserType.launch, executable_path=shutil.which("chromium"), args=_QUIET
)


async def photograph(game, reader, cards):
    """One under another, as on the reader's phone."""
    viewers = [reader.actor]
    async with game.env.preview(
        game.channel, viewers=viewers, width=PHONE_WIDTH, height=1200
    ) as preview:
        shots = [await preview.screenshot(target=card.message) for card in cards]
    parts = [Image.open(BytesIO(shot.png)).convert("RGB") for shot in shots]
    height = _GAP + sum(part.height + _GAP for part in parts)
    picture = Image.new("RGB", (PHONE_WIDTH, height), parts[0].getpixel((0, 0)))
    top = _GAP
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height + _GAP
    return picture


async def photograph_the_first_evening():
    with TemporaryDirectory() as folder:
        game = Game(f"sqlite:///{folder}/docs.db")
        bot = game.new_bot()
        async with simcord.run(bot) as env:
            env.backend.bot_user.name = "Tensdie"
            game.sit_down(env)
            await env.settle()
            async for name, cards in first_evening.play(game):
                picture = await photograph(game, game.anna, cards)
                picture.save(PICTURES / f"{name}.png", optimize=True)
        await bot.dispatcher.close()
