"""A sitting's use of `/table`, on a table of 100 rows or ten times that."""


async def tables(sitting):
    gm, anna, do, press = sitting.gm, sitting.anna, sitting.do, sitting.press
    rows = [f"{n},Rumour number {n} of the town" for n in range(1, 100 * sitting.scale + 1)]
    file = sitting.file.with_suffix(".csv")
    file.write_text("\n".join(rows))
    await do(gm, "table import", name="Rumours", file=file)
    form = await do(gm, "table import", label="/table import, form", name="Rumours")
    await press(gm, await sitting.fill(gm, form, None, "\n".join(rows[:100])), "Undo")
    await press(anna, await do(anna, "table roll", name="Rumours"), "Again")
    shown = await do(gm, "table show", name="Rumours")
    for button in ("Next", "Save a copy", "Hide from players"):
        await press(gm, shown, button)
    await press(gm, await do(gm, "table delete", name="Rumours"), "Delete")
