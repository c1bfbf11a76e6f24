"""Armour such as `AP 1` and `AP head 2 (metal, Partial)`."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.vocabulary import ARMOUR
from bot.sheets.words import (
    PLACES,
    armour_quality,
    covered_by,
    is_metal,
    key_of,
    make_of,
    quality_named,
)
from rules.characters.sheet import MAX_ARMOUR, Layer
from rules.value import Value

PLACE = re.compile(r"(?i)\b(?:(?:left|right)\W*)?(?:arms?|legs?|head|body|torso|left|right)\b")
# Books follow a rating with a kind, or with Armour plus Toughness Bonus.
_RATING = re.compile(r"(?:\+ ?)?(?P<number>\d{1,9}) ?(?:\((?P<note>[^()]*)\))?")
# One of the notes in `Armour (1, Leather)` or `Armour (Head 1, Body 2)`.
_RATED_NOTE = re.compile(
    r"(?i)(?P<before>[^\d-]*?)[ :+]*(?P<number>\d{1,9})(?: ?APs?)?(?P<after>\D*)"
)
_WORN = re.compile(r"(\D*)(?:\bAPs?:? ?(\d{1,9})|(\d{1,9}) ?APs?\b)(\D*)")
# In `AP 2 (no head)`, the location is the one that has none.
_EXCEPTION = re.compile(
    r"(?i)\b(?:no|not(?! metal)|but|except|without|bez|oprócz|ohne|außer|sans|sauf)\b"
)
_HARD_LEATHER = re.compile(r"(?i)boiled|hard|breastplate")


class _Piece(Value, frozen=True):
    """`tier` is "soft", "mail" or "rigid". A location takes one piece of each."""

    layer: Layer
    tier: str
    placed: bool


class Armour:
    """Collects pieces until the end, because one for a location may displace one for all."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._pieces: list[tuple[_Piece, str]] = []

    def read(self, entry: Entry) -> bool:
        if not _names_armour(entry.head) or _EXCEPTION.search(entry.source):
            return False
        ratings = _ratings(entry)
        places = [_places(f"{entry.head}, {notes}") for _, notes in ratings]
        if not ratings or not all(set(named) <= PLACES.keys() for named in places):
            return False
        for (points, notes), named in zip(ratings, places, strict=True):
            layer = self._layer(dict.fromkeys(covered_by(named), points), notes, entry.head)
            piece = _Piece(layer, _tier(layer, notes), placed=bool(named))
            if all(piece != other for other, _ in self._pieces):
                self._pieces.append((piece, entry.source))
        return True

    def save(self) -> None:
        totals: dict[str, int] = {}
        worn: list[tuple[_Piece, str]] = []
        for piece, source in sorted(self._pieces, key=lambda pair: not pair[0].placed):
            free = _free_points(piece, [other for other, _ in worn])
            if any(totals.get(place, 0) + free[place] > MAX_ARMOUR for place in free):
                self._draft.skip(source)
                continue
            if not free or (piece.placed and free != piece.layer.points):
                self._draft.skip(source)
            for place, points in free.items():
                totals[place] = totals.get(place, 0) + points
            worn.append((replace(piece, layer=replace(piece.layer, points=free)), source))
        for place, total in totals.items():
            self._draft.armour(place, total, f"AP {place} {total}")
        for piece, source in worn:
            self._draft.describe(piece.layer, source)

    def _layer(self, points: dict[str, int], notes: str, head: str) -> Layer:
        metal = None
        qualities = []
        each = re.split(r"[,;/]|\band\b", PLACE.sub("", notes))
        for note in filter(None, map(str.strip, each)):
            found = [armour_quality(word) for word in note.split()]
            if quality := armour_quality(note) or quality_named(note):
                qualities.append(quality)
            elif metal is None and is_metal(note) is not None and not re.search(r"\d", note):
                metal = is_metal(note)
                qualities += filter(None, found)
            elif all(found):
                qualities += found
            else:
                self._draft.pass_over(f"{head} ({note})")
        return Layer(points, metal, tuple(qualities), make_of(notes) if metal else "")


def armour_in(trapping: str) -> Entry | None:
    """`Leather Jack (1 AP, Arms, Body)` as armour, if it gives its points and its locations."""
    match = _WORN.fullmatch(trapping)
    if not match or not _places(trapping):
        return None
    notes = re.sub(r"[().:]", ",", f"{match[1]},{match[4]}")
    return Entry(trapping, "AP", f"{match[2] or match[3]} ({notes})")


def _names_armour(head: str) -> bool:
    """Whether it is a word for armour, locations, or both: `AP`, `Head` or `AP head`."""
    label = key_of(re.sub(r"(?i)\band\b", "", PLACE.sub("", head)))
    return label in ARMOUR or (bool(_places(head)) and not label)


def _places(text: str) -> list[str]:
    return [key_of(place) for place in PLACE.findall(text)]


def _ratings(entry: Entry) -> list[tuple[int, str]]:
    """The points of each piece, and what the brackets say of it, such as `head, metal`."""
    if not entry.value:
        return _bracketed_ratings(entry.bracket)
    rating = _RATING.fullmatch(entry.value)
    if not rating or re.search(r"\d", entry.bracket):
        return []
    note = rating["note"] or ""
    if _places(note) and re.search(r"\d", note):
        return []
    return [(int(rating["number"]), f"{entry.bracket},{note}")]


def _bracketed_ratings(bracket: str) -> list[tuple[int, str]]:
    """`(2)`, `(Leather 1)`, `(1, Leather)` or `(Head 1, Body 2)`."""
    if len(re.findall(r"\d+", bracket)) == 1:
        notes = [bracket]
    else:
        notes = re.split("[,;]", bracket)
        # Without locations, the second number may be the first plus Toughness Bonus.
        if not all(map(_places, notes)):
            return []
    rated = [note for note in map(_RATED_NOTE.fullmatch, notes) if note]
    if len(rated) < len(notes):
        return []
    return [(int(note["number"]), f"{note['before']},{note['after']}") for note in rated]


def _tier(layer: Layer, notes: str) -> str:
    """Soft leather gives 1 point, and boiled leather 2."""
    thin = max(layer.points.values()) == 1 and not _HARD_LEATHER.search(notes)
    if layer.metal is False and (thin or "soft" in notes.lower()):
        return "soft"
    return "mail" if layer.make == "mail" else "rigid"


def _free_points(piece: _Piece, worn: list[_Piece]) -> dict[str, int]:
    """Its points where nothing that it clashes with is worn yet."""
    taken = {place for other in worn if _clash(piece, other) for place in other.layer.points}
    return {place: points for place, points in piece.layer.points.items() if place not in taken}


def _clash(one: _Piece, other: _Piece) -> bool:
    if "Flexible" in one.layer.qualities + other.layer.qualities:
        return False
    if one.placed != other.placed and None in (one.layer.metal, other.layer.metal):
        # In `AP 1 (leather), AP head 2`, the head has 2 in all.
        return True
    return one.tier == other.tier
