"""An actor's Wounds. Foundry works them out on loading, so those in a file can be stale."""

from collections import Counter

from bot.sheets.draft import Draft
from bot.sheets.fields import at, number, text, total
from bot.sheets.foundry.documents import english_name, of_type, scripts, system
from bot.sheets.foundry.effects import BONUS_PARTS, Parts, in_force
from bot.sheets.foundry.translated import SCRIPTED
from rules.characters.sheet import Sheet
from rules.dice import tens

_TRIGGERS = ("preWoundCalc", "woundCalc", "calculateSize")
_SIZE_FACTORS = {"Large": 2, "Enormous": 4, "Monstrous": 8}
_SWARM_FACTOR = 5


def read_wounds(actor: object, items: list[object], parts: Parts, draft: Draft) -> None:
    """The draft must have its characteristics, talents and traits already."""
    wounds = system(actor, "status", "wounds")
    source = f"Wounds {text(wounds, 'max')}"
    # A maximum of 0 is one that Foundry has not worked out yet.
    stored = number(wounds, "max") or None
    sheet = draft.reading().sheet
    full = stored
    if _may_be_stale(actor, stored) and _follow_the_formula(actor, items, sheet):
        full = _by_formula(sheet, parts) or stored
    if stored and full != stored:
        draft.pass_over(source)
    left = number(wounds, "value", blank=full)
    if left == number(wounds, "max"):
        left = full
    if left is not None and full is not None:
        left = max(0, min(left, full))
    draft.pool("Wounds", left, full, source)


def _may_be_stale(actor: object, stored: int | None) -> bool:
    """Files that keep their fields under `data` had other formulas, and stored the result."""
    automatic = system(actor, "settings", "autoCalc", "wounds")
    if automatic is None:
        automatic = at(actor, "flags", "autoCalcWounds")
    return automatic is True and (stored is None or at(actor, "system") is not None)


def _follow_the_formula(actor: object, items: list[object], sheet: Sheet) -> bool:
    """They may not if a size went unread, or if an unknown script has a say."""
    if not sheet.size:
        traits = (english_name(item) or text(item, "name") for item in of_type(items, "trait"))
        if "Size" in traits or text(system(actor, "details", "size", "value")) not in ("", "avg"):
            return False
    return all(
        script in SCRIPTED
        for effect in in_force(actor, items)
        for trigger, script in scripts(effect)
        if trigger in _TRIGGERS
    )


def _by_formula(sheet: Sheet, parts: Parts) -> int | None:
    strength, toughness, willpower = (_bonus(sheet, parts, key) for key in ("S", "T", "WP"))
    if strength is None or toughness is None or willpower is None:
        return None
    ranks: Counter[str] = Counter()
    for ability in (*sheet.talents, *sheet.traits):
        ranks[ability.name] += ability.rank
    if ranks["Construct"]:
        willpower = strength
    small = {"Tiny": 1, "Little": toughness, "Small": 2 * toughness + willpower}
    wounds = small.get(sheet.size, strength + 2 * toughness + willpower)
    wounds += ranks["Hardy"] * toughness
    if ranks["Swarm"]:
        wounds *= _SWARM_FACTOR
    return wounds * _SIZE_FACTORS.get(sheet.size, 1)


def _bonus(sheet: Sheet, parts: Parts, key: str) -> int | None:
    """A blessing that raises Toughness lowers one of these parts, to leave Wounds as they were."""
    if key not in sheet.characteristics:
        return None
    modifiers = (parts[key.lower(), part] for part in BONUS_PARTS)
    return total(tens(sheet.characteristics[key]), *modifiers)
