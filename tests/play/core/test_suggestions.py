"""What autocomplete and the help pages offer is accepted where it is offered."""

import re
from typing import get_args

import pytest

from bot.cogs.help.cards import Topic
from rules.variants.presets import PRESETS

STATS = "WS 40, S 35, T 30, I 30, Ag 44, Fel 30, Charm Animal 50, W 12"


@pytest.fixture
async def table(game):
    await game.rules("wfrp4e")
    game.dice.otherwise = lambda sides: min(sides - 1, 42)
    await game.anna.plays("Magda", STATS, ("Sword", "SB+4"))
    await game.gm.plays("Goblin", STATS, ("Spear", "SB+2"), npc=True)
    return game


async def test_what_was_typed_comes_first_if_it_is_valid(table):
    gm, anna = table.gm, table.anna
    await anna.do("char weapon", "Axe of Ruin", damage="SB+5")
    await anna.do("char weapon", "Axe", damage="SB+4")
    await gm.plays("Party Crasher", STATS, npc=True)
    await gm.do("fight start")
    await gm.do("fight add", "party, Goblin x2")
    for person, command, option, typed in [
        (gm, "fight remove", "who", "Goblin"),
        (gm, "fight set", "who", "Magda, Goblin"),
        (gm, "fight add", "who", "party"),
        (gm, "party", "skill", "Charm"),
        (gm, "party", "skill", "charm hard"),
        (anna, "test", "skill", "charm"),
        (anna, "attack", "weapon", "Axe"),
        (anna, "attack", "modifiers", "+20"),
    ]:
        assert next(iter(await person.hints(command, option, typed))) == typed


async def test_a_label_sent_back_with_more_words_loses_only_its_explanation(table):
    picked = (await table.anna.hints("test", "skill", "dodge"))["dodge"]
    assert next(iter(await table.anna.hints("test", "skill", f"{picked} adv"))) == "dodge adv"
    assert "54" in (await table.anna.do("test", f"{picked} adv")).text
    refused = (await table.anna.hints("test", "skill", "45 x"))["45 x"]
    assert (await table.anna.do("test", f"{refused} 2")).text.count("🎲") == 2


async def test_other_options_decide_which_words_are_offered(table):
    assert "45 simple" in await table.anna.hints("odds", "skill", "45 si")
    assert "45 simple" not in await table.anna.hints("odds", "skill", "45 si", vs="30")


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_suggestion_is_accepted(table, preset):
    await table.rules(preset)
    for person, command, option, beginnings, filled in [
        (table.anna, "test", "skill", ["45 s", "45 h"], {}),
        (table.anna, "opposed", "skill", ["45", "45 s"], {"vs": "30"}),
        (table.anna, "assist", "skill", ["climb n", "climb s"], {}),
        (table.anna, "odds", "skill", ["45 s"], {}),
        (table.gm, "party", "skill", ["perception"], {}),
        (table.gm, "attack", "modifiers", [""], {"target": "Magda", "character": "Goblin"}),
    ]:
        for typed in beginnings:
            offered = await person.hints(command, option, typed, **filled)
            valid = [text for text, label in offered.items() if "‹" not in label]
            assert valid
            for text in valid:
                seen = await person.do(command, **filled, **{option: text})
                assert not seen.is_refusal, (command, text, seen)


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_example_in_the_help_is_accepted(table, preset):
    await table.rules(preset)
    await table.bert.plays("Bert", STATS)
    commands = {one.qualified_name: one for one in table.env.bot.tree.walk_commands()}
    ran = 0
    for topic in (None, *get_args(Topic)):
        page = await table.gm.do("help", topic)
        for example in re.findall(r"`/([^`]+)`", page.text):
            name = max((one for one in commands if f"{example} ".startswith(f"{one} ")), key=len)
            if example == name != "fight start":
                continue
            first, *named = re.split(r"(?:^| )([a-z]+): ", example.removeprefix(name).strip())
            options = dict(zip(named[::2], named[1::2], strict=True))
            for option in options.keys() & {"goal", "sin", "secret", "compare", "ask"}:
                options[option] = options[option] == "True" or int(options[option])
            seen = await table.gm.do(name, first or None, **options)
            assert not seen.is_refusal, (example, seen)
            ran += 1
    assert ran > 30
