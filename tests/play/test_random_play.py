"""Random people run commands and press whatever they can see, in an order that nobody planned."""

import random

import pytest

from tests.game import OpenForm

SKILLS = ["45", "dodge", "Climb 38 adv", "55 easy", "ws sl+1", "45 x2", "40/30", "45 need 2"]
NAMES = ["Magda", "Otto", "Goblin", "Goblin 1", "Goblin 2"]


def a_command(pick):
    return pick(
        [
            ("test", {"skill": pick(SKILLS), "secret": pick([True, False])}),
            ("opposed", {"skill": pick(SKILLS)}),
            ("opposed", {"skill": pick(SKILLS), "vs": f"{pick(NAMES)} dodge, 30"}),
            ("assist", {"skill": pick(SKILLS), "others": "30"}),
            ("extended start", {"goal": 6, "skill": "45"}),
            (f"extended {pick(['roll', 'roll', 'undo', 'end', 'show'])}", {}),
            ("attack", {"target": pick(NAMES)}),
            ("attack", {"target": "Magda, Otto", "character": "Goblin"}),
            ("reload", {"adjacent": pick(NAMES)}),
            (f"fight {pick(['next', 'next', 'undo', 'undo', 'show'])}", {}),
            (f"fight {pick(['add', 'add', 'remove'])}", {"who": pick(NAMES)}),
            ("fight set", {"who": pick(NAMES), "wounds": pick(["9", "-4", "+2"])}),
            ("gm fortune", {}),
            ("log", {}),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_breaks_and_the_tracker_stays_current(brawl, seed):
    chance = random.Random(seed)
    brawl.dice.otherwise = lambda sides: chance.randint(1, sides)
    await brawl.rules(assistance="everyone-rolls", melee_damage=["attacker", "winner"][seed % 2])
    people, cards = [brawl.gm, brawl.gm, brawl.anna, brawl.bert], []
    for _ in range(250):
        person = chance.choice(people)
        seen = [(who, card) for who, card in cards[-6:] if who is person or not card.private]
        if (live := [card for _, card in seen if card.buttons]) and chance.random() < 0.6:
            card = chance.choice(live)
            # Each of these fails the test if the bot answers that something went wrong.
            if any("options" in control for control in card.controls):
                await person.choose(card, chance.choice(card.menu()["options"])["label"])
            answer = await person.press(card, chance.choice(card.buttons))
        else:
            command, options = a_command(chance.choice)
            answer = await person.do(command, **options)
        if isinstance(answer, OpenForm):
            answer = await answer.send(chance.choice(SKILLS))
        cards += [(person, one) for one in (answer, brawl.last()) if one.buttons]
    assert brawl.tracker.text == (await brawl.cora.do("fight show")).text
    while not (await brawl.gm.do("fight undo")).is_refusal:
        pass
    assert "Nobody is here yet" in brawl.tracker.text
