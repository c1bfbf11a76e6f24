"""Weapon qualities. A row here is all that one needs to be read, shown and applied."""

import re
from collections.abc import Iterable, Iterator

from rules.modifiers import Effect
from rules.names import fold
from rules.refusal import Refusal, nearest, quoted
from rules.text import marked

# One with no effects is known by name, so that a typo can be told from a quality left to the GM.
QUALITIES: dict[str, list[Effect]] = {
    marked("Accurate"): [Effect("target", 10, on="attack")],
    marked("Precise"): [Effect("level on a success", on="attack")],
    marked("Imprecise"): [Effect("level", -1, on="attack")],
    marked("Defensive"): [Effect("level", on="parry")],
    marked("Impale"): [Effect("critical on tens")],
    marked("Dangerous"): [Effect("fumble on nines")],
    marked("Damaging"): [Effect("units for margin")],
    marked("Impact"): [Effect("units added")],
    marked("Undamaging"): [Effect("armour twice")],
} | {
    name: []
    for name in (
        "Blackpowder", "Blast", "Bulky", "Crewed", "Distract", "Durable", "Entangle", "Fast",
        "Fine", "Hack", "Lightweight", "Magical", "Penetrating", "Pistol", "Practical", "Pummel",
        "Reload", "Repeater", "Salvo", "Shield", "Shoddy", "Slash", "Slow", "Spread", "Tiring",
        "Trap Blade", "Trip", "Ugly", "Unbalanced", "Unbreakable", "Unreliable", "Wrap",
    )
}  # fmt: skip
_BY_KEY = {fold(name): name for name in QUALITIES}


def known(qualities: Iterable[str]) -> Iterator[tuple[str, list[Effect]]]:
    """The rows for a weapon's qualities, in the table's order."""
    keys = set(map(fold, qualities))
    return ((name, QUALITIES[name]) for key, name in _BY_KEY.items() if key in keys)


def not_applied(qualities: Iterable[str]) -> list[str]:
    return [name for name in qualities if not QUALITIES.get(_BY_KEY.get(fold(name), ""))]


def read_qualities(text: str) -> tuple[str, ...]:
    """Qualities such as `Impale, Reload 1`, with any separator."""
    found = []
    for word, rating in re.findall(r"(?i)(trap\W*blade|[^\W\d]+|\d+)[\s(]*(\d{1,2}\b)?", text):
        if fold(word) in ("and", "none"):
            continue
        if (name := _BY_KEY.get(fold(word))) is None:
            raise Refusal(
                "{word} is not a weapon quality.{advice}",
                word=quoted(word),
                advice=nearest(word, QUALITIES),
            )
        found.append(name if QUALITIES[name] else f"{name} {rating}".strip())
    return tuple(dict.fromkeys(found))
