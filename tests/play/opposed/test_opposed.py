import pytest


@pytest.mark.parametrize(
    ("preset", "dice", "begins"),
    [
        ("high-roll", [52, 17], "Magdalena wins by +5 SL\n"),
        ("high-roll", [71, 58], "Sir Vaksman wins by +0 SL\n"),
        ("lawhammer", [52, 17], "Magdalena wins by 4 Successes\n"),
        ("wfrp4e", [52, 17], "Sir Vaksman wins by +3 SL\n"),
    ],
)
async def test_against_a_typed_side(game, preset, dice, begins):
    await game.rules(preset)
    card = await game.anna.do("opposed", "Magdalena 69", vs="Sir Vaksman 54", dice=dice)
    assert card.text.startswith(begins)
    assert (card.text.count("SL") == 1) == (preset == "high-roll")


async def test_several_sides_are_ranked_with_a_margin_over_each(game):
    card = await game.anna.do("opposed", "50", vs="Guard 40 x2", dice=[21, 35, 81])
    lines = card.text.splitlines()
    assert lines[0] == "Guard 1 wins by 1 Success"
    assert lines[2].startswith("Anna") and lines[2].endswith("beaten by 1")
    assert lines[3].endswith("beaten by 7")


async def test_a_challenge_waits_for_the_one_who_was_challenged(game):
    card = await game.anna.do("opposed", "50", player=game.bert)
    assert (await game.cora.press(card, "Oppose")).refuses("Bert")
    assert (await game.cora.press(card, "Cancel")).refuses("started")
    assert (await game.bert.fill(card, "Oppose", "40 esay")).refuses("esay")
    late = await game.bert.press(card, "Oppose")
    await game.bert.fill(card, "Oppose", "40", dice=[21, 35])
    assert card.text.startswith("Bert wins by 1 Success")
    assert (await late.send("99")).refuses("already been answered")
    assert game.pings() == [game.bert.id]


async def test_an_open_challenge_is_for_anyone_else(game):
    await game.bert.plays("Otto", "Stealth 40")
    card = await game.anna.do("opposed", "Stealth 50")
    assert (await game.anna.press(card, "Oppose")).refuses("yourself")
    form = await game.bert.press(card, "Oppose")
    assert form.text == "Stealth"
    await form.send(dice=[90, 35])
    assert card.text.startswith("Otto wins by 7 Successes")


async def test_a_cancelled_challenge_draws_no_die(game):
    card = await game.anna.do("opposed", "50")
    form = await game.bert.press(card, "Oppose")
    await game.anna.press(card, "Cancel")
    assert card.text.startswith("Cancelled") and card.buttons == []
    assert (await form.send("40")).refuses("cancelled")


async def test_a_draw_rerolls_only_the_tied_sides(game):
    card = await game.anna.do("opposed", "55", vs="Guard 50, Dog 30", dice=[52, 50, 21])
    assert card.text.startswith("Draw") and "the tied sides: Anna, Guard." in card.text
    assert (await game.bert.press(card, "Reroll")).refuses("started")
    reroll = card.id_of("Reroll")
    await game.anna.press(card, "Reroll", dice=[12, 13])
    assert (await game.anna.press_late(card, reroll)).refuses("already")
    assert (await game.anna.press(card, "Reroll")).refuses("double tap")
    await game.env.advance_time(2)
    await game.anna.press(card, "Reroll", dice=[91, 72])
    assert card.text.startswith("Guard wins by 2 Successes")
    assert "~~🎲 52 vs 55" in card.text and "Reroll" not in card.buttons


async def test_where_a_gm_is_named_a_draw_is_theirs(game):
    await game.gm.do("gm add", game.dirk)
    card = await game.anna.do("opposed", "55", vs="50", dice=[52, 50])
    for person in (game.anna, game.gm):
        assert (await person.press(card, "Stalemate")).refuses("Only a GM")
    await game.dirk.press(card, "Stalemate")
    assert card.text.startswith("Draw · stalemate") and card.buttons == ["Again"]


async def test_vs_takes_characters(game):
    await game.anna.plays("Magda", "Stealth 50")
    await game.bert.plays("Otto", "Stealth 30, Perception 60")
    card = await game.anna.do("opposed", "stealth", vs="Otto perception, otto", dice=[41, 51, 21])
    assert card.text.startswith("Otto wins by 1 Success")
    assert "51 vs 60" in card.text and "21 vs 30" in card.text
    assert (await game.anna.do("opposed", "50", vs="Otto")).refuses("which skill")
    assert (await game.anna.do("opposed", "50", vs="Nobody")).refuses("Nobody")
    assert "Guard 30, Otto" in await game.anna.hints("opposed", "vs", "Guard 30, ot")


async def test_again_challenges_the_same_person_anew(game):
    card = await game.anna.do("opposed", "50")
    await game.bert.fill(card, "Oppose", "40", dice=[21, 35])
    assert (await game.cora.press(card, "Again")).refuses("started")
    second = await game.anna.press(card, "Again")
    assert second.text.startswith("Anna challenges Bert")
    assert card.text.startswith("Bert wins")


async def test_nobody_challenges_themselves_or_a_bot(game):
    robot = game.server.add_member(game.env.create_user("Robot", bot=True))
    assert (await game.anna.do("opposed", "50", player=game.anna)).refuses("yourself")
    assert (await game.anna.do("opposed", "50", player=robot)).refuses("bot")


@pytest.mark.parametrize(("skill", "winner"), [("Stealth 45", "Anna"), ("Thief 45", "Thief")])
async def test_a_skill_does_not_name_a_side(game, skill, winner):
    card = await game.anna.do("opposed", skill, player=game.bert)
    await game.bert.fill(card, "Oppose", "Perception 40", dice=[41, 91])
    assert card.text.startswith(f"{winner} wins")
    card = await game.anna.do("opposed", skill, vs="Perception 40", dice=[91, 31])
    assert card.text.startswith("Perception wins")


async def test_a_tie_that_skill_breaks_says_so(game):
    await game.rules("wfrp4e")
    assert "higher skill" in (await game.anna.do("opposed", "55", vs="50", dice=[52, 50])).text
    assert "higher skill" not in (await game.anna.do("opposed", "55", vs="50", dice=[42, 50])).text


async def test_fortune_from_before_a_draws_reroll_stays_on_the_card(game):
    card = await game.anna.do("opposed", "55", vs="50", dice=[91, 50])
    menu = await game.anna.press(card, "Amend")
    await game.anna.choose(menu, "Anna")
    await game.anna.press(menu, "Fortune reroll", dice=[52])
    await game.anna.press(card, "Reroll", dice=[41, 12])
    assert "91 vs 55" in card.text and "rerolled with Fortune" in card.text


async def test_oppose_reads_a_name_and_names_a_gm_who_answers(game):
    await game.bert.plays("Brother Otto", "Climb 40")
    card = await game.anna.do("opposed", "50", player=game.bert)
    assert (await game.bert.fill(card, "Oppose", "climb secret")).refuses("secret")
    await game.gm.fill(card, "Oppose", "Otto climb", dice=[21, 35])
    assert card.text.startswith("Brother Otto wins") and card.text.count("rolled by Gil") == 1


async def test_again_keeps_a_revealed_contest_secret(game):
    card = await game.anna.do("opposed", "50 secret", vs="40", dice=[21, 35])
    assert card.private and not (await game.anna.press(card, "Reveal")).private
    assert (await game.anna.press(card, "Again", dice=[21, 35])).private


async def test_again_hides_a_character_that_has_become_an_npc(game):
    await game.gm.plays("Gerd", "Stealth 40")
    card = await game.gm.do("opposed", "Gerd stealth", vs="45", dice=[21, 35])
    await game.gm.plays("Gerd", "Stealth 67", npc=True)
    again = await game.gm.press(card, "Again", dice=[53, 35])
    assert again.text.startswith("Gerd wins") and "67" not in again.text and "53" not in again.text


@pytest.mark.parametrize("typed", ["Opposed Cool Test", "an Opposed Challenging (+0) Cool Test"])
async def test_a_contest_is_read_as_a_book_prints_it(game, typed):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "Cool 44")
    await game.bert.plays("Otto", "Cool 33")
    card = await game.anna.do("opposed", typed, vs=f"Otto {typed}", dice=[21, 90])
    assert "21 vs 44" in card.text and "90 vs 33" in card.text
    assert (await game.anna.do("test", typed)).is_refusal


async def test_sides_of_one_name_are_numbered(game):
    await game.rules("wfrp4e")
    card = await game.anna.do("opposed", "45", vs="Guard 38 x2, Cook 30", dice=[90, 80, 12, 70])
    assert card.text.startswith("Guard 2 wins")
    assert "Guard 1 · 🎲 80" in card.text and "Cook · 🎲 70" in card.text
