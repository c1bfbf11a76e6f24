"""Who is answered in which language.

Each language here puts its code before every message, so these hold whatever the wording is.
"""

import re
from gettext import NullTranslations

import pytest

from bot.client import Tensdie
from bot.config import Config
from bot.core.context import Actor, Context, Place
from rules.variants.presets import PRESETS
from tests.locales.clients import give_locales


class Tagged(NullTranslations):
    def __init__(self, code):
        super().__init__()
        self.tag = f"⟨{code}⟩"

    def gettext(self, message):
        return self.tag + message

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid1 if n == 1 else msgid2)


def languages(shown):
    """Of everything on a message, its buttons and menus too, or in some other data."""
    whole = (shown.raw, shown.controls) if hasattr(shown, "raw") else shown
    return " ".join(sorted(set(re.findall("⟨(..)⟩", str(whole)))))


def button(card, label):
    return next(one for one in card.buttons if one.endswith(label))


@pytest.fixture
def simcord_bot(unseated):
    def new_bot():
        config = Config(database_url=unseated.database_url)
        unseated.bots.append(Tensdie(config, unseated.dice, edit_gap=0, catalogues=Tagged))
        return unseated.bots[-1]

    unseated.new_bot = new_bot
    return new_bot()


@pytest.fixture
def locales(game, monkeypatch):
    """A Polish server, where Anna's Discord is German and Bert's is French."""
    locales = give_locales(monkeypatch)
    locales.update({game.server.id: "pl", game.anna.id: "de", game.bert.id: "fr"})
    return locales


@pytest.mark.parametrize(
    ("setting", "server", "client", "public", "private"),
    [
        ("auto", "pl", "de", "pl", "de"),
        ("auto", "en-US", "fr", "en", "fr"),
        ("auto", "fr", "en-GB", "fr", "en"),
        ("auto", "es-ES", "pt-BR", "en", "en"),
        ("fr", "pl", "de", "fr", "fr"),
        ("en", "pl", "de", "en", "en"),
    ],
)
async def test_public_and_private(game, locales, setting, server, client, public, private):
    anna = game.anna
    locales.update({game.server.id: server, anna.id: client})
    await game.rules(language=setting)
    roll = await anna.do("test", "45", dice=[88])
    assert languages(roll) == public
    assert languages(await anna.do("test", "45 secret", dice=[88])) == private
    assert languages(await anna.do("help")) == private
    assert languages(await anna.do("test", "45 !?")) == private
    assert languages((await anna.press(roll, button(roll, "Fix"))).result.modal) == private
    assert languages(await anna.hints("test", "skill", "45")) == private
    odds = await anna.do("odds", "45")
    assert languages(odds) == languages(odds.stored.attachments) == public


async def test_a_record_keeps_its_language_through_every_redraw(game, locales):
    roll = await game.anna.do("test", "45", dice=[88])
    await game.anna.do("assist", "45")
    call = game.last()
    await game.rules(language="fr")
    await game.restart()
    await game.anna.fill(roll, button(roll, "Fix"), "55")
    assert "55" in roll.text and languages(roll) == "pl"
    await game.bert.react(call)
    assert "Bert" in call.text and languages(call) == "pl"
    assert languages(await game.anna.press(roll, button(roll, "Again"), dice=[12])) == "fr"


async def test_a_secret_is_revealed_in_the_language_of_the_table(game, locales):
    secret = await game.anna.do("test", "45 secret", dice=[23])
    await game.anna.press(secret, button(secret, "Reveal"))
    assert languages(game.last()) == "pl"


async def test_the_nearest_scope_decides(game, locales):
    elsewhere = game.anna.at(game.server.create_text_channel("other"))
    await game.rules(language="de")
    await game.gm.do("rules variant", "language", value="fr", scope="category")
    assert languages(await game.anna.do("test", "45", dice=[23])) == "fr"
    assert languages(await elsewhere.do("test", "45", dice=[23])) == "de"
    await game.gm.do("rules variant", "language", value="auto", scope="channel")
    assert languages(await game.anna.do("test", "45", dice=[23])) == "pl"


async def test_the_menu_answers_in_the_new_language(game, locales):
    panel = await game.gm.do("rules show")
    await game.gm.choose(panel, "Deutsch", menu="language")
    assert languages(panel) == languages(game.last()) == "de"
    assert "language: de" in panel.text
    await game.gm.choose(panel, "Automatic", menu="language")
    assert (languages(panel), languages(game.last())) == ("en", "pl")


async def test_answers_that_need_no_job_follow_the_setting(game, locales):
    roll = await game.anna.do("test", "45", dice=[23])
    await game.rules(language="fr")
    await game.restart()
    assert languages(await game.anna.press_late(roll, "no such button")) == "fr"
    await game.rules(language="en")
    await game.restart()
    assert languages(await game.anna.do("data export")) == "en"


async def test_a_refusal_that_cannot_wait_for_the_store_follows_the_setting(game, locales):
    await game.rules(language="fr")
    await game.bots[-1].finish()
    refusal = await game.anna.do("test", "45")
    assert refusal.refuses("restarting") and languages(refusal) == "fr"


@pytest.mark.parametrize(
    ("setting", "typed"), [("auto", ("de", "pl", "en")), ("fr", ("fr", "de", "en"))]
)
async def test_the_languages_that_may_be_typed(game, setting, typed):
    await game.rules(language=setting)
    server = game.server.id
    actor = Actor(game.anna.id, "Anna", language="de")
    place = Place(server, game.channel.id, {"server": server}, language="pl")

    def job(db):
        return Context(db, actor, place, PRESETS["wfrp4e"], game.dice, 1, 0).languages

    assert await game.bots[-1].dispatcher.store.run(server, job, writes=False) == typed
