"""A talent that is named in the skill field, as in `perception acute sense`."""

import re
from functools import lru_cache

from rules.characters import talents
from rules.characters.sheet import Ability, Sheet
from rules.characters.skills import is_skill
from rules.language.names import fold
from rules.language.vocabulary import Languages, meanings
from rules.language.vocabulary.phrases import phrases
from rules.language.vocabulary.skills import rollable

# What a sheet prints after a talent's name: its bracket and its rank.
_AFTER_NAME = re.compile(r"!?(?:\s*\((?P<kind>[^()]*)\))?(?:\s*(?P<rank>\d)(?![\d%]))?")


def take_talents(text: str, sheet: Sheet, languages: Languages) -> tuple[tuple[str, ...], str]:
    """The sheet's talents that the text asks for, and the text without them."""
    if not (sheet.talents or sheet.traits):
        return (), text
    names = _spellings(sheet.talents, sheet.traits, languages)
    if not names:
        return (), text
    found = []
    pieces = []
    position = 0
    for start, end, key in phrases(text):
        in_bracket = text.count("(", 0, start) > text.count(")", 0, start)
        if start < position or in_bracket:
            continue
        if is_skill(text[start:end], sheet):
            # Pick Lock is a skill, whatever talent is called Lock.
            pieces.append(text[position:end])
            position = end
        elif key in names and (stop := _end_of_talent(text, end, sheet, names[key])):
            found.append(names[key])
            pieces.append(text[position:start])
            position = stop
    return tuple(dict.fromkeys(found)), "".join(pieces) + text[position:]


def _end_of_talent(text: str, end: int, sheet: Sheet, name: str) -> int:
    """Where a talent whose name stops at `end` does so itself, or 0 if the rank is not its own."""
    after = _AFTER_NAME.match(text, end)
    assert after
    own = [one for one in sheet.talents + sheet.traits if fold(one.name) == fold(name)]
    if after["kind"] and fold(after["kind"]) not in (fold(one.detail) for one in own):
        # Such a bracket is the test's, as in `(+20)`.
        return end
    if after["rank"] and int(after["rank"]) not in (one.rank for one in own):
        return 0
    return after.end()


@lru_cache(maxsize=512)
def _spellings(
    own_talents: tuple[Ability, ...], traits: tuple[Ability, ...], languages: Languages
) -> dict[str, str]:
    """Each folded name of a talent that can change a test. None is a skill's in these languages."""
    names = talents.modifying(own_talents, traits)
    found = {fold(name): name for name in names}
    for code in languages:
        known = meanings(code, "talent", "trait")
        found |= {key: name for key, name in known.items() if name in names}
    skills = {key for code in languages for key in rollable(code) if key in found}
    return {key: name for key, name in found.items() if key not in skills}
