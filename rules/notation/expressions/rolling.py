"""Rolling what was read."""

from rules.dice import Dice
from rules.language.refusal import Refusal, quoted
from rules.notation.expressions.expression import (
    OPERATORS,
    Bracket,
    Expression,
    Negative,
    Operation,
    Term,
)
from rules.notation.expressions.limits import MAX_EXPLOSIONS
from rules.notation.expressions.reading import read
from rules.notation.expressions.record import ExpressionRoll, Handful, Throw


def roll_expression(text: str, dice: Dice) -> ExpressionRoll:
    """Read `text` and roll it, from left to right."""
    expressions, comment, _ = read(text)
    return ExpressionRoll(tuple(_throw(expression, dice) for expression in expressions), comment)


def _throw(expression: Expression, dice: Dice) -> Throw:
    handfuls = []

    def value(part: Expression) -> int:
        match part:
            case Term():
                handful = _handful(part, dice)
                handfuls.append(handful)
                return sum(handful.faces) - sum(handful.faces[place] for place in handful.dropped)
            case Bracket(inside):
                return value(inside)
            case Negative(of):
                return -value(of)
            case Operation(left, sign, right):
                return OPERATORS[sign](value(left), value(right))
        return part

    total = value(expression)
    return Throw(str(expression), total, tuple(handfuls))


def _handful(term: Term, dice: Dice) -> Handful:
    faces: list[int] = []
    exploded = []
    for _ in range(term.count):
        first = len(faces)
        faces.append(dice(term.sides))
        while term.explodes and faces[-1] == term.sides:
            if len(faces) - first > MAX_EXPLOSIONS:
                raise Refusal(
                    "A die can explode {most} times, and one of {dice} went past that. Roll again.",
                    most=MAX_EXPLOSIONS,
                    dice=quoted(str(term)),
                )
            exploded.append(len(faces) - 1)
            faces.append(dice(term.sides))
    dropped = []
    if term.keep is not None:
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not term.lowest)
        dropped = sorted(best_first[term.keep :])
    return Handful(tuple(faces), tuple(dropped), tuple(exploded))
