"""Whom a command reaches: the fallen, the party, a list, and someone under another name."""

import pytest

from tests.play.fighting import FIGHTER, begin, state
from tests.play.watching import any_dice, asks, later, row, sheet, tracker, working

BOLT = "Language (Magick) 55, Channelling 50, Spells: Bolt (CN 2, damage 4)"


async def one_is_down(game, who="Magda, Orc, Wolf"):
    await game.gm.plays("Wolf", f"{FIGHTER}, I 10, Weapon +7", npc=True)
    await begin(game, who=who)
    await game.gm.do("fight set", "Orc", wounds="0")


@pytest.mark.parametrize("command", ["attack", "cast"])
async def test_a_foe_who_is_down_is_not_suggested(game, command):
    await one_is_down(game)
    hints = await game.anna.hints(command, "target", "")
    assert "Wolf" in hints and "Orc" not in hints


@pytest.mark.parametrize("answer", ["Cancel", "Attack anyway"])
async def test_an_attack_on_a_foe_who_is_down_asks_first(game, answer):
    await one_is_down(game)
    before, cards = await tracker(game.gm), len(game.public())
    any_dice(game, 41)
    question = await game.anna.do("attack", "Orc", modifiers="damage+2")
    assert asks(question, "Attack anyway")
    assert await tracker(game.gm) == before and len(game.public()) == cards
    await game.anna.press(question, answer)
    blows = [card for card in game.public() if card.text.startswith("Magda hits Orc")]
    if answer == "Cancel":
        assert not blows and await tracker(game.gm) == before
    else:
        # 41 against 50 + 20 for Prone is +3, unopposed: 7 + 3 + 2.
        assert len(blows) == 1 and "12 damage" in blows[0].text


async def full_pool_for_the_fallen(game, who):
    await game.gm.plays("Wolf", f"{FIGHTER}, I 10, Weapon +7", npc=True)
    await begin(game, magda=BOLT, who=who)
    pool = await game.anna.do("cast", "Bolt", channelling=True, target="Orc", dice=[12])
    await game.gm.do("fight set", "Orc", wounds="0")
    await later(game)
    any_dice(game, 41)
    return pool


async def test_a_pool_whose_target_has_fallen_offers_those_who_stand(game):
    pool = await full_pool_for_the_fallen(game, "Magda, Orc, Wolf")
    choice = await game.anna.press(pool, "Cast")
    assert choice.private and "Wolf" in choice.buttons, choice
    await game.anna.press(choice, "Wolf")
    # Her armour takes 41's +1. That leaves 4 + Willpower Bonus 3, less Toughness 3 and armour 1.
    assert (await state(game))["Wolf"] == "9"


@pytest.mark.parametrize("how", ["button", "command"])
async def test_a_pool_with_nobody_left_to_strike_asks_first(game, how):
    pool = await full_pool_for_the_fallen(game, "Magda, Orc")

    async def cast():
        await later(game)
        return await (
            game.anna.press(pool, "Cast") if how == "button" else game.anna.do("cast", "Bolt")
        )

    question = await cast()
    assert asks(question, "Cast anyway")
    await game.anna.press(question, "Cancel")
    assert "Cast" in pool.buttons
    await game.anna.press(await cast(), "Cast anyway")
    assert "Cast" not in pool.buttons
    assert any(card.text.startswith("Cast") for card in game.public())


@pytest.fixture
async def party(game):
    """Three characters, who were made in another channel of the server's one campaign."""
    await game.rules("wfrp4e")
    lobby = game.server.create_text_channel("lobby")
    for person, name, dodge in [
        (game.anna, "Magda", 41),
        (game.bert, "Otto", 42),
        (game.cora, "Liesl", 43),
    ]:
        await person.at(lobby).plays(name, f"I {dodge}, Dodge {dodge}, W 5/12, Fortune 0/2, XP 10")
    any_dice(game, 12)
    return game


def named(card):
    return {name for name in ("Magda", "Otto", "Liesl") if name in card.text}


@pytest.mark.parametrize("scope", ["channel", "category"])
@pytest.mark.parametrize("how", ["rules variant", "rules set", "gm add"])
async def test_a_new_campaign_keeps_the_party_that_the_channel_had(party, how, scope):
    gm = party.gm
    await party.anna.do("test", "dodge")
    first, more = {
        "rules variant": ("advantage", {"value": "group"}),
        "rules set": ("high-roll", {}),
        "gm add": (gm, {}),
    }[how]
    await gm.do(how, first, scope=scope, **more)
    assert named(await gm.do("party", "dodge")) == {"Magda", "Otto", "Liesl"}
    await gm.do("gm fortune")
    await gm.do("char adjust", counters="xp +50", character="party")
    assert "Fortune 2/2" in await sheet(party.cora) and "XP 60" in await sheet(party.cora)


async def test_an_adjustment_takes_a_list_of_names(party):
    card = await party.gm.do("char adjust", "-2", counters="xp +5", character="Magda, Liesl")
    assert not card.is_refusal, card
    for person, wounds, xp in [(party.anna, 3, 15), (party.bert, 5, 10), (party.cora, 3, 15)]:
        assert f"Wounds {wounds}/12" in await sheet(person) and f"XP {xp}" in await sheet(person)


async def test_a_list_reaches_nobody_whom_its_typist_could_not_name_alone(party):
    assert (await party.anna.do("char adjust", "-2", character="Magda, Otto")).refuses("not your")
    assert "Wounds 5/12" in await sheet(party.anna)


@pytest.mark.parametrize("options", [{}, {"ask": True}, {"goal": 5}], ids=["roll", "ask", "goal"])
async def test_a_party_test_takes_a_list_of_names(party, options):
    card = await party.gm.do("party", "dodge", who="Magda, Liesl", **options)
    assert named(card) == {"Magda", "Liesl"} and party.bert.id not in party.pings()


@pytest.mark.parametrize("command", ["char adjust", "fight set"])
async def test_wounds_takes_full(party, command):
    await party.bert.plays("Otto", "W 1/14")
    if command == "fight set":
        await party.gm.do("fight start")
        await party.gm.do("fight add", "party")
    whom = {"character" if command == "char adjust" else "who": "party"}
    card = await party.gm.do(command, wounds="full", **whom)
    assert not card.is_refusal, card
    assert "Wounds 12/12" in await sheet(party.anna) and "Wounds 14/14" in await sheet(party.bert)


async def test_adding_someone_starts_a_fight_if_there_is_none(party):
    card = await party.gm.do("fight add", "Magda, Otto")
    assert not card.is_refusal, card
    assert await state(party) == {"Otto": "5", "Magda": "5"}
    assert any("▶️ Otto" in card.text for card in party.public())


async def test_an_npc_under_another_name_shows_players_only_that(game):
    anna, gm = game.anna, game.gm
    await gm.plays("Doppelganger", f"{FIGHTER}, I 30, Weapon +7", npc=True)
    await begin(game, who="Magda")
    added = await gm.do("fight add", "Doppelganger as Hans")
    # Discord shows anyone the arguments behind a public reply.
    assert added.private and not added.is_refusal, added
    hints = await anna.hints("attack", "target", "")
    assert "Hans" in hints and (await anna.do("attack", "Doppelganger")).is_refusal
    blow = await anna.do("attack", "Hans", dice=[41, 61])
    assert blow.text.startswith("Magda hits Hans") and "7/12" in row(await tracker(gm), "Hans")
    await gm.do("fight next")
    answer = await gm.do("attack", "Magda", character="Hans")
    await anna.press(answer, "Parry", dice=[91, 12])
    await gm.do("condition", "bleeding", who="Hans")
    await gm.do("fight next")
    seen = [await working(anna, blow), await working(anna, answer), str(hints)]
    seen += [(await anna.do(command)).text for command in ("fight show", "log", "char list")]
    seen += [f"{card.raw} {card.controls}" for card in game.public()]
    seen.append((await anna.do("data export")).file.decode())
    assert not [text for text in seen if "Doppelganger" in text]
