"""Several players and two GMs, in two channels, use all of the bot in an order nobody planned."""

import asyncio
import os
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from tests.evening import invariants, twins
from tests.evening.evening import Evening
from tests.evening.internals import PRESETS
from tests.evening.moves import MOVES
from tests.evening.moves.screens import commands
from tests.evening.shorten import shortened
from tests.evening.stage import Broken, Plan, Stage

LONG = os.environ.get("EVENING") == "long"
SEED = int(os.environ.get("EVENING_SEED", "0"))
EVENINGS, SCENES, TRIES_TO_SHORTEN = (20, 50, 150) if LONG else (2, 18, 0)
ONLY = tuple(os.environ.get("EVENING_ONLY", "").replace(",", " ").split())
TWIN_EVENINGS, CHANGES = (12, 20) if LONG else (1, 6)
_ACTIONS_EACH = 300
_NEED_A_MOVE = "Never used, and so in need of a move in tests/evening/moves"


def skip_unless_chosen(*checks):
    """Skip a test that makes none of the checks in `EVENING_ONLY`."""
    known = [invariants.name_of(one) for one in (*invariants.ALL, *twins.SCENES)]
    assert set(ONLY) <= set(known), f"EVENING_ONLY takes any of {', '.join(known)}"
    if ONLY and not any(invariants.name_of(one) in ONLY for one in checks):
        pytest.skip("not in EVENING_ONLY")


async def fail(stage, fault):
    report(*await shortened(stage, fault, TRIES_TO_SHORTEN))


def report(stage, fault):
    pytest.fail(f"{stage.story}\n\nWith EVENING_SEED={SEED}, this broke {fault}", pytrace=False)


class RandomEvening(RuleBasedStateMachine):
    """Each rule is a short scene. The stage checks every invariant after each of its steps."""

    def __init__(self, language):
        super().__init__()
        self.language = language
        self.loop = asyncio.Runner()
        self.over = asyncio.Event()
        self.hosting = None

    @initialize(
        luck=st.binary(min_size=6, max_size=6), apart=st.booleans(), preset=st.sampled_from(PRESETS)
    )
    def arrive(self, luck, apart, preset):
        self.stage = Stage(
            Plan(f"{SEED}-{self.language}-{luck.hex()}", apart, preset, self.language, ONLY)
        )
        self.loop.run(self.open())
        self.evening = Evening(self.stage)
        self.run(self.stage.arrive())

    async def open(self):
        """simcord must be entered and left by one task, which outlasts the rules."""

        async def host():
            async with self.stage:
                ready.set_result(None)
                await self.over.wait()

        ready = asyncio.get_running_loop().create_future()
        self.hosting = asyncio.create_task(host())
        for done in (await asyncio.wait([ready, self.hosting], return_when="FIRST_COMPLETED"))[0]:
            done.result()

    def play(self, moves, *themes):
        self.run(self.evening.play(moves, *themes))

    def run(self, scene):
        try:
            self.loop.run(scene)
        except Broken as fault:
            self.teardown()
            asyncio.run(fail(self.stage, fault))

    @rule()
    def anything(self):
        self.play(8)

    @rule()
    def fight(self):
        self.play(10, "fights")

    @rule()
    def fight_with_second_thoughts(self):
        self.play(8, "fights", "screens")

    @rule()
    def roll(self):
        self.play(6, "rolls", "screens")

    @rule()
    def cast_spells(self):
        self.play(3, "magic")
        self.play(4, "magic", "fights", "screens")

    @rule()
    def work_at_something(self):
        self.play(4, "extended")
        self.play(2, "screens")

    @rule()
    def change_characters(self):
        self.play(3, "characters")

    @rule()
    def change_settings_or_restart(self):
        self.play(2, "settings")

    def teardown(self):
        if self.hosting:
            self.over.set()
            self.loop.get_loop().run_until_complete(self.hosting)
            self.hosting = None
        self.loop.close()


@pytest.mark.parametrize("language", ["english", "marked", "mixed"])
def test_every_step_of_a_random_evening_keeps_the_invariants(language):
    skip_unless_chosen(*invariants.ALL)
    run_state_machine_as_test(
        seed(f"{SEED} {language}")(lambda: RandomEvening(language)),
        settings=settings(
            max_examples=EVENINGS,
            stateful_step_count=SCENES,
            # Hypothesis would shrink for minutes. `shortened` has a bound.
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        ),
    )


@pytest.mark.parametrize("scene", twins.SCENES)
async def test_twins_end_alike(scene):
    skip_unless_chosen(scene)
    for number in range(TWIN_EVENINGS):
        random = Random(f"{SEED} {scene.__name__} {number}")
        plan = Plan(f"{SEED}-twins-{number}", False, random.choice(PRESETS), "english", ONLY)
        async with Stage(plan) as stage:
            try:
                await stage.arrive()
                async for detail in scene(stage, random, CHANGES):
                    raise Broken(scene.__name__, detail)
            except Broken as fault:
                report(stage, fault)


async def test_the_evenings_use_every_command_option_suggestion_and_button():
    """They go looking for what is still unused, under each preset in turn, until nothing is."""
    skip_unless_chosen(*invariants.ALL)
    used = Counter()
    for number, preset in enumerate(PRESETS * 3):
        try:
            async with Stage(Plan(f"{SEED}-{number}", False, preset, "marked", ONLY)) as stage:
                names = {f"/{command.qualified_name}" for command in commands(stage)}
                if lacking := sorted(names - set(MOVES)):
                    pytest.fail(f"{_NEED_A_MOVE}: {lacking}")
                stage.used, evening = used, Evening(stage)
                await stage.arrive()
                while len(stage.actions) < _ACTIONS_EACH:
                    if not (unused := evening.unused()):
                        return
                    await evening.seek(evening.random.choice(unused))
                    await evening.play(evening.random.choice([0, 0, 1]))
        except Broken as fault:
            await fail(stage, fault)
    pytest.fail(f"{_NEED_A_MOVE}: {unused}")
