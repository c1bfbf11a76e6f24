"""Every kind of record in another language, with NPCs' numbers shown."""

from tests.store.guard.topics.magic import WIZARD, channel


async def polish(stage):
    gm, ida, _ = await stage.campaign("polish", "wfrp4e", npc_numbers="shown")
    await ida.enters("Żaneta", f"WS 50, BS 50, S 30, Ag 30, Dodge 40, {WIZARD}")
    await ida.do("char weapon", "Kusza", damage="+9", group="Crossbow", qualities="Reload 1")
    await gm.plays("Zbój", "WS 35, T 30, I 20, W 25", npc=True)
    await stage.vary(gm, language="pl")
    await ida.do("test", "unik", dice=[23])
    await ida.do("roll", "d10", dice=[7])
    await ida.do("table roll", "wrath", dice=[12])
    await gm.do("opposed", "Zbój ws", vs="Żaneta unik", dice=[14, 62])
    await ida.do("assist", "unik")
    await ida.do("extended start", 6, name="Brama")
    await gm.do("party", "unik", ask=True)
    await ida.do("pray", dice=[45])
    await ida.do("cast", "Bolt", target="Zbój", dice=[12])
    await channel(ida, 12)
    await gm.do("fight start")
    await gm.do("fight add", "Żaneta, Zbój")
    await ida.do("attack", "Zbój", weapon="Kusza", dice=[21])
    await ida.do("reload", dice=[21])
    await ida.do("condition", "ablaze")
    for _ in range(2):
        await gm.do("fight next")
    await ida.tap(stage.offering(gm, "struggle"), "struggle", dice=[12])
