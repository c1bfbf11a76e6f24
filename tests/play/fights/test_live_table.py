"""What a round leaves in the channel."""

import pytest

from benchmarks.phone import second_round
from tests.play.fighting import begin, more, state


async def second_call(game, **options):
    """Magda's turn in round 2, on a card that says nothing else."""
    await begin(game, **options)
    while "round 2" not in game.last().text:
        await game.gm.do("fight next")
    return game.last()


def ids(game):
    return [card.message.id for card in game.public()]


def trackers(game):
    return [card for card in game.public() if card.text.startswith("Round")]


@pytest.mark.parametrize("preset", ["lawhammer", "high-roll", "wfrp4e", "wfrp5e"])
async def test_a_quiet_round_fits_on_a_phone(game, preset):
    played = await second_round(game, preset, seed=22)
    assert len(played.cards) == 6 and played.lines <= 40 and played.rows <= 10
    assert played.taps == 10


async def test_a_turns_card_becomes_its_result_of_two_lines(game):
    call = await second_call(game)
    assert "Up next: Orc" in call.text
    before = ids(game)
    await game.anna.press(call, "⚔ Orc", dice=[21, 61])
    assert ids(game) == before
    assert call.text == "Magda hits Orc · left arm · 11 damage\n🎲 21 vs 50 · +3 SL against −1 SL"
    working = (await game.anna.press(call, "Details")).text
    assert "Sword against Parry" in working and "WFRP4e" in working


async def test_a_critical_stands_by_the_level_that_it_belongs_to(game):
    await begin(game)
    blow = await game.anna.do("attack", "Orc", dice=[22, 99, 50])
    assert "🎲 22 vs 50 · +3 SL (Critical) against −4 SL (Fumble)" in blow.text


async def test_a_card_that_became_a_result_is_redrawn_after_a_restart(game):
    call = await second_call(game)
    await game.anna.press(call, "⚔ Orc", dice=[21, 61])
    await game.restart()
    await game.gm.do("fight undo")
    assert call.text.startswith("Undone")


async def test_a_double_tap_on_a_foe_spends_no_fortune_and_ends_no_turn(game):
    call = await second_call(game)
    await game.anna.press(call, "⚔ Orc", dice=[91, 61])
    await game.env.advance_time(0.3)
    for label in ("Next", "Fortune reroll"):
        (await game.anna.press(call, label)).refuses("double tap")
    await game.env.advance_time(1)
    await game.anna.press(call, "Fortune reroll", dice=[21])
    assert call.text.startswith("Magda hits Orc") and "(2 Fortune left)" in call.text


async def test_a_double_tap_on_next_spends_no_fortune(game):
    await begin(game)
    blow = await game.anna.do("attack", "Orc", dice=[91, 61])
    await game.anna.press(blow, "Next")
    await game.env.advance_time(0.3)
    (await game.anna.press(blow, blow.buttons[0])).refuses("double tap")


async def test_a_blow_that_waits_for_a_player_is_a_new_message_and_its_call_goes(game):
    await begin(game)
    call = await game.gm.do("fight next")
    blow = await game.gm.press(call, "⚔ Magda")
    assert blow.message.id != call.message.id and game.pings()[-1] == game.anna.id
    await game.anna.press(blow, "Dodge", dice=[91, 21])
    assert blow.text == "Magda dodges Orc\nDodge 🎲 21 vs 40 · +2 SL against −4 SL"
    await game.gm.do("fight next")
    assert call.message.id not in ids(game)


async def test_the_last_blow_of_a_fight_that_is_over_offers_no_amendment(game):
    await begin(game)
    blow = await game.anna.do("attack", "Orc", dice=[91, 61])
    await game.gm.press(await game.gm.do("fight end"), "End the fight")
    assert blow.buttons == ["Details"]


async def test_a_blow_posted_apart_has_no_next_if_it_ended_its_own_turn(game):
    await begin(game, orc="I 60, W 2", who="Magda, Orc x2", initiative="fixed")
    await game.anna.do("char adjust", defence="automatic")
    await game.gm.do("attack", "Magda", character="Orc 1", dice=[91, 21])
    receipt = await game.gm.do(
        "attack", "Orc 1", character="Orc 2", modifiers="Melee 65", dice=[12, 91]
    )
    blow = next(card for card in game.public() if card.text.startswith("Orc 2 hits"))
    assert receipt.private and "Next" not in blow.buttons


async def test_a_past_turn_keeps_no_buttons_for_acting(game):
    joined = await begin(game)
    blow = await game.anna.press(joined, "⚔ Orc", dice=[91, 61])
    assert joined.text.startswith("Joined") and {"Next", "More"} <= set(blow.buttons)
    idle = await game.anna.press(blow, "Next")
    assert joined.controls == [] and blow.buttons == ["Fortune reroll", "Amend", "Details"]
    await game.gm.press(await game.gm.do("fight end"), "End the fight")
    assert idle.text.startswith("Orc's turn") and idle.controls == []


async def test_a_move_that_leaves_the_action_leaves_the_turns_card(game):
    call = await second_call(game, magda="Talents: Frenzy")
    await more(game.anna, call, "Frenzy", dice=[21])
    assert "⚔ Orc" in call.buttons


async def test_an_attack_that_is_called_off_brings_the_turns_buttons_back(game):
    await begin(game)
    blow = await game.gm.press(await game.gm.do("fight next"), "⚔ Magda")
    await game.gm.press(blow, "Cancel")
    assert "⚔ Magda" in game.last().buttons


@pytest.mark.parametrize(
    ("magda", "dice", "offered"),
    [
        ("", [91, 61], ["Fortune reroll"]),
        ("", [21, 61], ["Fortune +1"]),
        ("", [61, 91], ["Fortune reroll", "Fortune +1"]),
        ("Fortune 0", [61, 91], []),
    ],
)
async def test_fortune_is_on_a_blow_where_it_could_help(game, magda, dice, offered):
    await begin(game, magda=magda)
    blow = await game.anna.do("attack", "Orc", dice=dice)
    assert [label for label in blow.buttons if "Fortune" in label] == offered


async def test_a_defence_that_held_offers_no_fortune_though_it_failed(game):
    await begin(game)
    blow = await game.gm.do("attack", "Magda", character="Orc")
    await game.anna.press(blow, "Dodge", dice=[91, 51])
    assert "dodges" in blow.text and not any("Fortune" in label for label in blow.buttons)


async def mob_of_three(game):
    await game.bert.plays("Otto", "WS 50, T 30, I 35, Dodge 40, W 12, Fortune 1")
    await begin(game, who="Magda, Otto, Orc x3", outnumbering="typed")
    for player in (game.anna, game.bert):
        await player.do("char adjust", defence="automatic")
        await game.gm.do("fight next")
    return await game.gm.do("attack", "Magda x2, Otto", dice=[91, 21, 91, 21, 41, 71])


async def test_fortune_on_a_mobs_card_offers_each_their_own_rolls(game):
    mob = await mob_of_three(game)
    (await game.anna.press(mob, "Fortune")).refuses("none of your rolls")
    await game.bert.press(await game.bert.press(mob, "Fortune"), "Fortune reroll", dice=[12])
    assert "Otto dodges Orc 3" in mob.text and (await state(game))["Otto"].startswith("12")


async def test_a_mob_repeats_its_targets_without_those_who_fell(game):
    await mob_of_three(game)
    await game.gm.do("fight set", "Orc 1", wounds="0")
    while "Orc 2's turn · round 2" not in game.last().text:
        await game.gm.do("fight next")
    call = game.last()
    assert "Same targets: Magda, Otto" in call.text
    (await game.anna.press(call, "⚔ Same targets")).refuses("GM")
    await game.gm.press(call, "⚔ Same targets", dice=[91, 21, 91, 21])
    assert call.text == "Magda parries Orc 2\nOtto dodges Orc 3"


@pytest.mark.parametrize("magda", ["", "Conditions: Bleeding"])
async def test_the_tracker_comes_down_once_a_round_and_its_old_copy_goes(game, magda):
    await second_call(game, magda=magda)
    (tracker,) = trackers(game)
    assert ids(game)[-2] == tracker.message.id
    assert game.public()[-3].text.startswith("End of round 1") == bool(magda)
    await game.gm.do("fight set", "Magda", wounds="5")
    assert "Magda · 5/12" in tracker.text and len(trackers(game)) == 1


async def test_a_turn_is_called_again_when_a_new_foe_joins(game):
    call = await second_call(game)
    pinged = game.pings()
    joined = await game.gm.do("fight add", "Orc")
    assert "⚔ Orc 2" in joined.buttons and game.pings() == pinged
    assert call.message.id not in ids(game)


async def test_a_turn_is_called_again_when_its_last_foe_is_not_dead_after_all(game):
    await game.bert.plays("Otto", "WS 50, I 35, W 12")
    await begin(game, orc="W 2", who="Magda, Otto, Orc")
    blow = await game.anna.do("attack", "Orc", dice=[21, 61])
    call = await game.anna.press(blow, "Next")
    assert "No foe" in call.text
    copy = await game.gm.choose(await game.gm.press(blow, "Amend"), "Magda")
    await game.gm.fill(copy, "Fix", "Melee 1%")
    assert "⚔ Orc" in game.last().buttons and call.message.id not in ids(game)


async def test_a_turn_is_called_again_when_there_is_a_condition_to_spend_resolve_on(game):
    await second_call(game, magda="Resolve 1")
    await game.gm.do("condition", "fatigued", who="Magda")
    assert "Spend Resolve" in game.last().buttons
    await game.gm.do("condition", "fatigued", who="Magda")
    assert "Spend Resolve" not in game.last().buttons


async def test_undo_leaves_one_live_call_and_none_of_a_turn_that_never_was(game):
    call = await second_call(game)
    for _ in range(2):
        await game.gm.do("fight undo")
    assert call.message.id not in ids(game)
    assert sum("Charge" in card.buttons for card in game.public()) == 1


async def test_fortune_is_not_offered_on_a_blow_that_has_finished_a_foe(game):
    await begin(game, orc="W 2")
    blow = await game.anna.do("attack", "Orc", dice=[21, 61])
    assert not any("Fortune" in label for label in blow.buttons)


@pytest.mark.parametrize(("orc", "die"), [("WS 45", 31), ("WS 55", 41)])
async def test_fortunes_button_does_not_tell_who_would_win_a_tie(game, orc, die):
    await begin(game, orc=f"{orc}, Dodge 10")
    blow = await game.anna.do("attack", "Orc", dice=[50, die])
    assert "+0 SL against +1 SL" in blow.text and "Fortune +1" in blow.buttons


async def test_two_players_dice_are_named(game):
    await game.bert.plays("Otto", "WS 50, T 30, I 35, Dodge 40, W 12, AP 0")
    await begin(game, who="Magda, Otto")
    blow = await game.anna.do("attack", "Otto")
    await game.bert.press(blow, "Dodge", dice=[71, 21])
    assert "Magda 🎲 71 vs 50 · −2 SL against Otto 🎲 21 vs 40 · +2 SL" in blow.text


async def test_no_edit_is_spent_on_a_tracker_that_is_about_to_go(game):
    await begin(game)
    await game.gm.do("fight next")
    old, sent = game.tracker.message.id, len(game.env.http_requests)
    await game.gm.do("fight next")
    later = game.env.http_requests[sent:]
    assert [request.method for request in later if str(old) in request.path] == ["DELETE"]


async def test_like_foes_share_a_line_whatever_their_hidden_wounds(game):
    await begin(game, who="Magda, Orc x6")
    for who, wounds in (("Orc 2", "11"), ("Orc 6", "8"), ("Orc 1", "0")):
        await game.gm.do("fight set", who, wounds=wounds)
    assert game.tracker.text.splitlines()[2:5] == [
        "💀 Orc 1 · down",
        "◦ Orc 2, 6 · hurt",
        "◦ Orc 3–5 · unhurt",
    ]


@pytest.mark.parametrize(("seconds", "told"), [(280, False), (320, True)])
async def test_only_someone_who_is_away_is_told_that_all_have_answered(game, seconds, told):
    await begin(game)
    await game.gm.do("fight next")
    blow = await game.gm.do("attack", "Magda")
    await game.env.advance_time(seconds)
    await game.anna.press(blow, "Dodge", dice=[91, 21])
    assert game.last().text.startswith("Everyone has answered") == told
    assert (game.pings()[-1] == game.gm.id) == told


@pytest.mark.parametrize(("orc", "prompts"), [("W 2", False), ("W 2, Traits: Regenerate", True)])
async def test_a_fallen_npc_prompts_for_a_critical_wound_only_if_it_can_rise(game, orc, prompts):
    await begin(game, orc=orc)
    blow = await game.anna.do("attack", "Orc", dice=[21, 61])
    assert ("Critical Wound" in blow.buttons) == prompts
    assert ("Critical Wound" in (await game.gm.do("log")).text) == prompts


async def test_help_names_commands_as_mentions(game):
    command = next(one for one in await game.env.bot.tree.fetch_commands() if one.name == "fight")
    page = await game.anna.do("help", "fights")
    assert f"</fight add:{command.id}> `who: party, Goblin x6`" in page.raw
    await game.restart()
    assert (await game.anna.do("help", "fights")).raw == page.raw
