"""How much of someone's armour counts against one blow, and how it hinders them."""

from collections.abc import Iterable, Iterator, Sequence, Set

from rules.characters.characteristics import stated_change
from rules.characters.sheet import LOCATIONS, Layer, Sheet
from rules.dice import swapped
from rules.language.text import marked
from rules.notation.effects import armour_tag
from rules.rolls.check import Result
from rules.rolls.modifiers import Effect, Modifier, by_edition, source_of, total, yielded
from rules.variants.ruleset import Ruleset

_MAIL = by_edition([Effect("target", -10, "skill:stealth")], [Effect("level", -1, "skill:stealth")])
_PLATE = by_edition([Effect("target", -10, "skill:stealth")])
_COIF = _OPEN_HELM = by_edition([Effect("target", -10, "skill:perception")])
_HELM = by_edition(
    [Effect("target", -20, "skill:perception")], [Effect("level", -2, "skill:perception")]
)


def worn(sheet: Sheet) -> dict[str, int]:
    """The points on each location, less those that blows have taken."""
    return {
        at: max(0, points - sheet.armour_lost.get(at, 0)) for at, points in sheet.armour.items()
    }


def stated(sheet: Sheet) -> dict[str, int]:
    """The points that labels and talents add. They are not worn, so nothing can damage them."""
    changes = {at: stated_change(sheet, armour_tag(at)) for at in LOCATIONS}
    return {at: points for at, points in changes.items() if points}


def weakest(sheet: Sheet) -> int:
    points, added = worn(sheet), stated(sheet)
    return max(0, min(points.get(at, 0) + added.get(at, 0) for at in LOCATIONS))


def penalties(layers: Sequence[Layer], tags: Set[str]) -> Iterator[Modifier]:
    """To Stealth and Perception, from mail and plate that is not Practical."""
    if tags.isdisjoint(("skill:stealth", "skill:perception")):
        return
    hindering = [layer for layer in layers if "Practical" not in layer.qualities]
    mail = {at for layer in hindering if layer.make == "mail" for at in layer.points}
    plate = {at: layer for layer in hindering if layer.make == "plate" for at in layer.points}
    if mail:
        yield from yielded(marked("mail"), _MAIL, tags)
    if plate:
        yield from yielded(marked("plate"), _PLATE, tags)
    if "left leg" in plate or "right leg" in plate:
        yield from yielded(marked("plate leggings"), _PLATE, tags)
    if "head" in mail:
        yield from yielded(marked("coif"), _COIF, tags)
    if "head" in plate:
        is_open = "Partial" in plate["head"].qualities
        yield from yielded(marked("helm"), _OPEN_HELM if is_open else _HELM, tags)


def against(
    rules: Ruleset,
    points: int,
    layers: Sequence[Layer],
    shield: int,
    location: str,
    blow: Result | None,
) -> tuple[int, int]:
    """Of the points on a location and on a shield, those that count.

    What no layer describes is taken for metal.
    """
    modifiers = blow.check.modifiers if blow else ()
    pierced = bool(source_of(modifiers, "soft armour ignored"))
    if blow:
        here = [layer for layer in layers if layer.points.get(location)]
        for layer in here:
            if (pierced and layer.metal is False) or _has_gap(rules, layer, blow):
                points -= layer.points[location]
    if pierced:
        points -= 1
    left = max(0, points) - total(modifiers, "armour ignored")
    return max(0, left), max(0, shield + min(0, left))


def is_of_unknown_kind(points: int, layers: Iterable[Layer], location: str) -> bool:
    return points > sum(
        layer.points.get(location, 0) for layer in layers if layer.metal is not None
    )


def stops_critical(layers: Iterable[Layer], location: str, blow: Result) -> bool:
    return blow.roll % 2 == 1 and any(
        "Impenetrable" in layer.qualities and layer.points.get(location) for layer in layers
    )


def _has_gap(rules: Ruleset, layer: Layer, blow: Result) -> bool:
    impaled = blow.critical and source_of(blow.check.modifiers, "critical on tens")
    if impaled and "Weakpoints" in layer.qualities:
        return True
    if "Partial" not in layer.qualities:
        return False
    if rules.combat == "fifth":
        return swapped(blow.roll) % 2 == 0
    return blow.critical or blow.roll % 2 == 0
