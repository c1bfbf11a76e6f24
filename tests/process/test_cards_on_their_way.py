"""What happens between storing something that waits and posting its card."""

import pytest

from tests.process.stage import CALLBACK, EDIT, read
from tests.wire import until

POST = "POST .*/channels/"
FOLLOW_UP = "POST .*/webhooks/"
FIGHTER = "WS 50, S 30, T 30, WP 30, Dodge 40, W 12, AP 0, Weapon +7"


async def fight(stage):
    await stage.launch(DEFAULT_RULESET="wfrp4e")
    await stage.do(stage.anna, "char set", name="Magda", stats=f"{FIGHTER}, I 30, Channelling 50")
    await stage.do(stage.gm, "char set", name="Orc", stats=f"{FIGHTER}, I 40", npc=True)
    await stage.do(stage.gm, "fight start")
    await stage.do(stage.gm, "fight add", who="Magda, Orc")


def offering(stage, label):
    return [
        card
        for card in stage.discord.public(stage.table)
        if any(one.get("label") == label and not one.get("disabled") for one in card.components)
    ]


async def test_an_attack_whose_card_a_crash_cut_off_is_posted_at_start_up(stage, discord):
    await fight(stage)
    outages = [discord.fail_next(one, 503, times=100) for one in (CALLBACK, FOLLOW_UP, POST)]
    await stage.do(stage.gm, "attack", target="Magda", wait=False)
    await until(lambda: outages[0].met)
    await stage.crash()
    for outage in outages:
        outage.release()
    assert not offering(stage, "Parry")

    await stage.launch()
    (card,) = await until(lambda: offering(stage, "Parry"), within_s=10)
    assert f"<@{stage.anna.id}>" in card.body["content"]
    await stage.stored("SELECT 1 FROM posts WHERE message_id = :id", id=card.id)
    assert str(card.id) in read(await stage.do(stage.anna, "log"))

    await stage.restart()
    assert offering(stage, "Parry") == [card]
    await stage.press(stage.anna, card, "Parry", dice=[91, 12])
    await stage.shows(card, "Magda parries Orc")


@pytest.mark.parametrize("slow", [CALLBACK, FOLLOW_UP], ids=["reply", "its own post"])
async def test_an_interruption_that_is_undone_on_its_way_is_struck_out(stage, discord, slow):
    await fight(stage)
    await stage.do(stage.anna, "cast", spell="Storm cn 7", channelling=True, dice=[12])
    held = discord.hold(slow)
    await stage.do(stage.gm, "fight set", who="Magda", wounds="-3", wait=False)
    await until(lambda: held.met)
    held.times = 0
    await stage.do(stage.gm, "fight undo")
    if slow == CALLBACK:
        # The card has not left yet. With edits refused, it stays as it was when it could ping.
        discord.fail_next(EDIT, 403, code=50013, times=100)
    held.release()
    # An orderly stop finishes all that is in flight.
    stage.bot.terminate()
    await stage.bot.exited()

    assert not offering(stage, "Cool")
    for card in discord.public(stage.table):
        if "Interrupted" in read(card):
            assert read(card).startswith("Undone") and "<@" not in read(card)
