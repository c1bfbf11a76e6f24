"""`/rules` and `/help`."""

import re
from typing import get_args

import pytest

from bot.cards.help import Topic
from rules.presets import PRESETS
from rules.ruleset import SETTINGS


async def preset_in(person):
    return re.search(r"\((.*)\)", (await person.do("rules show")).text)[1]


async def test_only_admins_change_rules(game):
    for command, options in [
        ("rules set", {"ruleset": "wfrp4e"}),
        ("rules variant", {"name": "over-100", "value": "off"}),
        ("rules reset", {}),
    ]:
        assert (await game.anna.do(command, **options)).refuses("Manage Server")
    card = await game.anna.do("rules show")
    assert card.controls == [] and "lawhammer" in card.text


async def test_show_explains_every_variant_and_marks_the_changed(game):
    await game.rules("wfrp4e", over_100="ON")
    lines = (await game.anna.do("rules show")).text.splitlines()
    assert [line.split(":")[0] for line in lines[1 : 1 + len(SETTINGS)]] == list(SETTINGS)
    assert [line.split(" ✏️")[0] for line in lines if "✏️" in line] == ["over-100: on"]
    assert "WFRP4e with variants" in (await game.anna.do("test", "45", dice=[12])).text


async def test_a_change_is_announced_with_what_it_does_to_a_roll(game):
    card = await game.gm.do("rules variant", "criticals", value="01-03")
    assert not card.private and "criticals: 01-03" in card.text
    assert "3.00% of the time (before: 4.00%)" in card.text
    assert (await game.gm.do("rules variant", "criticals", value="often")).refuses("doubles")
    values = await game.gm.hints("rules variant", "value", "", name="advantage")
    assert list(values) == ["flat", "points"]


async def test_the_nearest_preset_then_variants_inward(game):
    beside = game.gm.at(game.server.create_text_channel("beside", category=game.category))
    outside = game.gm.at(game.server.create_text_channel("outside"))
    await game.rules("high-roll", extended_zero="on")
    await game.gm.do("rules set", "wfrp4e", scope="category")
    await game.gm.do("rules variant", "wording", value="successes", scope="channel")
    presets = [await preset_in(one) for one in (game.gm, beside, outside)]
    assert presets == ["wfrp4e", "wfrp4e", "high-roll"]
    here = (await game.gm.do("rules show")).text
    assert "wording: successes" in here and "extended-zero: off" in here
    assert "wording: sl" in (await beside.do("rules show")).text
    assert "rules of its own" in (await game.gm.do("rules variant", "over-100", value="on")).text
    assert (await outside.do("rules set", "wfrp4e", scope="category")).refuses("no category")
    await game.gm.do("rules reset", "category")
    here = (await game.gm.do("rules show")).text
    assert "(high-roll)" in here and "wording: successes" in here and "extended-zero: on" in here


async def test_a_preset_clears_variants_but_not_hand_dice(game):
    await game.rules(over_100="off", hand_dice="everyone")
    assert "Cleared: over-100: off\n" in (await game.gm.do("rules set", "wfrp4e")).text
    assert "hand-dice: everyone" in (await game.gm.do("rules show")).text


async def test_a_gm_changes_only_their_own_scope(game):
    await game.gm.do("gm add", game.dirk, scope="category")
    assert (await game.dirk.do("rules set", "wfrp4e")).refuses("`category` or `channel`")
    await game.dirk.do("rules set", "wfrp4e", scope="channel")
    assert await preset_in(game.anna) == "wfrp4e"


async def test_the_menus_change_rules_and_announce_it(game):
    panel = await game.gm.do("rules show")
    await game.gm.choose(panel, "WFRP4e", "preset")
    await game.gm.choose(panel, "Channel", "another scope")
    await game.gm.choose(panel, "opposed: high-roll", "variant")
    assert "(wfrp4e)" in panel.text and "opposed: high-roll ✏️" in panel.text
    assert [card.text.splitlines()[0] for card in game.public()] == [
        "Gil set this server's rules to WFRP4e",
        "Gil set opposed: high-roll for this channel",
    ]


async def test_a_menu_checks_permission_when_it_is_used(game):
    await game.gm.do("gm add", game.dirk)
    panel = await game.dirk.do("rules show")
    await game.gm.do("gm remove", game.dirk)
    assert (await game.dirk.choose(panel, "WFRP4e", "preset")).refuses("Manage Server")


def commands_in(game, text):
    """Each example on a help page that is a whole command, as a command and its options."""
    names = [command.qualified_name for command in game.env.bot.tree.walk_commands()]
    for example in re.findall(r"`/([^`]+)`", text):
        name = max((one for one in names if f"{example} ".startswith(f"{one} ")), key=len)
        first, *rest = re.split(r"(?:^| )(\w+): ", example.removeprefix(name).strip())
        values = {"goal": int, "secret": bool, "compare": bool}
        options = {k: values.get(k, str)(v) for k, v in zip(rest[::2], rest[1::2], strict=True)}
        if first or options or name == "fight start":
            yield name, first or None, options


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_example_in_the_help_works(game, preset):
    await game.rules(preset)
    await game.gm.plays("Goblin", "WS 30, S 30, Weapon +7", npc=True)
    await game.bert.plays("Bert", "Dodge 30, Perception 30")
    game.dice.otherwise, played = lambda _: 2, 0
    for topic in (None, *get_args(Topic)):
        page = await game.gm.do("help", topic)
        assert page.private and len(page.text) < 900
        for name, first, options in commands_in(game, page.text):
            card = await game.gm.do(name, first, **options)
            assert not card.is_refusal, card
            played += 1
    assert played > 30
