"""Reading what is typed in `/roll`.

roll    = ["secret"] throw {";" throw} ["secret"] [comment]
throw   = [N "x" | N "#" | N " "] sum [" x" N]
sum     = product {("+" | "-") product}
product = factor {("*" | "/") factor}
factor  = ["+" | "-"] (term | N | "(" sum ")")
term    = [N] ("d" | "k" | "w") (N | "%") ["!"] [("kh" | "kl") [N] | "k" N]
"""

import re

from rules.language.refusal import Refusal, quoted
from rules.notation.expressions.comment import read_comment
from rules.notation.expressions.expression import Bracket, Expression, Negative, Operation, Term
from rules.notation.expressions.limits import MAX_NESTING, MAX_TEXT
from rules.notation.expressions.vetting import vet
from rules.notation.expressions.wording import spelled
from rules.notation.options import SECRET
from rules.notation.signs import ascii_signs

_TERM = r"""
    (?P<count>[0-9]*) [dkw] (?P<sides>[0-9]+|%) (?P<explodes>!?)
    (?: (?: \s* k(?P<end>[hl]) (?![^\W\d]) | k(?=[0-9]) ) (?P<keep>[0-9]*) )?
"""
_DICE = r"[0-9]* [dkw] [0-9%]"


def read(text: str) -> tuple[list[Expression], str, bool]:
    """Each throw, with repeats written out, the comment, and whether the roll is to be secret."""
    if len(text) > MAX_TEXT:
        raise Refusal(
            "A roll can have {most} characters, and this has {n}.", most=MAX_TEXT, n=len(text)
        )
    reader = _Reader(ascii_signs(text))
    reader.take(r"\s* (?: dice \s* : \s* )?")
    first = reader.take(SECRET.pattern)
    repeats = [reader.throw()]
    while reader.take(r"\s* ;") and not reader.sees(r"\s* (?: $ | \# )"):
        repeats.append(reader.throw())
    comment, secret = read_comment(text[reader.place :], reader.text[: reader.place])
    vet(repeats)
    throws = [expression for times, expression in repeats for _ in range(times)]
    # The standard spelling can be the longer, and it must be accepted in its turn.
    if (length := len(spelled(map(str, throws), comment))) > MAX_TEXT:
        raise Refusal(
            "A roll can have {most} characters, and this has {n} in full.", most=MAX_TEXT, n=length
        )
    return throws, comment, secret or bool(first and not first["no"])


def wants_secret(text: str) -> bool:
    return read(text)[2]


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
                "{typed} could be one total or several. Type {added} to add the dice, or "
                "{repeated} to repeat.",
                typed=quoted(loose[0]),
                added=quoted(number + die),
                repeated=quoted(f"{number}x{die}"),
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
            if self.sees(re.escape(sign[1])):
                raise Refusal(
                    "{typed} changes every die in some bots, and is not read here. Type what it "
                    "comes to for all the dice, as in {example}.",
                    typed=quoted(sign[1] * 2),
                    example=quoted(f"3d10{sign[1]}3"),
                )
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
            raise Refusal("{dice} needs a number of sides, as in `2d10`.", dice=quoted(sideless[0]))
        if number := self.take(r"\s* ([0-9]+)"):
            return int(number[1])
        if not self.take(r"\s* \("):
            raise self.no_dice()
        if depth == MAX_NESTING:
            raise Refusal("Brackets can be nested {most} deep.", most=MAX_NESTING)
        inside = self.sum(depth + 1)
        if not self.take(r"\s* \)"):
            raise Refusal(
                "Type a closing bracket after {done}.", done=quoted(self.text[: self.place])
            )
        return Bracket(inside)

    def no_dice(self) -> Refusal:
        done, rest = self.text[: self.place].strip(), self.text[self.place :].strip()
        if rest:
            return Refusal(
                "{rest} stands where there should be dice such as `d100` or `2d10+4`. A comment "
                "goes last, after ` # `.",
                rest=quoted(rest),
            )
        if done:
            return Refusal("Type dice such as `d100` or `2d10+4` after {done}.", done=quoted(done))
        return Refusal("Type dice such as `d100` or `2d10+4`.")


def _term(match: re.Match[str]) -> Term:
    return Term(
        count=int(match["count"] or 1),
        # The percentile die shows 100 as 00.
        sides=100 if match["sides"] in ("%", "00") else int(match["sides"]),
        explodes=bool(match["explodes"]),
        keep=None if match["keep"] is None else int(match["keep"] or 1),
        lowest=match["end"] in ("l", "L"),
    )
