"""A slayer, a knight, a wizard and an archer fight three rounds, and enter nothing by hand."""

from tests.play.fighting import more, state

BASE = "S 40, T 40, Ag 30, Int 30, WP 40, Dodge 35, Endurance 45, Cool 45, Fortune 2, Fate 2"
PARTY = {
    "Slayer": "I 60, WS 55, W 18, AP 0, Axe SB+4, Dagger SB+2, "
    "Talents: Dual Wielder, Ambidextrous, Frenzy, Strike Mighty Blow",
    "Knight": "I 50, WS 50, W 3, AP 2 (mail), Sword SB+4, Shield 2, Talents: Shieldsman, Robust",
    "Wizard": "I 45, WS 25, W 11, AP 0, Language (Magick) 60, Channelling 50, "
    "Talents: Arcane Magic (Fire), Spells: Bolt (CN 2, damage 4)",
    "Archer": "I 40, WS 30, BS 55, W 12, AP 1, Dagger SB+2, Weapon (Bow) +8 (50), "
    "Talents: Accurate Shot, Sniper",
}
FOES = {
    "Bandit": "I 30, WS 35, S 30, T 30, Ag 30, WP 30, W 12, AP 1, Weapon +7",
    "Wolf": "I 25, WS 35, S 30, T 30, Ag 30, WP 15, W 10, AP 1, Weapon +6, Traits: Bite +6",
    "Troll": "I 10, WS 30, S 55, T 45, Ag 15, WP 20, W 30, AP 2, Weapon +9, Size (Large), "
    "Traits: Bite +8, Regenerate",
}
CRITICALS = "1-100 Gash. Wounds: 1. Gain a Bleeding Condition."


async def gather(game):
    await game.rules("wfrp4e")
    players = (game.anna, game.bert, game.cora, game.dirk)
    for player, (name, stats) in zip(players, PARTY.items(), strict=True):
        await player.plays(name, f"{BASE}, {stats}")
    for name, stats in FOES.items():
        await game.gm.plays(name, stats, npc=True)
    for place in ("head", "arm", "body", "leg"):
        await game.gm.do("table import", f"crit{place}", text=CRITICALS)
    return await game.gm.do("fight add", "party, Bandit x2, Wolf x2, Troll")


async def pass_to(game, name):
    """Tap Next until it is their turn."""
    while True:
        await game.env.advance_time(2)
        card = next(card for card in reversed(game.public()) if "Next" in card.buttons)
        if f"{name}'s turn" in card.text:
            return card
        await game.gm.press(card, "Next")


async def suffer(game, person, blow):
    """Roll a blow's Critical Wound, and apply its row."""
    await person.press(blow, "Critical Wound", dice=[30])
    await game.env.advance_time(2)
    await person.press(blow, "Apply")


async def test_three_rounds_take_no_typed_command(game):
    slayer, knight, wizard, archer, gm = game.anna, game.bert, game.cora, game.dirk, game.gm
    # A test that the story does not script is failed.
    game.dice.otherwise = lambda sides: 86 if sides == 100 else 3
    assert "Troll causes Fear 1" in game.private_follow_up(await gather(game)).text

    first = await slayer.press(await pass_to(game, "Slayer"), "⚔ Bandit 1", dice=[21, 41])
    await slayer.press(first, "Second weapon", dice=[41])
    assert (await state(game))["Bandit 1"] == "0"

    aim = await more(wizard, await pass_to(game, "Wizard"), "Bolt")
    await wizard.press(aim, "Troll", dice=[21])
    # 4, Willpower Bonus 4 and 4 levels, less Toughness Bonus 4 and 2 armour.
    assert (await state(game))["Troll"] == "24 · Ablaze"

    aim = await more(archer, await pass_to(game, "Archer"), "Bow")
    await archer.press(aim, "⚔ Wolf 2", dice=[51])
    # 8, Accurate Shot's 1 and no level, less 3 and 1.
    assert (await state(game))["Wolf 2"] == "5"

    blow = await gm.press(await pass_to(game, "Bandit 2"), "⚔ Slayer")
    await game.env.advance_time(2)
    await slayer.press(blow, "Parry", dice=[22, 71, 50])
    await suffer(game, slayer, blow)
    assert (await state(game))["Slayer"].endswith("Bleeding, 1 Critical Wound")

    blow = await gm.press(await pass_to(game, "Wolf 1"), "⚔ Archer")
    await archer.press(blow, "Dodge", dice=[31, 61])
    bite = await gm.press(await more(gm, blow, "Bite"), "⚔ Archer")
    assert "Free attack · spends 1 Advantage" in bite.text
    await archer.press(bite, "Dodge", dice=[91, 41])

    blow = await gm.press(await pass_to(game, "Troll"), "⚔ Knight")
    await knight.press(blow, "Dodge", dice=[12, 91])
    await game.env.advance_time(2)
    await knight.press(blow, "Spend Fate")
    assert (await state(game))["Knight"] == "3"

    blow = await knight.press(await pass_to(game, "Knight"), "⚔ Bandit 2", dice=[44, 41, 50])
    await suffer(game, gm, blow)
    assert "1 Critical Wound" in (await state(game))["Bandit 2"]

    flight = await more(archer, await pass_to(game, "Archer"), "Flee")
    assert "misses" in (await gm.press(flight, "Free blow: Wolf 1", dice=[91])).text

    await more(slayer, await pass_to(game, "Slayer"), "Frenzy", dice=[21])
    assert "Frenzy" in (await state(game))["Slayer"]
    assert "⚔ Bow" in (await pass_to(game, "Archer")).text
    assert "round 3" in (await pass_to(game, "Troll")).text
