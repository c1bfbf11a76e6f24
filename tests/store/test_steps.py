"""A fight's steps are stored by what they changed."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bot.records.steps import Step
from bot.store import rows
from rules.combat.battle import Battle, Combatant
from rules.combat.events import Removed
from tests.store.databases import contents, playing

groups = st.lists(st.tuples(st.integers(1, 5), st.builds(Combatant, st.integers(1, 2)))).map(dict)
battles = st.builds(Battle, combatants=groups, departed=groups, round=st.integers(1, 3))


@given(battles, battles)
def test_a_stored_step_leads_back_to_the_state_before_it_in_the_same_order(before, after):
    step = rows.read_step(
        rows.step_write(1, 1, Step(1, 1, 1, Removed(())).between(before, after)).body
    )
    assert msgspec.json.encode(step.rewound(after)) == msgspec.json.encode(before)


async def test_a_step_is_no_larger_for_those_who_stand_by_or_have_left(sqlite_url):
    async with playing(sqlite_url) as game:
        await game.gm.do("char set", name="Orc", stats="WS 30, I 30, W 9", npc=True)
        await game.gm.do("fight start")
        await game.gm.do("fight add", who="Orc x59")
        for _ in range(3):
            await game.gm.do("fight remove", who="Orc")
            await game.gm.do("fight add", who="Orc x59")
        shown = (await game.gm.do("fight show")).text
        done = len((await contents(sqlite_url))["steps"])

        await game.gm.do("fight set", who="Orc 7", wounds="-2")
        await game.gm.do("fight next")
        await game.gm.do("fight remove", who="Orc 9")
        sizes = [len(row.body) for row in (await contents(sqlite_url))["steps"][done:]]
        assert len(sizes) == 3 and max(sizes) < 1000

        for _ in range(3):
            await game.gm.do("fight undo")
        assert (await game.gm.do("fight show")).text == shown


async def test_a_fix_is_carried_through_hundreds_of_later_steps(game):
    await game.anna.plays("Magda", "WS 45, S 30, I 60, W 12", ("Sword", "7"))
    await game.gm.do("char set", name="Orc", stats="WS 30, I 30, T 30, W 999, Weapon +7", npc=True)
    await game.rules("wfrp4e", npc_numbers="shown")
    await game.gm.do("fight start")
    await game.gm.do("fight add", who="Magda, Orc")
    # +2 against −2, so 7 + 4 − 3 = 8 Wounds. At 65 it is +4, and 10 Wounds.
    first = await game.anna.do("attack", "Orc", dice=[21, 51])
    for _ in range(210):
        await game.gm.do("fight set", who="Orc", wounds="-1")
    assert "781/999" in (await game.gm.do("fight show")).text

    menu = await game.gm.choose(await game.gm.press(first, "Amend"), "Magda")
    await game.gm.fill(menu, "Fix", "65")
    assert "779/999" in (await game.gm.do("fight show")).text
    await game.gm.do("fight undo")
    assert "780/999" in (await game.gm.do("fight show")).text
