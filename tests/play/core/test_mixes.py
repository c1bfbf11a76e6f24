"""Any mix of variants plays: one evening's commands, under rules and dice that a seed picks."""

import random

import pytest

from rules.variants.presets import PRESETS
from rules.variants.settings import VARIANTS
from tests.play.fighting import FIGHTER, state

WIZARD = "I 40, Int 40, Fortune 9, Language (Magick) 60, Channelling 60, Pray 50, Shield 2"
DUE = {"Critical Wound", "Fumble", "Misfire", "Miscast", "Wrath", "Endurance", "Cool"}
SEEDS = range(6)


def mix(seed):
    """Over the seeds, each variant takes all its values, in an order of its own."""

    def value(name):
        values = [*VARIANTS[name]] * len(SEEDS)
        return random.Random(name).sample(values[: len(SEEDS)], len(SEEDS))[seed]

    return {name: value(name) for name in VARIANTS}


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_mix_plays(game, seed):
    anna, gm, chance = game.anna, game.gm, random.Random(seed)
    game.dice.otherwise = lambda sides: chance.randint(1, sides)
    preset = chance.choice(list(PRESETS.values()))
    changed = {name: one for name, one in mix(seed).items() if one != preset.value_of(name)}
    await game.rules(preset.preset, **changed)
    footer = (await anna.do("help")).text.splitlines()[-1]
    assert "with variants" in footer

    async def played(action):
        """The card, after the GM has rolled what it leaves due."""
        card = await action
        assert not card.is_refusal, card
        for _ in range(9):
            if due := [label for label in card.buttons if label.partition(":")[0] in DUE]:
                await game.env.advance_time(5)
                assert not (answer := await gm.press(card, due[0])).is_refusal, answer
        return card

    stats = FIGHTER.replace("W 12", "W 90")
    await anna.plays("Magda", f"{stats}, {WIZARD}", ("Axe", "SB+4"), qualities="Damaging, Hack")
    await anna.do("char weapon", "Bow", damage="+7", group="Bow")
    await gm.plays("Ogre", f"{stats}, I 30, Size (Large), Weapon +7", npc=True)

    assert (
        "vs"
        in (
            await played(
                anna.do(
                    "test",
                    "dodge easy adv 2" if mix(seed)["advantage"] != "flat" else "dodge easy adv",
                )
            )
        ).text
    )
    await played(anna.do("test", "45/60 sl+1 x3"))
    await played(anna.do("opposed", "dodge", vs="Guard 38, Dog 30"))
    await anna.do("assist", "dodge", others="55")
    await game.bert.react(group := game.last())
    assert "Bert" in (await played(anna.press(group, "Roll"))).text
    await played(anna.press(await anna.do("extended start", 50, skill="dodge"), "Roll"))
    for options in ({"vs": "50"}, {"helpers": "55, 30", "goal": 4}):
        assert "%" in (await played(anna.do("odds", "dodge", **options))).text

    await gm.do("fight start")
    await played(gm.do("fight add", "Magda, Ogre"))
    await played(gm.do("condition", "bleeding, poisoned, ablaze", who="Magda, Ogre"))
    for weapon, words in (("Axe", "charge"), ("Axe", "head"), ("Bow", "point blank aim")):
        await played(anna.do("attack", "Ogre", weapon=weapon, modifiers=words))
        blow = await gm.do("attack", "Magda", character="Ogre")
        await game.env.advance_time(5)
        await played(anna.press(blow, chance.choice(["Parry", "Dodge", "Shield"])))
        await played(gm.do("fight next"))
    await played(anna.do("cast", "Bolt cn 2 damage 4", channelling=True))
    await played(anna.do("cast", "Bolt cn 2 damage 4", target="Ogre"))
    await played(anna.do("pray", sin=4))
    assert all(0 <= int(one.split()[0]) < 90 for one in (await state(game)).values())
