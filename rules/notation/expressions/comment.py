"""Telling a comment from dice that were not understood."""

import re

from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, Words, marked
from rules.notation import options
from rules.notation.expressions.limits import MAX_COMMENT
from rules.notation.signs import ascii_signs

# `2d6`, in any language's letter, or `d6` and `d%`.
_DIE = r"\d[^\W\d_]\d | (?<![^\W\d]) [dkw] [\d%]"
_ADVANTAGE = r"\b (?: (?:dis)?adv(?:antage)? | disad ) \b | (?: ^\W* dis \b | \b dis \W*$ )"
# What Dice Maiden, rollem and Avrae read after dice. Most take a number.
_SUFFIX = r"k[hlm]? | d[hl]? | p[hl]? | i?r[agor]? | irg | i?e | c[sf]? | m[ia] | tds | [btf]"
_FLAG = r"ie | ea | n[rs] | ul | d?aro | explod(?:e|es|ing)"
_DICE_LIKE = rf"""
    {_DIE}
    | [-+*/^<>=≤≥] [\s(]* \d                                  # arithmetic, or a threshold
    | \b (?: plus | minus | times | razy | mal | fois | moins ) \s+ \d
    | \b (?: x \s* \d | \d+ \s* x \b | \d+ d f? \b )          # a repeat, or sideless dice
    | \b (?: {_SUFFIX} ) \d | \b (?: {_FLAG} ) $ | {_ADVANTAGE}
    | ^ (?: {_SUFFIX} | {_FLAG} | df | s ) (?! [\w'’.-] )
    | ^ (?: (?:high|low)est | sort(?:ed)? | (?: keep | drop | take ) \s+ (?: high | low | best ) ) $
    | ^ (?: [dkw] | keep | drop | reroll ) \s+ (?: \d | (?:high|low)est \b )
"""
# What would carry on an expression: a sign, or a number before any word. A bracket may open
# words, as in `(fire)`, and the digits of a Discord mention are no number.
_CARRIES_ON = r"[-+*/^%=.,;)] | \( (?! \s* [^\W\d] ) | (?! <[@\#] ) \W* \d"

_FLAGS = re.IGNORECASE | re.VERBOSE
_ANYWHERE = re.compile(rf"{_DICE_LIKE} | ^ (?: {_CARRIES_ON} )", _FLAGS)
_AT_START = re.compile(rf"(?! {_ADVANTAGE} ) (?: {_DICE_LIKE} ) | [-+*/!] | \d+ $", _FLAGS)
_ANOTHER_THROW = re.compile(rf"; [-+(\s\dx\#]* (?: {_DIE} )", _FLAGS)
_ENDS_IN_DICE = re.compile(r"(?: k[hl]? \d* | \) ) $", _FLAGS)
_TIGHT_HASH = re.compile(rf"\# (?: \d+ $ | \d* (?: {_DIE} ) )", _FLAGS)
_LAST_TERM = re.compile(r"(?P<count>[0-9]+) [dkw] (?: [0-9]+ | % ) !? $", _FLAGS)
_DROPS = re.compile(
    r"(?: d | drop \s* ) (?P<end>[hl]?) (?:ighest|owest)? \s* (?P<count>[0-9]+ | (?<=[hlt])\b)",
    _FLAGS,
)
_PERCENTILE = re.compile(r"(?<![0-9]) 1? [dkw] (?: 100 | 00 | % ) $", _FLAGS)
_ROLLS_UNDER = re.compile(r"(?: <=? | =< | ≤ ) \s* ([0-9]+ (?: \s* [-+] \s* [0-9]+ )* )", _FLAGS)

# How text that is not understood may begin, and what to type instead.
_ADVICE = {
    rf".*?(?: {_ADVANTAGE} )": marked(
        "Type `2d20kh1` for the higher of two dice, or `2d20kl1` for the lower. `/test` knows "
        "Advantage on a skill."
    ),
    r"i?e (?![^\W\d]) | explod | d?aro": marked("Type `2d10!` for dice that explode."),
    r"x | \#": marked("Type `4d6 x6` or `6x4d6` to repeat, and `2d10*10` to multiply."),
    r"!": marked("A `!` explodes only straight after the sides, as in `4d6!kh3`."),
    r"[.,][0-9]+\b": marked("Numbers must be whole, and `;` goes between throws."),
    r"\)": marked("That bracket was never opened."),
    r"[<>=≤≥]": marked("There are no counts of successes. `/test 45` rolls d100 against a target."),
    r"p $": marked("Type `secret` for a roll that others do not see."),
    r"k | [dp][hl] | drop | take | high | low | ea \b": marked(
        "Type `4d6kh3` or `4d6kl3` to keep dice, and `;` between throws."
    ),
    rf"(?! d ) (?: {_SUFFIX} | {_FLAG} | s | sort(?:ed)? | reroll ) (?![^\W\d])": marked(
        "There are no rerolls, counts of successes or display switches. Type the dice alone."
    ),
    "": marked("Join dice with `+`, `-`, `*`, `/` or `;`."),
}


def read_comment(typed: str, dice: str) -> tuple[str, bool]:
    """The comment in what was typed after `dice`, and whether that asks for a secret roll."""
    typed, option = options.take_secret_option(typed)
    words, *comment = re.split(r"(\#|^\s*!\s)", typed, maxsplit=1)
    options.refuse_options(re.sub(r"(?i)\b(?:vs|versus)\b(?!\s*:)", "", words))
    word = options.SECRET.search(words)
    if word and re.match(r"\s*\w", words[word.end() :]):
        raise options.maybe_secret(word[0])
    words, secret = options.take_secret(words)
    if word and not re.search(r"[^\s,()\[\]]", words):
        words = " "
    return _comment(words + "".join(comment), dice), secret or option


def _comment(typed: str, dice: str) -> str:
    rest = ascii_signs(typed).strip()
    if not rest:
        return ""
    if _ANOTHER_THROW.search(rest):
        raise Refusal(
            "{rest} has dice after other text. "
            "Type every throw first and one comment last, as in `d100; d10 # hit, damage`.",
            rest=quoted(rest),
        )
    if _may_be_dice(rest, dice, spaced=typed[:1].isspace()):
        raise Refusal(
            "{rest} is not understood. {advice} For a comment, put ` # ` before it.",
            rest=quoted(typed),
            advice=_advice(rest, dice),
        )

    comment = typed.strip()
    if rest[0] in "#!":
        comment = comment[1:].strip()
    if len(comment) > MAX_COMMENT:
        raise Refusal(
            "A comment can have {most} characters, and this has {n}.",
            most=MAX_COMMENT,
            n=len(comment),
        )
    # Half of a surrogate pair cannot be stored.
    return comment.encode(errors="replace").decode()


def _advice(rest: str, dice: str) -> Words:
    """What to type in place of `rest`, in the user's own numbers where their meaning is clear."""
    target = _ROLLS_UNDER.match(rest)
    if target and _PERCENTILE.search(dice):
        return Text("Type {test} to roll against that target.", test=quoted(f"/test {target[1]}"))
    term = _LAST_TERM.search(dice)
    drops = _DROPS.match(rest)
    if term and drops:
        kept = int(term["count"]) - int(drops["count"] or 1)
        keep = "kl" if drops["end"].lower() == "h" else "kh"
        if kept > 0:
            return Text(
                "Type {dice} to drop those dice, or `+` to add another.",
                dice=quoted(f"{term[0]}{keep}{kept}"),
            )
    template = next(tip for start, tip in _ADVICE.items() if re.match(start, rest, _FLAGS))
    return Text(template)


def _may_be_dice(rest: str, dice: str, spaced: bool) -> bool:
    """Whether `rest` may be meant as more of the roll. It is `spaced` if a space came before it."""
    if rest[0] == "#":
        # `4d6#6` may be a repeat that was typed backwards.
        return not spaced and bool(_TIGHT_HASH.match(rest))
    if rest[0] == "!":
        # `d10 !`, `d10 ! +4` and `4d6kh3! fire` may be explosions with the sign misplaced.
        return bool(
            not rest[1:2].isspace()
            or _AT_START.match(rest[1:].lstrip())
            or (not spaced and _ENDS_IN_DICE.search(dice))
        )
    return not spaced or bool(_ANYWHERE.search(rest))
