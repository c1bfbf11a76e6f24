"""A sitting's spells and prayers, for a caster with 10 of each or ten times that."""

from itertools import product

NAMES = ["".join(letters).title() for letters in product("vwxzj", "aeiou", "lrsn")]


async def magic(sitting):
    gm, do, press = sitting.gm, sitting.do, sitting.press
    names = NAMES[: 10 * sitting.scale]
    spells = ", ".join(f"{name} (CN {n % 9}, damage 3)" for n, name in enumerate(names))
    skills = "WP 45, Int 45, W 9000, Cool 95, Endurance 95, Language (Magick) 95, Channelling 95"
    stats = f"{skills}, Pray 60, Sin 9, Spells: {spells} Prayers: {', '.join(names)}"
    # The GM casts, as only a GM may type the dice that bring up each button.
    await do(gm, "char set", label="/char set, a caster", name="Wizard", stats=stats, npc=False)
    await do(gm, "rules variant", name="casting", value="fifth")
    await sitting.complete(gm, "cast", spell="")
    await sitting.complete(gm, "pray", prayer="")

    cast = await do(gm, "cast", spell=names[1], skill="rolled 02")
    await press(gm, cast, "No dispelling")
    await sitting.fill(gm, cast, "Overcast", "damage 1")
    await press(gm, cast, "Miscast")
    await press(gm, cast, "Again")
    await do(gm, "odds", label="/odds, a spell", skill=names[4])

    for button in ("Let go", "Channel", "Cast", "Pause"):
        options = {"spell": names[8], "skill": "rolled 12", "channelling": True}
        pool = await press(gm, await do(gm, "cast", label="/cast, channelling", **options), button)
    await press(gm, pool, "Endurance")

    await press(gm, await do(gm, "pray", prayer=names[0], skill="rolled 21"), "Wrath")
    await do(gm, "rules variant", name="casting", value="core")
    await do(gm, "char use", name="none")
