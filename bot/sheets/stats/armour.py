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
        label = key_of(re.sub(r"(?i)\band\b", "", PLACE.sub("", entry.name.partition("(")[0])))
        if not (label in ARMOUR or (places and not label)) or not set(places) <= PLACES.keys():
            return False
        # `Armour (2)` and `Armour (Leather 1)` keep the points in their brackets.
        rating = _RATING.fullmatch(entry.value or re.sub(r"^[^\d-]*", "", entry.bracket))
        if not rating or PLACE.search(rating["note"] or ""):
            return False
        if entry.value and re.search(r"\d", entry.bracket):
            return False
        own = PLACE.sub("", re.sub(r"\d", "", entry.bracket))
        notes = [one.strip() for one in re.split(r"[,;]|\band\b", f"{own},{rating['note'] or ''}")]
        covered = covered_by(places)
        piece = self._piece(dict.fromkeys(covered, int(rating["number"])), notes, entry.name)
        pieces = self._placed if places else self._all_over
        if all(piece != other for other, _ in pieces):
            pieces.append((piece, entry.source))
        return True

    def save(self) -> None:
        rigid: set[str] = set()
        totals: dict[str, int] = {}
        worn = []
        for piece, source in self._placed + self._all_over:
            flexible, points = "Flexible" in piece.qualities, piece.points
            free = {place: points[place] for place in points if flexible or place not in rigid}
            too_much = any(totals.get(place, 0) + free[place] > MAX_ARMOUR for place in free)
            if too_much or not free or (free != points and len(points) < len(LOCATIONS)):
                self._draft.skip(source)
            if not too_much:
                rigid.update(() if flexible else free)
                totals |= {place: totals.get(place, 0) + free[place] for place in free}
                worn.append((replace(piece, points=free), source))
        for place, total in totals.items():
            self._draft.armour(place, total, f"AP {place} {total}")
        for piece, source in worn:
            self._draft.describe(piece, source)

    def _piece(self, points: dict[str, int], notes: list[str], name: str) -> Layer:
        metal, qualities = None, []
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
