"""Tests of every kind, plain dice and odds."""

from tests.evening.actions import Mention
from tests.evening.moves.moment import command, move
from tests.evening.moves.screens import press_one_of, spend_fortune

TARGETS = ("45", "45", "dodge", "dodge", "ws", "climb", "Climb 38", "Pick Lock 92", "104")
WORDS = ("adv", "easy", "hard", "+20", "-10", "sl+1", "rev", "rolled 34", "dis", "fortune")
ALONE = ("45 x3", "45/38", "dodge/ws", "45 need 2", "45 simple", "dodge x2 adv")


def skill(now, *more):
    return " ".join(filter(None, [now.pick(*TARGETS, *more), now.maybe(0.25, *WORDS)]))


def roller(now, *more):
    """Who rolls, and the options that say for whom and against what."""
    who = now.gm() if now.chance(0.4) else now.anyone()
    if (npc := now.gms_npc(who)) and now.chance(0.7):
        typed = now.pick("dodge", "ws", "ws adv", "stealth 67", "dodge 57", "ws sl+1")
        if now.chance(0.5):
            return who, {"skill": f"{npc} {typed}"}
        return who, {"skill": typed, "character": npc}
    return who, {"skill": skill(now, *more), "character": now.maybe(0.1, now.name())}


def noted(now, options, field, secret):
    """The options with a word of their own as a note: always for a secret, else sometimes."""
    if secret or now.chance(0.3):
        options[field] += f" # {now.word('hush' if secret else 'note')}"
    return options


@command("test", "rolls", 6)
def test(now):
    (who, options), secret = roller(now, *ALONE), now.maybe(0.3, True)
    if secret and now.chance(0.3):
        who, options = now.anyone(), {"skill": f"{now.word('hush')} 45"}
    return who, noted(now, options, "skill", secret) | {"secret": secret}


@command("opposed", "rolls", 5, "oppose", "opposed_cancel", "opposed_again")
def opposed(now):
    (who, options), secret = roller(now), now.maybe(0.25, True)
    if now.chance(0.3):
        # Equal sides, who may well draw.
        options = {"skill": "45", "vs": now.pick("45", "Guard 45 x2")}
    elif now.chance(0.5):
        npc = now.gms_npc(who)
        sides = ("Guard 38", "30, 52", f"{now.name()} dodge", f"{npc} ws 67" if npc else "45")
        options["vs"] = now.pick(*sides)
    else:
        options["player"] = now.maybe(0.6, Mention(now.anyone()))
    return who, noted(now, options, "skill", secret) | {"secret": secret}


@move("rolls", 0.5, "draw_reroll", "stalemate")
async def tie(now):
    await now.type("rules variant", "Gil", {"name": "opposed-ties", "value": "draw"})
    await now.type("opposed", now.anyone(), {"skill": "45", "vs": "45 x2"})
    await press_one_of(now, "draw_reroll", "stalemate")


@command("assist", "rolls", 3, "assist_roll", "assist_cancel")
def assist(now):
    who, options = roller(now, "45 need 2")
    if "character" in options and (name := options.pop("character")):
        options["skill"] = f"{name} {options['skill']}"
    more = {"others": now.maybe(0.4, "30"), "extended": now.maybe(0.4, *now.open_tests())}
    return who, noted(now, options, "skill", False) | more


@move("rolls", 0.7, "assist_join", "assist_leave")
async def offer_help(now):
    await now.type("assist", now.gm(), {"skill": "climb 45"})
    await press_one_of(now, "assist_join")
    for _ in range(3):
        await now.play("react")
    if now.chance(0.2):
        await now.play("restart")
    await press_one_of(now, "assist_leave", "assist_roll")


@command("party", "rolls", 1.5)
def party(now):
    open, typed = now.maybe(0.5, True), now.pick("dodge", "ws", "stealth", "perception", "ws easy")
    options = {"skill": typed, "open": open, "who": now.maybe(0.3, now.some_names())}
    if called := now.maybe(0.2, {"ask": True}, {"goal": 3}):
        return now.gm(), options | called
    return now.gm(), noted(now, options, "skill", not open)


@command("roll", "rolls", 1)
@command("r", "rolls", 0.5)
def dice(now):
    options = {
        "dice": now.pick("d100", "2d10+4", "4d6kh3 x3", "2 d10", "d20 adv"),
        "secret": now.maybe(0.4, True),
    }
    return now.anyone(), noted(now, options, "dice", options["secret"])


@command("odds", "rolls", 1)
def odds(now):
    who, options = roller(now)
    named = " ".join(filter(None, [options.get("character"), options["skill"]]))
    more = now.pick(
        {},
        {"vs": "38"},
        {"vs": f"{now.name()} dodge"},
        {"helpers": "2"},
        {"goal": 4},
        {"compare": True},
    )
    # Odds are drawn for any number, so a typed one would be no tell-tale.
    return who, {"skill": named.replace("7", "5"), **more}


@command("log", "rolls", 1.5)
def log(now):
    return now.pick(now.gm(), now.anyone()), {"who": now.maybe(0.3, Mention(now.anyone()))}


def which_test(now):
    tests = now.open_tests()
    return now.maybe(0.7 if len(tests) > 1 else 0.3, *tests)


@command("extended start", "extended", 2)
def start(now):
    who = now.pick(now.gm(), now.anyone())
    npc = now.gms_npc(who)
    return who, {
        "goal": now.pick(4, 8, 12),
        "name": now.maybe(0.7, "Lock", "Wall", "Ritual"),
        "skill": now.maybe(0.8, skill(now), skill(now), f"{npc} stealth 67" if npc else "45 hard"),
        "limit": now.maybe(0.3, 2, 5),
    }


@command("extended roll", "extended", 5)
def roll(now):
    who, options = roller(now) if now.chance(0.7) else (now.anyone(), {})
    return who, options | {"name": which_test(now)}


@move("extended", 1)
async def spend_fortune_and_undo(now):
    if not now.open_tests():
        await now.play("/extended start")
    await now.type("extended roll", now.player(), {"skill": "15", "name": which_test(now)})
    await spend_fortune(now)
    await now.type("extended undo", now.gm())


@command("extended undo", "extended", 2.5)
@command("extended show", "extended", 1)
@command("extended end", "extended", 1)
def about_a_test(now):
    return now.gm(), {"name": which_test(now)}
