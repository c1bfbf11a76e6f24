"""Making, changing and deleting characters."""

import json

from tests.evening import cast
from tests.evening.moves.moment import command, move
from tests.evening.moves.screens import press_one_of

CHANGES = ("WS 55", "Dodge 50, Climb 41", "W 12", "W 8/14", "W 14/14", "Fortune 3", "Percepton 51")
CHANGES += ("Talents: Strike Mighty Blow, Robust", "AP 2 (metal)", "Bleeding 1, Fate 2")
_FOUNDRY_CHARACTERISTICS = ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")


def own(now, who):
    return now.pick(*now.characters(who), *now.npcs(who))


@command("char set", "characters", 4, "paste")
def save(now):
    gm = now.gm()
    if (npc := now.gms_npc(gm)) and now.chance(0.3):
        return gm, {"name": npc, "stats": now.pick("WS 47", "Dodge 57")}
    if gm in cast.NPCS and now.chance(0.15):
        name, stats = cast.NPCS[gm]
        return gm, {"name": name, "stats": f"Weapon +6, {stats}", "npc": True}
    who = now.player()
    name, stats = cast.CHARACTERS[who]
    if not now.characters(who) or now.chance(0.1):
        name = now.pick(name, name, "Hans")
        return who, {"name": name, "stats": f"Fortune 4, Weapon +6, {stats}"}
    changes = (
        {},
        {"remove": now.pick("Climb", "Dodge", "Bow, Mace", "Sword")},
        {"rename": now.pick(name, "Hans", "Greta")},
    )
    change = now.pick(*changes) if now.chance(0.4) else {"stats": now.pick(*CHANGES)}
    return who, {"name": now.pick(*now.characters(who)), **change}


@move("characters", 0.7, "char_meant")
async def save_over_a_player(now):
    name = now.pick(*now.characters()) or "Hans"
    await now.type("char set", now.gm(), {"name": name, "stats": now.pick(*CHANGES)})


@move("characters", 0.4, "char_make_npc")
async def forget_to_say_npc(now):
    name = now.pick("Watchman", "Ferryman", "Beggar")
    await now.type("char set", now.gm(), {"name": name, "stats": "WS 35, W 11, Weapon +5"})


@move("characters", 1)
async def change_sides(now):
    """A GM's own character becomes an NPC, or stops being one, between two rolls."""
    npc = cast.TURNCOAT in now.characters("Gil")
    await now.type("test", "Gil", {"skill": "dodge", "character": cast.TURNCOAT})
    stats = cast.AS_NPC if npc else cast.AS_PLAYER
    await now.type("char set", "Gil", {"name": cast.TURNCOAT, "stats": stats, "npc": npc})
    await press_one_of(now, "again")


@move("characters", 0.1, "char_page")
async def read_a_long_sheet(now):
    who, letters = now.player(), "abcdefghijkl"
    stats = ", ".join(f"Lore (Far{a}{b}) 30" for a in letters for b in letters)
    await now.type("char set", who, {"name": "Sage", "stats": stats})
    await now.type("char show", who, {"name": "Sage"})
    await press_one_of(now, "char_page")


@move("characters", 0.03, "char_list")
async def list_a_crowd(now):
    gm = now.gm()
    for letter in "abcdefghijklmnopqrst":
        name = f"Extra {letter * 74}"
        await now.type("char set", gm, {"name": name, "stats": "WS 37", "npc": True})
    await now.type("char list", gm)
    await press_one_of(now, "char_list")


@command("char import", "characters", 1.5, "char_drop_stale", "char_undo")
def import_a_file(now):
    gm = now.gm()
    named = now.stage.gm_of(gm, now.channel_id, now.stored)
    if named and now.chance(0.5):
        numbers = {key: {"initial": 47} for key in _FOUNDRY_CHARACTERISTICS}
        system = {"characteristics": numbers, "status": {"wounds": {"value": 47, "max": 47}}}
        file = {"name": f"Troll of {gm}", "type": "creature", "system": system, "items": []}
        return gm, {"file": ("troll.json", json.dumps(file).encode()), "npc": now.maybe(0.5, True)}
    who = now.player()
    file = {
        "format": "tensdie-character",
        "version": 1,
        "name": now.pick(*now.characters(who), "Hans"),
        "characteristics": {"WS": 40, "S": 35},
        "wounds": {"left": 9, "full": 13},
        "fortune": {"left": 2, "full": 2},
        "weapons": [{"name": "Mace", "damage": 4, "strength": True}],
    }
    data = json.dumps(file).encode()
    return who, {"file": ("sheet.json", data if now.chance(0.9) else data[:40])}


@command("char weapon", "characters", 1)
def arm(now):
    who = now.pick(now.player(), now.gm())
    weapons = (
        {"name": "Bow", "damage": "+8", "group": "Bow", "range": "50"},
        {"name": "Pistol", "damage": "+8", "qualities": "Blackpowder, Reload 1", "range": "20"},
        {"name": "Halberd", "damage": "SB+4", "group": "Polearm", "qualities": "Defensive, Impale"},
        {"name": "Spear", "damage": "SB+4", "reach": "Very Long"},
        {"name": "Sword", "damage": "SB+4", "qualities": now.pick("Damaging", "Precise, Pummel")},
    )
    return who, now.pick(*weapons) | {"character": now.maybe(0.6, own(now, who))}


@command("char adjust", "characters", 3)
def adjust(now):
    change = now.pick(
        {"wounds": now.pick("-2", "+3", "8", "30", "+d10", "full")},
        {"wounds": now.pick("-2", "+3", "8")},
        {"fortune": now.pick("+1", "-1", "3")},
        {"counters": now.pick("xp +100", "sin 1, fate -1", "corruption +1")},
        {"wounds": "-3", "fortune": "-1", "counters": "corruption +1"},
        {"counters": "critical wounds +1"},
        {"defence": now.pick("automatic", "ask")},
    )
    if now.chance(0.3):
        return now.gm(), change | {"character": now.pick(now.name(), now.some_names(), "party")}
    return now.player(), change


@move("characters", 1, "undo")
async def change_and_think_again(now):
    await now.play(now.pick("/char adjust", "/condition"))
    await press_one_of(now, "undo")


@command("char show", "characters", 1)
@command("char export", "characters", 0.5)
def look(now):
    return now.anyone(), {"name": now.maybe(0.7, now.name())}


@command("char list", "characters", 0.5)
@command("data forget", "characters", 0.1)
@command("data export", "characters", 0.4)
def ask(now):
    return now.anyone(), {}


@move("characters", 0.5, "forget", "data_copy")
async def be_forgotten(now):
    await now.play("/data forget")
    await press_one_of(now, "forget", "data_copy")


@command("char use", "characters", 1)
def use(now):
    who = now.pick(now.player(), now.anyone())
    name = now.maybe(0.1, "none") or now.pick(*now.characters(who)) or now.name()
    return who, {"name": name, "scope": now.maybe(0.5, "channel", "category")}


@command("char delete", "characters", 0.7, "char_delete", "char_copy")
def delete(now):
    who = now.pick(now.player(), now.anyone())
    return who, {"name": now.maybe(0.7, own(now, who))}


@command("gm fortune", "characters", 1.5)
def refresh_fortune(now):
    return now.gm(), {}
