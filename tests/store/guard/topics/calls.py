"""Calls on the party, Fear and Terror, Heal, and tests in which a GM enters an NPC."""


async def calls(stage):
    gm, ida, jan = await stage.campaign("calls", "wfrp4e")
    (hana,) = stage.cast("calls", "hana")
    await ida.enters("Ilse", "WS 40, I 50, Int 34, Cool 35, Climb 50, Heal 45, W 12, Fortune 5")
    await jan.enters("Jost", "I 40, Cool 45, Climb 40, W 4/30, Fortune 2")
    await gm.plays("Ghoul", "WS 30, T 30, I 20, Climb 67, W 30, Traits: Terror 2", npc=True)

    async def call(skill, **options):
        await gm.do("party", skill, **options)
        return stage.last(gm)

    asked = await call("climb +10 # the wall", ask=True)
    await ida.tap(asked, "call_roll", dice=[32])
    await (await hana.tap(asked, "call_roll")).send("25", dice=[12])
    closed = await call("Swim 40", ask=True)
    await gm.tap(closed, "call_close")
    secret = await call("cool secret", ask=True)
    await jan.tap(secret, "call_roll", dice=[87])
    await gm.tap(secret, "reveal")
    chase = await call("climb", goal=9)
    await ida.tap(chase, "call_roll", dice=[21])
    await (await gm.tap(chase, "call_roll")).send("Ghoul climb", dice=[23])
    stage.will_tap("calls", gm, asked, "call_rest", dice=[71])
    stage.will_tap("calls", gm, chase, "call_undo")
    stage.will_tap("calls", ida, chase, "call_roll", dice=[12])

    await gm.do("extended start", 9, name="Crypt", skill="Ghoul climb")
    await stage.vary(gm, assistance="everyone-rolls")
    await ida.do("assist", "climb")
    lobby = stage.last(gm)
    await (await gm.tap(lobby, "assist_join")).send("Jost climb +10")
    await ida.tap(lobby, "assist_roll", dice=[32, 41])
    copy = await gm.choose(await gm.tap(lobby, "amend"), "Ilse")
    await (await gm.tap(copy, "fix")).send("climb hard")
    await ida.do("assist", "climb", extended="Crypt")
    await (await gm.tap(stage.last(gm), "assist_join")).send("Jost climb")


async def fear_and_heal(stage):
    gm, ida, jan = stage.cast("calls", "gm ida jan")

    async def treat(care, card=None):
        card = card or await ida.do("test", "heal", dice=[41])
        choice = await ida.tap(card, "heal")
        await ida.press(choice, next(one for one in choice.buttons if care in one))
        return card

    await jan.do("condition", "poisoned 3, bleeding 3")
    healed, mistaken = await treat("/30"), await treat("/30")
    await (await gm.tap(mistaken, "fix")).send("int")
    await ida.do("assist", "heal")
    await ida.tap(assisted := stage.last(ida), "assist_roll", dice=[41])
    await treat("Poisoned")
    await treat("/30", assisted)
    await gm.do("party", "fear 3")
    await ida.tap(outside := stage.last(gm), "call_roll", dice=[21])
    await gm.do("fight start")
    await gm.do("fight add", "Ilse, Jost, Ghoul")
    await stage.wait()
    await ida.tap(outside, "call_roll")
    await treat("Bleeding")
    await gm.do("party", "terror 2 of Ghoul")
    await jan.tap(terror := stage.last(gm), "call_roll", dice=[62])
    for _ in range(2):
        await stage.end_round(gm)
    stage.will_tap("calls", ida, stage.offering(gm, "due"), "due", dice=[23])
    stage.will_tap("calls", ida, terror, "call_roll", dice=[71])
    stage.will_tap("calls", gm, healed, "plus_one")
    stage.will_tap("calls", gm, healed, "heal_undo")
