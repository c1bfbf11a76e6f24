"""Spells, pools and their interruptions, and prayers."""

WIZARD = (
    "WP 45, Int 42, T 30, I 50, W 40, Fortune 9, Cool 50, Endurance 40, Language (Magick) 55, "
    "Channelling 50, Pray 52, Sin 3, Spells (Fire): Bolt (CN 2, damage 4), Storm (CN 20), "
    "Drop (CN 1, grimoire) Prayers: Luck"
)


async def channel(person, die, spell="Storm", **options):
    return await person.do("cast", spell, channelling=True, dice=[die], **options)


async def spells(stage):
    gm, ida, jan = await stage.campaign("magic", "wfrp4e")
    await ida.enters("Elsa", WIZARD)
    await jan.enters("Grim", "T 40, I 10, W 3, AP 1 (leather), Talents: Robust, Magic Resistance")
    await gm.plays("Imp", "T 37, I 20, W 60, Traits: Ward 9", npc=True)
    critical = await ida.do("cast", "Flare cn 1 ingredient", dice=[11])
    await ida.tap(critical, "cast_choice unstoppable")
    await ida.tap(await ida.do("cast", "Drop", secret=True, dice=[12]), "reveal")
    secret = await channel(ida, 12, "Veil cn 9", secret=True)
    await ida.tap(secret, "reveal")
    await ida.do("char adjust", "-1")
    test = await ida.do("cast", "Veil", secret=True)
    await ida.tap(test, "due", dice=[12])
    await ida.tap(test, "reveal")
    await ida.tap(test, "let_go")
    await ida.tap(await channel(ida, 41, "Mist cn 9"), "let_go")

    await gm.do("fight start")
    await gm.do("fight add", "Elsa, Imp, Grim")
    missile = await ida.do("cast", "Bolt", target="Imp", dice=[22, 3])
    await ida.tap(missile, "cast_choice wound")
    await ida.tap(missile, "due", dice=[45])
    await ida.do("cast", "Dart cn 0 damage 6", target="Grim", dice=[2])
    await ida.do("cast", "Bolt", target="Imp", dice=[31, 9])
    await gm.do("fight undo")
    await stage.end_round(gm)
    pool = await channel(ida, 12, target="Imp")
    await stage.wait()
    await ida.tap(pool, "channel", dice=[41])
    await gm.do("fight undo")
    await gm.do("condition", "fatigued", who="Elsa")
    await gm.do("fight undo")
    await ida.do("condition", "deafened")
    await ida.tap(held := stage.last(gm), "due", dice=[12])
    await stage.wait()
    more = await ida.tap(held, "channel", dice=[41])
    stage.will_tap("magic", gm, pool, "plus_one")
    stage.will_tap("magic", ida, more, "channel", dice=[21])
    stage.will_do("magic", ida, "cast", spell="Storm", dice=[12])
    stage.will_tap("magic", gm, missile, "plus_one")
    for _ in range(3):
        stage.will_do("magic", gm, "fight undo")


async def prayers(stage):
    """In the fight that the spells began."""
    gm, ida = stage.cast("magic", "gm ida")
    await stage.end_round(gm)
    await ida.tap(await ida.do("pray", prayer="Luck", dice=[13]), "due", dice=[31])
    await ida.do("pray", sin=8, dice=[15])
    await gm.do("fight undo")
    secret = await ida.do("pray", secret=True, dice=[71])
    await ida.tap(secret, "reveal")
    stage.will_tap("magic", ida, await ida.do("pray", secret=True, dice=[91]), "reroll", dice=[45])


async def winds(stage):
    _, ida, _ = await stage.campaign("winds", "wfrp4e", casting="winds-of-magic")
    await ida.enters("Hedda", f"Talents: Instinctive Diction, Aethyric Attunement\n{WIZARD}")
    await channel(ida, 44)
    cast = await ida.do("cast", "Bolt", dice=[12])
    await (await ida.tap(cast, "overcast")).send("damage 3, range 1")
    critical = await ida.do("cast", "Bolt", dice=[11])
    stage.will_tap("magic", ida, critical, "cast_choice unstoppable")
    stage.will_tap("magic", ida, cast, "overcast", typed="damage 1")
    stage.will_tap("magic", ida, await channel(ida, 12), "cast", dice=[21])
