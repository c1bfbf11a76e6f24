"""Calls on the party, and Heal tests."""

from tests.evening.moves.moment import move
from tests.evening.moves.screens import press_one_of, spend_fortune


@move("rolls", 1.5, "call_roll", "call_rest", "call_undo", "call_close")
async def call_on_the_party(now):
    options = now.pick(
        {"skill": now.pick("dodge", "ws", "cool", "45"), "ask": True},
        {"skill": "dodge", "ask": True, "open": False},
        {"skill": now.pick("dodge", "ws"), "goal": now.pick(1, 3, 8)},
        {"skill": now.pick("fear 1", "fear 3", "terror 2", "fear 2 Ogre")},
    )
    await now.type("party", now.gm(), options)
    for _ in range(2):
        await press_one_of(now, "call_roll", "call_rest", "call_undo")


@move("rolls", 0.5, "call_add")
async def give_chase(now):
    await now.type("party", now.gm(), {"skill": "dodge", "goal": now.pick(3, 8)})
    await press_one_of(now, "call_add")
    for _ in range(2):
        await press_one_of(now, "call_add", "call_roll", "call_rest", "call_undo")


@move("rolls", 0.5)
async def answer_a_call_and_undo(now):
    await now.type("party", now.gm(), {"skill": "ws hard", "ask": True})
    await press_one_of(now, "call_roll")
    await spend_fortune(now)
    await press_one_of(now, "call_undo")


@move("rolls", 1, "heal", "heal_undo")
async def tend_a_wound(now):
    await now.type("char adjust", now.player(), {"wounds": "-2"})
    await now.type("test", now.player(), {"skill": now.pick("Heal 90", "Heal 90", "Heal 15")})
    for _ in range(2):
        await press_one_of(now, "heal", "heal_undo")
