"""The game that is saved with each revision. It must put every stored field to use.

Besides playing, it plans sequels: moves that are made on the saved database, first by the release
that wrote it and then by each later one, and must come out the same. They press saved cards only.
"""

import json

from tests.store.guard.stage import Stage
from tests.store.guard.topics import calls, fifth, injury, languages, magic, tables, variants

PEOPLE = ["erik", "hana", "ida", "jan", "kai"]
CHANNELS = [
    *("book", "high", "house", "ambush", "bridge", "open", "narrow"),
    *("blows", "rounds", "sides", "calls", "magic", "winds", "fifth", "polish"),
]
CHARACTERS = [
    *("Magda", "Otto", "Greta", "Pip", "Ulla", "Raider", "Troll", "Shade"),
    *("Runa", "Wulf", "Tilda", "Udo", "Ilse", "Jost", "Elsa", "Frieda", "Ogre"),
]

# The fields that no play can set, and why.
UNREACHABLE = {
    f"{record}.{field}": reason
    for records, fields, reason in (
        (
            "Assist Attack Extended Fight Reload RoundEnd Struggle",
            ("secret", "revealed"),
            "Everyone sees what a group or a fight does.",
        ),
        (
            "Assist Call DiceRoll Extended Fight Opposed SkillTest TableRoll",
            ("fight_id",),
            "It is no step of a fight, or else its marks name the fight.",
        ),
        (
            "Attack Call Casting Channelling Interruption Opposed Prayer Reload RoundEnd Struggle",
            ("link",),
            "Only tests and assisted tests add to an extended test.",
        ),
        ("Interruption", ("extra", "fight_id", "step", "turn"), "It is no step of a fight."),
        ("Casting", ("composure", "followed_by", "released"), "A casting ends its pool."),
        (
            "Field",
            ("character", "dice", "fortune", "repeats", "secret"),
            "Only a call stores a field, and it refuses these or keeps them elsewhere.",
        ),
        ("Modifier", ("moves = 'level after floors'",), "Only the migration from 0001 writes it."),
    )
    for record in records.split()
    for field in fields
}

STATS = "WS 45, BS 40, S 35, T 30, Ag 35, Dex 30, Int 30, WP 30, Fel 30, Dodge 40, Climb 50, W 14"
GRETA = {
    "format": "tensdie-character",
    "version": 1,
    "name": "Greta",
    "characteristics": {"WS": 41, "S": 42, "T": 44, "I": 30, "Ag": 38},
    "skills": [
        {"name": "Unik", "value": 47, "characteristic": "Ag", "alias": "Dodge"},
        {"name": "Bójka", "value": 52},
    ],
    "wounds": {"left": 13, "full": 16},
    "fortune": {"left": 5, "full": 6},
    "weapons": [{"name": "Kastet", "damage": 2, "strength": True, "skill": "Bójka"}],
    "armour": {"head": 2, "body": 3},
}
# The qualities that format 0001 applied are tried one by one, and those it only named in fours.
QUALITIES = [
    *("Accurate", "Damaging", "Dangerous", "Defensive", "Impact", "Impale", "Imprecise"),
    *("Precise", "Undamaging"),
    "Blackpowder, Fine, Reload 1, Tiring",
    "Blast 3, Hack, Repeater 4, Trap Blade",
    "Bulky, Lightweight, Salvo 2, Trip",
    "Crewed 2, Magical, Shield 2, Ugly",
    "Distract, Penetrating, Shoddy, Unbalanced",
    "Durable, Pistol, Slash, Unbreakable",
    "Entangle, Practical, Slow, Unreliable",
    "Fast, Pummel, Spread 2, Wrap",
]
TOPICS = (
    *(tables.tables, injury.blows, injury.rounds, variants.sides, calls.calls, calls.fear_and_heal),
    *(magic.spells, magic.prayers, magic.winds, fifth.tests, fifth.fight, languages.polish),
)
LADDER = ("very easy", "easy", "average", "challenging", "difficult", "hard", "very hard")


async def play(game):
    stage = Stage(game, PEOPLE, CHANNELS)
    for scene in (
        *(_set_up, _tests, _dice, _contests, _assists, _extended, _weapons),
        *(_ended_fight, _book_fight, _lawhammer_fight, _moving_on, _npcs_shown, _saves),
        *(_forgetting, _private_cards),
        *TOPICS,
    ):
        await scene(stage)
    return stage


async def _set_up(stage):
    gm, anna, bert, cora, dirk, erik = stage.cast("channel", "gm anna bert cora dirk erik")
    await gm.do("gm add", gm)
    await gm.do("gm add", stage.game.admins, scope="category")
    await gm.do("gm add", stage.seats["hana"], scope="channel")
    await gm.do("rules set", "lawhammer")
    await gm.do("rules variant", "reloading", value="on")
    await gm.do("rules variant", "hand-dice", value="everyone")
    presets = {"book": "wfrp4e", "high": "high-roll", "house": "wfrp4e", "ambush": "wfrp4e"}
    for channel, preset in presets.items():
        await stage.cast(channel)[0].do("rules set", preset, scope="channel")
    for channel, name, value in (
        ("book", "reloading", "on"),
        ("house", "melee-damage", "winner"),
        ("house", "extended-fails", "ignore"),
        ("house", "extended-zero", "on"),
        ("house", "over-100", "on"),
        ("house", "exploding-criticals", "on"),
    ):
        await stage.cast(channel)[0].do("rules variant", name, value=value, scope="channel")
    await anna.plays("Magda", f"{STATS}, I 50, Fortune 20, AP 1", ("Sword", "SB+4"))
    await bert.plays("Otto", f"{STATS}, I 40, Fortune 9", ("Crossbow", "+9"), group="Crossbow")
    await cora.do("char import", ("greta.json", json.dumps(GRETA).encode()))
    await dirk.plays("Pip", f"{STATS}, I 45", ("Halberd", "SB+4"), group="Polearm")
    await dirk.plays("Ulla", f"{STATS}, I 33, AP 2", ("Club", "SB+3"))
    await stage.cast("house", "dirk")[0].do("char use", "Ulla", scope="channel")
    await erik.plays("Egon", f"{STATS}, I 20", ("Flail", "SB+5"))
    for name, stats, weapon in (
        ("Raider", "WS 32, S 31, T 28, I 24, Ag 27, Dodge 36, W 20", ("Axe", "+6")),
        ("Troll", "WS 37, S 55, T 46, I 12, W 31, AP 2", ("Claws", "SB+3")),
        ("Shade", "WS 29", ("Touch", "+3")),
    ):
        await gm.plays(name, stats, weapon, npc=True)
    stage.will_do("tests", gm, "party", skill="dodge", dice=[21, 61, 35, 48])
    stage.will_do("tests", anna, "test", skill="climb", dice=[31])


async def _tests(stage):
    for channel in ("channel", "book", "high", "house"):
        gm, anna, bert = stage.cast(channel)
        await anna.do("test", "45 x8", dice=[2, 5, 40, 45, 46, 77, 96, 100])
        await bert.do("test", "125 x3", dice=[33, 98, 61])
        await bert.do("test", "0 x2", dice=[3, 9])
        await anna.do("test", "climb/dodge rev sl+1 need 2", dice=[74])
        await anna.do("test", "athletics adv simple", dice=[44])
        await gm.do("test", "dodge", character="Raider", dice=[23])
    gm, anna, bert = stage.cast("book")
    for difficulty in LADDER:
        await bert.do("test", f"45 {difficulty}", dice=[38])
    await bert.do("test", "Haggle 45 -10 adv 3", dice=[38])
    gm, anna, bert, cora = stage.cast("channel", "gm anna bert cora")
    await anna.do("test", "45 easy", dice=[72])
    await anna.do("test", "85 easy", dice=[97])
    await anna.do("test", "45 hard 3", dice=[21])
    await cora.do("test", "dodge", dice=[22, 55, 31])
    amended = await anna.do("test", "climb # the wall", dice=[72])
    await anna.press(amended, "Fortune reroll", dice=[31])
    await anna.press(amended, "+1")
    await bert.fill(await bert.do("test", "Swim 45", dice=[41]), "Fix", "Swim 55 adv")
    await bert.press(await bert.do("test", "45 rolled 87"), "Fortune reroll", dice=[14])
    await bert.press(await bert.do("test", "Listen 45", secret=True, dice=[13]), "Reveal")
    await gm.do("party", "climb", dice=[21, 61, 35, 48, 90])
    await gm.do("party", "Bójka # a brawl", open=True, dice=[21])
    await stage.cast("narrow", "anna")[0].do("test", "climb", dice=[58])
    failed = await anna.do("test", "climb", dice=[83])
    stage.will_press("tests", anna, failed, "Fortune reroll", dice=[42])
    stage.will_press("tests", anna, failed, "Again", dice=[17])
    stage.will_press("tests", anna, await anna.do("test", "dodge", dice=[31]), "+1")
    stage.will_press("tests", bert, await bert.do("test", "40", dice=[47]), "Fix", typed="50")
    stage.will_press("tests", anna, await anna.do("test", "35", secret=True, dice=[12]), "Reveal")


async def _dice(stage):
    (cora,) = stage.cast("channel", "cora")
    kept = await cora.do("roll", "4d6kh3+2 # Ærø 🎲 it's", dice=[1, 4, 5, 6])
    repeated = await cora.do("roll", "d10!+d6 x2", dice=[10, 3, 2, 7, 5])
    await cora.press(repeated, "Again", dice=[1, 6, 9, 4])
    await cora.do("roll", "d100", secret=True, dice=[67])
    await cora.press(await cora.do("roll", "2d10", secret=True, dice=[6, 9]), "Reveal")
    stage.will_press("tests", cora, kept, "Again", dice=[2, 2, 3, 6])


async def _contests(stage):
    for channel in ("channel", "book", "high"):
        gm, anna, bert = stage.cast(channel)
        await anna.do("opposed", "climb", vs="Guard 38, Dog 61, Otto dodge", dice=[41, 12, 59, 83])
        await anna.do("opposed", "48", vs="45", dice=[21, 21])
        await anna.do("opposed", "30 sl+1", vs="35", dice=[71, 62])
        await anna.do("opposed", "48 sl+2", vs="45", dice=[41, 21])
        await anna.do("opposed", "38 adv", vs="45", dice=[31, 31])
        await gm.do("opposed", "dodge", character="Raider", vs="Magda dodge", dice=[14, 62])
    gm, anna, bert, cora = stage.cast("channel", "gm anna bert cora")

    async def draw():
        return await anna.do("opposed", "45", vs="Guard 45", dice=[21, 21])

    await gm.press(await draw(), "Reroll", dice=[41, 12])
    await gm.press(await draw(), "Stalemate")
    answered = await anna.do("opposed", "climb", player=bert)
    await bert.fill(answered, "Oppose", "40", dice=[31, 72])
    await anna.press(await anna.do("opposed", "climb"), "Cancel")
    await gm.do("opposed", "dodge", character="Raider", player=anna, secret=True)
    await anna.fill(stage.last(gm), "Oppose", "climb", dice=[24, 43])
    await gm.press(await gm.do("opposed", "57", vs="33", secret=True, dice=[34, 15]), "Reveal")
    await gm.do("opposed", "63", player=bert, secret=True)
    stage.will_press("contests", bert, stage.last(gm), "Oppose", typed="dodge", dice=[52, 18])
    waiting = await anna.do("opposed", "dodge rolled 27", player=cora)
    stage.will_press("contests", cora, waiting, "Oppose", typed="dodge", dice=[43])
    stage.will_press("contests", anna, await anna.do("opposed", "50"), "Cancel")
    stage.will_press("contests", gm, await draw(), "Reroll", dice=[12, 41])
    stage.will_press("contests", gm, await draw(), "Stalemate")
    stage.will_press("contests", anna, answered, "Again")


async def _assists(stage):
    async def ask(person, skill, **options):
        await person.do("assist", skill, **options)
        return stage.last(person)

    anna, bert, cora, dirk, hana = stage.cast("channel", "anna bert cora dirk hana")
    rolled = await ask(anna, "climb need 3")
    for helper in (bert, dirk, hana):
        await helper.react(rolled)
    await cora.fill(rolled, "Join", "38")
    await anna.press(await anna.press(rolled, "Roll"), "Roll without them", dice=[41, 23, 88, 12])
    await anna.press(await ask(anna, "dodge"), "Cancel")
    waiting = await ask(bert, "Haul 44", others="30")
    await anna.react(waiting)
    await hana.react(waiting)
    await hana.press(waiting, "Leave")
    await cora.fill(waiting, "Join", "36 rolled 25")
    stage.will_press("contests", dirk, waiting, "Join", typed="52")
    stage.will_press("contests", bert, waiting, "Roll", dice=[31, 64, 47])
    await ask(stage.cast("narrow", "anna")[0], "climb")
    anna, bert, cora = stage.cast("book", "anna bert cora")
    rolled, waiting = await ask(anna, "climb"), await ask(anna, "dodge hard")
    for card in (rolled, waiting):
        await bert.fill(card, "Join", "holds the rope")
        await cora.react(card)
    await anna.press(rolled, "Roll", dice=[64])
    stage.will_press("contests", bert, waiting, "Leave")
    stage.will_press("contests", anna, waiting, "Roll", dice=[28])
    stage.will_press("contests", anna, await ask(anna, "45"), "Cancel")


async def _extended(stage):
    gm, anna = stage.cast("ambush", "gm anna")
    await gm.do("rules variant", "extended-zero", value="on", scope="channel")
    await anna.do("extended start", 9, name="Ford", skill="45")
    for die in (91, 21, 48, 43):
        await anna.do("extended roll", dice=[die])
    gm, anna, bert = stage.cast("house")
    await anna.do("extended start", 9, name="Wall", skill="45 +10", limit=4)
    for die in (51, 58, 91, 24):
        await anna.do("extended roll", dice=[die])
    gm, anna, bert = stage.cast("channel")
    await anna.do("extended start", 2, name="Door", skill="45")
    await anna.do("extended roll", dice=[31])
    await anna.do("extended start", 12, name="Ditch", skill="climb")
    await anna.do("extended roll", dice=[42])
    await anna.do("extended end", "Ditch")
    await anna.do("extended start", 30, name="Lock", skill="45", limit=12)
    first = await anna.do("extended roll", name="Lock", dice=[72])
    await bert.do("extended roll", "50 rolled 42", name="Lock")
    await gm.press(first, "Fortune reroll", dice=[21])
    missed = await bert.do("extended roll", "50", name="Lock", dice=[61])
    await anna.do("extended roll", name="Lock", dice=[41])
    await gm.do("extended undo", "Lock")
    await anna.do("assist", "climb", extended="Lock")
    await bert.react(assisted := stage.last(anna))
    await anna.press(assisted, "Roll", dice=[32, 14])
    last = await bert.do("extended roll", "50", name="Lock", dice=[23])
    stage.will_press("extended", gm, missed, "Fortune reroll", dice=[34])
    stage.will_press("extended", bert, last, "Roll", dice=[45])
    for _ in range(3):
        stage.will_do("extended", gm, "extended undo", name="Lock")


async def _weapons(stage):
    """Each weapon attacks and parries, where a parry that wins strikes back."""
    gm, anna, dirk = stage.cast("house", "gm anna dirk")
    for attacking, parrying in zip(QUALITIES, [*QUALITIES[1:], QUALITIES[0]], strict=True):
        await anna.do("char weapon", "Sword", damage="SB+4", qualities=attacking)
        await dirk.do("char weapon", "Club", damage="SB+3", qualities=parrying)
        attack = await anna.do("attack", "Ulla x3")
        await dirk.press(attack, "Parry", dice=[28, 52, 69, 18, 30, 79])
    await anna.do("char weapon", "Sword", damage="SB+4", qualities="Defensive")
    await gm.do("attack", "Magda", character="Shade")
    await gm.press(stage.last(gm), "Unopposed", dice=[12])
    gm, bert, dirk = stage.cast("high", "gm bert dirk")
    await gm.do("attack", "Pip", character="Troll")
    await dirk.press(stage.last(gm), "Dodge", dice=[34, 21])
    await dirk.do("attack", "Troll", range=1, modifiers="+10 # a lunge", dice=[52, 14])
    for qualities in ("Undamaging", "none"):
        await dirk.do("char weapon", "Stick", damage="+1", qualities=qualities)
        await dirk.do("attack", "Troll", weapon="Stick", dice=[21, 14])
    await bert.do("char weapon", "Gun", damage="+9", group="Blackpowder", qualities=QUALITIES[13])
    await bert.do("attack", "Troll", weapon="Gun", range=8, modifiers="rolled 17")
    await bert.do("attack", "Troll", range=8, dice=[71])
    await bert.do("reload")
    await dirk.press(await bert.do("reload", "Pip"), "Decline")
    stage.will_press("contests", dirk, await bert.do("reload", "Pip"), "Decline")


async def _ended_fight(stage):
    gm, anna = stage.cast("high", "gm anna")
    await gm.do("fight start")
    await gm.do("fight add", "Magda, Otto, Troll")
    await anna.do("attack", "Troll", dice=[41, 72])
    await anna.press(await gm.do("attack", "Magda", character="Troll"), "Dodge", dice=[12, 81])
    await gm.do("attack", "Otto", character="Troll")
    await gm.press(await gm.do("fight end"), "End the fight")
    await anna.do("char adjust", "13")


async def _book_fight(stage):
    """It runs on, with Advantage in points, a mob, hurt players and a blow that waits."""
    gm, anna, bert = stage.cast("book")
    await gm.do("fight start")
    await gm.do("fight add", "Magda, Otto, Greta, Raider x4, Shade")
    await gm.do("fight set", "Raider 4", wounds="2", initiative=20)
    early = await anna.do("attack", "Raider 1", dice=[72, 21])
    await anna.do("attack", "Raider 4", dice=[21, 72])
    await gm.do("fight next")
    await bert.do("attack", "Raider 2", range=5, dice=[31])
    await gm.do("fight undo")
    await bert.do("attack", "Raider 2", range=5, dice=[13])
    await gm.do("fight next")
    await gm.do("fight set", "Greta", wounds="-3")
    await gm.do("fight set", "Otto", advantage=2)
    await gm.do("fight next")
    mob = await gm.do("attack", "Magda x2, Otto", character="Raider")
    await anna.press(mob, "Parry", dice=[24, 71, 83, 32])
    await bert.press(mob, "Dodge", dice=[25, 63])
    await gm.do("fight next")
    await gm.do("fight remove", "Greta")
    await gm.do("fight remove", "Shade")
    hit = await anna.do("attack", "Raider 1", dice=[13, 64])
    waiting = await gm.do("attack", "Otto", character="Raider 2")

    async def amending(card, label):
        return await gm.choose(await gm.press(card, "Amend"), label)

    stage.will_press("fight", bert, waiting, "Dodge", dice=[23, 41])
    stage.will_press("fight", gm, await amending(hit, "Magda"), "+1")
    stage.will_press("fight", anna, hit, "Next")
    stage.will_do("fight", gm, "fight add", who="Greta")
    stage.will_press("fight", gm, await gm.do("fight end"), "End the fight")
    stage.will_press("replay", gm, waiting, "Cancel")
    stage.will_press("replay", gm, await amending(mob, "Otto"), "Fortune reroll", dice=[12])
    stage.will_press("replay", gm, await amending(early, "Magda"), "Fortune reroll", dice=[2])
    for _ in range(17):
        stage.will_do("undo", gm, "fight undo")


async def _lawhammer_fight(stage):
    """It runs on, with an opening that was taken and one that waits."""
    gm, dirk = stage.cast("channel", "gm dirk")
    await gm.do("fight start")
    await gm.do("fight add", "Ulla, Egon, Raider x2, Troll")
    await dirk.do("attack", "Raider 1", character="Ulla", dice=[41, 72])
    seized = await dirk.press(
        await gm.do("reload", "Ulla", character="Raider 2"), "Attack now", dice=[43, 51]
    )
    await gm.do("fight next")
    await dirk.press(await gm.do("attack", "Ulla", character="Raider 1"), "Parry", dice=[31, 62])
    await gm.press(await dirk.do("reload", "Raider 2", character="Ulla"), "Attack now")
    await dirk.press(stage.last(gm), "Dodge", dice=[21, 21])
    await gm.do("fight set", "Troll", advantage=1)
    opening = await dirk.do("reload", "Troll", character="Ulla")
    stage.will_press("opening", gm, opening, "Attack now")
    stage.will_do("opening", gm, "fight undo")
    copy = await gm.choose(await gm.press(seized, "Amend"), "Raider 2")
    stage.will_press("opening", gm, copy, "Fix", typed="Dodge 66")


async def _moving_on(stage):
    """Pip is hurt in one fight, leaves it unfinished, and is hurt again in another."""
    for channel, dice in (("ambush", [24, 53]), ("bridge", [12, 51])):
        gm, dirk = stage.cast(channel, "gm dirk")
        await gm.do("fight start")
        turn = await gm.do("fight add", "Pip, Raider")
        if channel == "bridge":
            await gm.tap(turn, "go_on")
        await dirk.press(await gm.do("attack", "Pip", character="Raider"), "Dodge", dice=dice)
        ending = await gm.do("fight end")
        if channel == "ambush":
            stage.will_do("moving on", gm, "fight undo")
        else:
            stage.will_do("moving on", dirk, "attack", target="Raider", dice=[41, 72])
            stage.will_do("moving on", dirk, "char adjust", wounds="+1")
        stage.will_press("moving on", gm, ending, "End the fight")


async def _npcs_shown(stage):
    """Every kind of record, where NPCs' numbers are shown."""
    gm, anna, cora = stage.cast("open", "gm anna cora")
    await gm.do("rules set", "wfrp4e", scope="channel")
    await gm.do("rules variant", "npc-numbers", value="shown", scope="channel")
    await gm.do("roll", "d10", dice=[7])
    await gm.do("opposed", "ws", character="Troll", vs="Magda dodge", dice=[14, 62])
    await gm.do("extended start", 6, name="Gate")
    await gm.do("extended roll", "s", character="Troll", dice=[32])
    await anna.do("assist", "climb")
    await cora.do("char set", "Greta", stats="Stealth (Rural) 35, Stealth (Urban) 48")
    await cora.do("test", "dodge", dice=[35])
    await gm.do("party", "stealth", dice=[41, 52])
    await gm.do("fight start")
    await gm.do("fight add", "Greta, Raider")
    await gm.do("fight add", "Raider x2")
    await cora.do("attack", "Raider 1", dice=[23, 65])
    await cora.do("reload", "Raider 2")
    await gm.do("fight undo")
    await stage.cast("channel", "cora")[0].do("char adjust", "-2")


async def _saves(stage):
    """Saves that can be undone, and saves that wait for a GM to say who they are for."""

    def file(name, **more):
        saved = {"format": "tensdie-character", "version": 1, "name": name} | more
        return "saved.json", json.dumps(saved).encode()

    gm, bert = stage.cast("channel", "gm bert")
    await bert.plays("Kurt", "WS 30, Dodge 35, W 9/11", ("Dagger", "SB+1"))
    await bert.do("char weapon", "Mace", damage="SB+4", character="Kurt")
    await bert.do("char import", file("Kurt", characteristics={"WS": 36}))
    renamed = await bert.do("char set", "Kurt", remove="Dagger", rename="Konrad")
    stage.will_press("tests", bert, renamed, "Undo")
    asked = await gm.do("char set", "Otto", stats="Swim 33")
    stage.will_press("tests", gm, asked, "Update Otto (Bert)")
    await gm.do("char import", file("Magda", **{f"oddity {n}": n for n in range(300)}))
    keys = ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")
    system = {"characteristics": {key: {"initial": 30} for key in keys}}
    gizmo = {"type": "weapon", "name": "Gizmo", "system": {"damage": {"value": "SB+4"}}}
    actor = {"name": "Pip", "type": "character", "system": system, "items": [gizmo]}
    await gm.do("char import", ("foundry.json", json.dumps(actor).encode()))


async def _forgetting(stage):
    """Erik's rolls stay, without his name, wherever others' results rest on them."""
    gm, anna, erik = stage.cast("channel", "gm anna erik")
    await erik.do("test", "climb # alone", dice=[31])
    await erik.fill(await anna.do("opposed", "climb", player=erik), "Oppose", "40", dice=[31, 12])
    await anna.do("opposed", "climb", player=erik)
    await erik.do("extended start", 15, name="Tunnel", skill="Dig 48 # by night")
    await erik.do("extended roll", name="Tunnel", dice=[37])
    await erik.do("attack", "Troll", dice=[42, 81])
    await erik.press(await gm.do("attack", "Egon", character="Troll"), "Dodge", dice=[12, 57])
    await erik.press(await erik.do("data forget"), "Forget me")


async def _private_cards(stage):
    """Cards whose buttons and menus belong to no record."""
    gm, hana = stage.cast("channel", "gm hana")
    await gm.do("rules show")
    warning = await hana.do("data forget")
    stage.will_do("tests", hana, "char set", name="Hilde", stats="WS 30", npc=False)
    stage.will_tap("tests", hana, warning, "data_copy")
    lore = ", ".join(f"Lore (Realm {a}{b}) 41" for a in "ABCDEFGHIJ" for b in "abcdefghi")
    await gm.plays("Sage", lore, npc=True)
    await gm.do("char show", "Sage")
    await gm.do("char delete", "Sage")
    for letter in "ABCDEFGHIJKLMNOPQRST":
        await gm.plays(f"Extra {letter}{' of the crowd' * 5}", "WS 20", npc=True)
    await gm.do("char list")
