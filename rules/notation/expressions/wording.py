"""Putting a roll of dice expressions into words."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import groupby

from rules.notation.expressions.record import ExpressionRoll, Handful, Throw

# A term in its standard spelling. Stored expressions are not read again, since the limits
# that they were rolled under may have changed.
_TERM = re.compile(r"\d+d\d+!?(?:k[hl]\d+)?")
# A sign between two operands, as opposed to the sign of one.
_OPERATOR = re.compile(r"(?<=[\d!)])[-+*/]")
# Markdown gives `*` and a leading `-` meanings of their own.
_SIGNS = str.maketrans("-*/", "−×÷")


def echo(roll: ExpressionRoll) -> str:
    """Text that asks for the same roll again."""
    return spelled((throw.expression for throw in roll.throws), roll.comment)


def spelled(expressions: Iterable[str], comment: str) -> str:
    runs = ((len(list(run)), expression) for expression, run in groupby(expressions))
    dice = "; ".join(f"{times}x{each}" if times > 1 else each for times, each in runs)
    # Without the space, `--` is refused as another bot's operator.
    dice = dice.replace("--", "- -")
    return f"{dice} # {comment}" if comment else dice


def working(throw: Throw, room: int) -> str:
    """The expression with each die in its place, as markdown of at most `room` characters.

    Dice give way first, from the end of each term, so that the arithmetic stays in view.
    """
    first, *between = _TERM.split(_OPERATOR.sub(r" \g<0> ", throw.expression).translate(_SIGNS))
    handfuls = [_marked(handful) for handful in throw.handfuls]

    def showing(most: int) -> str:
        return first + "".join(
            f"[{_first_dice(dice, most)}]{after}"
            for dice, after in zip(handfuls, between, strict=True)
        )

    counts = range(1, max(map(len, handfuls)) + 1)
    text = showing(bisect_right(counts, room, key=lambda most: len(showing(most))))
    if len(text) <= room:
        return text
    # No die is shown by now, so there is no markup to cut through.
    return text[: room - 1] + "…" if room > 0 else ""


def _first_dice(dice: list[str], most: int) -> str:
    shown = dice[:most]
    if len(dice) > most:
        shown.append("…")
    return ", ".join(shown)


def _marked(handful: Handful) -> list[str]:
    dice = [str(face) for face in handful.faces]
    for place in handful.exploded:
        dice[place] += "!"
    for place in handful.dropped:
        dice[place] = f"~~{dice[place]}~~"
    return dice
