"""Effects that a group states, as in `Sly (stealth sl+1)`, `Keen (ws +10)` or `Hexed (dis)`."""

import re
from functools import lru_cache

from rules.modifiers import Effect, Moves
from rules.names import fold
from rules.sheet import CHARACTERISTICS, Sheet
from rules.signs import ascii_signs
from rules.skills import is_skill
from rules.text import Words
from rules.vocabulary import Languages
from rules.vocabulary.phrases import in_english
from rules.vocabulary.wording import Worded

_AMOUNT = re.compile(
    r"(?:\b(?P<unit>sl|damage) ?)?(?P<number>[+-] ?[0-9]{1,3})(?![0-9])%?"
    r"(?: ?(?P<late>sl|damage)\b(?! ?[+-]))?"
    r"|\b(?:(?P<against>dis(?:adv(?:antage)?)?)|adv(?:antage)?)\b(?! ?[+-]? ?[0-9])"
)
_FILLER = re.compile(r"\b(?:to|on|for|all|tests?|rolls?)\b")
_WORDS = {fold(name): key.lower() for key, full in CHARACTERISTICS.items() for name in (key, full)}
_WORDS |= {"attack": "attack", "attacks": "attack", "parry": "parry", "defence": "defence"}
_WORDS |= {"melee": "melee", "ranged": "ranged"}


@lru_cache(maxsize=1024)
def read_effect(text: str, level: Moves = "level") -> tuple[Effect, ...]:
    """Each amount, for the skills that are named with it. There are none if no amount is stated."""
    effects, waiting = [], []
    for piece in re.split(r"[,;/]|\band\b|\bor\b", ascii_signs(" ".join(text.casefold().split()))):
        amounts = list(_AMOUNT.finditer(piece))
        name = fold(_FILLER.sub("", _AMOUNT.sub(" ", piece)))
        if any(map(str.isdigit, name)):
            return ()
        waiting += [_WORDS.get(name, f"skill:{name}")] * bool(name)
        for amount in amounts:
            unit, on = amount["unit"] or amount["late"], "|".join(waiting)
            if not amount["number"]:
                effects.append(Effect("advantage", -1 if amount["against"] else 1, on, once=True))
                continue
            moves: Moves = "damage" if unit == "damage" else level if unit else "target"
            effects.append(Effect(moves, int(amount["number"].replace(" ", "")), on))
        waiting = [] if amounts else waiting
    if waiting and effects:
        # As in `+10 to stealth, climb`.
        effects[-1] = effects[-1]._replace(on="|".join(filter(None, [effects[-1].on, *waiting])))
    return tuple(effects)


def effect_in_english(text: str, languages: Languages) -> str:
    """An effect such as `unik PS+1` as `read_effect` takes it. Any other text stays as it is."""
    words = ("d", "vs", "gm", "secret", "hidden", "fortune", "very")
    kinds = ("skill", "characteristic", "abbreviation", "keyword", "specialisation", "weapon group")
    english = in_english(text, languages, *kinds, but=words)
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
