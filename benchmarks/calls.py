"""A sitting's calls on the party, and its Heal test."""

from tests.wire import until


async def calls(sitting, hero):
    gm, anna, do, press = sitting.gm, sitting.anna, sitting.do, sitting.press
    await do(anna, "char set", name=hero, stats="Cool 30")
    for label, options in (
        ("ask", {"skill": "ws", "ask": True}),
        ("goal", {"skill": "ws", "goal": 100}),
        ("terror", {"skill": "terror 2"}),
    ):
        card = await do(gm, "party", label=f"/party, {label}", **options)
        await press(anna, card, "Roll")
        await do(anna, "log", label="/log, with a call")
        if label == "ask":
            await press(gm, card, "Roll the rest")
            await sitting.fill(gm, card, "Roll", "Thief 45")
        else:
            await press(gm, card, "Undo")
        await press(gm, card, "Close")
    chase = await do(gm, "party", label="/party, chase", skill="ws", goal=100)
    await sitting.fill(gm, chase, "Add a runner", "Thief 45")
    await press(gm, chase, "Close")
    await press(anna, await do(anna, "char adjust", wounds="-1"), "Undo")
    await do(anna, "char adjust", wounds="-1")
    card = await do(gm, "test", label="/test heal", skill="Heal 90 rolled 12")
    choice = await sitting.fill(gm, card, "Heal a patient", "3")
    await press(gm, choice, "Hero")
    await until(lambda: any(one.get("label") == "Undo" for one in card.message.components))
    await press(gm, card, "Undo")
