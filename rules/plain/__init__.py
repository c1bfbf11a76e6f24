"""Plain dice, as in `2d10+4`, which owe nothing to a ruleset."""

from rules.plain.record import Handful, PlainRoll, Throw
from rules.plain.rolling import roll_plain
from rules.plain.wording import echo, working

__all__ = ["Handful", "PlainRoll", "Throw", "echo", "roll_plain", "working"]
