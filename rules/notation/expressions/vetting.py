"""Refusing what reads well but cannot be rolled.

It is all done before a die is drawn, so that whether a roll is allowed never hangs on luck.
"""

from collections.abc import Sequence

from rules.language.refusal import Refusal, quoted
from rules.language.text import Number
from rules.notation.expressions.expression import (
    OPERATORS,
    Bracket,
    Expression,
    Negative,
    Operation,
    Term,
    terms,
)
from rules.notation.expressions.limits import (
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_EXPRESSION,
    MAX_SIDES,
    MAX_THROWS,
    MAX_TOTAL,
)


def vet(repeats: Sequence[tuple[int, Expression]]) -> None:
    """Refuse these expressions, each with how often it is thrown, unless all can be rolled."""
    throws = sum(times for times, _ in repeats)
    if throws > MAX_THROWS or not all(times for times, _ in repeats):
        raise Refusal("A roll can have 1 to {most} throws, counting repeats.", most=MAX_THROWS)
    for _, expression in repeats:
        _vet_expression(expression)
    if sum(times * term.count for times, each in repeats for term in terms(each)) > MAX_DICE:
        raise Refusal(
            "A roll can have {most} dice, counting repeats. Roll fewer at once.",
            most=Number(MAX_DICE),
        )


def _vet_expression(expression: Expression) -> None:
    text = str(expression)
    if len(text) > MAX_EXPRESSION:
        raise Refusal(
            "One throw can have {most} characters, and {throw} has {n}.",
            most=MAX_EXPRESSION,
            throw=quoted(text),
            n=len(text),
        )
    if not terms(expression):
        raise Refusal(
            "{throw} has no dice. Type some, as in `d100` or `2d10+4`.", throw=quoted(text)
        )
    span(expression)


def _vet_term(term: Term) -> None:
    shown = quoted(str(term))
    if not 1 <= term.count <= MAX_DICE:
        raise Refusal(
            "A roll can have 1 to {most} dice, so {dice} cannot be rolled.",
            most=Number(MAX_DICE),
            dice=shown,
        )
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(
            "A die can have 1 to {most} sides, so {dice} cannot be rolled.",
            most=Number(MAX_SIDES),
            dice=shown,
        )
    if term.explodes and term.sides == 1:
        raise Refusal(
            "{dice} would explode for ever. An exploding die needs 2 sides or more.", dice=shown
        )
    if term.keep is not None and not 1 <= term.keep <= term.count:
        raise Refusal("{dice} must keep at least 1 die, and no more than it rolls.", dice=shown)


def span(expression: Expression) -> tuple[int, int]:
    """The least and the most that an expression can come to."""
    match expression:
        case Term(count, sides, explodes, keep):
            _vet_term(expression)
            most_dice = count * (1 + MAX_EXPLOSIONS) if explodes else count
            ends = [keep or count, (keep or most_dice) * sides]
        case Bracket(inside):
            return span(inside)
        case Negative(of):
            ends = [-end for end in span(of)]
        case Operation(left, sign, right):
            lefts = span(left)
            low, high = span(right)
            if sign == "/" and low <= 0 <= high:
                raise Refusal(
                    "{throw} risks division by zero. "
                    "Divide by something that is always above 0, or always below.",
                    throw=quoted(str(expression)),
                )
            ends = [OPERATORS[sign](a, b) for a in lefts for b in (low, high)]
        case _:
            ends = [expression]
    if max(map(abs, ends)) > MAX_TOTAL:
        raise Refusal(
            "A total can reach {most}, and {throw} could go past that.",
            most=Number(MAX_TOTAL),
            throw=quoted(str(expression)),
        )
    return min(ends), max(ends)
