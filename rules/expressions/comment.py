"""Telling a comment from dice that were not understood."""

import re

from rules.expressions.limits import MAX_COMMENT
from rules.refusal import Refusal, quoted

# `2d6`, in any language's letter, or `d6` and `d%`.
_DIE = r"\d[^\W\d_]\d | (?<![^\W\d]) [dkw] [\d%]"
_DICE_LIKE = rf"""
    {_DIE}
    | [-+*/^<>=] [\s(]* \d                                    # arithmetic, or a threshold
    | \b (?: plus | minus | times ) \s+ \d
    | \b (?: x \s* \d | \d+ \s* x \b | \d+ d f? \b )          # a repeat, or sideless dice
    | \b (?: k[hl]? | d[hl]? | r[or]? | i?[er] | c[sf] | m[ia] | [tf] ) \d  # other bots' suffixes
    | ^ (?: k[hl] | d[hlf] ) \b
    | ^ (?: [dkw] | keep | drop | reroll ) \s+ (?: \d | (?:high|low)est \b )
"""
# What would carry on an expression: a sign, or a number before any word. A bracket may open
# words, as in `(fire)`, and the digits of a Discord mention are no number.
_CARRIES_ON = r"[-+*/^%=.,;)] | \( (?! \s* [^\W\d] ) | (?! <[@\#] ) \W* \d"

_FLAGS = re.IGNORECASE | re.VERBOSE
_ANYWHERE = re.compile(rf"{_DICE_LIKE} | ^ (?: {_CARRIES_ON} )", _FLAGS)
_AT_START = re.compile(rf"{_DICE_LIKE} | [-+*/!] | \d+ $", _FLAGS)
_ANOTHER_THROW = re.compile(rf"; [-+(\s\dx\#]* (?: {_DIE} )", _FLAGS)
_ENDS_IN_DICE = re.compile(r"(?: k[hl]? \d* | \) ) $", _FLAGS)
_TIGHT_HASH = re.compile(rf"\# (?: \d+ $ | \d* (?: {_DIE} ) )", _FLAGS)


def read_comment(typed: str, plain: str, start: int) -> str:
    """The comment in what follows the dice, which end at `start`.

    `plain` is `typed` with its signs made ASCII, character for character.
    """
    rest = plain[start:].strip()
    spaced = plain[start : start + 1].isspace()
    if not rest:
        return ""
    if _ANOTHER_THROW.search(rest):
        raise Refusal(
            f"{quoted(rest)} has dice after other text. "
            "Type every throw first and one comment last, as in `d100; d10 # hit, damage`."
        )
    marked = rest[0] in "#!"
    if rest[0] == "#":
        # `4d6#6` may be a repeat that was typed backwards.
        doubtful = not spaced and bool(_TIGHT_HASH.match(rest))
    elif rest[0] == "!":
        # `d10 !`, `d10 ! +4` and `4d6kh3! fire` may be explosions with the sign misplaced.
        doubtful = bool(
            not rest[1:2].isspace()
            or _AT_START.match(rest[1:].lstrip())
            or (not spaced and _ENDS_IN_DICE.search(plain[:start]))
        )
    else:
        doubtful = not spaced or bool(_ANYWHERE.search(rest))
    if doubtful:
        raise Refusal(f"{quoted(typed[start:])} is not understood. {_advice(rest)}")

    comment = typed[start:].strip()[marked:].strip()
    if len(comment) > MAX_COMMENT:
        raise Refusal(f"A comment can have {MAX_COMMENT} characters, and this has {len(comment)}.")
    # Half of a surrogate pair cannot be stored.
    return comment.encode(errors="replace").decode()


def _advice(rest: str) -> str:
    for opening, advice in (
        (r"x|#", "Type `4d6 x6` or `6x4d6` to repeat, and `2d10*10` to multiply."),
        (r"!", "A `!` explodes only straight after the sides, as in `4d6!kh3`."),
        (r"[.,][0-9]+\b", "Numbers must be whole, and `;` goes between throws."),
        (r"\)", "That bracket was never opened."),
        (r"k|d[hl]|drop", "Type `4d6kh3` or `4d6kl3` to keep dice, and `;` between throws."),
    ):
        if re.match(opening, rest, re.IGNORECASE):
            return f"{advice} For a comment, put ` # ` before it."
    return "Join dice with `+`, `-`, `*`, `/` or `;`. For a comment, put ` # ` before it."
