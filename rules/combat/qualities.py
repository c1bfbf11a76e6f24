"""Weapon qualities. A row here is all that one needs to be read, shown and applied."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.language.names import fold
from rules.language.refusal import Refusal, nearest, quoted
from rules.language.text import marked
from rules.language.vocabulary import ENGLISH_ONLY, Languages
from rules.language.vocabulary.phrases import in_english
from rules.rolls.modifiers import Effect, by_edition, in_edition
from rules.variants.ruleset import Ruleset

# A row with no effects is a quality that another rule asks about by name.
QUALITIES: dict[str, list[Effect]] = {
    marked("Accurate"): by_edition([Effect("target", 10, on="attack")]),
    marked("Precise"): [Effect("level on a success", on="attack")],
    marked("Imprecise"): [Effect("level", -1, on="attack")],
    marked("Defensive"): [Effect("level", on="parry")],
    marked("Impale"): [Effect("critical on tens")],
    marked("Dangerous"): [Effect("fumble on nines")],
    marked("Damaging"): [
        Effect("units for margin", unless="has:tiring"),
        Effect("units for margin", on="has:tiring", only="charge"),
    ],
    marked("Impact"): by_edition(
        [
            Effect("units added", unless="has:tiring"),
            Effect("units added", on="has:tiring", only="charge"),
        ]
    ),
    marked("Undamaging"): [Effect("armour twice")],
    marked("Fast"): by_edition([Effect("target", -10, on="parry", unless="has:fast", enemy=True)]),
    marked("Slow"): [Effect("level", on="defence", enemy=True)],
    marked("Wrap"): [Effect("level", -1, on="parry", enemy=True)],
    marked("Penetrating"): by_edition(
        [Effect("soft armour ignored")], [Effect("armour ignored", 2)]
    ),
    marked("Hack"): [Effect("armour damaged"), *by_edition(fifth=[Effect("armour ignored")])],
    marked("Pummel"): by_edition([Effect("stuns")], [Effect("stuns outright")]),
    marked("Entangle"): [Effect("entangles")],
    marked("Blackpowder"): [Effect("frightens", on="attack"), Effect("misfires", on="attack")],
    marked("Unbalanced"): by_edition(fifth=[Effect("level", -1, on="parry")]),
    marked("Parry"): [],
    marked("Tiring"): [],
    marked("Pistol"): [],
    marked("Shield"): [],
    marked("Reload"): [],
    marked("Repeater"): [],
}
# Known by name, so that a typo can be told from a quality that is left to the GM.
LEFT_TO_THE_GM = (
    marked("Blast"), marked("Bulky"), marked("Crewed"), marked("Distract"), marked("Durable"),
    marked("Fine"), marked("Lightweight"), marked("Magical"), marked("Practical"), marked("Salvo"),
    marked("Shoddy"), marked("Slash"), marked("Spread"), marked("Trap Blade"), marked("Trip"),
    marked("Ugly"), marked("Unbreakable"), marked("Unreliable"),
)  # fmt: skip
FLAWS = {"Dangerous", "Imprecise", "Reload", "Slow", "Tiring", "Unbalanced", "Undamaging"}
_CANCELLED_BY = {
    "Damaging": "Undamaging",
    "Impact": "Undamaging",
    "Fast": "Slow",
    "Precise": "Imprecise",
}
_WRITTEN = re.compile(r"(?i)(trap\W*blade|[^\W\d]+|\d+)[\s(]*(\d{1,2}\b)?")


def name_of(word: str) -> str:
    """A quality's name in our spelling, or nothing if the game has no such quality."""
    return next((name for name in (*QUALITIES, *LEFT_TO_THE_GM) if fold(name) == fold(word)), "")


def spelt(name: str, rating: str) -> str:
    """As a sheet holds it. A quality that is only its effects has no rating."""
    return name if QUALITIES.get(name) else f"{name} {rating}".strip()


@lru_cache(maxsize=1024)
def rated(qualities: tuple[str, ...]) -> dict[str, int]:
    """Those of a weapon's qualities that are in force, in the table's order, with their ratings."""
    found = (match for text in qualities if (match := _WRITTEN.match(text)))
    ratings = {name_of(match[1]): int(match[2] or 1) for match in found}
    return {
        name: ratings[name]
        for name in QUALITIES
        if name in ratings and _CANCELLED_BY.get(name) not in ratings
    }


def not_applied(rules: Ruleset, qualities: Iterable[str]) -> list[str]:
    """Those that are left to the GM, or that only the other edition has."""

    def applies(name: str) -> bool:
        return in_edition(rules, QUALITIES[name]) or not QUALITIES[name]

    return [text for text in qualities if not any(map(applies, rated((text,))))]


def read_qualities(text: str, languages: Languages = ENGLISH_ONLY) -> tuple[str, ...]:
    """Qualities such as `Impale, Reload 1`, with any separator."""
    found = []
    for word, rating in _WRITTEN.findall(in_english(text, languages, "quality", "word")):
        if fold(word) in ("and", "none"):
            continue
        if not (name := name_of(word)):
            raise Refusal(
                "{word} is not a weapon quality.{advice}",
                word=quoted(word),
                advice=nearest(word, [*QUALITIES, *LEFT_TO_THE_GM]),
            )
        found.append(spelt(name, rating))
    return tuple(dict.fromkeys(found))
