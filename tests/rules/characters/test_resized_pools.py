"""Saving a new full value for Wounds or Fortune."""

import pytest

from rules.characters.sheet import Pool, Sheet
from rules.characters.sheet_changes import change, undone, updated


@pytest.mark.parametrize(
    ("field", "old", "full", "left"),
    [
        ("wounds", Pool(8, 12), 14, 10),
        ("wounds", Pool(8, 12), 10, 6),
        ("wounds", Pool(12, 12), 14, 14),
        ("wounds", Pool(2, 12), 8, 0),
        ("wounds", Pool(0, 12), 14, 0),
        ("wounds", Pool(0, 0), 14, 14),
        ("fortune", Pool(1, 2), 3, 2),
        ("fortune", Pool(2, 3), 2, 1),
        ("fortune", Pool(0, 2), 3, 1),
        ("fortune", Pool(0, 3), 2, 0),
    ],
)
def test_the_points_spent_stay_spent_and_undo_goes_back(field, old, full, left):
    before = Sheet(**{field: old})
    after = updated(before, Sheet(**{field: Pool(full, full)}))
    assert after == Sheet(**{field: Pool(left, full)})
    assert undone(after, change(before, after)) == (before, Sheet())


def test_undo_keeps_the_wounds_lost_since_the_save():
    before = Sheet(wounds=Pool(8, 12))
    made = change(before, updated(before, Sheet(wounds=Pool(14, 14))))
    assert undone(Sheet(wounds=Pool(7, 14)), made)[0].wounds == Pool(5, 12)
