"""The least and the most that each number in the skill field may be."""

from rules.language.refusal import Refusal
from rules.language.text import marked
from rules.language.vocabulary.wording import to_type

MAX_REPEATS = 30
MAX_ADVANTAGE = 20
MAX_MODIFIER = 200
MAX_LEVELS = 50

# For each number: its least, its most, and the refusal of anything else.
RANGES = {
    "modifier": (
        -MAX_MODIFIER,
        MAX_MODIFIER,
        marked("A modifier runs from {low} to {high}, and {typed} is outside that."),
    ),
    "bonus": (
        -MAX_LEVELS,
        MAX_LEVELS,
        marked("A level bonus runs from {low} to {high}, and {typed} is outside that."),
    ),
    "damage": (
        -MAX_LEVELS,
        MAX_LEVELS,
        marked("A damage bonus runs from {low} to {high}, and {typed} is outside that."),
    ),
    "advantage": (
        0,
        MAX_ADVANTAGE,
        marked("Advantage runs from {low} to {high}, and {typed} is outside that."),
    ),
    "disadvantage": (
        0,
        MAX_ADVANTAGE,
        marked("Disadvantage runs from {low} to {high}, and {typed} is outside that."),
    ),
    "repeats": (
        1,
        MAX_REPEATS,
        marked("The number of repeats runs from {low} to {high}, and {typed} is outside that."),
    ),
    "need": (
        1,
        MAX_LEVELS,
        marked("A need runs from {low} to {high}, and {typed} is outside that."),
    ),
    "die": (1, 100, marked("A die runs from {low} to {high}, and {typed} is outside that.")),
}


def within(kind: str, number: int) -> int:
    low, high, refusal = RANGES[kind]
    if not low <= number <= high:
        raise Refusal(refusal, low=low, high=high, typed=to_type(str(number)))
    return number
