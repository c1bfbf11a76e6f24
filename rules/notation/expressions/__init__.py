"""Dice expressions, as in `2d10+4`, which owe nothing to a ruleset."""

from rules.notation.expressions.reading import wants_secret
from rules.notation.expressions.record import ExpressionRoll, Handful, Throw
from rules.notation.expressions.rolling import roll_expression
from rules.notation.expressions.wording import echo, working

__all__ = [
    "ExpressionRoll",
    "Handful",
    "Throw",
    "echo",
    "roll_expression",
    "wants_secret",
    "working",
]
