"""A sitting's calls on the party, and its Heal test."""


async def calls(sitting):
    gm, anna, do, press = sitting.gm, sitting.anna, sitting.do, sitting.press
    for label, options in (
        ("ask", {"skill": "ws", "ask": True}),
        ("goal", {"skill": "ws", "goal": 100}),
        ("terror", {"skill": "terror 2"}),
    ):
        card = await do(gm, "party", label=f"/party, {label}", **options)
        if label == "terror":
            await sitting.fill(anna, card, "Roll", "40")
        else:
            await press(anna, card, "Roll")
        await do(anna, "log", label="/log, with a call")
        if label == "ask":
            await press(gm, card, "Roll the rest")
        else:
            await press(gm, card, "Undo")
        await press(gm, card, "Close")
    await do(anna, "char adjust", wounds="-1")
    card = await do(gm, "test", label="/test heal", skill="Heal 90 rolled 12")
    choice = await sitting.fill(gm, card, "Heal a patient", "3")
    await press(gm, choice, "Hero")
    await press(gm, card, "Undo")
