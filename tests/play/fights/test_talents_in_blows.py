"""Talents and traits that change what comes of a blow, or of a round's end."""

import pytest

from tests.play.fighting import amend, begin, next_turn, state


async def struck(game, defence, dice, **advantage):
    """The Orc attacks Magda, once each has that much Advantage."""
    for name, points in advantage.items():
        await game.gm.do("fight set", name, advantage=points)
    blow = await game.gm.do("attack", "Magda", character="Orc")
    return await game.anna.press(blow, defence, dice=dice)


async def test_a_shieldsman_who_loses_has_advantage_for_each_rank(game):
    await begin(game, magda="Shield 2, Talents: Shieldsman 2")
    await struck(game, "Shield", [12, 91], Magda=3)
    assert (await state(game))["Magda"].endswith("Advantage 2")


async def test_reversal_takes_all_in_place_of_a_point_and_of_damage(game):
    await begin(game, magda="Talents: Reversal")
    blow = await struck(game, "Parry", [91, 21], Magda=1, Orc=3)
    assert (await state(game))["Magda"] == "12 · Advantage 2"
    await amend(game.anna, blow, "Reversal")
    assert await state(game) == {"Magda": "12 · Advantage 4", "Orc": "12"}


@pytest.mark.parametrize(("had", "keeps"), [(3, 2), (1, 1)])
async def test_drilled_keeps_a_point_for_each_rank_and_never_gains(game, had, keeps):
    await begin(game, magda="Talents: Drilled 2")
    await amend(game.anna, await struck(game, "Dodge", [41, 91], Magda=had), "Drilled")
    assert (await state(game))["Magda"].endswith(f"Advantage {keeps}")


async def test_an_unstable_creature_loses_its_best_foes_lead(game):
    await begin(game, orc="W 9, Traits: Unstable")
    await game.anna.do("attack", "Orc", dice=[91, 81])
    await game.gm.do("fight set", "Magda", advantage=4)
    await game.gm.do("fight next")
    assert "Unstable: 3 damage" in (await game.gm.do("fight next")).text
    assert (await state(game))["Orc"].startswith("6")


async def test_a_slayer_strikes_with_the_foes_toughness_and_multiplies_a_critical(game):
    await begin(game, magda="Talents: Slayer", orc="T 60, W 60, Size (Enormous)")
    # 60 against the larger foe: +1 against -0, and 7 + 1 + 3 for Toughness over Strength.
    assert "11 damage" in (await game.anna.do("attack", "Orc", dice=[51, 52])).text
    await game.gm.do("fight undo")
    assert "22 damage" in (await game.anna.do("attack", "Orc", dice=[55, 52, 50])).text


async def test_strike_to_injure_adds_wounds_to_a_critical(game):
    await begin(game, magda="Talents: Strike to Injure 2")
    await game.anna.do("attack", "Orc", dice=[44, 52, 50])
    assert (await state(game))["Orc"].startswith("6")


@pytest.mark.parametrize(
    ("talent", "orc", "words"),
    [("Deadeye Shot", "", "head"), ("Sharpshooter", "Size (Little)", "")],
)
async def test_a_marksman_has_no_penalty(game, talent, orc, words):
    await begin(game, magda=f"Talents: {talent}", orc=orc)
    await game.anna.do("char weapon", "Bow", damage="+8", group="Bow")
    shot = await game.anna.do("attack", "Orc", weapon="Bow", modifiers=words, dice=[91])
    assert "91 vs 50" in shot.text


async def test_implacable_ignores_that_much_bleeding(game):
    await begin(game, magda="Talents: Implacable 2")
    await game.anna.do("condition", "bleeding 3")
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    assert (await state(game))["Magda"].startswith("11")


async def test_a_combat_master_is_not_outnumbered_by_two(game):
    await begin(game, magda="Talents: Combat Master", who="Magda, Orc x2")
    await game.gm.do("fight next")
    blows = await game.gm.do("attack", "Magda x2")
    await game.anna.press(blows, "Dodge", dice=[91, 21, 91, 21])
    assert "Outnumbering" not in (await game.gm.press(blows, "Details")).text


@pytest.mark.parametrize(("preset", "left"), [("wfrp4e", "Entangled"), ("wfrp5e", "Entangled 2")])
async def test_a_web_opposes_with_its_own_strength(game, preset, left):
    await begin(game, preset, "S 41, W 30", "S 90, Traits: Web 40", initiative="fixed")
    await game.gm.do("fight next")
    await struck(game, "Dodge", [41, 61])
    await game.anna.do("condition", "entangled 4")
    call = await next_turn(game.gm)
    await game.anna.press(call, "Break free", dice=[24, 43])
    assert (await state(game))["Magda"].endswith(f"· {left}")


async def held(game, orc=""):
    await begin(game, orc=orc)
    await game.anna.do("attack", "Orc", dice=[91, 81])
    await game.anna.do("condition", "entangled")
    await game.gm.do("fight next")
    return await game.anna.press(await next_turn(game.gm), "Break free")


async def test_breaking_free_is_opposed_by_whoever_holds_them(game):
    asked = await held(game)
    assert asked.buttons == ["Orc", "Nobody", "Cancel"]
    assert "still Entangled" in (await game.anna.press(asked, "Orc", dice=[25, 4])).text


@pytest.mark.parametrize(("die", "outcome"), [(12, "still Entangled"), (11, "Entangled ends")])
async def test_only_a_critical_breaks_the_hold_of_a_larger_foe(game, die, outcome):
    asked = await held(game, "Size (Large)")
    assert outcome in (await game.anna.press(asked, "Orc", dice=[die, 81])).text


async def test_in_the_fifth_edition_pummel_stuns_by_the_wounds_of_a_head_hit(game):
    await begin(game, "wfrp5e", initiative="fixed")
    await game.anna.do("char weapon", "Mace", damage="SB+4", qualities="Pummel")
    blow = await game.anna.do("attack", "Orc", weapon="Mace", dice=[30, 52])
    assert "Endurance" not in blow.buttons and "Stunned" in (await state(game))["Orc"]


async def test_in_the_fifth_edition_an_engaged_target_may_parry_a_shot(game):
    await begin(game, "wfrp5e", orc="Ranged (Bow) +8 (50)", initiative="fixed")
    await game.anna.do("attack", "Orc", dice=[91, 81])
    await game.gm.do("fight next")
    assert "Parry" in (await game.gm.do("attack", "Magda", weapon="Bow")).buttons
    assert "Point Blank" in (await game.gm.do("attack", "Magda", weapon="Bow", range=2)).text
    shot = await game.gm.do("attack", "Magda", weapon="Bow", range=3, dice=[91])
    assert "Point Blank" not in shot.text


async def test_in_the_fifth_edition_burning_to_0_is_a_critical_wound(game):
    await begin(game, "wfrp5e", "W 2", initiative="fixed")
    await game.anna.do("condition", "ablaze")
    await game.gm.do("fight next")
    end = await game.gm.do("fight next", dice=[9])
    assert "1 Critical Wound" in (await state(game))["Magda"]
    await game.gm.do("fight next")
    await game.gm.do("fight next", dice=[9])
    await game.anna.press(end, "Critical Wound", dice=[40])
    assert (await state(game))["Magda"].endswith("1 Critical Wound")


@pytest.mark.parametrize(
    ("worn", "stealth", "perception"),
    [
        ("AP body 2 (mail)", 35, 40),
        ("AP body 1 (leather), AP body 2 (mail), AP head 2 (mail), AP body 2 (plate)", 25, 30),
        ("AP legs 2 (plate), AP head 2 (plate)", 25, 20),
        ("AP head 2 (plate, Partial, Practical), AP body 2 (metal)", 45, 40),
    ],
)
async def test_mail_and_plate_hinder_stealth_and_perception(game, worn, stealth, perception):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", f"Stealth 45, Perception 40, {worn}")
    assert f"vs {stealth}" in (await game.anna.do("test", "stealth", dice=[41])).text
    assert f"vs {perception}" in (await game.anna.do("test", "perception", dice=[41])).text
