"""The keywords of the skill field, and what they mean under a ruleset."""

import re
from typing import Any

from rules.check import LADDER, Terms
from rules.refusal import Refusal, quoted
from rules.rolling import Faces
from rules.ruleset import Ruleset
from rules.value import Value

MAX_REPEATS = 30
MAX_ADVANTAGE = 20
MAX_MODIFIER = 200
MAX_LEVELS = 50

_START = r"(?<![^\W\d_])(?<![^\W\d_]['’-])"
_END = r"(?![^\W\d_]|['’-][^\W\d_])"
_NUMBER = r"[0-9]++(?![.,][0-9])"
_KEYWORD = re.compile(
    rf"""
    {_START}(?:
        (?P<rolled>rolled){_END}(?P<faces>(?:[\s,]*[0-9]++)*)
      | (?P<counted>adv(?:antage)?|need(?:s|ed)?|hard|x){_END}(?:[\s:=]*(?P<count>{_NUMBER}))?
      | (?P<ladder>very[\s-]*(?:easy|hard)|easy|average|challenging|difficult){_END}
      | (?P<flag>rev(?:erse)?|simple){_END}
      | (?P<sl>sl){_END}(?:\s*(?P<bonus>[+-]\s*{_NUMBER}))?
    )
    | (?P<signed>[+-]\s*{_NUMBER})(?:\s*%|\s*(?P<late_sl>sl){_END}(?!\s*[+-]\s*[0-9]))?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LADDER_WORDS = {name.replace(" ", ""): name for name in LADDER}


class Words(Value, frozen=True):
    """What the keywords said, and the text that is left without them."""

    terms: Terms
    repeats: int
    dice: Faces
    rest: str


def valid_words(rules: Ruleset) -> list[str]:
    """An example of each keyword that has a meaning under these rules."""
    difficulties = list(LADDER) if rules.difficulty == "ladder" else ["easy", "hard 2"]
    advantages = ["adv"] if rules.advantage == "flat" else ["adv", "adv 2"]
    return [*advantages, *difficulties, "need 2", "rev", "sl+1", "simple", "x3"]


def has_keyword(text: str) -> bool:
    return _KEYWORD.search(text) is not None


def read_words(rules: Ruleset, text: str) -> Words:
    said: dict[str, Any] = {}

    def take(match: re.Match[str]) -> str:
        key, value = _meaning(rules, match)
        if key in ("modifier", "bonus"):
            value += said.get(key, 0)
        elif key in said and (said[key] != value or not _harmless_twice(rules, key)):
            raise Refusal(f"{quoted(match[0])} repeats or contradicts another word. Keep one.")
        said[key] = value
        return " "

    rest = _KEYWORD.sub(take, text)
    repeats, dice = said.pop("repeats", 1), said.pop("dice", ())
    terms = Terms(**said)
    _within("A modifier", terms.modifier, -MAX_MODIFIER, MAX_MODIFIER)
    _within("A level bonus", terms.bonus, -MAX_LEVELS, MAX_LEVELS)
    if terms.simple and (terms.need or terms.bonus):
        raise Refusal("A `simple` test has no level to need or to add to. Leave one of them out.")
    return Words(terms, repeats, dice, rest)


def write_words(terms: Terms) -> list[str]:
    words = (
        terms.difficulty,
        terms.modifier and f"{terms.modifier:+}",
        terms.advantage and ("adv" if terms.advantage == 1 else f"adv {terms.advantage}"),
        terms.need and f"need {terms.need}",
        terms.reverse and "rev",
        terms.bonus and f"sl{terms.bonus:+}",
        terms.simple and "simple",
    )
    return [str(word) for word in words if word]


def _harmless_twice(rules: Ruleset, key: str) -> bool:
    return key in ("reverse", "simple", "need") or (key, rules.advantage) == ("advantage", "flat")


def _meaning(rules: Ruleset, match: re.Match[str]) -> tuple[str, Any]:
    if match["rolled"]:
        return "dice", _faces(match["faces"])
    if match["flag"]:
        return "reverse" if match["flag"][0] in "rR" else "simple", True
    if match["sl"] or match["late_sl"]:
        if not (bonus := match["bonus"] or match["signed"]):
            raise Refusal("`sl` takes a signed number, as in `45 sl+1`.")
        return "bonus", int(bonus.replace(" ", ""))
    if match["signed"]:
        _require_ladder(rules, match[0])
        return "modifier", int(match["signed"].replace(" ", ""))
    if match["ladder"]:
        word = _LADDER_WORDS[re.sub(r"[\s-]", "", _lower(match["ladder"]))]
        if word != "easy":
            _require_ladder(rules, match[0])
        return "difficulty", word
    count = int(match["count"]) if match["count"] else None
    if count and _lower(match["counted"]) == "x":
        _refuse_count_first(match, count)
    return _counted(rules, _lower(match["counted"]), count, match[0])


def _refuse_count_first(match: re.Match[str], count: int) -> None:
    """`45x6` is six tests. `3x 25` and `2x30` surely do not mean a target of 3 or 2."""
    glued = re.search("[0-9]{1,3}$", match.string[: match.start()])
    if glued and count > int(glued[0]):
        raise Refusal(
            f"In {quoted(glued[0] + match[0])} the count seems to come first. Put it after the "
            f"target, as in `{count} x{glued[0]}`."
        )


def _lower(keyword: str) -> str:
    # Ignoring case, a pattern's "i" also matches the two Turkish letters.
    return keyword.replace("İ", "i").replace("ı", "i").lower()


def _counted(rules: Ruleset, word: str, count: int | None, typed: str) -> tuple[str, Any]:
    if word.startswith("adv"):
        if rules.advantage == "flat" and count not in (None, 1):
            raise Refusal(
                f"{quoted(typed)} has no meaning here: Advantage is a flat +20 that never stacks. "
                "Type `adv` alone, after the target."
            )
        return "advantage", _within("Advantage", 1 if count is None else count, 0, MAX_ADVANTAGE)
    if word == "hard" and rules.difficulty == "ladder":
        if count is not None:
            raise Refusal(
                f"{quoted(typed)} has no meaning here, where `hard` is −20 and takes no number. "
                "Type `45 hard`, or `45 need 3` to ask for a level."
            )
        return "difficulty", word
    if count is None:
        what = "tests to roll" if word == "x" else "Successes that it needs"
        raise Refusal(f"`{word}` takes the number of {what}, as in `45 {word} 3`.")
    if word == "x":
        return "repeats", _within("The number of repeats", count, 1, MAX_REPEATS)
    return "need", _within("A need", count, 1, MAX_LEVELS)


def _faces(text: str) -> Faces:
    numbers = re.findall("[0-9]+", text)
    if not numbers:
        raise Refusal("`rolled` takes the dice that you rolled, as in `45 rolled 33`.")
    return tuple(
        100 if number == "00" else _within("A die", int(number), 1, 100) for number in numbers
    )


def _require_ladder(rules: Ruleset, typed: str) -> None:
    if rules.difficulty != "ladder":
        raise Refusal(
            f"{quoted(typed)} is a modifier, and these rules have none but Advantage. Type `adv` "
            "for +20, `easy` to reverse a failure, or `hard 3` to need 3. For modifiers, an admin "
            "can change the ruleset with `/rules set`."
        )


def _within(what: str, number: int, low: int, high: int) -> int:
    if not low <= number <= high:
        raise Refusal(
            f"{what} runs from {low} to {high}, and {quoted(str(number))} is outside that."
        )
    return number
