"""Characteristics as they now stand, with the changes that labels and talents state.

A test's target does not come from here. It starts from the saved value and lists each change as a
modifier, so it would count them twice.
"""

from rules.characters.sheet import Sheet
from rules.dice import tens
from rules.notation.effects import read_effect


def current(sheet: Sheet, key: str) -> int | None:
    """The value of one of `CHARACTERISTICS`, or None if it is not saved."""
    if key not in sheet.characteristics:
        return None
    return max(0, sheet.characteristics[key] + stated_change(sheet, key.lower()))


def bonus(sheet: Sheet, key: str) -> int | None:
    value = current(sheet, key)
    return None if value is None else tens(value)


def stated_change(sheet: Sheet, tag: str) -> int:
    """The points that are stated for what has this tag, for each copy and each rank."""
    stated = [
        (condition.effect, condition.count) for condition in sheet.conditions if condition.effect
    ]
    abilities = (*sheet.talents, *sheet.traits)
    stated += [(ability.detail, ability.rank) for ability in abilities if ability.detail]
    return sum(
        effect.amount * times
        for text, times in stated
        for effect in read_effect(text)
        if effect.moves == "target" and not effect.tests_only and tag in effect.on.split("|")
    )
