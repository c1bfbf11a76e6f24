"""The pieces that a sheet's armour is made of."""

from collections.abc import Iterable

from rules.characters.sheet import LOCATIONS, Layer
from rules.language.text import marked

ARMOUR_QUALITIES = (
    marked("Flexible"), marked("Impenetrable"), marked("Partial"), marked("Weakpoints"),
)  # fmt: skip


def layers_at(layers: Iterable[Layer], location: str) -> tuple[Layer, ...]:
    """The part of each layer that covers a location, in a fixed order."""
    parts = (
        Layer({location: one.points[location]}, one.metal, one.qualities)
        for one in layers
        if one.points.get(location) and (one.metal is not None or one.qualities)
    )
    return tuple(sorted(parts, key=repr))


def merged(layers: Iterable[Layer]) -> tuple[Layer, ...]:
    """The same armour in the fewest layers, so that equal armour is stored alike."""
    every, found = list(layers), list[Layer]()
    for location in LOCATIONS:
        for part in layers_at(every, location):
            alike = (
                one for one in found if (one.metal, one.qualities) == (part.metal, part.qualities)
            )
            if free := next((one for one in alike if location not in one.points), None):
                free.points.update(part.points)
            else:
                found.append(part)
    return tuple(found)
