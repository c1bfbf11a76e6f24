"""The pieces that a sheet's armour is made of."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.characters.sheet import LOCATIONS, Layer
from rules.language.text import marked

ARMOUR_QUALITIES = (
    marked("Flexible"), marked("Impenetrable"), marked("Partial"), marked("Weakpoints"),
)  # fmt: skip


def layers_at(layers: Iterable[Layer], location: str) -> tuple[Layer, ...]:
    """The part of each layer that covers a location, in a fixed order."""
    parts = (
        replace(layer, points={location: layer.points[location]})
        for layer in layers
        if layer.points.get(location) and (layer.metal is not None or layer.qualities)
    )
    return tuple(sorted(parts, key=repr))


def merged(layers: Iterable[Layer]) -> tuple[Layer, ...]:
    """The same armour in the fewest layers, so that equal armour is stored alike."""
    every = list(layers)
    found: list[Layer] = []
    for location in LOCATIONS:
        for part in layers_at(every, location):
            alike = (layer for layer in found if replace(layer, points=part.points) == part)
            if free := next((layer for layer in alike if location not in layer.points), None):
                free.points.update(part.points)
            else:
                found.append(part)
    return tuple(found)
