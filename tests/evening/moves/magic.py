"""Spells, channelling and prayers."""

from tests.evening import internals
from tests.evening.moves.fights import someone
from tests.evening.moves.moment import command, move
from tests.evening.moves.rolls import noted
from tests.evening.moves.screens import press_one_of

SPELLS = ("Bolt", "Bolt", "Dart cn 0 damage 0", "Light cn 1", "Blast cn 6 damage 3 ingredient")
POOL = ("channel", "cast", "pause", "let_go")


def caster(now):
    """Who casts or prays, and the options that say for whom and with what skill."""
    who = now.gm() if now.chance(0.4) else now.player()
    if npc := now.gms_npc(who):
        copies = [one.name for one in now.combatants() if one.name.startswith(npc)]
        typed = now.pick("67", "67", "rolled 11", "adv") if now.chance(0.6) else None
        return who, {"character": now.pick(*copies) or npc, "skill": typed}
    return who, {"skill": now.pick("52", "52", "85", "85 rolled 11", "adv", None)}


def secretly(now, options):
    secret = now.maybe(0.15, True)
    if options["skill"]:
        options = noted(now, options, "skill", secret)
    return options | {"secret": secret}


async def choose_casting(now):
    casting = now.pick(*internals.VARIANTS["casting"])
    await now.type("rules variant", "Gil", {"name": "casting", "value": casting})


@command("cast", "magic", 4, "magic_again")
def cast(now):
    who, options = caster(now)
    target = now.maybe(0.6, someone(now), f"{someone(now)}, {someone(now)}")
    more = {"spell": now.pick(*SPELLS), "target": target, "channelling": now.maybe(0.35, True)}
    return who, secretly(now, options) | more


@command("pray", "magic", 1.5)
def pray(now):
    who, options = caster(now)
    more = {"prayer": now.maybe(0.5, "Luck", "Courage", "Smite"), "sin": now.maybe(0.3, 0, 3)}
    more["target"] = now.maybe(0.4, someone(now))
    return who, secretly(now, options) | more


@move("magic", 1.5, "cast_choice", "overcast")
async def cast_well(now):
    await choose_casting(now)
    options = {"spell": "Dart cn 0 damage 0", "skill": "Magick 85 rolled 11"}
    await now.type("cast", now.gm(), options | {"target": now.maybe(0.5, someone(now))})
    await press_one_of(now, "cast_choice", "overcast")


@move("magic", 2, *POOL)
async def channel_for_a_while(now):
    if now.chance(0.3) or now.wanted == "pause":
        await choose_casting(now)
    who, options = caster(now)
    await now.type("cast", who, options | {"spell": "Blast cn 6 damage 3", "channelling": True})
    for _ in range(2):
        if now.chance(0.3):
            await now.play(now.pick("/condition", "/char adjust", "fight_on", "/fight undo"))
        await press_one_of(now, *POOL, "due")
