"""Refusing what reads well but cannot be rolled.

It is all done before a die is drawn, so that whether a roll is allowed never hangs on luck.
"""

from collections.abc import Sequence

from rules.expressions.expression import (
    OPERATORS,
    Bracket,
    Expression,
    Negative,
    Operation,
    Term,
    terms,
)
from rules.expressions.limits import (
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_EXPRESSION,
    MAX_SIDES,
    MAX_THROWS,
    MAX_TOTAL,
)
from rules.refusal import Refusal, quoted


def vet(repeats: Sequence[tuple[int, Expression]]) -> None:
    """Refuse these expressions, each with how often it is thrown, unless all can be rolled."""
    throws = sum(times for times, _ in repeats)
    if throws > MAX_THROWS or not all(times for times, _ in repeats):
        raise Refusal(f"A roll can have 1 to {MAX_THROWS} throws, counting repeats.")
    for _, expression in repeats:
        _vet_expression(expression)
    if sum(times * term.count for times, each in repeats for term in terms(each)) > MAX_DICE:
        raise Refusal(f"A roll can have {MAX_DICE:,} dice, counting repeats. Roll fewer at once.")


def _vet_expression(expression: Expression) -> None:
    text = str(expression)
    if len(text) > MAX_EXPRESSION:
        raise Refusal(
            f"One throw can have {MAX_EXPRESSION} characters, and {quoted(text)} has {len(text)}."
        )
    if not terms(expression):
        raise Refusal(f"{quoted(text)} has no dice. Type some, as in `d100` or `2d10+4`.")
    _span(expression)


def _vet_term(term: Term) -> None:
    shown = quoted(str(term))
    if not 1 <= term.count <= MAX_DICE:
        raise Refusal(f"A roll can have 1 to {MAX_DICE:,} dice, so {shown} cannot be rolled.")
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(f"A die can have 1 to {MAX_SIDES:,} sides, so {shown} cannot be rolled.")
    if term.explodes and term.sides == 1:
        raise Refusal(f"{shown} would explode for ever. An exploding die needs 2 sides or more.")
    if term.keep is not None and not 1 <= term.keep <= term.count:
        raise Refusal(f"{shown} must keep at least 1 die, and no more than it rolls.")


def _span(expression: Expression) -> tuple[int, int]:
    """The least and the most that an expression can come to."""
    match expression:
        case Term(count, sides, explodes, keep):
            _vet_term(expression)
            most_dice = count * (1 + MAX_EXPLOSIONS * explodes)
            ends = [keep or count, (keep or most_dice) * sides]
        case Bracket(inside):
            return _span(inside)
        case Negative(of):
            ends = [-end for end in _span(of)]
        case Operation(left, sign, right):
            lefts, (low, high) = _span(left), _span(right)
            if sign == "/" and low <= 0 <= high:
                raise Refusal(
                    f"{quoted(str(expression))} risks division by zero. "
                    "Divide by something that is always above 0, or always below."
                )
            ends = [OPERATORS[sign](a, b) for a in lefts for b in (low, high)]
        case _:
            ends = [expression]
    if max(map(abs, ends)) > MAX_TOTAL:
        raise Refusal(
            f"A total can reach {MAX_TOTAL:,}, and {quoted(str(expression))} could go past that."
        )
    return min(ends), max(ends)
