"""Reading an effect that a group states, such as `stealth sl+1`, `ws +10`, `ap +1` or `dis`."""

import re
from functools import lru_cache

from rules.characters.sheet import CHARACTERISTICS, LOCATIONS
from rules.language.names import fold
from rules.notation.signs import ascii_signs
from rules.rolls.modifiers import Effect, Moves


def armour_tag(location: str) -> str:
    """What an effect on armour is `on`. No roll has this tag, so it modifies none."""
    return f"ap:{fold(location)}"


_AMOUNT = re.compile(
    r"(?:\b(?P<unit>sl|damage) ?)?(?P<number>[+-] ?[0-9]{1,3})(?![0-9])%?"
    r"(?: ?(?P<late>sl|damage)\b(?! ?[+-]))?"
    r"|\b(?:(?P<against>dis(?:adv(?:antage)?)?)|adv(?:antage)?)\b(?! ?[+-]? ?[0-9])"
)
_FILLER = re.compile(r"\b(?:to|on|for|all|tests?|rolls?)\b")
_WORDS = {fold(name): key.lower() for key, full in CHARACTERISTICS.items() for name in (key, full)}
_WORDS |= {"attack": "attack", "attacks": "attack", "parry": "parry", "defence": "defence"}
_WORDS |= {"melee": "melee", "ranged": "ranged"}
_TESTS = re.compile(r"\b(?:tests?|rolls?)\b")
_PLACES = {fold(location): (location,) for location in LOCATIONS} | {
    "": LOCATIONS,
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
}
# `ap`, `ap head` and `head armour`, each with the tags of its locations.
_ARMOUR = {
    spelling: "|".join(map(armour_tag, locations))
    for word in ("ap", "armour", "armor", "armourpoints")
    for place, locations in _PLACES.items()
    for spelling in (word + place, place + word)
}
_WORDS |= _ARMOUR


@lru_cache(maxsize=1024)
def read_effect(text: str, level: Moves = "level") -> tuple[Effect, ...]:
    """Each amount, for the skills that are named with it. There are none if no amount is stated."""
    effects: list[Effect] = []
    # The tags of the skills named since the last amount, as in `stealth, climb +10`.
    waiting: list[str] = []
    for piece in re.split(r"[,;/]|\band\b|\bor\b", ascii_signs(" ".join(text.casefold().split()))):
        amounts = list(_AMOUNT.finditer(piece))
        name = fold(_FILLER.sub("", _AMOUNT.sub(" ", piece)))
        if any(map(str.isdigit, name)):
            return ()
        if name:
            waiting.append(_WORDS.get(name, f"skill:{name}"))
        if amounts:
            effects += [_effect(amount, "|".join(waiting), piece, level) for amount in amounts]
            waiting = []
    if waiting and effects:
        # As in `+10 to stealth, climb`.
        effects[-1] = effects[-1]._replace(on="|".join(filter(None, [effects[-1].on, *waiting])))
    if any(map(_gives_armour_no_points, effects)):
        return ()
    return tuple(effects)


def _effect(amount: re.Match[str], on: str, piece: str, level: Moves) -> Effect:
    if not amount["number"]:
        return Effect("advantage", -1 if amount["against"] else 1, on, once=True)
    unit = amount["unit"] or amount["late"]
    moves: Moves
    if unit == "damage":
        moves = "damage"
    elif unit:
        moves = level
    else:
        moves = "target"
    number = int(amount["number"].replace(" ", ""))
    return Effect(moves, number, on, tests_only=bool(_TESTS.search(piece)))


def _gives_armour_no_points(effect: Effect) -> bool:
    """As in `ap sl+1`, which would be taken and then do nothing."""
    on_armour = any(armour_tag(location) in effect.on.split("|") for location in LOCATIONS)
    return on_armour and effect.moves != "target"
