"""Whether an NPC's number follows from a public card, though the card does not print it.

It does if no NPC with a different number could have made the same card, whatever they rolled.
"""

from msgspec.structs import replace

from tests.evening import internals
from tests.evening.steps import Face, kind

# Each takes a number that ends in 7 to another tens digit.
_SHIFTS = (10, -10, 3, -8, -15, 20, -20)


def given_away(record):
    if kind(record) == "test" and not record.party and len(record.rolls) > 1:
        # Repeats share their skill, so each is judged on a card of its own.
        for roll in record.rolls:
            yield from given_away(replace(record, rolls=(roll,)))
        return
    card = internals.drawing(record)
    for number, others in _other_worlds(record):
        if not any(internals.drawing(other) == card for other in others):
            yield f"{number} follows from {Face.of(*card)}"


def _other_worlds(record):
    for index, roll in enumerate(getattr(record, "rolls", ())):
        for version in range(len(roll.earlier) + 1) if roll.who.home else ():
            if _tied_on_levels(record) or _evenly_matched(record, roll):
                continue
            if _hit_with_a_fumble(record, index) or _both_rolled_a_low_critical(record, index):
                continue
            yield f"{roll.who.name}'s skill", _other_skills(record, index, version)
    for index, strike in enumerate(getattr(record, "strikes", ())):
        for side, who in (("stance", strike.attacker.who), ("guard", strike.defender)):
            if who.home and strike.rolls:
                for number, stances in _other_stances(getattr(strike, side)):
                    strikes = (replace(strike, **{side: stance}) for stance in stances)
                    others = (_with(record, "strikes", index, one) for one in strikes)
                    yield f"{who.name}'s {number}", others
    for index, aim in enumerate(getattr(record, "aims", ())):
        for number, stances in _other_stances(aim.guard.stance) if aim.who.home else ():
            aims = (replace(aim, guard=replace(aim.guard, stance=one)) for one in stances)
            yield f"{aim.who.name}'s {number}", (_with(record, "aims", index, one) for one in aims)
    if kind(record) == "casting" and record.caster.home and (what := record.what).willpower:
        # The same missile, from a stronger will with a weaker spell.
        spell = replace(what.spell, damage=what.spell.damage and what.spell.damage - 1)
        stronger = replace(what, willpower=what.willpower + 1, spell=spell)
        if what.spell.damage:
            yield f"{record.caster.name}'s Willpower", [replace(record, what=stronger)]
    for key, body in getattr(record, "bodies", {}).items():
        if key in record.people and record.people[key].home and body.toughness is not None:
            yield f"{record.people[key].name}'s soak", _other_bodies(record, key)


def _other_bodies(record, key):
    """A tougher or a frailer body, which the same fire would have cost less or more."""
    body = record.bodies[key]
    for shift in (1, -1):
        bodies = record.bodies | {key: replace(body, toughness=body.toughness + shift)}
        ticks = tuple(
            replace(one, amount=max(1, one.amount - shift))
            if (one.key, one.what, one.cause) == (key, "hurt", "Ablaze")
            else one
            for one in record.ticks
        )
        yield replace(record, bodies=bodies, ticks=ticks)


def _tied_on_levels(record):
    """Who wins a tie is public by the rules, and says whose skill is the higher."""
    return "the tie goes to the higher skill" in Face.of(*internals.drawing(record)).text


def _evenly_matched(record, roll):
    """Where skill breaks ties, a draw says that the skills are equal. No card can hide that."""
    skills = [one.now.ask.targets[0].value for one in record.rolls]
    equal = skills.count(roll.now.ask.targets[0].value) > 1
    return equal and roll.now.ask.opposed and record.rules.opposed_ties == "higher-skill"


def _hit_with_a_fumble(record, index):
    """A Fumble is a double, and a hit's location says which. The table must be told of both."""
    strike = record.strike_of(index) if kind(record) == "attack" else None
    hit = strike and record.blow(strike).hit
    own = hit and strike.rolls[hit.striker == "defender"] == index
    return own and record.result(index).fumble


def _both_rolled_a_low_critical(record, index):
    """A known limit: a Critical on 01-03 gives away the die, and the damage then the skill."""
    strike = record.strike_of(index) if kind(record) == "attack" else None
    both = strike and len(strike.rolls) == 2
    both = both and all(record.result(one).critical for one in strike.rolls)
    return both and record.rules.criticals == "01-03"


def _other_skills(record, index, version):
    roll = record.rolls[index]
    attempts = [*roll.earlier, roll.now]
    old = attempts[version]
    die, *bonus_dice = old.faces
    likely = [(shift, face) for shift in _SHIFTS for face in (die, die + shift, die + shift * 1.1)]
    for shift, face in (*likely, *((shift, face) for shift in _SHIFTS for face in range(1, 101))):
        if face == int(face) and 1 <= face <= 100:
            targets = tuple(replace(one, value=one.value + shift) for one in old.ask.targets)
            faces = (int(face), *bonus_dice)
            attempts[version] = replace(old, ask=replace(old.ask, targets=targets), faces=faces)
            other = replace(roll, earlier=tuple(attempts[:-1]), now=attempts[-1])
            yield (world := _with(record, "rolls", index, other))
            yield from _other_bonus_dice(world, index, version)
            yield from _other_arms(world, index)
            yield from _other_wills(world)


def _other_bonus_dice(record, index, version):
    """A Critical's bonus die is hidden too, and a lower one may make up for more skill."""
    roll = record.rolls[index]
    attempts = [*roll.earlier, roll.now]
    old = attempts[version]
    *first, last = old.faces
    for face in (last - 10, last + 10) if first else ():
        if 1 <= face <= 100:
            attempts[version] = replace(old, faces=(*first, face))
            other = replace(roll, earlier=tuple(attempts[:-1]), now=attempts[-1])
            yield _with(record, "rolls", index, other)


def _other_arms(record, index):
    """An NPC's damage is hidden too, and a lesser weapon or spell may make up for more skill."""
    strike = record.strike_of(index) if kind(record) == "attack" else None
    for change in (1, -1):
        if kind(record) == "casting" and record.is_missile:
            spell = replace(record.what.spell, damage=record.what.spell.damage + change)
            yield replace(record, what=replace(record.what, spell=spell))
        side = "stance" if strike and strike.rolls[0] == index else "guard"
        if strike and (stance := getattr(strike, side)).weapon:
            weapon = replace(stance.weapon, damage=stance.weapon.damage + change)
            other = replace(strike, **{side: replace(stance, weapon=weapon)})
            yield _with(record, "strikes", record.strikes.index(strike), other)


def _other_wills(record):
    """A Critical adds a hidden Willpower Bonus to a pool, and less may make up for more skill."""
    if kind(record) == "channelling" and (what := record.what).willpower:
        for change in (1, -1):
            yield replace(record, what=replace(what, willpower=what.willpower + change))


def _other_stances(stance):
    if stance.toughness is not None:
        yield "soak", [replace(stance, toughness=stance.toughness + shift) for shift in (10, -10)]
    if stance.ward:
        yield "Ward", [replace(stance, ward=stance.ward + shift) for shift in (1, -1)]
    if (weapon := stance.weapon) and weapon.strength and stance.strength is not None:
        # The same blow, from a stronger arm with a lighter weapon.
        lighter = replace(weapon, damage=weapon.damage - 1)
        yield "Strength", [replace(stance, strength=stance.strength + 10, weapon=lighter)]


def _with(record, field, index, value):
    values = getattr(record, field)
    return replace(record, **{field: (*values[:index], value, *values[index + 1 :])})
