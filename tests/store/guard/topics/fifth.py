"""The fifth edition: Disadvantage, Fortune beforehand, Momentum, and its magic."""

from tests.store.guard.topics.magic import WIZARD, channel

BRUTE = """M WS BS S T I Ag Dex Int WP Fel W
4 50 30 40 30 20 30 20 20 30 20 90
Attacks
Spear: (50/+8) Impale
Armour
Toughness Bonus: 3
Leather Jack: +1 AP to Arms and Body"""


async def tests(stage):
    _, ida, jan = await stage.campaign("fifth", "wfrp5e")
    await ida.enters("Frieda", f"WS 50, BS 50, S 30, Ag 30, Climb 45, {WIZARD}", ("Sword", "SB+4"))
    await jan.enters("Gerd", "Climb 62")
    for skill, die in (("climb +20 dis", 28), ("climb/melee", 33), ("3%", 4), ("120", 97)):
        await ida.do("test", skill, dice=[die])
    lucky = await ida.do("test", "climb fortune", dice=[83])
    for die in (21, 76):
        await stage.wait()
        await ida.tap(lucky, "reroll", dice=[die])
    await ida.do("opposed", "45", vs="48", dice=[21, 21])
    await ida.do("assist", "climb")
    await jan.react(lobby := stage.last(ida))
    await ida.tap(lobby, "assist_roll", dice=[93])
    await channel(ida, 33, "Storm near corruption")
    fumbled = await ida.do("cast", "Storm", channelling=True, dice=[88, 4])
    await ida.tap(fumbled, "due", dice=[45])
    paused = await ida.tap(fumbled, "pause")
    await ida.tap(paused, "due", dice=[12])
    await ida.do("char adjust", "-1")
    await ida.tap(stage.last(ida), "due", dice=[91, 2])
    await ida.tap(await ida.do("cast", "Bolt", dice=[11]), "cast_choice power")
    stage.will_tap("fifth", ida, lucky, "reroll", dice=[44])


async def fight(stage):
    gm, ida = stage.cast("fifth", "gm ida")
    await gm.do("char set", "Brute", stats=BRUTE, npc=True)
    await gm.do("char set", "Brute", stats="Size (Large)")
    await ida.do("char weapon", "Pistol", damage="+8", group="Blackpowder")
    await ida.do("char weapon", "Cosh", damage="SB+1", qualities="Undamaging")
    await gm.do("fight start")
    await gm.do("fight add", "Frieda, Brute", dice=[5, 5])
    await ida.do("attack", "Brute", modifiers="charge", dice=[21, 98])
    await ida.do("attack", "Brute", dice=[21, 98])
    await gm.tap(await ida.do("attack", "Brute", weapon="Cosh", dice=[33, 98, 50]), "due", [70, 20])
    await ida.tap(await ida.do("attack", "Brute", weapon="Pistol", dice=[99]), "due", dice=[7])
    await ida.do("condition", "stunned 2")
    await ida.do("condition", "stunned fortune")
    await gm.do("attack", "Frieda", character="Brute")
    stage.will_tap("fifth", ida, stage.last(gm), "defend parry", dice=[21, 93])
    for _ in range(5):
        stage.will_do("fifth", gm, "fight undo")
