"""Effects that a group states, as in `Sly (stealth sl+1)`, `Keen (ws +10)` or `Hexed (dis)`."""

from rules.characters.sheet import Sheet
from rules.characters.skills import is_skill
from rules.language.text import Words
from rules.language.vocabulary import Languages
from rules.language.vocabulary.phrases import in_english
from rules.language.vocabulary.wording import Worded
from rules.notation.effects import read_effect
from rules.rolls.modifiers import Effect


def effect_in_english(text: str, languages: Languages) -> str:
    """An effect such as `unik PS+1` as `read_effect` takes it. Any other text stays as it is."""
    words = ("d", "vs", "gm", "secret", "hidden", "fortune", "very")
    kinds = ("skill", "characteristic", "abbreviation", "keyword", "specialisation", "weapon group")
    english = in_english(text, languages, *kinds, but=words)
    english = in_english(english, languages, "word", only=("AP",))
    return english if read_effect(english) else text


def effect_in_words(text: str) -> Words:
    """A stored effect in the reader's language. Any other text stays as it is."""
    effects = read_effect(text)
    known = all(is_skill(name, Sheet()) for name in skills_in(effects))
    return Worded(text) if effects and known else text


def skills_in(effects: tuple[Effect, ...]) -> list[str]:
    """The folded names of the skills that these effects are for."""
    tags = (tag for effect in effects for tag in effect.on.split("|"))
    return [tag.removeprefix("skill:") for tag in tags if tag.startswith("skill:")]
