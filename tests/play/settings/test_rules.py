"""`/rules` and `/help`."""

import re
from typing import get_args

import pytest

from bot.cogs.help.cards import Topic
from rules.variants.presets import PRESETS
from rules.variants.settings import SETTINGS, TOPICS, VARIANTS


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
    assert len(card.controls) == 1 and "lawhammer" in card.text


async def test_show_leads_with_what_differs_from_the_preset(game):
    await game.rules("wfrp4e", over_100="ON")
    card = await game.anna.do("rules show")
    assert card.text.splitlines()[1].startswith("over-100: on ✏️ changed from off · A success")
    assert "criticals" not in card.text and "npc-numbers: hidden" in card.text
    assert "WFRP4e with variants" in (await game.anna.do("test", "45", dice=[12])).text


async def test_show_stays_short_when_everything_differs(game):
    await game.rules("wfrp4e")
    for name, values in VARIANTS.items():
        other = next(value for value in values if value != PRESETS["wfrp4e"].value_of(name))
        await game.rules(**{name: other})
    assert len((await game.anna.do("rules show")).text) < 600


async def test_every_value_is_one_topic_away_in_a_menu_that_discord_accepts(game):
    panel, explained, offered = await game.gm.do("rules show"), set(), set()
    assert len(panel.menu("topic")["options"]) == len(TOPICS) + 1 <= 25
    for label in TOPICS.values():
        await game.gm.choose(panel, str(label), "topic")
        options = panel.menu("variant")["options"]
        assert len(options) <= 25 and len(panel.text) < 900
        offered |= {one["label"] for one in options}
        explained |= set(re.findall(r"(?m)^([\w-]+: [\w-]+) ·", panel.text))
    assert len(explained) == len(SETTINGS)
    assert explained | offered == {f"{n}: {v}" for n, each in SETTINGS.items() for v in each}


async def test_a_player_can_read_every_topic_and_change_nothing(game):
    panel = await game.anna.do("rules show")
    await game.anna.choose(panel, "Fights")
    assert "reloading: off" in panel.text and len(panel.controls) == 1
    await game.anna.choose(panel, "Overview")
    assert "as the preset has it" in panel.text


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("opposed", ["opposed", "opposed-ties"]),
        ("Hand Dice", ["hand-dice"]),
        ("crit", ["criticals", "critical-wounds", "exploding-criticals"]),
        ("critcals", ["criticals"]),
        ("fights", ["reloading", "initiative", "outnumbering"]),
    ],
)
async def test_names_are_suggested_by_spelling_or_topic(game, typed, first):
    assert list(await game.gm.hints("rules variant", "name", typed))[: len(first)] == first


async def test_a_typed_name_is_forgiven_but_never_guessed(game):
    card = await game.gm.do("rules variant", "Hand_Dice", value="every")
    assert "hand-dice: everyone" in card.text
    assert (await game.gm.do("rules variant", "critcals", value="on")).refuses("mean `criticals`")
    ambiguous = await game.gm.do("rules variant", "extended", value="on")
    assert ambiguous.refuses("extended-fails", "extended-zero")


async def test_only_the_explanation_is_cut_from_a_picked_suggestion(game):
    name = (await game.gm.hints("rules variant", "name", "adv"))["advantage"]
    value = (await game.gm.hints("rules variant", "value", "", name=name))["points"]
    assert (await game.gm.do("rules variant", name, value=f"{value} flat")).refuses("points flat")
    assert "advantage: points" in (await game.gm.do("rules variant", name, value=value)).text


async def goblins_in_a_fight(gm, name="Goblin"):
    await gm.plays(name, "WS 30, W 17", npc=True)
    await gm.do("fight start")
    await gm.do("fight add", name)
    return next(one for one in gm.game.public(gm.channel) if one.controls)


async def test_npc_numbers_is_a_table_setting_that_old_cards_keep(game):
    await game.gm.plays("Goblin", "Stealth 67", npc=True)
    await game.gm.do("test", "Goblin stealth", dice=[12])
    before = game.last()
    await game.rules(npc_numbers="shown")
    await game.rules("wfrp4e")
    assert "npc-numbers: shown" in (await game.anna.do("rules show")).text
    shown = await game.gm.do("test", "Goblin stealth", dice=[12])
    assert "67" in shown.text and not shown.private and "67" not in before.text
    assert "Cleared: npc-numbers: shown" in (await game.gm.do("rules reset")).text
    await game.gm.do("test", "Goblin stealth", dice=[12])
    assert "67" not in game.last().text


async def test_every_tracker_that_npc_numbers_reaches_follows_it(game):
    beside = game.server.create_text_channel("beside", category=game.category)
    places = [game.channel, await game.thread(beside), game.server.create_text_channel("outside")]
    trackers = [
        await goblins_in_a_fight(game.gm.at(one), f"Orc{'abc'[n]}") for n, one in enumerate(places)
    ]

    async def shown_after(command, *first, **options):
        await game.gm.do(command, *first, **options)
        await game.env.settle()
        return ["17" in one.text for one in trackers]

    change = {"value": "shown", "scope": "category"}
    assert await shown_after("rules variant", "npc-numbers", **change) == [True, True, False]
    change = {"value": "hidden", "scope": "channel"}
    assert await shown_after("rules variant", "npc-numbers", **change) == [False, True, False]
    assert await shown_after("rules reset", "category") == [False, False, False]


async def test_a_change_says_what_keeps_its_own_rules_here(game):
    assert "keeps its own" not in (await game.gm.do("rules set", "high-roll")).text
    await game.gm.do("fight start")
    await game.anna.do("extended start", 10)
    await game.anna.do("opposed", "45")
    card = await game.gm.do("rules set", "wfrp4e")
    assert "The fight here keeps its own rules, High-roll" in card.text
    assert "2 open tests here keep their own rules" in card.text
    assert "own rules" not in (await game.gm.do("rules variant", "hand-dice", value="off")).text
    assert "own rules" not in (await game.gm.do("rules set", "high-roll")).text


async def test_a_change_is_announced_with_what_it_does_to_a_roll(game):
    card = await game.gm.do("rules variant", "criticals", value="01-03")
    assert not card.private and "criticals: 01-03" in card.text
    assert "3.00% of the time (before: 4.00%)" in card.text
    assert (await game.gm.do("rules variant", "criticals", value="often")).refuses("doubles")
    values = await game.gm.hints("rules variant", "value", "", name="advantage")
    assert list(values) == ["flat", "points", "group", "reverse"]


async def test_the_nearest_preset_then_variants_inward(game):
    beside = game.gm.at(game.server.create_text_channel("beside", category=game.category))
    outside = game.gm.at(game.server.create_text_channel("outside"))
    await game.rules("high-roll", extended_zero="on")
    await game.gm.do("rules set", "wfrp4e", scope="category")
    await game.gm.do("rules variant", "wording", value="successes", scope="channel")
    presets = [await preset_in(one) for one in (game.gm, beside, outside)]
    assert presets == ["wfrp4e", "wfrp4e", "high-roll"]
    here = (await game.gm.do("rules show")).text
    assert "wording: successes" in here and "extended-zero: on" not in here
    assert "wording" not in (await beside.do("rules show")).text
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
    await game.gm.choose(panel, "Opposed", "topic")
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


async def test_the_help_menu_leads_to_every_topic(game):
    card = await game.anna.do("help")
    assert all(word in card.text for word in ("GMs", "secrets", "import", "data"))
    options = card.menu()["options"]
    assert [one["value"] for one in options] == list(get_args(Topic))
    for one in options:
        await game.anna.choose(card, one["label"])
        assert card.text == (await game.anna.do("help", one["value"])).text


def commands_in(game, text):
    """Each example on a help page that is a whole command, as a command and its options."""
    names = [command.qualified_name for command in game.env.bot.tree.walk_commands()]
    for example in re.findall(r"`/([^`]+)`", text):
        name = max((one for one in names if f"{example} ".startswith(f"{one} ")), key=len)
        first, *rest = re.split(r"(?:^| )([a-z]+): ", example.removeprefix(name).strip())
        values = {"goal": int, "secret": bool, "compare": bool, "ask": bool, "sin": int}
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
        assert page.private and len(page.text) < 950
        for name, first, options in commands_in(game, page.text):
            card = await game.gm.do(name, first, **options)
            assert not card.is_refusal, card
            played += 1
    assert played > 30
