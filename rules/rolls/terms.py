"""What a test is, before its dice are thrown."""

from rules.language.text import marked
from rules.rolls.modifiers import Modifier
from rules.value import Value

LADDER = {
    marked("Very Easy").lower(): 60,
    marked("Easy").lower(): 40,
    marked("Average").lower(): 20,
    marked("Challenging").lower(): 0,
    marked("Difficult").lower(): -10,
    marked("Hard").lower(): -20,
    marked("Very Hard").lower(): -30,
}


class Terms(Value, frozen=True):
    """All that a player can say about a test, its target aside."""

    difficulty: str = ""
    modifier: int = 0
    advantage: int = 0
    reverse: bool = False
    need: int = 0
    bonus: int = 0
    simple: bool = False
    circumstances: tuple[str, ...] = ()
    damage: int = 0
    disadvantage: int = 0


class Check(Value, frozen=True):
    """One target to roll against."""

    skill: int
    terms: Terms = Terms()
    helpers: int = 0
    fortune: bool = False
    opposed: bool = False
    modifiers: tuple[Modifier, ...] = ()
