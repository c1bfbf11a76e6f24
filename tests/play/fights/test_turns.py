"""Every change of turn is called once, and what is taken back costs no turn."""

import pytest


def calls(brawl, since):
    return [
        line.split("'s turn")[0]
        for card in brawl.public()[since:]
        for line in card.text.splitlines()
        if "'s turn" in line
    ]


@pytest.mark.parametrize(
    ("command", "options"), [("fight remove", {}), ("fight set", {"wounds": "0"})]
)
async def test_the_turn_is_called_when_whoever_is_acting_drops_out(brawl, command, options):
    await brawl.gm.do("fight next")
    since = len(brawl.public())
    await brawl.gm.do(command, "Goblin 1", **options)
    assert calls(brawl, since) == ["Goblin 2"]


async def test_the_turn_is_called_when_the_order_changes_and_only_then(brawl):
    since = len(brawl.public())
    await brawl.gm.do("fight set", "Otto", initiative=35)
    assert calls(brawl, since) == []
    await brawl.gm.do("fight set", "Otto", initiative=60)
    assert calls(brawl, since) == ["Otto"] and "▶️ Otto" in brawl.tracker.text


async def test_the_turn_is_called_when_fortune_fells_whoever_is_acting(brawl):
    card = await brawl.anna.do("attack", "Goblin 1", dice=[90, 21])
    await brawl.gm.do("fight next")
    since = len(brawl.public())
    await brawl.anna.press(await brawl.anna.press(card, "Amend"), "Fortune reroll", dice=[45])
    assert calls(brawl, since) == ["Goblin 2"]


@pytest.mark.parametrize("how", ["blow", "set", "remove"])
async def test_when_the_last_foe_falls_the_end_is_offered(brawl, how):
    await brawl.gm.do("fight set", "Goblin 2", wounds="0")
    if how == "blow":
        await brawl.anna.do("attack", "Goblin 1", dice=[45, 90])
    else:
        await brawl.gm.do(f"fight {how}", "Goblin 1", **({"wounds": "0"} if how == "set" else {}))
    assert "No foe is left" in brawl.last().text
    card = await brawl.gm.do("fight next")
    assert card.buttons == ["Next", "End the fight"]
    assert (await brawl.cora.press(card, "End the fight")).is_refusal
    await brawl.gm.press(await brawl.gm.press(card, "End the fight"), "End the fight")
    assert "Fight over" in brawl.tracker.text


async def test_undo_takes_back_a_reload_and_not_the_turn_before(game):
    await game.rules("lawhammer")
    await game.anna.plays("Magda", "BS 40, I 40, W 12", ("Pistol", "8"), group="Blackpowder")
    await game.bert.plays("Otto", "WS 40, I 50, W 14")
    await game.gm.do("fight start")
    tracker = game.last()
    await game.gm.do("fight add", "party")
    await game.gm.do("fight next")
    card = await game.anna.do("reload")
    assert "reload" in (await game.gm.do("fight undo")).text
    assert "▶️ Magda" in tracker.text and "Undone" in card.text
    opening = await game.anna.do("reload", "Otto")
    assert "Attack now" not in opening.buttons, "Otto has no weapon"


@pytest.mark.parametrize("how", ["cancel", "forget", "undo"])
async def test_an_attack_that_is_called_off_gives_the_turn_back(brawl, how):
    await brawl.gm.do("fight next")
    card = await brawl.gm.do("attack", "Otto", character="Goblin 1")
    if how == "forget":
        asked = await brawl.bert.do("data forget")
        await brawl.bert.press(asked, "Forget me")
    else:
        await (brawl.gm.press(card, "Cancel") if how == "cancel" else brawl.gm.do("fight undo"))
    assert "Called off" in card.text
    assert "already" not in (await brawl.gm.do("attack", "Magda", character="Goblin 1")).text


async def test_a_character_in_a_fight_elsewhere_cannot_be_deleted(brawl):
    anna = brawl.anna.at(brawl.server.create_text_channel("inn"))
    assert (await anna.do("char delete", "Magda")).refuses("fight")
    await brawl.env.bot.get_channel(brawl.channel.id).delete()
    await brawl.env.settle()
    assert not (await anna.do("char delete", "Magda")).is_refusal


async def test_a_refusal_says_that_a_fight_keeps_its_own_rules(brawl):
    card = await brawl.anna.do("attack", "Goblin 1", dice=[90, 21])
    await brawl.rules("lawhammer")
    assert (await brawl.anna.do("attack", "Goblin 1", modifiers="hard 3")).refuses("keeps its own")
    assert (await brawl.gm.do("fight set", "Magda", advantage=99)).refuses("keeps its own")
    copy = await brawl.gm.choose(await brawl.gm.press(card, "Amend"), "Magda")
    assert (await brawl.gm.fill(copy, "Fix", "hard 3")).refuses("keeps its own")


async def test_an_attack_whose_card_cannot_be_posted_gives_the_turn_back(brawl):
    """A typed number keeps the reply private, so the public card is a post of the bot's own."""
    await brawl.gm.do("fight next")
    brawl.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await brawl.gm.do("attack", "Otto", character="Goblin 1", modifiers="Melee 35")
    assert not any("attacks Otto" in card.text for card in brawl.public())
    assert "already" not in (await brawl.gm.do("attack", "Magda", character="Goblin 1")).text
