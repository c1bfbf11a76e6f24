"""Scenes that reach one result by several routes, and compare where the routes end.

Each has a stage to itself, since twins in the party would crowd an evening's fights.
"""

import re

from tests.evening.actions import Command, React, Submit, Tap
from tests.evening.steps import differences

_STATS = "WS 45, S 35, T 30, Ag 40, W 12, Fortune 3, AP 1"
_FULL_WOUNDS = 12
# The GM changes them from #north, where the fight is. Their player changes Faye from #south.
_OUTSIDE, _FIGHTING = ("Ada", "Bea"), ("Dot", "Eva", "Faye")
_CONDITIONS = ("Bleeding", "Stunned", "Poisoned", "Prone", "Unconscious", "Blinded", "Broken")
_HINDRANCES = ("entangled", "fatigued 2", "prone", "blinded", "Blessed (climb +10)", "poisoned")


async def every_route_leaves_the_same_character(stage, random, changes):
    """Five twins get each change, by different commands, and three of them are in a fight."""
    twins = (*_OUTSIDE, *_FIGHTING)
    for name in twins:
        await _type(stage, "Anna", "char set", name=name, stats=_STATS)
    await _type(stage, "Gil", "fight start")
    await _type(stage, "Gil", "fight add", who="Goblin")
    # While the Goblin keeps the turn no round ends, which would hurt only those in the fight.
    await _type(stage, "Gil", "fight set", who="Goblin", initiative=99)
    await _type(stage, "Gil", "fight add", who=", ".join(_FIGHTING))
    for _ in range(changes):
        routes = _routes_of_a_change(random, _sheet(stage, twins[0]))
        random.shuffle(routes)
        taken = {}
        for number, name in enumerate(twins):
            usable = [one for one in routes if one[0] != "fight set" or name in ("Dot", "Eva")]
            command, whose, options = usable[number % len(usable)]
            who = "Gil" if command == "fight set" else "Anna"
            where = "south" if name == "Faye" else "north"
            await stage.do(Command(who, where, command, {whose: name, **options}))
            taken[name] = stage.last.action
        for name in twins[1:]:
            if wrong := differences(_sheet(stage, twins[0]), _sheet(stage, name)):
                yield f"`{taken[twins[0]]}` and `{taken[name]}` differ: {wrong}"


def _routes_of_a_change(random, sheet):
    """Each as a command, the option that names the character, and its other options."""
    what = random.choice(["wounds", "wounds", "condition", "condition", "fortune", "critical"])
    if what == "wounds":
        left = sheet["wounds"]["left"]
        new = random.choice([n for n in (0, 0, 1, 5, _FULL_WOUNDS) if n != left])
        amounts = str(new), f"{new - left:+}"
        return [
            ("char adjust", "character", {"wounds": random.choice(amounts)}),
            ("char set", "name", {"stats": f"W {new}/{_FULL_WOUNDS}"}),
            ("fight set", "who", {"wounds": random.choice(amounts)}),
        ]
    if what == "fortune":
        new = random.randint(0, 3)
        return [
            ("char adjust", "character", {"fortune": str(new)}),
            ("char set", "name", {"stats": f"Fortune {new}/3"}),
        ]
    if what == "critical":
        return [
            ("char adjust", "character", {"counters": "critical wounds +1"}),
            ("condition", "who", {"what": "critical wounds +1"}),
        ]
    held = {one["name"]: one.get("count", 1) for one in sheet.get("conditions", ())}
    if held and random.random() < 0.4:
        name = random.choice(list(held))
        return [("condition", "who", {"what": f"{name} {n}"}) for n in (0, -held[name])]
    name = random.choice(_CONDITIONS)
    count = 1 if name in ("Prone", "Unconscious") else random.choice([1, 2, 5])
    return [("condition", "who", {"what": f"{name} {count}"})]


def _sheet(stage, name):
    (sheet,) = (one for one in stage.onlooker.sheets.values() if one["name"] == name)
    return sheet | {"name": ""}


async def the_order_of_healing_does_not_matter(stage, random, changes):
    """Twins lie Unconscious and Bleeding at 0 Wounds. One is healed first, and one staunched."""
    combat = random.choice(["fourth", "fifth"])
    await _type(stage, "Gil", "rules variant", name="combat", value=combat)
    await _type(stage, "Gil", "fight add", who="Goblin")
    await _type(stage, "Gil", "fight set", who="Goblin", initiative=99)
    twins = ("Ada", "Bea", "Dot", "Eva")
    for name in twins:
        await _type(stage, "Anna", "char set", name=name, stats=_STATS)
    await _type(stage, "Gil", "fight add", who="Dot, Eva")
    for _ in range(changes // 2):
        bleeding, wounds = random.choice([1, 2, 5]), random.choice(["+1", "+3", "full"])
        for number, name in enumerate(twins):
            await _type(stage, "Anna", "condition", who=name, what="none")
            await _type(stage, "Anna", "char adjust", character=name, wounds="0")
            await _type(
                stage, "Anna", "condition", who=name, what=f"bleeding {bleeding}, unconscious"
            )
            cures = [
                Command("Anna", "north", "char adjust", {"character": name, "wounds": wounds}),
                Command("Anna", "north", "condition", {"who": name, "what": "bleeding 0"}),
            ]
            for cure in reversed(cures) if number % 2 else cures:
                await stage.do(cure)
            sheet = _sheet(stage, name)
            if any(one["name"] == "Unconscious" for one in sheet.get("conditions", ())):
                yield f"{name} is healed and staunched, and has not woken"
            if wrong := differences(_sheet(stage, twins[0]), sheet):
                yield f"{twins[0]} and {name} differ: {wrong}"


async def every_helper_rolls_the_same(stage, random, changes):
    """Magda helps by reacting, and by Join with the form as it is, and then tests alone.

    The dice fall alike each time. Half the time she is hindered only after she has joined.
    """
    await _type(stage, "Gil", "rules variant", name="assistance", value="everyone-rolls")
    for _ in range(changes):
        await _type(stage, "Anna", "condition", what="none")
        if random.random() < 0.3:
            await _type(stage, "Anna", "char set", name="Magda", stats="Talents: Grip (climb +10)")
        hindrance, late = random.choice(_HINDRANCES), random.random() < 0.5
        terms = random.choice(["", "", " hard", " easy"])
        # Not all rules know these words.
        await _type(stage, "Bert", "test", skill=f"climb 40{terms}")
        terms = "" if stage.last.refused else terms
        if not late:
            await _type(stage, "Anna", "condition", what=hindrance)
        cards = {}
        for route in ("reacting", "Join"):
            await _type(stage, "Bert", "assist", skill=f"climb 40{terms}")
            cards[route] = next(
                name
                for name, id in reversed(stage.cards.items())
                if not stage.messages[id].reader and stage.messages[id].live
            )
        await stage.do(React("Anna", "north", cards["reacting"], "🤝"))
        await _press(stage, "Anna", cards["Join"], "assist_join")
        await stage.do(Submit("Anna", "north", stage.last.action.number, None))
        if late:
            await _type(stage, "Anna", "condition", what=hindrance)
        stage.dice.always = random.choice([12, 34, 58, 91])
        await _type(stage, "Anna", "test", skill=f"climb{terms}")
        alone = _working(stage.last.reply)
        for route, card in cards.items():
            await _press(stage, "Bert", card, "assist_roll")
            helping = _working(stage.card(card, "Anna"))
            if helping != alone:
                when = "after" if late else "before"
                yield f"with {hindrance} {when} joining, {route} rolls {helping}, and /test {alone}"
        stage.dice.always = None


def _working(card):
    """Magda's die and target with all that went into it, and the sum of her level beneath."""
    without_footer = card.face.text.rpartition("\n")[0]
    roll = re.search(r"Magda[^🎲]*(🎲[^·\n]*).*((?:\n[^🎲\n]*$)*)", without_footer, re.MULTILINE)
    if roll is None:
        return card.face.text
    return " ".join(word for word in f"{roll[1]} {roll[2]}".split() if word not in ("-#", "↳"))


async def _type(stage, person, command, **options):
    await stage.do(Command(person, "north", command, options))


async def _press(stage, who, card, act):
    (control,) = (one for one in stage.card(card, who).live if one.act == act)
    await stage.do(Tap(who, "north", card, act, control.label))


SCENES = [
    every_route_leaves_the_same_character,
    the_order_of_healing_does_not_matter,
    every_helper_rolls_the_same,
]
