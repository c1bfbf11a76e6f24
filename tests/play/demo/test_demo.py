"""Every example that a newcomer is shown runs in the demo, as it is printed."""

import json
import random
from datetime import datetime
from typing import get_args

import pytest

from bot.cogs.help.cards import Topic
from bot.demo.page import Page
from bot.demo.table import set_table
from bot.demo.typed import CommandReader, Unreadable
from rules.variants.presets import PRESETS
from tests.game import OpenForm, Person, as_typed
from tests.hosting.command import ROOT, examples_in


class Demo:
    def __init__(self, game, channel, people):
        self.people = people
        self.channel, self.reader = channel, CommandReader(game.env, channel, people)
        self.anna, self.bert, self.cora, self.gm = (
            Person(game, actor, channel) for actor in people
        )

    def read(self, line):
        return self.reader.read(line, self.gm.actor)

    def only_names_a_command(self, line):
        """Text may mention a command or a group, such as `/char import`, with nothing to run."""
        commands = self.gm.actor.available_commands(self.channel)
        return any(f"/{name} ".startswith(f"{line} ") for name in commands)

    async def type(self, person, line):
        name, options = self.reader.read(line, person.actor)
        return person.seen(await person.actor.slash(self.channel, name, **options))

    async def runs(self, person, line):
        answer = await self.type(person, line)
        return isinstance(answer, OpenForm) or not answer.is_refusal


@pytest.fixture
async def demo(game):
    chance = random.Random(1)
    game.dice.otherwise = lambda sides: chance.randint(1, sides)
    return Demo(game, *await set_table(game.env))


@pytest.mark.parametrize("source", ["README", "welcome"])
async def test_the_first_examples_run_for_the_person_that_the_demo_opens_as(demo, source):
    readme, welcome = (ROOT / "README.md").read_text(), demo.channel.last_message.content
    examples = examples_in(readme if source == "README" else welcome)
    assert {"/test 45", "/attack Goblin 2"} <= set(examples)
    for line in examples:
        assert demo.only_names_a_command(line) or await demo.runs(demo.anna, line), line


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("topic", [None, *get_args(Topic)])
async def test_every_example_in_help_runs_for_a_player_or_the_gm(demo, topic, preset):
    await demo.gm.do("rules set", preset)
    page = await demo.gm.do("help", topic)
    examples = examples_in(as_typed(page.raw))
    assert examples
    for line in examples:
        if line == "/fight start":
            # The demo opens on a fight, and a channel holds one at a time.
            await demo.gm.press(await demo.gm.do("fight end"), "End the fight")
            assert await demo.runs(demo.gm, line)
        elif not demo.only_names_a_command(line) and not await demo.runs(demo.anna, line):
            assert await demo.runs(demo.gm, line), (line, await demo.type(demo.gm, line))


async def test_a_variant_can_be_typed_without_the_names_of_its_options(demo):
    assert await demo.runs(demo.gm, "/rules variant hand-dice everyone")


async def test_the_crossbow_has_to_be_reloaded(demo):
    assert "Reload 1" in (await demo.type(demo.cora, "/char show")).raw


async def test_the_page_names_whoever_a_card_mentions_and_keeps_the_time(demo, game):
    await demo.type(demo.gm, "/gm add @Admin")
    async with Page(game.env, demo.channel, demo.people) as page:
        game.env.backend.advance_clock(600)
        await demo.type(demo.anna, "/rules show")
        shown = await page.snapshot()
    now = datetime.fromisoformat(game.env.backend.now_iso())
    assert datetime.fromisoformat(shown["profile"]["presentationTime"]) == now
    (embed,) = shown["messages"][max(shown["messages"])]["embeds"]
    drawn = json.dumps(embed["description_tokens"])
    assert '"@GM"' in drawn and '"@Admin"' in drawn and "<@" not in drawn


async def test_a_line_is_read_as_discord_reads_it(demo):
    for line, name, options in [
        ("/test 45", "test", {"skill": "45"}),
        (" /Test  Skill:45 secret: true ", "test", {"skill": "45", "secret": True}),
        ("/test 45 # time: noon", "test", {"skill": "45 # time: noon"}),
        ("/opposed 55 vs: @bert", "opposed", {"skill": "55", "vs": f"<@{demo.bert.id}>"}),
        ("/extended  start goal: +10", "extended start", {"goal": 10}),
        ("/char set Anna stats: Skills: Cool 38", "char set",
         {"name": "Anna", "stats": "Skills: Cool 38"}),
        ("/help Dice and Odds", "help", {"topic": "dice and odds"}),
        ("/rules variant hand-dice everyone", "rules variant",
         {"name": "hand-dice", "value": "everyone"}),
        ("/rules variant pl name: language", "rules variant", {"name": "language", "value": "pl"}),
        ("/char weapon Axe SB+4 group: Basic", "char weapon",
         {"name": "Axe", "damage": "SB+4", "group": "Basic"}),
        ("/r d10", "r", {"dice": "d10"}),
    ]:  # fmt: skip
        assert demo.read(line) == (name, options)
    assert demo.read("/gm add @Bert")[1]["who"].id == demo.bert.id


async def test_a_line_that_discord_would_not_send_is_refused_with_the_cause(demo):
    for line, cause in [
        ("/tset 45", "Try `/test`"),
        ("/", "Try `/help`"),
        ("/fight", "`/fight start`"),
        ("/test", "needs `skill`"),
        ("/char weapon Axe SB +4", "Type `damage:` before it"),
        ("/test 45 skill: 50", "`skill` is given twice"),
        ("/test 45 secret: maybe", "`secret` is one of"),
        ("/extended start goal: ten", "`goal` takes a number"),
        ("/char import magda.json", "pick it from the list"),
        ("/gm add @Nobody", "`Anna`, `Bert`"),
        ("/data export now", "takes nothing"),
    ]:
        with pytest.raises(Unreadable, match=cause):
            demo.read(line)
