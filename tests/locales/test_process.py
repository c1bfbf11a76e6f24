"""The languages, with the bot as a process."""

import asyncio
import re
import shutil

import pytest

from bot.locales import catalogue, source_of
from rules.language.languages import LANGUAGES
from tests.locales.extract import read, write
from tests.locales.source import ROOT
from tests.wire import Discord


@pytest.fixture
async def discord():
    async with Discord(answer_within_s=60) as discord:
        yield discord


async def test_readers_at_once_each_get_their_own(discord, sqlite_url):
    table = discord.channel()
    await discord.launch("-m", "bot", cwd=ROOT, DATABASE_URL=sqlite_url)
    again = {code: catalogue(code).gettext("Again") for code in LANGUAGES}
    assert len({*again.values()}) == len(LANGUAGES)
    readers = [discord.user(f"Reader {n}") for n in range(10 * len(again))]
    for reader, locale in zip(readers, [*again] * 10, strict=True):
        reader.locale = locale
    asked = (discord.slash(one, table, "test", skill="45 secret") for one in readers)
    for reader, answer in zip(readers, await asyncio.gather(*asked), strict=True):
        labels = {one.get("label") for one in answer.message.components}
        assert labels & {*again.values()} == {again[reader.locale]}


async def test_a_changed_catalogue_syncs_the_commands(discord, tmp_path, sqlite_url):
    for package in ("bot", "rules", "migrations"):
        shutil.copytree(ROOT / package, tmp_path / package)

    async def syncs_after_a_start():
        bot = await discord.launch("-m", "bot", cwd=tmp_path, DATABASE_URL=sqlite_url)
        bot.terminate()
        await bot.exited()
        return sum(bool(re.match("PUT .*/commands", line)) for line in discord.requests)

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    path = tmp_path / source_of("pl").relative_to(ROOT)
    polish = read(path)
    polish["Change one rule"].string = "Nowy opis"
    write(path, polish)
    assert await syncs_after_a_start() == 2
    assert "Nowy opis" in str(discord.commands)
