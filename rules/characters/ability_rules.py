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
    "critical times": "critical times",
    "critical wounds": "critical wounds",
    "critical twice": "critical twice",
    "strength from toughness": "strength from toughness",
    "entangles": "entangles",
    "poisons": "poisons",
    "ignites": "ignites",
    "dazes": "dazes",
    "numbs": "numbs",
    "tires": "tires",
    "fells": "fells",
    "drains": "drains",
    "dodgeable": "dodgeable",
    "masters fear": "masters fear",
    "frightens if wounded": "frightens if wounded",
    "never frightens": "never frightens",
    "keeps advantage": "keeps advantage",
    "sets advantage": "sets advantage",
    "takes advantage": "takes advantage",
    "strikes back": "strikes back",
    "strikes back in a round": "strikes back in a round",
}
_ENTRY = re.compile(
    r"(?P<may>may )?(?P<moves>[a-z ]+?)"
    r"(?: (?P<sign>[+-])(?P<number>\d*)(?P<per>R|[A-Za-z]+B)?)?(?:: (?P<terms>.+))?"
)
_GRANT = re.compile(
    r"(?P<free>free )?(?P<what>attacks?|power) (?P<all>all )?(?P<cost>\d+|move)"
    r"(?:: (?P<after>\w+))?"
)
_ABBREVIATIONS = {name: key for key, name in CHARACTERISTICS.items()}


class Rule(NamedTuple):
    """One effect. It is multiplied by the Bonus of the characteristic `per`, if it has one.

    One that is `offered` depends on something that the bot cannot know, so its roller must ask.
    """

    effect: Effect
    offered: bool = False
    per: str = ""


class Grant(NamedTuple):
    """An attack that its owner may make on their turn, once unless it `repeats`.

    It takes `cost` points of Advantage or, if it `takes_all`, at least that many. It may wait until
    `after` a deed of that turn. A `power` is no blow, and what it does is left to the GM.
    """

    cost: int
    takes_all: bool = False
    takes_move: bool = False
    takes_action: bool = False
    repeats: bool = False
    power: bool = False
    after: str = ""


class Rules(NamedTuple):
    """A talent in one edition. It is `played` if code elsewhere asks for its rank.

    If it has a `rest`, that part of it is left to the table.
    """

    rules: tuple[Rule, ...] = ()
    played: bool = False
    rest: bool = False
    grants: tuple[Grant, ...] = ()


class Known(NamedTuple):
    """`when` says in English when its offers are due. An `attack` is saved as a weapon."""

    name: str
    trait: bool
    attack: bool
    when: str
    editions: dict[str, Rules]


def named(name: str, trait: bool = False) -> Known | None:
    """A few names are both a talent's and a trait's. Any other may be saved as either."""
    key = fold(name)
    return _KNOWN.get((key, trait)) or _KNOWN.get((key, not trait))


def _known(row: dict[str, str]) -> Known:
    editions = {edition: _rules(row[edition]) for edition in EDITIONS}
    kind = row["kind"]
    return Known(row["name"], kind != "talent", kind == "attack", row["when"], editions)


def _rules(cell: str) -> Rules:
    entries = [entry.strip() for entry in cell.split(";") if entry.strip()]
    rules, grants = [], []
    for entry in entries:
        if granting := _GRANT.fullmatch(entry):
            grants.append(_grant(granting))
        elif entry not in ("played", "rest"):
            rules.append(_rule(entry))
    return Rules(tuple(rules), "played" in entries, "rest" in entries, tuple(grants))


def _grant(entry: re.Match[str]) -> Grant:
    """An entry such as `free attack 1: hit`."""
    takes_move = entry["cost"] == "move"
    return Grant(
        cost=0 if takes_move else int(entry["cost"]),
        takes_all=bool(entry["all"]),
        takes_move=takes_move,
        takes_action=not entry["free"],
        repeats=entry["what"] == "attacks",
        power=entry["what"] == "power",
        after=entry["after"] or "",
    )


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
        both = filter(None, (effect.only, term.removeprefix("with ")))
        return effect._replace(only="&".join(both))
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
    for name in (row["name"], *row["also"].split("|"))
    if name
}
