"""One target of the skill field: a label, a number, or both."""

import re

from rules.characters.sheet import MAX_VALUE, Sheet
from rules.characters.skills import BASIC_SKILLS, is_skill
from rules.language.names import MAX_NAME, fold
from rules.language.refusal import Refusal, did_you_mean, quoted, slip_for
from rules.language.vocabulary import Languages, meanings, shown
from rules.language.vocabulary.phrases import phrases
from rules.language.vocabulary.skills import rollable
from rules.language.vocabulary.wording import Worded, to_type
from rules.notation.options import refuse_option
from rules.notation.suggestions import spelt_words, suggested_word
from rules.notation.use import Use
from rules.rolls.terms import LADDER
from rules.value import Value
from rules.variants.ruleset import Ruleset

# After a skill and other words, a number up to this is more often a modifier than a target.
LOW_TARGET = 20

_BLANK = Sheet()
_DICE = re.compile(r"(?i)(?<![^\W\d])(\d+[dkw]\d+|d\d+|d%)")
_NUMBERS = re.compile(r"(\d+)(?:\s*%)?")
_GAPS = re.compile(r"[\W_]")
_EMPTY_BRACKETS = re.compile(r"[(\[][\s,:(\[]*[)\]]")
_STEP = re.compile(r"(?i)(?:(?P<before>[^\W\d_]+)[\s.-]+)?\b(?P<step>easy|hard)\b")
_FILLER = " ,;:.=()[]"
_ARITHMETIC = ("plus", "minus", "bonus", "penalty", "mod")


class Part(Value, frozen=True):
    """One target as typed. Without a value, the label is a skill to look up."""

    label: str = ""
    value: int | None = None


def read_part(rules: Ruleset, text: str, use: Use, languages: Languages) -> Part:
    if dice := _DICE.search(text):
        raise Refusal("{dice} is dice, not a target. Use `/roll` for dice.", dice=quoted(dice[0]))
    before, number, after = _split_at_target(text, use)
    label = _label(before)
    late_label = after.strip(" ,;:.=")
    # A lone letter, as in `45 s`, is more likely another bot's switch than a characteristic.
    if not label and len(late_label) > 1 and is_skill(late_label, _BLANK):
        label = _label(late_label)
        after = ""
    if not use.stored:
        if not number:
            label = _without_book_words(label, use)
        _refuse_lone_very(label, languages)
    if not number:
        if label and not fold(label):
            raise _not_understood(rules, label, use, languages)
        return Part(label)
    if stray := after.strip(_FILLER):
        raise _not_understood(rules, stray.split()[0].strip(_FILLER), use, languages)
    return Part(label, _target(number))


def _split_at_target(text: str, use: Use) -> tuple[str, str, str]:
    """The text before the number, the number and the text after it, as `str.partition` does."""
    pieces = _NUMBERS.split(text)
    if len(pieces) == 1:
        return text, "", ""
    before, number, after, *more = pieces
    if more:
        both = {"first": quoted(number), "second": quoted(more[0])}
        if not use.combined:
            raise Refusal("{first} and {second} are both targets. Type one.", **both)
        raise Refusal(
            "{first} and {second} are both targets. Type one, or join them with `/` for a "
            "Combined test.",
            **both,
        )
    return before, number, after


def _without_book_words(label: str, use: Use) -> str:
    """The skill alone, where the book writes "an Opposed Average (+20) Cool Test"."""
    bare = re.sub(rf"(?i)^(?:an? )?(?:{use.kind} )?| tests?$", "", label)
    return bare if bare and is_skill(bare, _BLANK) else label


def _refuse_lone_very(label: str, languages: Languages) -> None:
    last = fold(_GAPS.split(label)[-1])
    if any(meanings(code, "keyword").get(last) == "very" for code in languages):
        raise Refusal("`very` has no meaning on its own. Put it with its word, or leave it out.")


def _target(number: str) -> int:
    if int(number) > MAX_VALUE:
        raise Refusal(
            "A target runs from 0 to {most}, and {typed} is above that.",
            most=MAX_VALUE,
            typed=quoted(number),
        )
    return int(number)


def vet_label(
    rules: Ruleset,
    part: Part,
    character: str,
    field: str,
    use: Use,
    sheet: Sheet,
    languages: Languages,
) -> None:
    """Refuse a number that was probably not meant as the target, as in `cool fear 2`."""
    label = part.label or character
    value = part.value
    if not label or value is None:
        return
    if is_skill(part.label, sheet):
        if value < 10:
            _refuse_points_as_target(rules, label, value, field)
    elif value < 10 or (value <= LOW_TARGET and _has_basic_skill(part.label, languages)):
        raise Refusal(
            "{label} is not a skill, so this would roll against {n}. Type {insisting} if that is "
            "the target. Otherwise type a skill or its value, and put other words after `#`.",
            label=quoted(label),
            n=value,
            insisting=quoted(f"{value}%"),
        )
    elif sign := _last_word_of_arithmetic(part.label, languages):
        raise Refusal(
            "{word} is not read as a sign, so this would roll against {n}. Type a modifier with "
            "its sign, or leave the word out.",
            word=quoted(sign),
            n=value,
        )
    else:
        _refuse_slip_for_very(part.label, field, languages)
        _refuse_slips(rules, part.label, use, sheet, languages)


def _refuse_points_as_target(rules: Ruleset, label: str, value: int, field: str) -> None:
    """A low number beside `adv`, `dis` or `fortune` may be its points, as in `dodge 2 adv`."""
    by_advantage = rf"(?i)(?<!\d){value}\W*adv[a-z]*+(?!\W*\d)|\badv[a-z]*[^\w+-]*{value}(?!\d)"
    if rules.advantage != "flat" and re.search(by_advantage, field):
        raise Refusal(
            "{n} could be points of Advantage or the target. Type {points} for Advantage, or "
            "{target} to roll against it.",
            n=value,
            points=to_type(f"{label} adv {value}"),
            target=to_type(f"{label} {value}% adv"),
        )
    by_others = rf"(?i)(?<!\d){value}\W*(?:(dis)[a-z]*+(?!\W*\d)|fortune)|fortune\W*{value}(?!\d)"
    if word := re.search(by_others, field):
        keyword = "dis" if word[1] else "fortune"
        raise Refusal(
            "This would roll against {n}. Type {meant}, or {target} if that is the target.",
            n=value,
            meant=to_type(f"{label} dis {value}" if word[1] else f"{label} fortune"),
            target=to_type(f"{label} {value}% {keyword}"),
        )


def _has_basic_skill(label: str, languages: Languages) -> bool:
    """Whether it holds a basic skill's name, with more words after that."""
    return any(
        meanings(code, "skill").get(key) in BASIC_SKILLS and fold(label[end:])
        for _, end, key in phrases(label.replace("-", " "))
        for code in languages
    )


def _last_word_of_arithmetic(label: str, languages: Languages) -> str:
    known = {*_ARITHMETIC, *(key for code in languages for key in meanings(code, "arithmetic"))}
    runs = phrases(label.replace("-", " "))
    last = (label[at:] for at, end, key in runs if end == len(label) and key in known)
    return next(last, "")


def _refuse_slip_for_very(label: str, field: str, languages: Languages) -> None:
    """`v. hard` and `vrey hard` would be a Hard test, with the other word as its label."""
    step = _STEP.search(field)
    if not step:
        return
    spellings = [fold(shown(code, "keyword")["very"]) for code in languages]
    before = fold(step["before"] or "")
    for word in label.split():
        key = fold(word)
        is_slip = slip_for(key, spellings) or any(very.startswith(key) for very in spellings)
        if key in spellings or (key and key == before and is_slip):
            raise Refusal(
                "{word} is not a word that the skill field knows.{nearest}",
                word=quoted(word),
                nearest=did_you_mean(Worded(f"very {step['step'].lower()}")),
            )


def _refuse_slips(rules: Ruleset, label: str, use: Use, sheet: Sheet, languages: Languages) -> None:
    """A mistyped keyword beside a skill would pass for a label, as in `dodge esay 45`."""
    keywords = spelt_words(rules, use, languages)
    words = label.casefold().split()
    pairs = [" ".join(words[:2]), " ".join(words[-2:])]
    for word in dict.fromkeys([*pairs, *words]):
        meant = slip_for(word, keywords)
        if not meant:
            continue
        others = " ".join(other for other in words if other not in word.split())
        # With a capital, `Hardy 45` is somebody's name.
        is_difficulty = keywords[meant] in LADDER and label.islower()
        # A roll that was made in the open cannot be taken back.
        is_secret = keywords[meant] == "secret"
        beside_a_skill = _is_skill_in_any_language(others, sheet, languages)
        if is_secret or beside_a_skill or (is_difficulty and not others):
            raise Refusal(
                "{word} is not a word that the skill field knows.{nearest}",
                word=quoted(word),
                nearest=did_you_mean(meant),
            )


def _is_skill_in_any_language(name: str, sheet: Sheet, languages: Languages) -> bool:
    return is_skill(name, sheet) or any(fold(name) in rollable(code) for code in languages)


def _label(text: str) -> str:
    # Brackets that held only keywords are empty by now.
    label = " ".join(_EMPTY_BRACKETS.sub(" ", text).split())
    label = label.lstrip(" ,;:.=)]").rstrip(" ,;:.=([")
    if label.endswith(("+", "-")) or "#" in label:
        raise Refusal("{label} has a sign with no number after it.", label=quoted(label))
    if len(label) > MAX_NAME:
        raise Refusal(
            "A label can have {most} characters. Put longer text after `#`.", most=MAX_NAME
        )
    return label


def _not_understood(rules: Ruleset, word: str, use: Use, languages: Languages) -> Refusal:
    refuse_option(word)
    return Refusal(
        "{word} is not a word that the skill field knows.{nearest} A label goes before the "
        "target, and a note after `#`.",
        word=quoted(word),
        nearest=suggested_word(rules, word, 0.55, use, languages),
    )
