"""The keywords of the skill field, and what they mean under a ruleset."""

import re
from typing import Any

from rules.combat import circumstances
from rules.language.refusal import Refusal
from rules.language.text import Words, marked
from rules.language.vocabulary.wording import to_type
from rules.notation.limits import MAX_ADVANTAGE, RANGES, within
from rules.notation.use import Use
from rules.rolls.drawing import Faces
from rules.rolls.terms import LADDER, Terms
from rules.value import Value
from rules.variants.ruleset import Ruleset

_START = r"(?<![^\W\d_])(?<![^\W\d_]['’-])"
_END = r"(?![^\W\d_]|['’-][^\W\d_])"
_NUMBER = r"[0-9]++(?![.,][0-9])"
_SIGNED = rf"[+-]\s*{_NUMBER}"
_STEP = r"very[\s-]*(?:easy|hard)|easy|average|challenging|difficult"
_FLAGS = re.IGNORECASE | re.VERBOSE
_KEYWORD = re.compile(
    rf"""
    {_START}(?:
        (?P<rolled>rolled){_END}(?P<faces>(?:[\s,]*[0-9]++)*)
      | (?P<counted>(?:dis)?adv(?:antage)?|dis|need(?:s|ed)?|hard|x){_END}
        (?:[\s:=]*(?P<count>{_NUMBER}))?
      | (?P<ladder>{_STEP}){_END}
      | (?P<flag>rev(?:erse)?|simple){_END}
      | (?P<sl>sl){_END}(?:\s*(?P<bonus>{_SIGNED}))?
    )
    | (?P<signed>{_SIGNED})(?:\s*%|\s*(?P<late_sl>sl){_END}(?!\s*[+-]\s*[0-9]))?
    """,
    _FLAGS,
)
_DAMAGE = re.compile(
    rf"(?i){_START}(?:damage|dmg)\s*({_SIGNED})|({_SIGNED})\s*(?:damage|dmg){_END}(?!\s*[+-])"
)
_DIFFICULTY = re.compile(rf"{_START}(?:{_STEP}|hard){_END}", _FLAGS)
_IN_LEVELS = re.compile(rf"((?:{_STEP}|hard)\s*\(\s*[+-]\s*[1-9])(?:\s*sl)?\s*\)", _FLAGS)
_FORTUNE = re.compile(rf"{_START}fortune{_END}(?![\s-]*tell)", _FLAGS)
_BRACKETED = re.compile(r"[(\[]\s*([+±-]?)\s*([0-9]+)\s*%?\s*[)\]]")
_LADDER_WORDS = {name.replace(" ", ""): name for name in LADDER}
_ANY = Use("", combined=True, repeats=True, simple=True, need=True, secret=True)


class Keywords(Value, frozen=True):
    """What the keywords said, and the text that is left without them."""

    terms: Terms
    repeats: int
    dice: Faces
    rest: str
    fortune: bool = False


def has_ladder(rules: Ruleset) -> bool:
    return rules.difficulty != "reverse-or-need"


def has_keyword(text: str) -> bool:
    return _KEYWORD.search(text) is not None


def read_words(rules: Ruleset, text: str, use: Use = _ANY) -> Keywords:
    said: dict[str, Any] = {}

    def take(match: re.Match[str]) -> str:
        key, value = _meaning(rules, match, use)
        if key in ("modifier", "bonus"):
            value += said.get(key, 0)
        elif key in said and (said[key] != value or not _harmless_twice(rules, key)):
            raise Refusal(
                "{word} repeats or contradicts another word. Keep one.", word=to_type(match[0])
            )
        said[key] = value
        return " "

    if has_ladder(rules):
        if rules.difficulty == "levels":
            text = _IN_LEVELS.sub(r"\g<1>0)", text)
        text = _without_restatement(text, use)
    fortune = 0
    if rules.fortune == "advantage" and not use.stored:
        text, fortune = _FORTUNE.subn(" ", text)
        use.require(use.fortune or not fortune, to_type("fortune"))
    if use.armed:
        said["circumstances"], text = circumstances.take_words(text)
        said["damage"], text = _take_damage(text)
    rest = _KEYWORD.sub(take, text)
    for key in said.keys() & RANGES:
        within(key, said[key])
    repeats = said.pop("repeats", 1)
    dice = said.pop("dice", ())
    terms = Terms(**said)
    if terms.simple and (terms.need or (terms.bonus and rules.level_bonuses != "verdict")):
        raise Refusal("A `simple` test has no level to need or to add to. Leave one of them out.")
    return Keywords(terms, repeats, dice, rest, bool(fortune))


def write_words(terms: Terms) -> list[str]:
    words = _difficulty_words(terms) + _advantage_words(terms)
    if terms.need:
        words.append(f"need {terms.need}")
    if terms.reverse:
        words.append("rev")
    if terms.bonus:
        words.append(f"sl{terms.bonus:+}")
    if terms.simple:
        words.append("simple")
    if terms.damage:
        words.append(f"damage{terms.damage:+}")
    words += [str(word) for word in terms.circumstances if word]
    return words


def _difficulty_words(terms: Terms) -> list[str]:
    words = []
    if terms.difficulty:
        words.append(terms.difficulty)
    if terms.modifier:
        words.append(f"{terms.modifier:+}")
    # After its own difficulty, the same number would seem to restate it.
    if LADDER.get(terms.difficulty) == terms.modifier:
        words.reverse()
    return words


def _advantage_words(terms: Terms) -> list[str]:
    words = []
    if terms.advantage:
        counted = terms.advantage > 1 or _like_points(terms.modifier)
        words.append(f"adv {terms.advantage}" if counted else "adv")
    if terms.disadvantage:
        words.append("dis" if terms.disadvantage == 1 else f"dis {terms.disadvantage}")
    return words


def _take_damage(text: str) -> tuple[int, str]:
    """The sum of words such as `damage+2`, and the text without them."""
    damage = sum(int("".join(found).replace(" ", "")) for found in _DAMAGE.findall(text))
    return damage, _DAMAGE.sub(" ", text)


def _without_restatement(text: str, use: Use) -> str:
    """Drop the number of `Average (+20)`, which is how the books write a difficulty."""
    if use.stored:
        return text
    word = _DIFFICULTY.search(text)
    if not word:
        return text
    name = _ladder_word(word[0])
    worth = LADDER[name]
    number = _number_pattern(worth)
    before, after = text[: word.start()], text[word.end() :]
    beside = _BRACKETED.search(after)
    if beside and not after[: beside.start()].strip(" :"):
        if int(beside[2]) != abs(worth) or (beside[1] and not re.search(number, beside[0])):
            raise Refusal(
                "{word} is {worth}, and {typed} disagrees. Type the word or the number.",
                word=to_type(word[0]),
                worth=f"{worth:+}".replace("-", "−"),
                typed=to_type(beside[0]),
            )
        return f"{before}{word[0]}, {after[beside.end() :]}"
    if before.rstrip().endswith(("(", "[")):
        after, found = re.subn(rf"^[\s,:]*{number}(?=\s*[)\]])", "", after)
        if not found:
            before = re.sub(rf"{number}(?=\s*[(\[]\s*$)", " ", before)
    if worth and (bare := re.match(rf"[\s:=]*({number})(?!\s*sl\b)", after, _FLAGS)):
        raise Refusal(
            "{number} could restate {word} or add to it. Type {once} alone, or {twice} for both.",
            number=to_type(bare[1]),
            word=to_type(word[0]),
            once=to_type(name),
            twice=to_type(f"{worth:+} {name}"),
        )
    return re.sub(rf"[(\[]\s*{number}\s*[)\]]", " ", before + word[0] + after, count=1)


def _number_pattern(worth: int) -> str:
    """Matches what a difficulty is worth, as in `-20` or `+20%`. A 0 may have any sign."""
    if worth < 0:
        sign = "-"
    elif worth > 0:
        sign = "[+]"
    else:
        sign = "[+±-]"
    return rf"{sign}\s*{abs(worth)}(?![0-9])\s*%?"


def _harmless_twice(rules: Ruleset, key: str) -> bool:
    if key == "advantage":
        return rules.advantage == "flat"
    return key in ("reverse", "simple", "need")


def _meaning(rules: Ruleset, match: re.Match[str], use: Use) -> tuple[str, Any]:
    """What one keyword sets, and to what: `adv 2` gives `("advantage", 2)`."""
    if match["rolled"]:
        return "dice", _faces(match["faces"], use)
    if match["flag"]:
        if match["flag"][0] in "rR":
            return "reverse", True
        use.require(use.simple, to_type("simple"))
        return "simple", True
    if match["sl"] or match["late_sl"]:
        return "bonus", _level_bonus(match, use)
    if match["signed"]:
        return "modifier", _modifier(rules, match, use)
    if match["ladder"]:
        word = _ladder_word(match["ladder"])
        if word != "easy":
            _require_ladder(rules, match[0], use)
        return "difficulty", word
    word = _lower(match["counted"])
    count = int(match["count"]) if match["count"] else None
    if word == "x":
        return "repeats", _repeats(match, count, use)
    return _counted(rules, word, count, to_type(match[0]), use)


def _level_bonus(match: re.Match[str], use: Use) -> int:
    bonus = match["bonus"] or match["signed"]
    if not bonus:
        raise Refusal("`sl` takes a signed number, as in {example}.", example=use.example("sl+1"))
    return int(bonus.replace(" ", ""))


def _modifier(rules: Ruleset, match: re.Match[str], use: Use) -> int:
    _require_ladder(rules, match[0], use)
    modifier = int(match["signed"].replace(" ", ""))
    if rules.difficulty == "levels" and modifier % 10:
        levels = modifier if abs(modifier) < 10 else round(modifier / 10)
        raise Refusal(
            "{typed} is not a multiple of 10, and here each 10 is one level. For levels, type "
            "{example}.",
            typed=to_type(match[0]),
            example=use.example(f"sl{levels:+}"),
        )
    if _like_points(modifier) and not use.stored:
        _refuse_beside_advantage(rules, match, modifier)
    return modifier


def _like_points(modifier: int) -> bool:
    """Whether this is more like a count of Advantage than a modifier."""
    return 0 < abs(modifier) < MAX_ADVANTAGE and abs(modifier) not in (10, 15)


def _refuse_beside_advantage(rules: Ruleset, match: re.Match[str], modifier: int) -> None:
    before, after = match.string[: match.start()], match.string[match.end() :]
    word = rf"{_START}adv(?:antage)?{_END}"
    follows = re.search(rf"{word}[\s:=(\[]*$", before, _FLAGS)
    if follows or re.match(rf"[\s()\[\]]*{word}(?![\s:=]*[0-9])", after, _FLAGS):
        raise Refusal(
            "{typed} could count Advantage or be a modifier. Type {points} for Advantage alone, "
            "or {both} for a modifier as well.",
            typed=to_type(match[0]),
            points=to_type("adv" if rules.advantage == "flat" else f"adv {abs(modifier)}"),
            both=to_type(f"{modifier:+} adv 1"),
        )


def _repeats(match: re.Match[str], count: int | None, use: Use) -> int:
    use.require(use.repeats or count == 1, to_type(match[0]))
    if count is None:
        raise Refusal("`x` takes the number of tests to roll, as in `45 x3`.")
    # `45x6` is six tests. `3x 25` and `2x30` surely do not mean a target of 3 or 2.
    glued = re.search("[0-9]{1,3}$", match.string[: match.start()])
    if glued and count > int(glued[0]):
        raise Refusal(
            "In {typed} the count seems to come first. Put it after the target, as in {example}.",
            typed=to_type(glued[0] + match[0]),
            example=to_type(f"{count} x{glued[0]}"),
        )
    return count


def _ladder_word(typed: str) -> str:
    return _LADDER_WORDS[re.sub(r"[\s-]", "", _lower(typed))]


def _lower(keyword: str) -> str:
    # Ignoring case, a pattern's "i" also matches the two Turkish letters.
    return keyword.replace("İ", "i").replace("ı", "i").lower()


def _counted(
    rules: Ruleset, word: str, count: int | None, typed: Words, use: Use
) -> tuple[str, Any]:
    """The meaning of a keyword that may take a number: `dis`, `adv`, `hard` or `need`."""
    if word.startswith("dis"):
        return "disadvantage", _disadvantage(rules, count, typed)
    if word.startswith("adv"):
        return "advantage", _advantage(rules, count, typed, use)
    if word == "hard" and has_ladder(rules):
        if count is not None:
            raise _hard_takes_no_number(typed, use)
        return "difficulty", word
    return "need", _need(word, count, typed, use)


def _disadvantage(rules: Ruleset, count: int | None, typed: Words) -> int:
    if rules.advantage != "reverse":
        raise Refusal("{typed} has no meaning here: these rules have no Disadvantage.", typed=typed)
    return 1 if count is None else count


def _advantage(rules: Ruleset, count: int | None, typed: Words, use: Use) -> int:
    points = 1 if count is None else count
    if rules.advantage == "flat" and points != 1:
        raise Refusal(
            "{typed} has no meaning here: Advantage is a flat +20 that never stacks. "
            "Type `adv` alone, after the target.",
            typed=typed,
        )
    if rules.advantage == "group" and points == 1 and not use.stored:
        raise Refusal(
            "{typed} buys nothing from a side's pool. Type `adv 2` for +10, and each further "
            "point adds 10.",
            typed=typed,
        )
    return points


def _hard_takes_no_number(typed: Words, use: Use) -> Refusal:
    if use.need and not use.armed:
        template = marked(
            "{typed} has no meaning here, where `hard` is a difficulty and takes no number. "
            "Type {example}, or `45 need 3` to ask for a level."
        )
    else:
        template = marked(
            "{typed} has no meaning here, where `hard` is a difficulty and takes no number. "
            "Type {example}."
        )
    return Refusal(template, typed=typed, example=use.example("hard"))


def _need(word: str, count: int | None, typed: Words, use: Use) -> int:
    use.require(use.need, typed)
    if count is None:
        raise Refusal(
            "{word} takes the number of Successes that it needs, as in {example}.",
            word=to_type(word),
            example=use.example(f"{word} 3"),
        )
    return count


def _faces(text: str, use: Use) -> Faces:
    if not (numbers := re.findall("[0-9]+", text)):
        use.require(use.dice, to_type("rolled"))
        raise Refusal(
            "`rolled` takes the dice that you rolled, as in {example}.",
            example=use.example("rolled 33"),
        )
    return tuple(100 if number == "00" else within("die", int(number)) for number in numbers)


def _require_ladder(rules: Ruleset, typed: str, use: Use) -> None:
    if has_ladder(rules):
        return
    if use.need:
        template = marked(
            "{typed} is a modifier, and these rules have none but Advantage. Type `adv` for "
            "+20, `easy` to reverse a failure, or `hard 3` to need 3. For modifiers, an admin "
            "can change the ruleset with `/rules set`."
        )
    else:
        template = marked(
            "{typed} is a modifier, and these rules have none but Advantage. Type `adv` for "
            "+20, or `easy` to reverse a failure. For modifiers, an admin can change the "
            "ruleset with `/rules set`."
        )
    raise Refusal(template, typed=to_type(typed))
