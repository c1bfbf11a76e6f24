"""Putting what is kept in English back into the words that a reader would type."""

from functools import lru_cache

from rules.language.refusal import quoted
from rules.language.text import NAME, Language, Phrase, Words, styled
from rules.language.vocabulary import SHOWN, meanings
from rules.language.vocabulary.phrases import phrases

# Each folded English term, with its name and the context that translates it. The later one wins.
_TERMS = {
    key: (name, context)
    for context, kinds in {
        "specialisation": SHOWN["specialisation"],
        "skill": SHOWN["skill"],
        "keyword": SHOWN["keyword"],
        NAME: ("difficulty",),
    }.items()
    for key, name in meanings("en", *kinds).items()
    # In an effect this is the defence, not the weapon group.
    if name != "Parry"
}


class Worded(Phrase):
    """Keywords, skills or dice, such as `hard 3`, `ws +10` or `2d10`. It must hold no names."""

    __slots__ = ("english",)

    def __init__(self, english: str) -> None:
        self.english = english

    def say(self, language: Language) -> str:
        return worded(self.english, language)


def to_type(english: str) -> Words:
    """The same, as a code span."""
    return styled(quoted, Worded(english))


@lru_cache(maxsize=1024)
def worded(english: str, language: Language) -> str:
    """The longest term comes first, and any other word stays as it is."""
    pieces = []
    position = 0
    for start, end, key in phrases(english):
        if start >= position and key in _TERMS:
            name, context = _TERMS[key]
            said = language.pgettext(context, name)
            if said == name:
                said = english[start:end]
            elif context == NAME:
                said = said.lower()
            pieces += [english[position:start], said]
            position = end
    return "".join(pieces) + english[position:]
