"""Armour such as `AP 1` and `AP head 2 (metal, Partial)`."""

import re

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.stats.entries import Entry
from bot.sheets.stats.vocabulary import ARMOUR
from bot.sheets.words import PLACES, armour_quality, covered_by, is_metal, key_of, quality_named
from rules.characters.sheet import LOCATIONS, MAX_ARMOUR, Layer

PLACE = re.compile(r"(?i)\b(?:(?:left|right)\W*)?(?:arms?|legs?|head|body|torso|left|right)\b")
# Books follow a rating with a kind, or with Armour plus Toughness Bonus.
_RATING = re.compile(r"(?:\+ ?)?(?P<number>\d{1,9}) ?(?:\((?P<note>[^()]*)\))?")


class Armour:
    """Collects pieces, which wait until the end because one for a location displaces one for all.

    A Flexible piece displaces nothing, and adds to whatever else is there.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._placed: list[tuple[Layer, str]] = []
        self._all_over: list[tuple[Layer, str]] = []

    def read(self, entry: Entry) -> bool:
        places = [key_of(place) for place in PLACE.findall(entry.name)]
        if not _names_armour(entry.name, places):
            return False
        rating = _rating(entry)
        if not rating:
            return False
        points = dict.fromkeys(covered_by(places), int(rating["number"]))
        piece = self._piece(points, _notes(entry, rating), entry.name)
        pieces = self._placed if places else self._all_over
        if all(piece != other for other, _ in pieces):
            pieces.append((piece, entry.source))
        return True

    def save(self) -> None:
        rigid: set[str] = set()
        totals: dict[str, int] = {}
        worn = []
        for piece, source in self._placed + self._all_over:
            free = _free_points(piece, rigid)
            if any(totals.get(place, 0) + free[place] > MAX_ARMOUR for place in free):
                self._draft.skip(source)
                continue
            partly_displaced = free != piece.points and len(piece.points) < len(LOCATIONS)
            if not free or partly_displaced:
                self._draft.skip(source)
            if "Flexible" not in piece.qualities:
                rigid.update(free)
            for place, points in free.items():
                totals[place] = totals.get(place, 0) + points
            worn.append((replace(piece, points=free), source))
        for place, total in totals.items():
            self._draft.armour(place, total, f"AP {place} {total}")
        for piece, source in worn:
            self._draft.describe(piece, source)

    def _piece(self, points: dict[str, int], notes: list[str], name: str) -> Layer:
        metal = None
        qualities = []
        for note in filter(None, notes):
            found = [armour_quality(word) for word in note.split()]
            if quality := armour_quality(note) or quality_named(note):
                qualities.append(quality)
            elif metal is None and is_metal(note) is not None and not re.search(r"\d", note):
                metal = is_metal(note)
                qualities += filter(None, found)
            elif all(found):
                qualities += found
            else:
                self._draft.pass_over(f"{name.partition('(')[0].strip()} ({note})")
        return Layer(points, metal, tuple(qualities))


def _names_armour(name: str, places: list[str]) -> bool:
    """Whether it is a word for armour, known locations, or both: `AP`, `Head` or `AP head`."""
    label = key_of(re.sub(r"(?i)\band\b", "", PLACE.sub("", name.partition("(")[0])))
    only_places = bool(places) and not label
    return (label in ARMOUR or only_places) and set(places) <= PLACES.keys()


def _rating(entry: Entry) -> re.Match[str] | None:
    # `Armour (2)` and `Armour (Leather 1)` keep the points in their brackets.
    rating = _RATING.fullmatch(entry.value or re.sub(r"^[^\d-]*", "", entry.bracket))
    if not rating or PLACE.search(rating["note"] or ""):
        return None
    if entry.value and re.search(r"\d", entry.bracket):
        return None
    return rating


def _notes(entry: Entry, rating: re.Match[str]) -> list[str]:
    """What the brackets before and after the rating say, such as `metal` and `Partial`."""
    before = PLACE.sub("", re.sub(r"\d", "", entry.bracket))
    after = rating["note"] or ""
    return [note.strip() for note in re.split(r"[,;]|\band\b", f"{before},{after}")]


def _free_points(piece: Layer, rigid: set[str]) -> dict[str, int]:
    """Its points where no rigid piece is worn yet, or all of them if it is Flexible."""
    if "Flexible" in piece.qualities:
        return dict(piece.points)
    return {place: points for place, points in piece.points.items() if place not in rigid}
