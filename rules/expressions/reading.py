"""Reading a plain roll.

roll    = throw {";" throw} [comment]
throw   = [N "x" | N "#" | N " "] sum [" x" N]
sum     = product {("+" | "-") product}
product = factor {("*" | "/") factor}
factor  = ["+" | "-"] (term | N | "(" sum ")")
term    = [N] ("d" | "k" | "w") (N | "%") ["!"] [("kh" | "kl") [N] | "k" N]
"""

import re

from rules.expressions.comment import read_comment
from rules.expressions.expression import Bracket, Expression, Negative, Operation, Term
from rules.expressions.limits import MAX_NESTING, MAX_TEXT
from rules.expressions.vetting import vet
from rules.expressions.wording import spelled
from rules.refusal import Refusal, quoted
from rules.signs import plain_signs

# One character for one, so that a place in the result is the same place in what was typed.

_TERM = r"""
    (?P<count>[0-9]*) [dkw] (?P<sides>[0-9]+|%) (?P<explodes>!?)
    (?: (?: \s* k(?P<end>[hl]) (?![^\W\d]) | k(?=[0-9]) ) (?P<keep>[0-9]*) )?
"""
_DICE = r"[0-9]* [dkw] [0-9%]"


def read(text: str) -> tuple[list[Expression], str]:
    """Each throw, with repeats written out, and the comment."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"A roll can have {MAX_TEXT} characters, and this has {len(text)}.")
    reader = _Reader(plain_signs(text))
    repeats = [reader.throw()]
    while reader.take(r"\s* ;") and not reader.sees(r"\s* (?: $ | \# )"):
        repeats.append(reader.throw())
    comment = read_comment(text, reader.text, reader.place)
    vet(repeats)
    throws = [expression for times, expression in repeats for _ in range(times)]
    # The standard spelling can be the longer, and it must be accepted in its turn.
    if (length := len(spelled(map(str, throws), comment))) > MAX_TEXT:
        raise Refusal(f"A roll can have {MAX_TEXT} characters, and this has {length} in full.")
    return throws, comment


class _Reader:
    """Each method reads one rule of the grammar, and leaves the spaces that follow it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.VERBOSE).match(self.text, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.place = match.end()
        return match

    def throw(self) -> tuple[int, Expression]:
        if loose := self.sees(r"\s* ([0-9]+) \s+ ([dkw] (?:[0-9]+|%))"):
            number, die = loose.groups()
            raise Refusal(
                f"{quoted(loose[0])} could be one total or several. "
                f"Type {quoted(number + die)} to add the dice, or {quoted(f'{number}x{die}')} "
                "to repeat."
            )
        before = self.take(rf"\s* ([0-9]+) (?: \s* x | \s* \# | \s+ (?={_DICE}) )")
        expression = self.sum(0)
        # Without these very spaces, as in `2d10x10`, people often mean to multiply.
        after = self.take(r"\s+ x ([0-9]+)")
        if before and after:
            raise Refusal("A throw is repeated twice over. Type one count, as in `6x4d6`.")
        repeat = before or after
        return int(repeat[1]) if repeat else 1, expression

    def sum(self, depth: int) -> Expression:
        left = self.product(depth)
        while sign := self.take(r"\s* ([-+])"):
            left = Operation(left, sign[1], self.product(depth))
        return left

    def product(self, depth: int) -> Expression:
        left = self.factor(depth)
        while sign := self.take(r"\s* ([*/])"):
            left = Operation(left, sign[1], self.factor(depth))
        return left

    def factor(self, depth: int) -> Expression:
        sign = self.take(r"\s* ([-+])")
        operand = self.operand(depth)
        return Negative(operand) if sign and sign[1] == "-" else operand

    def operand(self, depth: int) -> Expression:
        if term := self.take(rf"\s* {_TERM}"):
            return _term(term)
        if sideless := self.sees(r"\s* [0-9]+ [dkw] (?![^\W\d])"):
            raise Refusal(f"{quoted(sideless[0])} needs a number of sides, as in `2d10`.")
        if number := self.take(r"\s* ([0-9]+)"):
            return int(number[1])
        if not self.take(r"\s* \("):
            raise self.expected("dice such as `d100` or `2d10+4`")
        if depth == MAX_NESTING:
            raise Refusal(f"Brackets can be nested {MAX_NESTING} deep.")
        inside = self.sum(depth + 1)
        if not self.take(r"\s* \)"):
            raise self.expected("a closing bracket")
        return Bracket(inside)

    def expected(self, what: str) -> Refusal:
        done, rest = self.text[: self.place].strip(), self.text[self.place :].strip()
        if not rest:
            return Refusal(f"Type {what} after {quoted(done)}." if done else f"Type {what}.")
        return Refusal(
            f"{quoted(rest)} stands where there should be {what}. A comment goes last, after ` # `."
        )


def _term(match: re.Match[str]) -> Term:
    return Term(
        count=int(match["count"] or 1),
        # The percentile die shows 100 as 00.
        sides=100 if match["sides"] in ("%", "00") else int(match["sides"]),
        explodes=bool(match["explodes"]),
        keep=None if match["keep"] is None else int(match["keep"] or 1),
        lowest=match["end"] in ("l", "L"),
    )
