"""A fight with sides and Group Advantage under other variants, and someone who is forgotten."""

STATS = "WS 50, S 30, T 30, Ag 30, Climb 45, Dodge 40, W 30"


async def sides(stage):
    gm, ida, jan = await stage.campaign(
        "sides",
        "wfrp4e",
        advantage="group",
        outnumbering="typed",
        condition_penalties="sum",
        weapon_length="on",
        shields="held",
        damaging="own-level",
        critical_wounds="per-wound",
    )
    (kai,) = stage.cast("sides", "kai")
    await ida.enters("Berta", f"{STATS}, I 50", ("Sword", "SB+4"))
    await jan.enters("Claus", f"{STATS}, I 40", ("Axe", "SB+4"))
    await kai.enters("Kaspar", f"{STATS}, I 30")
    await gm.plays("Bandit", f"{STATS}, I 20, Weapon +6", npc=True)
    for initiative in ("test", "bonuses", "d10"):
        await stage.vary(gm, initiative=initiative)
        await ida.do("test", "climb", dice=[23])
    await gm.do("fight start")
    await gm.do("fight add", "Berta, Claus, Kaspar, Bandit x2", dice=[9, 7, 5, 3, 1])
    await gm.do("fight set", "Bandit 2", side="Turncoats")
    await gm.do("fight set", "Berta", advantage=6)
    await ida.do("attack", "Bandit 1", modifiers="charge adv 2", dice=[61, 91])
    await ida.do("test", "climb adv 2", dice=[52])
    await gm.do("condition", "fatigued, Soaked (climb -10)", who="Berta, Kaspar")
    await gm.do("party", "climb", ask=True)
    await kai.tap(await kai.do("data forget"), "forget")
    stage.will_tap("injury", jan, await ida.do("fight next"), "charge")
    stage.will_do("injury", ida, "attack", target="Bandit 2", modifiers="adv 2", dice=[21, 72])
