"""Talents and traits. A talent's effects count once for each rank."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache

from rules.characters.sheet import Ability, Sheet
from rules.language.names import fold
from rules.language.text import marked
from rules.notation.effects import read_effect
from rules.rolls.modifiers import Effect, Modifier, yielded

# A row with no effects is one that another rule asks about, through `rank_of`.
ABILITIES: dict[str, list[Effect]] = {
    marked("Strike Mighty Blow"): [Effect("damage", on="melee armed")],
    marked("Accurate Shot"): [Effect("damage", on="ranged armed")],
    marked("Dirty Fighting"): [Effect("damage", on="group:brawling")],
    marked("Berserk Charge"): [Effect("damage", on="attack melee", only="charge")],
    marked("Resolute"): [Effect("damage", on="attack melee", only="charge")],
    marked("Sure Shot"): [Effect("armour ignored", on="ranged armed")],
    marked("Robust"): [Effect("soak", on="armed", enemy=True)],
    marked("Champion"): [Effect("strikes back", on="defence", once=True)],
    marked("Riposte"): [
        Effect("strikes back", on="parry has:fast"),
        Effect("strikes back in a round", on="parry has:fast"),
    ],
    marked("Ambidextrous"): [],
    marked("Combat Reflexes"): [],
    marked("Aethyric Attunement"): [],
    marked("Instinctive Diction"): [],
    marked("Magic Resistance"): [],
    marked("Ward"): [],
    marked("Daemonic"): [],
    marked("Regenerate"): [],
}
_NAMES = {fold(name): name for name in ABILITIES}


def canonical(name: str) -> str:
    return _NAMES.get(fold(name), name)


def is_applied(ability: Ability) -> bool:
    return fold(ability.name) in _NAMES or bool(read_effect(ability.detail))


def rank_of(sheet: Sheet, name: str) -> int:
    """A talent's ranks or a trait's rating, or 0 if the sheet lacks it."""
    key = fold(name)
    best = 0
    for ability in sheet.talents + sheet.traits:
        if fold(ability.name) == key:
            best = max(best, ability.rank)
    return best


def modifiers(sheet: Sheet, tags: Set[str], enemy: bool = False) -> Iterator[Modifier]:
    for name, rank, effects in _rows(sheet.talents, sheet.traits):
        yield from yielded(name, effects, tags, enemy, rank)


@lru_cache(maxsize=512)
def _rows(*lists: tuple[Ability, ...]) -> list[tuple[str, int, Sequence[Effect]]]:
    """A stated effect replaces the usual one, and its levels count on a success."""
    rows: list[tuple[str, int, Sequence[Effect]]] = []
    for abilities in lists:
        for ability in abilities:
            name = canonical(ability.name)
            effects = read_effect(ability.detail, "level on a success") or ABILITIES.get(name, ())
            if effects:
                rows.append((name, ability.rank, effects))
    return rows
