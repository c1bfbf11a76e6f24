"""Fights. Left to chance few would get going, so one move does what a table would do next."""

from tests.evening import cast, internals
from tests.evening.actions import Submit, Tap
from tests.evening.moves.moment import Moment, command, move
from tests.evening.moves.screens import cards, controls, press_one_of, spend_fortune

CIRCUMSTANCES = ("adv", "+10", "sl+1", "Melee 55", "charge", "aim", "flank", "head", "2:1")
CIRCUMSTANCES += ("cover", "into melee", "off-hand", "damage+2", "rolled 11", "rolled 99")
CIRCUMSTANCES += ("dis", "fortune", "into group", "helpless", "fleeing", "unopposed")
CONDITIONS = ("bleeding", "bleeding 2", "bleeding -1", "ablaze", "poisoned", "stunned", "prone")
CONDITIONS += ("entangled", "broken", "blinded", "surprised", "unconscious", "none", "none")
CONDITIONS += ("Blessed (ws +10) 2 rounds", "bleding", "stunned fortune", "prone fortune")
CONDITIONS += ("stunned resolve",)


@move("fights", 22, "charge")
async def fight_on(now):
    combatants = now.combatants()
    attacks = [one for one in now.stored.all("attack") if one.channel_id == now.channel_id]
    if not now.fight:
        await now.play(now.pick("/fight start", "/fight start", "/fight add"))
    elif len({bool(who.home) for who in combatants}) < 2:
        await now.play("/fight add")
    elif any(one.waiting for one in attacks[-2:]) and now.chance(0.85):
        await press_one_of(now, "defend")
    elif now.chance(0.15):
        await press_one_of(now, "due", "deflect", "stand", "struggle")
    elif now.chance(0.2):
        await press_one_of(now, "amend")
    elif now.chance(0.5):
        await press_one_of(now, "attack", "charge", "fight_next")
    else:
        await now.play(now.pick("/attack", "/attack", "/attack", "/fight next"))


def someone(now):
    return now.pick(*(who.name for who in now.combatants())) or now.name()


def acting(now):
    """Usually the combatant whose turn it is, with whoever plays them."""
    fight = now.fight
    if fight and fight.acting and now.chance(0.85):
        who = fight.acting if now.chance(0.8) else now.pick(*now.combatants())
        return now.gm() if who.home else now.owner(who.user_id), who
    return now.anyone(), None


@command("fight start", "fights", 0.3)
@command("fight next", "fights", 2)
@command("fight undo", "fights", 4)
@command("fight end", "fights", 0.4, "fight_end")
def run_the_fight(now):
    return now.gm(), {}


@command("fight show", "fights", 1)
def show(now):
    return now.anyone(), {}


@command("fight add", "fights", 1.5)
def add(now):
    gm = now.gm()
    npc, player = now.pick(*now.npcs(gm)) or "Goblin", now.pick(*now.characters()) or "party"
    lists = (f"party, {npc} x2", f"party, {npc} x3", f"{player}, {npc}", player, npc, "party")
    lists += (f"{npc} as Stranger",)
    return gm, {"who": now.pick(*lists)}


@command("fight remove", "fights", 1)
def remove(now):
    return now.gm(), {"who": now.pick(someone(now), someone(now), now.name())}


@command("fight set", "fights", 3)
def set_by_hand(now):
    changes = (
        {"wounds": now.pick("-3", "-3", "+2", "9", "0", "full", "-d10")},
        {"advantage": now.pick(0, 1, 1, 2)},
        {"initiative": now.pick(10, 44, 60)},
        {"side": now.pick("players", "NPCs", "rats"), "wounds": now.maybe(0.5, "2")},
    )
    return now.gm(), {"who": someone(now), **now.pick(*changes)}


@command("attack", "fights", 2)
def attack(now):
    who, attacker = acting(now)
    foes = [
        one.name for one in now.combatants() if attacker and bool(one.home) != bool(attacker.home)
    ]
    target = now.pick(*foes) or now.name()
    character = attacker.name if attacker else now.maybe(0.4, now.name())
    if attacker and attacker.home and now.chance(0.5):
        character = attacker.name.rstrip(" 0123456789")
        target = now.pick(f"{target} x2", f"{target}, {now.pick(*foes) or target}")
    saved = attacker and now.stored.characters.get(attacker.character_id)
    weapons = saved.sheet.weapons if saved else ()
    return who, {
        "target": target,
        "character": character,
        "weapon": now.maybe(0.3, *(one.name for one in weapons), "Bow"),
        "modifiers": now.maybe(0.4, *CIRCUMSTANCES, f"# {now.word('note')}"),
        "range": now.maybe(0.2, 0, 0, 0, 1, 5),
    }


@command("condition", "fights", 3)
def condition(now):
    if now.chance(0.2):
        return now.player(), {"what": now.pick(*CONDITIONS)}
    return now.gm(), {"what": now.pick(*CONDITIONS), "who": someone(now)}


@move("fights", 0.7, "stand", "struggle")
async def hinder_the_next_turn(now):
    what = now.pick("prone", "ablaze", "entangled")
    await now.type("condition", now.gm(), {"what": what, "who": now.name()})
    for _ in now.combatants()[:4]:
        await now.play("/fight next")
        await press_one_of(now, "stand", "struggle")


@move("fights", 1.5)
async def take_it_back(now):
    """A player is changed by hand, or spends Fortune on a blow, and the GM undoes it."""
    await get_fighting(now)
    players = [who.name for who in now.combatants() if not who.home]
    if now.chance(0.4):
        await now.play(now.pick("/char adjust", "/condition"))
    elif players:
        await now.type(
            "attack", now.gm(), {"character": someone(now), "target": now.pick(*players)}
        )
        await press_one_of(now, "defend")
        await spend_fortune(now)
    await now.type("fight undo", now.gm())


@move("fights", 1)
async def play_out_a_round(now):
    """Those who are Surprised or down have no turn, until the round's end changes that."""
    await get_fighting(now)
    if combatants := now.combatants():
        last = now.fight.roster[now.fight.battle.order[-1]].name
        await now.type("condition", now.gm(), {"what": "surprised, bleeding", "who": last})
    for _ in combatants[:6]:
        await now.type("fight next", now.gm())


@move("fights", 0.5, "go_on")
async def hurry_on(now):
    """Next is typed while a defence waits."""
    await get_fighting(now)
    await now.play("/attack")
    await now.play("/fight next")
    await press_one_of(now, "go_on")


async def get_fighting(now):
    for _ in range(2):
        if len({bool(who.home) for who in now.combatants()}) < 2:
            await now.play("fight_on")


@move("fights", 0.7, "due", "deflect")
async def strike_a_critical(now):
    options = {"character": now.name(), "target": now.name(), "modifiers": "Melee 65 rolled 11"}
    await now.type("attack", now.gm(), options)
    await press_one_of(now, "defend")
    await press_one_of(now, "due", "deflect")


@move("fights", 0.5, "blow_reroll")
async def draw_a_blow(now):
    """Both sides have the same skill and the same die."""
    await now.type("rules variant", "Gil", {"name": "opposed-ties", "value": "draw"})
    same, who = "45 rolled 34", now.player()
    options = {"character": who, "target": now.pick(*now.characters()) or now.name()}
    await now.type("attack", now.gm(), options | {"modifiers": f"Melee {same}"})
    waiting = [one for one in controls(now, cards(now)[-3:]) if one[2].act == "defend"]
    for name, _, control in waiting:
        if internals.defence_of(control.custom_id) == "other":
            await now.stage.do(Tap(gm := now.gm(), now.where, name, "defend", control.label))
            await now.stage.do(Submit(gm, now.where, now.stage.last.action.number, f"dodge {same}"))
    await press_one_of(now, "blow_reroll")


@move("fights", 0.5)
async def join_the_other_fight(now):
    """Someone who is fighting here is added to the fight next door."""
    await get_fighting(now)
    if name := now.pick(*(who.name for who in now.combatants() if not who.home)):
        (other,) = (where for where in cast.CHANNELS if where != now.where)
        there = Moment(now.stage, now.random, other)
        if name in there.characters():
            await there.type("fight add", there.gm(), {"who": name})
            await press_one_of(there, "go_on")
            await now.play("/fight undo")


@move("rolls", 0.3)
async def leave_a_roll_due(now):
    """The table rolls on, until the card is far up the channel."""
    who = now.player()
    options = {"character": who, "target": now.name(), "modifiers": "Melee 15 rolled 99"}
    await now.type("attack", now.gm(), options)
    await press_one_of(now, "defend")
    for _ in range(16):
        await now.type("roll", now.anyone(), {"dice": "d10"})
    await now.type("log", who)


@move("fights", 0.3, "reload_attack", "reload_decline")
async def take_an_opening(now):
    """A fight keeps the rules that it began with, so it may take a new one to allow this."""
    await now.type("rules variant", "Gil", {"name": "reloading", "value": "on", "scope": "channel"})
    if now.fight and now.fight.rules.reloading == "off":
        await now.play("/fight end")
        await press_one_of(now, "fight_end")
    for _ in range(2):
        if len(now.combatants()) < 2:
            await now.play("fight_on")
    await now.play("/reload")
    await press_one_of(now, "reload_attack", "reload_decline")


@command("reload", "fights", 2)
def reload(now):
    who, reloader = acting(now)
    return who, {"adjacent": now.maybe(0.85, someone(now)), "character": reloader and reloader.name}
