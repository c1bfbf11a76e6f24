"""Setting up a fight, and reading its tracker."""

FIGHTER = "WS 50, BS 50, S 30, T 30, Ag 30, WP 30, Dodge 40, W 12, AP 1"


async def begin(game, preset="wfrp4e", magda="", orc="", who="Magda, Orc", **variants):
    """Magda, then the Orc. Both have `FIGHTER` and a weapon of 7. The result calls the turn."""
    await game.rules(preset, **variants)
    await game.anna.plays("Magda", f"{FIGHTER}, I 40, Fortune 3", ("Sword", "SB+4"))
    await game.gm.plays("Orc", f"{FIGHTER}, I 30, Weapon +7", npc=True)
    for person, name, changes in [(game.anna, "Magda", magda), (game.gm, "Orc", orc)]:
        if changes:
            await person.plays(name, changes)
    await game.gm.do("fight start")
    game.tracker = game.follow_tracker()
    return await game.gm.do("fight add", who)


async def state(game):
    """What the GM's tracker says of each combatant, without the full Wounds."""
    lines = (await game.gm.do("fight show")).text.splitlines()[1:-1]
    rows = (line.split(" ", 1)[1].split(" · ") for line in lines if "Wounds" in line)
    return {name: " · ".join([wounds.split("/")[0], *rest]) for name, wounds, *rest in rows}


async def next_turn(person):
    """The card that calls it. At a new round the answer is the tracker, and this follows."""
    await person.do("fight next")
    return person.game.last(person.channel)


async def amend(person, card, label, dice=()):
    return await person.press(await person.press(card, "Amend"), label, dice=dice)


def choices(card):
    """What the card's menu More holds."""
    return [option["label"] for option in card.menu("More")["options"]]


async def more(person, card, label, dice=()):
    """Choose from More, by way of the private menu if the card has only a button."""
    if "More" in card.buttons:
        card = await person.press(card, "More")
    return await person.choose(card, label, "More", dice)
