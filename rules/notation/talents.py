"""A talent that is named in the skill field, as in `perception acute sense`."""

from functools import lru_cache

from rules.characters import talents
from rules.characters.sheet import Ability, Sheet
from rules.characters.skills import is_skill
from rules.language.names import fold
from rules.language.vocabulary import Languages, meanings
from rules.language.vocabulary.phrases import phrases
from rules.language.vocabulary.skills import rollable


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
        elif key in names:
            found.append(names[key])
            pieces.append(text[position:start])
            position = end + text.startswith("!", end)
    return tuple(dict.fromkeys(found)), "".join(pieces) + text[position:]


@lru_cache(maxsize=512)
def _spellings(
    own_talents: tuple[Ability, ...], traits: tuple[Ability, ...], languages: Languages
) -> dict[str, str]:
    """Each folded name of a talent that can be asked for. None is a skill's in these languages."""
    offered = talents.offered(own_talents, traits)
    found = {fold(name): name for name in offered}
    for code in languages:
        known = meanings(code, "talent", "trait")
        found |= {key: name for key, name in known.items() if name in offered}
    skills = {key for code in languages for key in rollable(code) if key in found}
    return {key: name for key, name in found.items() if key not in skills}
