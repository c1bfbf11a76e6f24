"""Three rounds of four players against six goblins, under the high-roll rules.

Every figure is worked out from the rules. The highest success wins, by its tens die; of two
failures the lower wins, by 0. A goblin has WS 30, Dodge 35, Toughness Bonus 2, 9 Wounds and a
weapon of 7. The players all have Toughness Bonus 3, armour 1 and 12 Wounds.
"""

PARTY = {
    "anna": ("Magda", "I 50, Melee (Basic) 60", ("Sword", "SB+4"), "Basic"),
    "bert": ("Otto", "I 45, Melee (Polearm) 50", ("Halberd", "SB+5"), "Polearm"),
    "cora": ("Liesl", "I 40, Ranged (Crossbow) 55", ("Crossbow", "+9"), "Crossbow"),
    "dirk": ("Ulf", "I 20, Melee (Basic) 45", ("Club", "SB+3"), "Basic"),
}


async def state(game):
    """Each combatant's Wounds and Advantage, as the GM sees them."""
    found = {}
    for line in (await game.gm.do("fight show")).text.splitlines()[1:-1]:
        name, wounds, *rest = line.split(" ", 1)[1].split(" · ")
        advantage = [int(part.split()[1]) for part in rest if part.startswith("Advantage")]
        found[name.replace("Goblin ", "G")] = (int(wounds.split("/")[0]), sum(advantage))
    return found


async def test_three_rounds(game):
    gm, anna, bert, cora, dirk = game.gm, game.anna, game.bert, game.cora, game.dirk
    await game.rules("high-roll", npc_numbers="shown", outnumbering="typed")
    for player, (name, stats, weapon, group) in PARTY.items():
        stats += ", S 35, T 35, Dodge 40, W 12, Fortune 1, AP 1"
        await getattr(game, player).plays(name, stats, weapon, group=group)
    await gm.plays("Goblin", "WS 30, T 25, I 30, Dodge 35, W 9, AP 0, Weapon +7", npc=True)
    await gm.do("fight start")
    tracker = game.follow_tracker()
    turn = await gm.do("fight add", "party, Goblin x6")

    # Round 1. Magda 52 beats 17: 7 + 5 − 2 = 10.
    card = await anna.press(turn, "⚔ Goblin 1", dice=[52, 17])
    assert "right arm · 10 Wounds" in card.text
    await anna.press(card, "Next")
    # Otto, from a square away, 21 against a failure: 8 + 2 − 2 = 8.
    card = await bert.do("attack", "Goblin 2", range=1, dice=[21, 80])
    turn = await bert.press(card, "Next")
    # Liesl's shot is unopposed, at +1 SL: 9 + 1 − 2 = 8.
    card = await cora.press(turn, "⚔ Goblin 3", dice=[47])
    await cora.press(card, "Next")
    # Goblins 2 to 6. Magda, at 70, beats 25 with 68; then at 80 her 12 loses to 28: 7 + 2 − 4 = 5.
    card = await gm.do("attack", "Magda x2, Otto, Liesl, Ulf")
    await anna.press(card, "Parry", dice=[25, 68, 28, 12])
    # Otto, at 60, succeeds. Liesl fails higher than the goblin: 7 + 0 − 4 = 3. Ulf fails lower.
    await bert.press(card, "Parry", dice=[90, 58])
    await cora.press(card, "Dodge", dice=[45, 70])
    await dirk.press(card, "Parry", dice=[80, 50])
    turn = await gm.press(card, "Next")
    assert turn.text.startswith("Ulf's turn")
    # Ulf, at 55, fails and spends Fortune: 53 beats 30, for 6 + 5 − 2 = 9.
    card = await dirk.press(turn, "⚔ Goblin 4", dice=[91, 30])
    assert (await state(game))["G4"] == (9, 1)
    await dirk.press(await dirk.press(card, "Amend"), "Fortune reroll", dice=[53])
    await dirk.press(card, "Next")
    turn = game.last()
    assert await state(game) == {
        "Magda": (7, 0), "Otto": (12, 2), "Liesl": (9, 0), "G1": (0, 0), "G2": (1, 0),
        "G3": (1, 1), "G4": (0, 0), "G5": (9, 1), "G6": (9, 0), "Ulf": (12, 2),
    }  # fmt: skip

    await game.restart()

    # Round 2. Magda's 30 loses to Goblin 3's 44, which needs its Advantage.
    card = await anna.press(turn, "⚔ Goblin 3", dice=[30, 44])
    turn = await anna.press(card, "Next")
    # Otto, at 70, fells Goblin 2.
    card = await bert.press(turn, "⚔ Goblin 2", dice=[65, 10])
    await bert.press(card, "Next")
    # Liesl reloads beside Goblin 5, which has 2 Advantage for it: 48 beats 20, for 7 + 4 − 4 = 7.
    offer = await cora.do("reload", "Goblin 5")
    await cora.press(await gm.press(offer, "Attack now"), "Dodge", dice=[48, 20])
    assert "Goblin 5 · 9/9 Wounds · Advantage 3 · acted early\n▶️ Liesl" in tracker.text
    await cora.press(tracker, "Next")
    # Goblins 3 and 6 remain. Ulf, at 65 and then 75, parries both.
    card = await gm.do("attack", "Ulf x2")
    assert "Goblin 3" in card.text and "Goblin 6" in card.text
    await dirk.press(card, "Parry", dice=[49, 61, 12, 73])
    turn = await gm.press(card, "Next")
    # Ulf, at 85, fells Goblin 3.
    card = await dirk.press(turn, "⚔ Goblin 3", dice=[84, 20])
    await dirk.press(card, "Next")
    turn = game.last()
    assert await state(game) == {
        "Magda": (7, 0), "Otto": (12, 3), "Liesl": (2, 0), "G1": (0, 0), "G2": (0, 0),
        "G3": (0, 0), "G4": (0, 0), "G5": (9, 3), "G6": (9, 0), "Ulf": (12, 5),
    }  # fmt: skip

    # Round 3. Magda's 02 is a Critical, by 0: 7 + 0 − 2 = 5. The goblin's 99 is a Fumble.
    card = await anna.press(turn, "⚔ Goblin 6", dice=[2, 99, 50])
    assert "Critical" in card.text and "Fumble" in card.text
    turn = await anna.press(card, "Next")
    # Otto holds back, and so loses 1 Advantage. Liesl's shot, at +4 SL, fells Goblin 5.
    turn = await bert.press(turn, "Next")
    card = await cora.press(turn, "⚔ Goblin 5", dice=[15])
    turn = await cora.press(card, "Next")
    # Goblin 6 and Magda, at 70, both fail; hers is the lower.
    card = await gm.press(turn, "⚔ Magda")
    await anna.press(card, "Parry", dice=[95, 72])
    turn = await gm.press(card, "Next")
    # Ulf, at 95, fells it.
    card = await dirk.press(turn, "⚔ Goblin 6", dice=[94, 50])
    await dirk.press(card, "Next")
    assert game.last().text.startswith("Magda's turn · round 4")
    standing = {name: points for name, points in (await state(game)).items() if points[0]}
    assert standing == {"Magda": (7, 2), "Otto": (12, 2), "Liesl": (2, 1), "Ulf": (12, 6)}

    await gm.press(await gm.do("fight end"), "End the fight")
    assert "Wounds 2/12" in (await cora.do("char show")).text
    assert "Wounds 12/12 · Fortune 0/1" in (await dirk.do("char show")).text
