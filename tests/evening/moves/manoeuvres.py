"""What a turn offers besides a plain blow, and the consequences that take one tap."""

from tests.evening import internals
from tests.evening.actions import Tap
from tests.evening.moves.fights import get_fighting, someone
from tests.evening.moves.moment import move
from tests.evening.moves.screens import cards, controls, press_one_of

_TURNS = 8


async def reach_the_turn_of(now, name):
    """Bring them into the fight, fit to act, and pass turns until it is theirs."""
    await get_fighting(now)
    if name not in [who.name for who in now.combatants()]:
        await now.type("fight add", now.gm(), {"who": name})
    await now.type("fight set", now.gm(), {"who": name, "wounds": "full"})
    await now.type("condition", now.gm(), {"who": name, "what": "none"})
    for _ in range(_TURNS):
        await now.type("fight next", now.gm())
        if now.fight and now.fight.acting and now.fight.acting.name == name:
            return


def a_foe(now):
    return now.pick(*(who.name for who in now.combatants() if who.home)) or "Goblin"


async def choose(now, wanted=None):
    """Open More if it is a button, and choose the `wanted` value, or else any."""
    for _ in range(2):
        offered = [one for one in controls(now, cards(now)[-3:]) if one[2].act == "more"]
        if not (offered and now.fight and now.fight.acting):
            return
        name, message, control = offered[-1]
        who = message.reader or now.owner(now.fight.acting.user_id)
        value = wanted if wanted in control.values else now.pick(*control.values)
        await now.stage.do(Tap(who, now.where, name, "more", control.label, value))
        if value:
            await now.play("fill_in")
            return


@move("fights", 3, "more")
async def do_something_else(now):
    await get_fighting(now)
    await now.type("fight next", now.gm())
    await choose(now)


@move("fights", 0.5, "more_magic", "lore")
async def cast_from_the_menu(now):
    await reach_the_turn_of(now, "Ilse")
    await choose(now, internals.choice_of("cast", "Bolt"))
    options = {"spell": "Dart cn 1 damage 0 lore fire", "skill": "85 rolled 12"}
    await now.type("cast", now.gm(), options | {"character": "Ilse", "target": a_foe(now)})
    await press_one_of(now, "lore")


@move("fights", 0.5, "second_weapon")
async def strike_twice(now):
    await reach_the_turn_of(now, "Magda")
    options = {"character": "Magda", "target": a_foe(now), "modifiers": "Melee 95 rolled 12"}
    await now.type("attack", now.gm(), options | {"weapon": "Sword"})
    await press_one_of(now, "second_weapon")


@move("fights", 0.7, "flight_attack", "flight_decline")
async def break_off(now):
    name = now.pick(*now.characters()) or "Magda"
    await reach_the_turn_of(now, name)
    await now.type("attack", now.gm(), {"character": name, "target": a_foe(now)})
    await choose(now, internals.choice_of("flee"))
    await press_one_of(now, "flight_attack", "flight_decline")


@move("fights", 1, "mob")
async def set_the_mob_on_them_again(now):
    await get_fighting(now)
    await now.type("fight add", now.gm(), {"who": "Goblin x2"})
    goblins = [who.name for who in now.combatants() if who.name.startswith("Goblin ")]
    players = [who.name for who in now.combatants() if not who.home]
    if not (goblins and players):
        return
    options = {"character": "Goblin", "target": f"{now.pick(*players)} x2"}
    await now.type("attack", now.gm(), options)
    await now.type("fight set", now.gm(), {"who": "Goblin", "wounds": "full"})
    await reach_the_turn_of(now, goblins[0])
    await press_one_of(now, "mob")


@move("fights", 1, "fortune")
async def spend_fortune_on_a_blow_between_players(now):
    await get_fighting(now)
    options = {"character": "Magda", "target": "Ilse", "modifiers": "Melee 20 rolled 91"}
    await now.type("attack", now.gm(), options)
    await press_one_of(now, "defend")
    await press_one_of(now, "fortune")
    await press_one_of(now, "reroll", "plus_one")


@move("fights", 0.5, "fate")
async def cheat_death(now):
    await get_fighting(now)
    name = now.pick(*(who.name for who in now.combatants() if not who.home)) or "Magda"
    await now.type("fight set", now.gm(), {"who": name, "wounds": "1"})
    options = {"character": a_foe(now), "target": name, "modifiers": "helpless"}
    await now.type("attack", now.gm(), options)
    await press_one_of(now, "fate")


@move("fights", 0.5, "end_condition")
async def shake_it_off(now):
    await get_fighting(now)
    await now.type("condition", now.gm(), {"who": "party", "what": now.pick("stunned", "prone")})
    for _ in now.combatants()[:4]:
        await now.type("fight next", now.gm())
        await press_one_of(now, "end_condition")


@move("fights", 0.3, "fear")
async def bring_on_a_monster(now):
    await now.type("fight add", "Gwen", {"who": "party, Ogre"})
    await press_one_of(now, "fear")


@move("fights", 0.5, "apply", "table_apply")
async def suffer_a_row(now):
    row = "1-100 Wounds: 2"
    name = now.pick("Crithead", "Critarm", "Critbody", "Critleg")
    await now.type("table import", "Gil", {"name": name, "text": row})
    await now.type("table roll", now.anyone(), {"name": name})
    await press_one_of(now, "table_apply")
    await get_fighting(now)
    options = {"character": someone(now), "target": someone(now), "modifiers": "Melee 65 rolled 11"}
    await now.type("attack", now.gm(), options)
    for act in ("defend", "due", "apply"):
        await press_one_of(now, act)


@move("rolls", 0.5, "talent")
async def claim_a_talent(now):
    await now.type("test", now.gm(), {"character": "Magda", "skill": "climb rolled 32"})
    await press_one_of(now, "talent")
