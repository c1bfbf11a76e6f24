"""Attacks outside a fight, by the book unless a test says otherwise."""

import pytest

from tests.play.fighting import begin


@pytest.fixture
async def armed(game):
    await game.rules("wfrp4e")
    stats = "WS 40, BS 35, S 38, T 34, Melee (Basic) 50, Dodge 30, W 12, AP body 1"
    await game.anna.plays("Magda", stats, ("Sword", "SB+4"))
    await game.bert.plays("Otto", "WS 40, S 42, T 41, Dodge 45, W 14, AP 2", ("Axe", "SB+5"))
    await game.gm.plays("Goblin", "WS 30, T 28, Dodge 35, W 9, AP 0, Weapon +7", npc=True)
    return game


async def test_a_player_is_asked_and_no_die_falls_before_they_answer(armed):
    card = await armed.anna.do("attack", "Otto")
    assert card.buttons == ["Parry", "Dodge", "Other", "Unopposed", "Automatic", "Cancel"]
    assert armed.pings() == [armed.bert.id]
    for person, label in [(armed.cora, "Parry"), (armed.anna, "Dodge"), (armed.bert, "Unopposed")]:
        assert (await person.press(card, label)).refuses("GM")
    parry = card.id_of("Parry")
    await armed.bert.press(card, "Parry", dice=[16, 78])
    # +4 against −3 is a margin of 7; 3 + 4 + 7, less Toughness 4 and armour 2.
    assert card.text.startswith("Magda hits Otto · body · 8 Wounds")
    working = await armed.anna.details(card)
    assert "Damage 7 (SB+4) + 7 margin = 14, less 4 Toughness and 2 armour" in working
    assert (await armed.bert.press_late(card, parry)).refuses("already")
    assert "Wounds 14/14" in (await armed.bert.do("char show")).text


async def test_an_unopposed_attack_draws_one_die(armed):
    card = await armed.anna.do("attack", "Otto")
    await armed.gm.press(card, "Unopposed", dice=[23])
    assert card.text.startswith("Magda hits Otto · right arm · 4 Wounds") and "+3 SL" in card.text


async def test_a_gm_can_answer_for_anyone(armed):
    card = await armed.anna.do("attack", "Otto")
    await armed.gm.press(card, "Dodge", dice=[60, 22])
    assert card.text.startswith("Otto dodges Magda") and "Critical" in card.text
    assert "Wounds" not in card.text.rpartition("\n")[0]


async def test_an_npc_defends_at_once_with_its_better_choice(armed):
    await armed.gm.do("test", "dodge", character="Goblin", dice=[50])
    card = await armed.anna.do("attack", "Goblin", dice=[30, 34])
    assert card.text.startswith("Magda hits Goblin · head · 9 damage")
    working = await armed.anna.details(card)
    assert "Goblin · Dodge · 🎲 · +0 SL" in working and "Toughness" not in working
    await armed.gm.plays("Goblin", "Melee (Basic) 45", npc=True)
    card = await armed.anna.do("attack", "Goblin", dice=[30, 34])
    assert "Sword against Parry" in await armed.anna.details(card)


async def test_a_reroll_withdraws_the_damage(armed):
    card = await armed.anna.do("attack", "Otto")
    await armed.bert.press(card, "Parry", dice=[34, 78])
    await armed.bert.press(await armed.bert.press(card, "Amend"), "Fortune reroll", dice=[5])
    working = await armed.anna.details(card)
    assert card.text.startswith("Otto parries Magda") and "wins by +2 SL" in working
    assert "Damage" not in working


async def test_with_the_winner_variant_a_parry_strikes_back_and_a_dodge_does_not(armed):
    await armed.rules(melee_damage="winner")
    for label, begins in [
        ("Parry", "Otto strikes back at Magda · body · 10 Wounds"),
        ("Dodge", "Otto dodges Magda"),
    ]:
        card = await armed.anna.do("attack", "Otto")
        await armed.bert.press(card, label, dice=[70, 16])
        assert card.text.startswith(begins)


async def test_a_shot_is_unopposed_and_falls_back_to_ballistic_skill(armed):
    await armed.anna.do("char weapon", "Crossbow", damage="+9", qualities="Accurate, Reload 1")
    card = await armed.anna.do(
        "attack", "Otto", weapon="cross", range=20, modifiers="-10", dice=[12]
    )
    assert card.text.startswith("Magda hits Otto · left arm · 4 Wounds")
    assert "vs 25" in card.text and "untrained, so BS" in await armed.anna.details(card)
    assert "the weapon has only its flaws" in card.text


async def test_what_is_not_known_is_named_or_asked_for(armed):
    await armed.cora.plays("Liesl", "Cool 30")
    card = await armed.anna.do("attack", "Liesl")
    assert "Parry" not in card.buttons
    await armed.cora.fill(card, "Dodge", "40", dice=[16, 45])
    assert "11 Wounds" in card.text and "not counted: Toughness, armour" in card.text


async def test_polearm_reach(armed):
    await armed.bert.do("char weapon", "Halberd", damage="SB+4", group="Polearm")
    await armed.bert.do("char weapon", "Quarterstaff", damage="SB+4", group="Polearm")
    assert (await armed.bert.do("attack", "Magda", weapon="Halberd", range=1)).refuses(
        "polearm-reach"
    )
    await armed.rules(polearm_reach="on")
    for weapon, squares in [("Axe", 1), ("Quarterstaff", 1), ("Halberd", 2)]:
        refusal = await armed.bert.do("attack", "Magda", weapon=weapon, range=squares)
        assert refusal.refuses(weapon, f"range {squares}")
    assert "Parry" in (await armed.bert.do("attack", "Magda", weapon="Halberd", range=1)).buttons


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "Oto"}, "Did you mean `Otto`"),
        ({"target": "Magda"}, "themselves"),
        ({"target": "Otto", "weapon": "Whip"}, "Whip"),
        ({"target": "Otto", "modifiers": "x2"}, "no meaning in an attack"),
        ({"target": "Otto", "modifiers": "20"}, "`+20`"),
        ({"target": "Otto x21"}, "limit is 20"),
        ({"target": "Magda", "character": "Otto"}, "not your"),
    ],
)
async def test_bad_attacks_are_refused(armed, options, cause):
    assert (await armed.anna.do("attack", **options)).refuses(cause)


async def test_a_mob_takes_one_tap_from_each_defender(armed):
    card = await armed.gm.do("attack", "Magda x2, Otto", character="Goblin")
    await armed.anna.press(card, "Parry", dice=[12, 91, 90, 21])
    assert "Goblin 1 hits Magda" in card.text and "Magda parries Goblin 2" in card.text
    assert "Goblin 3 attacks Otto" in card.text
    assert (await armed.anna.press(card, "Parry")).refuses("Otto")
    await armed.bert.press(card, "Dodge", dice=[90, 21])
    assert "Otto dodges Goblin 3" in card.text and card.buttons == ["Fortune", "Amend", "Details"]


async def test_a_gm_chooses_whom_to_answer_for(armed):
    card = await armed.gm.do("attack", "Magda, Otto", character="Goblin")
    choice = await armed.gm.press(card, "Dodge")
    assert choice.private and choice.buttons == ["Magda", "Otto", "Everyone"]
    await armed.gm.press(choice, "Otto", dice=[90, 21])
    assert "Otto dodges" in card.text and "attacks Magda" in card.text


async def test_the_largest_mob_fits_its_card(armed):
    card = await armed.gm.do("attack", "Magda x20", character="Goblin")
    await armed.anna.press(card, "Parry", dice=[11, 99, 50] * 20)
    assert card.text.count("hits Magda") == card.text.count("Fumble") == 20
    assert len(card.text.splitlines()) == 21


async def test_every_blows_outcome_fits_even_without_embeds(armed):
    channel = armed.channel_without("embed_links")
    card = await armed.gm.at(channel).do("attack", "Magda x20", character="Goblin")
    await armed.anna.press(card, "Parry", dice=[11, 99, 50] * 20)
    # An amendment from a private card reaches the public one as the bot's own edit.
    menu = await armed.gm.at(channel).press(card, "Amend")
    await armed.gm.at(channel).choose(menu, "Goblin")
    await armed.gm.at(channel).fill(menu, "Fix", "95")
    assert not card.stored.embeds
    assert card.text.count("hits Magda") == 20


async def test_a_double_tap_on_a_defence_does_not_reroll_its_draw(game):
    await begin(game, "lawhammer")
    await game.bert.plays("Otto", "Dodge 50")
    await game.gm.do("fight add", "Otto")
    card = await game.anna.do("attack", "Otto")
    await game.gm.press(card, "Dodge", dice=[21, 24])
    await game.env.advance_time(0.2)
    assert (await game.gm.press(card, "Reroll")).refuses("double tap")
    await game.env.advance_time(5)
    await game.gm.press(card, "Reroll", dice=[21, 74])
    assert "after a draw by" in card.text


async def test_a_double_tap_on_a_draws_reroll_does_not_roll_the_critical_wound_it_deals(game):
    call = await begin(game, opposed_ties="draw")
    drawn = await game.anna.press(call, "⚔ Orc", dice=[34, 34])
    await game.env.advance_time(5)
    await game.gm.press(drawn, "Reroll", dice=[11, 78, 50])
    await game.env.advance_time(0.2)
    (await game.gm.press(drawn, "Critical Wound")).refuses("double tap")
