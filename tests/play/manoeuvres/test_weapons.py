"""The last weapon, a second weapon, and free attacks."""

import pytest

from tests.play.fighting import begin, choices, more, state

PRESETS = ["lawhammer", "high-roll", "wfrp4e", "wfrp5e"]


async def with_dagger(game, talents="Dual Wielder", preset="wfrp4e", orc="WS 35, Dodge 20"):
    await begin(game, preset, f"WS 52, Talents: {talents}", orc, initiative="fixed")
    await game.anna.do("char weapon", "Dagger", damage="SB+2")


async def next_round(game):
    await game.gm.do("fight next")
    await game.gm.do("fight next")
    return game.last()


async def test_a_turn_attacks_with_the_weapon_that_was_used_last(game):
    await begin(game)
    await game.anna.do("char weapon", "Bow", damage="+8", group="Bow")
    call = await next_round(game)
    assert "Bow" not in call.text and "⚔ Bow" in choices(call)
    await more(game.anna, call, "Bow", dice=[91])
    call = await next_round(game)
    assert "⚔ Bow" in call.text and "⚔ Sword" in choices(call)
    assert "misses" in (await game.anna.press(call, "⚔ Orc", dice=[91])).text
    assert "misses" in (await game.anna.do("attack", "Orc", dice=[91])).text
    charge = await game.anna.do("attack", "Orc", modifiers="charge", dice=[91, 12])
    assert "Sword" in (await game.anna.press(charge, "Details")).text


async def test_undoing_an_attack_puts_the_old_weapon_back_in_hand(game):
    await begin(game)
    await game.anna.do("char weapon", "Bow", damage="+8", group="Bow")
    await game.anna.do("attack", "Orc", weapon="Bow", dice=[91])
    assert "⚔ Bow" in choices(await game.gm.do("fight undo"))


async def test_a_second_weapon_attacks_with_the_first_roll_reversed(game):
    await with_dagger(game)
    first = await game.anna.do("attack", "Orc", dice=[28, 61])
    second = await game.anna.press(first, "Second weapon", dice=[47])
    # The first has the talent's level, and no Advantage comes of it: 52 less 20 for the off hand.
    assert "+4 SL" in first.text and "Second weapon" not in first.buttons
    assert "82 vs 32" in second.text and "−5 SL" in second.text and "parries" in second.text
    assert "Advantage" not in (await state(game))["Magda"]
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    assert "vs 30" in (await game.anna.press(blow, "Dodge", dice=[91, 21])).text
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda", character="Orc")
    assert "vs 50" in (await game.anna.press(blow, "Dodge", dice=[91, 21])).text


async def test_two_hits_win_one_point_and_one_undo_takes_back_the_second(game):
    await with_dagger(game, orc="WS 35, Dodge 20, W 40")
    first = await game.anna.do("attack", "Orc", dice=[21, 61])
    before = await state(game)
    await game.anna.press(first, "Second weapon", dice=[61])
    assert (await state(game))["Magda"] == "12 · Advantage 1"
    await game.gm.do("fight undo")
    assert await state(game) == before and "+3 SL" in first.text


async def test_after_a_critical_the_tables_die_attacks(game):
    await with_dagger(game, "Dual Wielder, Ambidextrous", orc="WS 35, Dodge 20, W 40")
    first = await game.anna.do("attack", "Orc", dice=[33, 61, 50])
    await game.anna.press(first, "Critical Wound", dice=[19])
    await game.env.advance_time(2)
    second = await game.anna.press(first, "Second weapon", dice=[61])
    assert "19 vs 42" in second.text and "+4 SL" in second.text


async def test_a_second_weapon_that_comes_first_throws_the_tables_die(game):
    await with_dagger(game, "Dual Wielder, Ambidextrous", orc="WS 35, Dodge 20, W 40")
    first = await game.anna.do("attack", "Orc", dice=[33, 61, 50])
    second = await game.anna.press(first, "Second weapon", dice=[19, 61])
    assert "19 vs 42" in second.text
    await game.env.advance_time(2)
    await game.anna.press(first, "Critical Wound")
    assert "🎲 19" in first.text


async def test_a_double_tap_on_second_weapon_spends_no_fortune(game):
    await with_dagger(game, orc="WS 35, Dodge 20, W 40")
    first = await game.anna.do("attack", "Orc", dice=[28, 61])
    await game.anna.press(first, "Second weapon", dice=[61])
    await game.env.advance_time(0.3)
    (await game.anna.press(first, "Fortune +1")).refuses("double tap")


async def test_a_second_weapon_takes_the_talent_and_a_hit_and_comes_once(game):
    await with_dagger(game, "Marksman")
    assert "Second weapon" not in (await game.anna.do("attack", "Orc", dice=[28, 61])).buttons
    await game.gm.do("fight undo")
    await game.anna.plays("Magda", "Talents: Dual Wielder")
    assert "Second weapon" not in (await game.anna.do("attack", "Orc", dice=[91, 12])).buttons
    await game.gm.do("fight undo")
    first = await game.anna.do("attack", "Orc", dice=[48, 41])
    button = first.id_of("Second weapon")
    (await game.bert.press(first, "Second weapon")).refuses("not your character")
    await game.anna.press(first, "Second weapon", dice=[47])
    await game.env.advance_time(5)
    (await game.anna.press_late(first, button)).refuses("has been used")


async def test_in_the_fifth_edition_anyone_may_pay_momentum_for_a_second_weapon(game):
    await with_dagger(game, "Marksman", "wfrp5e", "WS 35, Dodge 20, W 40")
    first = await game.anna.do("attack", "Orc", dice=[28, 61])
    assert "Second weapon" not in first.buttons
    second = await more(game.anna, first, "Second weapon", dice=[41, 12])
    assert "41 vs 52" in second.text and "−1 SL" in second.text
    assert "spends Momentum" in second.text and "Momentum" not in (await state(game))["Magda"]


async def wolf(game, preset="wfrp4e", traits="Bite +6", advantage=2, **variants):
    call = await begin(
        game, preset, orc=f"WS 35, I 60, Traits: {traits}", initiative="fixed", **variants
    )
    await game.anna.do("char adjust", defence="automatic")
    await game.gm.do("fight set", "Orc", advantage=advantage)
    return call


async def pack(game, **variants):
    """Three who have all missed on this turn."""
    orc = "WS 35, I 60, Traits: Bite +6"
    await begin(game, "wfrp4e", "W 40", orc, "Magda, Orc x3", initiative="fixed", **variants)
    await game.anna.do("char adjust", defence="automatic")
    await game.gm.do("attack", "Magda x3", dice=[91, 21] * 3)


async def test_a_mob_bites_with_those_who_can_pay(game):
    await pack(game)
    await game.gm.do("fight set", "Orc 1, Orc 3", advantage=1)
    (await game.gm.do("attack", "Magda x3", weapon="Bite")).refuses("`Orc 1` and `Orc 3` alone")
    bites = await game.gm.do("attack", "Magda x2", weapon="Bite", dice=[91, 21] * 2)
    assert "Orc 3" in bites.text and "Orc 2" not in bites.text
    assert "spends 1 Advantage" in bites.text and "already acted" not in bites.text


async def test_a_mob_cannot_overdraw_the_groups_advantage(game):
    await pack(game, advantage="group")
    await game.gm.do("fight set", "Orc 1", advantage=1)
    (await game.gm.do("attack", "Magda x2", weapon="Bite")).refuses("Advantage")


async def test_a_breath_stays_paid_for_when_its_first_blow_is_called_off(game):
    await game.bert.plays("Otto", "T 30, Dodge 40, W 30")
    await begin(game, orc="I 60, Traits: Breath +8 (Fire)", who="Magda, Otto, Orc")
    await game.gm.do("fight set", "Orc", advantage=2)
    breath = await game.gm.do("attack", "Magda, Otto", character="Orc", weapon="Breath")
    await game.bert.press(breath, "Dodge", dice=[21, 81])
    await game.gm.press(breath, "Cancel")
    # 2, less 2 for the Breath, and 1 for winning.
    assert (await state(game))["Orc"] == "12 · Advantage 1"


async def test_a_bite_after_acting_early_is_free_too(game):
    await begin(game, orc="Traits: Bite +6", initiative="fixed")
    await game.anna.do("char adjust", defence="automatic")
    await game.gm.do("attack", "Magda", character="Orc", dice=[21, 91])
    bite = await game.gm.do("attack", "Magda", character="Orc", weapon="Bite", dice=[91, 21])
    assert "spends 1 Advantage" in bite.text and "⚠️" not in bite.text
    assert "Next" not in bite.buttons


async def test_a_bite_is_paid_for_first_and_rolled_with_what_is_left(game):
    call = await wolf(game)
    await game.anna.plays("Magda", "WS 40, Dodge 20, AP 0")
    menu = await game.gm.press(call, "More")
    assert menu.private and "⚔ Bite · spends 1 Advantage" in choices(menu)
    bite = await game.gm.choose(menu, "Bite", dice=[27, 52])
    # 35 and the one point that is left: +2 against -1, so 6 + 3 less 3 Toughness.
    assert "6 Wounds" in bite.text and (await state(game))["Orc"] == "12 · Advantage 2"
    assert "already acted" not in (await game.gm.do("attack", "Magda", dice=[91, 52])).text


async def test_a_hidden_creatures_attacks_are_not_on_the_public_card(game):
    call = await wolf(game)
    assert "Bite" not in str(call.stored.components)
    (await game.anna.press(call, "More")).refuses("not your character")


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_free_attack_needs_advantage_and_spends_it(game, preset):
    call = await wolf(game, preset, advantage=0)
    assert not any("Bite" in label for label in choices(await game.gm.press(call, "More")))
    await game.gm.do("fight set", "Orc", advantage=1)
    await more(game.gm, call, "Bite", dice=[98, 12])
    assert (await state(game))["Orc"] == "12"
    await game.gm.do("fight undo")
    assert (await state(game))["Orc"] != "12"


async def test_a_typed_bite_after_the_action_is_the_same_free_attack(game):
    await wolf(game)
    await game.gm.do("attack", "Magda", dice=[31, 91])
    bite = await game.gm.do("attack", "Magda", weapon="Bite", dice=[31, 51])
    assert "spends 1 Advantage" in bite.text and "already acted" not in bite.text
    assert not any("Bite" in label for label in choices(await game.gm.press(bite, "More")))


async def test_horns_follow_a_charge(game):
    call = await wolf(game, traits="Horns +6", advantage=0)
    assert not any("Horns" in label for label in choices(await game.gm.press(call, "More")))
    charge = await game.gm.press(call, "Charge", dice=[91, 92])
    assert "⚔ Horns · free" in choices(await game.gm.press(charge, "More"))


async def test_a_tail_fells_a_smaller_foe_and_a_large_creature_stomps(game):
    call = await wolf(game, traits="Tail +4, Size (Large)")
    assert "⚔ Stomp · spends 1 Advantage" in choices(await game.gm.press(call, "More"))
    await more(game.gm, call, "Tail", dice=[41, 51])
    assert "Prone" in (await state(game))["Magda"]


async def test_fiery_breath_is_dodged_ignores_armour_and_sets_ablaze(game):
    call = await wolf(game, traits="Breath +6 (Fire)")
    breath = await more(game.gm, call, "Breath", dice=[41, 41])
    # +1 against -0: 6 + 1, less 3 Toughness alone.
    assert "4 Wounds" in breath.text and (await state(game))["Magda"] == "8 · Ablaze"


async def test_venom_poisons_and_a_vampires_bite_heals_it(game):
    call = await wolf(game, traits="Bite +6, Venom, Vampiric")
    await game.gm.do("fight set", "Orc", wounds="5", advantage=2)
    await more(game.gm, call, "Bite", dice=[41, 61])
    assert await state(game) == {"Orc": "8 · Advantage 2", "Magda": "9 · Poisoned"}


async def test_a_howl_takes_all_the_advantage_and_leaves_the_rest_to_the_gm(game):
    call = await wolf(game, traits="Ghostly Howl", advantage=3)
    howl = await more(game.gm, call, "Ghostly Howl")
    assert "spends 3 Advantage" in howl.text and "left to the GM" in howl.text
    assert (await state(game))["Orc"] == "12"


async def test_furious_assault_follows_a_hit_once_a_round(game):
    call = await begin(game, magda="Talents: Furious Assault", orc="W 40")
    assert not any("Furious" in label for label in choices(call))
    first = await game.anna.press(call, "⚔ Orc", dice=[31, 61])
    second = await more(game.anna, first, "Furious Assault · spends 1", dice=[31, 61])
    assert "31 vs 50" in second.text and "+3 SL" in second.text
    assert not any("Furious" in label for label in choices(await game.anna.press(second, "More")))


async def test_breath_before_the_action_is_still_paid_for_and_leaves_the_action(game):
    await wolf(game, traits="Breath +6 (Fire)")
    breath = await game.gm.do("attack", "Magda", weapon="Breath", dice=[91, 21])
    assert "spends 2 Advantage" in breath.text
    assert "already acted" not in (await game.gm.do("attack", "Magda", dice=[91, 21])).text
