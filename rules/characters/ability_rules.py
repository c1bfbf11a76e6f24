"""What each talent and trait does in each edition, read from the rows of `abilities.csv`."""

import re
from typing import NamedTuple

from rules.characters.ability_file import ROWS
from rules.characters.sheet import CHARACTERISTICS
from rules.language.names import fold
from rules.rolls.modifiers import Effect, Moves

EDITIONS = ("fourth", "fifth")
# Stands for the talent's own bracket, as in Craftsman (Smith).
OWN_KIND = "*"

_MOVES: dict[str, Moves] = {
    "bonus": "talent's level",
    "level": "level",
    "target": "target",
    "advantage": "advantage",
    "reverse": "reverses",
    "reverse to one": "reverses to one",
    "reverse any failure": "reverses any failure",
    "units": "units for level",
    "sure success": "sure success",
    "damage": "damage",
    "soak": "soak",
    "armour ignored": "armour ignored",
    "entangles": "entangles",
    "strikes back": "strikes back",
    "strikes back in a round": "strikes back in a round",
}
_ENTRY = re.compile(
    r"(?P<may>may )?(?P<moves>[a-z ]+?)"
    r"(?: (?P<sign>[+-])(?P<number>\d*)(?P<per>R|[A-Za-z]+B)?)?(?:: (?P<terms>.+))?"
)
_ABBREVIATIONS = {name: key for key, name in CHARACTERISTICS.items()}


class Rule(NamedTuple):
    """One effect. It is multiplied by the Bonus of the characteristic `per`, if it has one.

    One that is `offered` depends on something that the bot cannot know, so its roller must ask.
    """

    effect: Effect
    offered: bool = False
    per: str = ""


class Rules(NamedTuple):
    """A talent in one edition. It is `played` if code elsewhere asks for its rank.

    If it has a `rest`, that part of it is left to the table.
    """

    rules: tuple[Rule, ...] = ()
    played: bool = False
    rest: bool = False


class Known(NamedTuple):
    """`when` says in English when its offers are due."""

    name: str
    trait: bool
    when: str
    editions: dict[str, Rules]


def named(name: str, trait: bool = False) -> Known | None:
    """A few names are both a talent's and a trait's. Any other may be saved as either."""
    key = fold(name)
    return _KNOWN.get((key, trait)) or _KNOWN.get((key, not trait))


def _known(row: dict[str, str]) -> Known:
    editions = {edition: _rules(row[edition]) for edition in EDITIONS}
    return Known(row["name"], row["kind"] == "trait", row["when"], editions)


def _rules(cell: str) -> Rules:
    entries = [entry.strip() for entry in cell.split(";") if entry.strip()]
    rules = tuple(_rule(entry) for entry in entries if entry not in ("played", "rest"))
    return Rules(rules, played="played" in entries, rest="rest" in entries)


def _rule(entry: str) -> Rule:
    """An entry such as `may level +R: Charm, Gossip`."""
    found = _ENTRY.fullmatch(entry)
    if not found or found["moves"] not in _MOVES:
        raise ValueError(f"abilities.csv has an entry that cannot be read: {entry}")
    amount = int(found["number"] or 1)
    if found["sign"] == "-":
        amount = -amount
    per_rank = found["per"] == "R" or found["moves"] == "bonus"
    effect = Effect(_MOVES[found["moves"]], amount, once=not per_rank)
    for term in (found["terms"] or "").split("&"):
        effect = _limited(effect, term.strip())
    per = found["per"][:-1] if found["per"] else ""
    return Rule(effect, bool(found["may"]), per)


def _limited(effect: Effect, term: str) -> Effect:
    if not term:
        return effect
    if term == "foe":
        return effect._replace(enemy=True)
    if term.startswith("with "):
        return effect._replace(only=term.removeprefix("with "))
    if term.startswith("not "):
        return effect._replace(unless=f"{effect.unless} {_tags(term.removeprefix('not '))}")
    return effect._replace(on=f"{effect.on} {_tags(term)}")


def _tags(alternatives: str) -> str:
    """A name with a capital is a skill's or a characteristic's. Any other word is a roll's tag."""
    tags = []
    for name in map(str.strip, alternatives.split(",")):
        if name.islower():
            tags.append(name)
        elif name.endswith(f"({OWN_KIND})"):
            tags.append(f"skill:{fold(name)}{OWN_KIND}")
        else:
            spellings = (name, _ABBREVIATIONS.get(name, name))
            tags += dict.fromkeys(f"skill:{fold(spelling)}" for spelling in spellings)
    return "|".join(tags)


EVERY = [_known(row) for row in ROWS]
_KNOWN = {
    (fold(name), known.trait): known
    for row, known in zip(ROWS, EVERY, strict=True)
    for name in (row["name"], row["also"])
    if name
}
