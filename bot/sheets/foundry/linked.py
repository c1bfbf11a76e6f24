"""The Tests line of a talent that the bot does not know, as in `Perception in dim light`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bot.sheets.stats.vocabulary import SKILLS
from bot.sheets.words import CHARACTERISTIC_KEYS, key_of
from rules.characters.sheet import Ability
from rules.language.vocabulary import in_any_language
from rules.language.vocabulary.phrases import phrases

ANY_TEST = ""

_LONGEST = 300
# What stands between two skills: a bracket of the first, a comma, or a short word such as `and`.
_BETWEEN = re.compile(r"(?:\s*\([^()]*\))?[\s,/]*(?:[^\W\d]{1,4}\s+)??")
_NO_SITUATION = re.compile(r"(?i)\W*(?:\(any\))?\W*(?:tests?)?\W*")
_NONE = ("", "none", "na")


def with_tests(talent: Ability, line: str, own_skills: Iterable[str]) -> Ability:
    """Its skills are those with which the line begins. Whatever follows them is a situation."""
    line = line[:_LONGEST].strip()
    if key_of(line) in _NONE:
        return talent
    known = {*SKILLS, *CHARACTERISTIC_KEYS, *(key_of(name.split("(")[0]) for name in own_skills)}
    translated = in_any_language("skill", "characteristic")
    skills: list[str] = []
    position = 0
    bracketed = False
    for start, end, key in phrases(line):
        # An abbreviation is too much like a word, such as the Polish `i`.
        is_skill = (key in known or key in translated) and len(key) > 2
        follows = _BETWEEN.fullmatch(line, position, start) if skills else start == 0
        if is_skill and start >= position and follows:
            bracketed |= "(" in line[position:start]
            skills.append(translated.get(key, line[start:end]))
            position = end
    always = bool(skills) and not bracketed and bool(_NO_SITUATION.fullmatch(line, position))
    return replace(talent, tests=tuple(skills) or (ANY_TEST,), always=always)
