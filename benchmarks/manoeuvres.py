"""A sitting's fight in which the turns are not plain blows."""

from bot.records.attacks import MAX_STRIKES
from rules.combat.choices import Choice
from tests.wire import until

_GIFTS = "Fate 2, Resolve 2, Cool 30, Language (Magick) 95, Dagger SB+2, Talents: Dual Wielder"


async def manoeuvres(sitting, hero, orc):
    gm, anna, do, press = sitting.gm, sitting.anna, sitting.do, sitting.press
    await do(gm, "rules set", ruleset="wfrp4e", scope="channel")
    await do(anna, "char set", name=hero, stats=f"{_GIFTS}, Spells: Bolt (CN 1, damage 4)")
    await do(gm, "table import", name="critbody", text="1-100 Gash. Wounds: 2")
    await press(anna, await do(anna, "table roll", name="critbody"), "Apply")
    for scene in (_two_weapons, _flight, _spell, _consequences, _mob, _monster):
        await scene(sitting, await sitting.start_fight(), hero, orc)
        await sitting.end_fight()
    await do(anna, "condition", what="stunned")
    await press(anna, await sitting.start_fight(), "Spend Resolve")
    await sitting.end_fight()
    await do(anna, "condition", what="none")
    await do(anna, "char set", name=hero, remove="Dagger, Dual Wielder, Bolt")
    await press(gm, await do(gm, "table delete", name="critbody"), "Delete")
    await do(gm, "rules reset", scope="channel")


async def _two_weapons(sitting, turn, hero, orc):
    sitting.bot.dice(12, 91)
    first = await sitting.press(sitting.anna, turn, "⚔")
    await sitting.press(sitting.anna, first, "Second weapon")


async def _flight(sitting, turn, hero, orc):
    gm, anna, press = sitting.gm, sitting.anna, sitting.press
    for foe in (1, 2):
        sitting.bot.dice(91, 81)
        blow = await sitting.do(anna, "attack", target=f"{orc} {foe}")
    flight = await press(anna, await press(anna, blow, "More"), "More", Choice("flee").key)
    await press(gm, flight, f"Free blow: {orc} 1")
    await press(gm, flight, "Decline")


async def _spell(sitting, turn, hero, orc):
    anna, press = sitting.anna, sitting.press
    await press(anna, await press(anna, turn, "More", Choice("cast", "Bolt").key), orc)
    sitting.bot.dice(12)
    cast = await sitting.do(anna, "cast", spell="Bolt lore fire", target=f"{orc} 1")
    await press(anna, cast, "No Ablaze")


async def _consequences(sitting, turn, hero, orc):
    gm, anna, do, press = sitting.gm, sitting.anna, sitting.do, sitting.press
    await do(gm, "attack", character=f"{orc} 1", target=hero, modifiers="rolled 11")
    sitting.bot.dice(91, 50)
    blow = await press(anna, sitting.newest(), "Parry")
    await press(gm, blow, "Critical Wound")
    await until(lambda: "Apply" in blow.message.text)
    await press(anna, blow, "Apply")
    await do(gm, "fight set", who=hero, wounds="1")
    blow = await do(gm, "attack", character=f"{orc} 2", target=hero, modifiers="helpless")
    await press(gm, blow, "Spend Fate")
    await do(gm, "fight set", who=hero, wounds="full")
    await do(gm, "condition", who=hero, what="critical wounds 0")


async def _mob(sitting, turn, hero, orc):
    gm, anna, do, press = sitting.gm, sitting.anna, sitting.do, sitting.press
    copies = min(4 * sitting.scale - 2, MAX_STRIKES)
    mob = await do(gm, "attack", label="/attack, mob", character=orc, target=f"{hero} x{copies}")
    sitting.bot.dice(*[12, 91] * copies)
    await press(anna, mob, "Parry")
    await press(anna, mob, "Fortune")
    while "Same targets" not in sitting.newest().text:
        await do(gm, "fight next")
        await until(lambda: "turn" in sitting.newest().text)
    await press(gm, sitting.newest(), "Same targets")


async def _monster(sitting, turn, hero, orc):
    gm = sitting.gm
    await sitting.do(gm, "char set", name="Wight", stats="W 20, Traits: Fear 2", npc=True)
    await sitting.do(gm, "fight add", who="Wight")

    def offer():
        newest = next(reversed(sitting.discord.messages.values()))
        return newest if "causes" in newest.text else None

    await until(offer)
    await sitting.press(gm, offer(), "Fear")
