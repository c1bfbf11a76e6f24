"""Three rounds by the book against two bandits and a troll, with nothing set or fixed by hand.

Every figure is worked out from the rules. Toughness Bonus and armour take 6 off a blow at Magda
or the troll, and 4 off one at Otto or a bandit.
"""

from tests.play.fighting import state


async def muster(game):
    await game.rules("wfrp4e")
    magda = "S 40, T 40, I 50, Melee (Basic) 50, Dodge 30, W 14, AP 2"
    await game.anna.plays("Magda", magda, ("Sword", "SB+4"))
    await game.anna.do("char weapon", "Shield", damage="SB+2", qualities="Shield 2, Defensive")
    otto = "S 40, T 30, I 45, Melee (Basic) 45, Dodge 35, W 12, AP 1, Talents: Strike Mighty Blow"
    await game.bert.plays("Otto", otto, ("Mace", "SB+4"), qualities="Pummel")
    liesl = "T 30, I 40, Ranged (Bow) 50, Dodge 40, W 11, AP 0"
    await game.cora.plays("Liesl", liesl, ("Bow", "+7"), group="Bow")
    await game.gm.plays("Bandit", "WS 35, T 30, I 30, Dodge 25, W 10, AP 1, Weapon +7", npc=True)
    troll = "WS 30, T 45, I 10, Ag 15, W 30, AP 2, Weapon +9, Size (Large), Traits: Regenerate"
    await game.gm.plays("Troll", troll, npc=True)
    await game.gm.do("table import", "critbody", text="01-50 A long cut\n51-00 A cracked rib")
    await game.gm.do("fight start")
    return await game.gm.do("fight add", "party, Bandit x2, Troll")


async def test_three_rounds(game):
    gm, anna, bert, cora, turn = game.gm, game.anna, game.bert, game.cora, await muster(game)

    # Round 1. Magda charges at 60: +3 against −2, so 8 + 5 − 4 = 9.
    card = await anna.press(await anna.press(turn, "Charge"), "⚔ Bandit 1", dice=[32, 58])
    assert card.text.startswith("Magda hits Bandit 1 · left arm · 13 damage")
    turn = await anna.press(card, "Next")
    # Otto charges a larger foe, at 65: +4 against −2, so 8 + 6 + 1 − 6 = 9, to the head.
    card = await bert.press(await bert.press(turn, "Charge"), "⚔ Troll", dice=[20, 51])
    # Pummel: the troll's Endurance is −4 against his Strength's +2.
    await bert.press(card, "Endurance", dice=[87, 25])
    await bert.press(card, "Next")
    # Liesl misses at 30, and would have had +1 at 50. It hits Magda: 7 + 1 − 6 = 2.
    card = await cora.do("attack", "Bandit 1", modifiers="into melee", dice=[45])
    assert "The shot hits Magda instead · body · 2 Wounds" in card.text
    await cora.press(card, "Next")
    # Her shield is Defensive, and adds 2 armour. +2 against +0 is 7 + 2 − 8 = 1.
    # The second bandit makes it 2:1, at 55. His Critical, +2 against −1, is 7 + 3 − 8 = 2.
    card = await gm.do("attack", "Magda x2")
    await anna.press(card, "Shield", dice=[12, 67, 33, 78, 50])
    await anna.press(card, "Critical Wound", dice=[35])
    assert "A long cut" in card.text
    await gm.do("condition", "bleeding 2", who="Magda")
    turn = await anna.press(card, "Next")
    assert turn.text.startswith("Troll's turn") and turn.buttons == ["Next", "More"]
    # Magda bleeds for 2. The troll regenerates 4, and fails Endurance at 35.
    ending = await gm.press(turn, "Next", dice=[4])
    turn = game.last()
    await gm.press(ending, "Endurance", dice=[90])
    assert await state(game) == {
        "Magda": "7 · Bleeding 2, 1 Critical Wound",
        "Otto": "12 · Advantage 2",
        "Liesl": "11",
        "Bandit 1": "1 · Advantage 1",
        "Bandit 2": "10 · Advantage 1",
        "Troll": "25 · Stunned",
    }

    await game.restart()

    # Round 2. Magda, +3 against −2, fells the first bandit.
    turn = await anna.press(await anna.press(turn, "⚔ Bandit 1", dice=[21, 60]), "Next")
    # Otto gains Advantage for a Stunned foe, and is at 85: +2 against −2, so 8 + 4 + 1 − 6 = 7.
    card = await bert.press(turn, "⚔ Troll", dice=[64, 41])
    assert "64 vs 85" in card.text
    await bert.press(card, "Next")
    # The troll's size makes up for the melee: +3 at 50, so 7 + 3 − 6 = 4.
    card = await cora.do("attack", "Troll", modifiers="into melee", dice=[28])
    card = await gm.press(await cora.press(card, "Next"), "⚔ Magda")
    await anna.press(card, "Parry", dice=[89, 41])
    # Bleeding costs Magda 2 Wounds and her Advantage. The troll regenerates 2, and recovers.
    ending = await gm.press(await anna.press(card, "Next"), "Next", dice=[2])
    turn = game.last()
    await gm.press(ending, "Endurance", dice=[12])
    assert await state(game) == {
        "Magda": "5 · Bleeding 2, 1 Critical Wound",
        "Otto": "12 · Advantage 4",
        "Liesl": "11 · Advantage 1",
        "Bandit 1": "0",
        "Bandit 2": "10",
        "Troll": "16 · Fatigued",
    }

    # Round 3. Bandaged and so Fatigued, Magda is at 40: +3 against −4, so 8 + 7 − 4 = 11.
    await anna.do("condition", "bleeding 0")
    turn = await anna.press(await anna.press(turn, "⚔ Bandit 2", dice=[14, 72]), "Next")
    # Otto's +0 at 95 loses to the troll's +1 at 20. Liesl holds, and so loses her Advantage.
    turn = await bert.press(await bert.press(turn, "⚔ Troll", dice=[91, 13]), "Next")
    card = await gm.press(await cora.press(turn, "Next"), "⚔ Otto")
    # The troll has +2, and Otto's +1 loses 2 for its size. Damaging takes the 8: 9 + 8 − 4 = 13.
    await bert.press(card, "Parry", dice=[18, 36])
    assert card.text.startswith("Troll hits Otto · left leg · 13 Wounds")
    # That is 1 more than he had, which is under his Toughness Bonus.
    await bert.press(card, "Critical Wound", dice=[65])
    assert "65 − 20 = 45" in card.text
    await bert.press(card, "Next", dice=[10])
    assert await state(game) == {
        "Magda": "5 · Advantage 1 · Fatigued, 1 Critical Wound",
        "Otto": "0 · Prone, 1 Critical Wound",
        "Liesl": "11",
        "Bandit 1": "0",
        "Bandit 2": "0",
        "Troll": "26 · Advantage 2 · Fatigued",
    }

    await gm.press(await gm.do("fight end"), "End the fight")
    sheet = (await bert.do("char show")).text
    assert "Wounds 0/12" in sheet and "Prone" in sheet
