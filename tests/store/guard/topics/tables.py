"""A group's own tables. Later scenes roll on them for Critical Wounds, miscasts and Wrath."""


async def tables(stage):
    gm, ida = stage.cast("channel", "gm ida")
    for name in ("critbody", "minormis", "wrath", "Omens"):
        await gm.do("table import", name, text="01-40 A crow\n41-90 A cold wind\n91-00 Silence")
    await gm.do("table import", "Omens", text="01-50 A black cat\n61-00 A comet")
    await ida.do("table roll", "Omens", dice=[55])
    past = await ida.do("table roll", "Omens", modifier=20, dice=[97])
    await ida.tap(await ida.do("table roll", "Omens", secret=True, dice=[12]), "reveal")
    await gm.do("table delete", "Omens")
    stage.will_tap("tests", ida, past, "table_again", dice=[13])
