"""Who may defend against a blow, and how."""

from typing import Literal

from msgspec.structs import replace

from rules.characters.sheet import Sheet
from rules.combat import engagement, posture
from rules.combat.arms import (
    UNARMED,
    UNARMED_WORDS,
    in_other_hand,
    parrying_weapon,
    shield_of,
    shield_points,
)
from rules.combat.battle import Battle
from rules.combat.blow import Stance, stance
from rules.combat.circumstances import BANDS, UNDEFENDED
from rules.combat.qualities import rated
from rules.combat.weapon import Weapon
from rules.health import conditions
from rules.health.condition_names import ConditionName
from rules.language.names import fold
from rules.language.refusal import Refusal
from rules.language.vocabulary import in_any_language
from rules.notation.field import Field
from rules.rolls.modifiers import amount_of, source_of
from rules.rolls.request import RollRequest, request, with_variants
from rules.rolls.side import Side
from rules.rolls.target import level_modifiers, sources, target_of
from rules.variants.ruleset import Ruleset

Defence = Literal["parry", "dodge", "shield", "unopposed"]


def allowed(
    rules: Ruleset,
    sheet: Sheet,
    weapon: Weapon,
    attack: RollRequest,
    battle: Battle,
    keys: tuple[int, int],
    squares: int = 0,
) -> list[Defence]:
    """The ways in which someone with this sheet may oppose a blow from that weapon."""
    declared = any(word in UNDEFENDED for word in attack.terms.circumstances)
    if declared or source_of(attack.modifiers, "routs"):
        return []
    if weapon.ranged:
        may = _against_shot(rules, sheet, weapon, attack, battle, keys, squares)
    else:
        may = {
            "parry": bool(parrying_weapon(sheet)),
            "dodge": True,
            "shield": bool(shield_of(sheet)),
        }
    return [how for how in may if may[how]]


def _against_shot(
    rules: Ruleset,
    sheet: Sheet,
    weapon: Weapon,
    attack: RollRequest,
    battle: Battle,
    keys: tuple[int, int],
    squares: int,
) -> dict[Defence, bool]:
    words = attack.terms.circumstances
    shield = shield_of(sheet)
    point_blank = "point blank" in words
    covered = shield_points(sheet, shield) >= 2
    shooter, target = keys
    apart = squares > 1 or any(band in words for band in BANDS[1:])
    engaged = target in engagement.engaged_with(battle, shooter) and not apart
    if source_of(attack.modifiers, "dodgeable"):
        return {"parry": False, "dodge": True, "shield": False}
    if rules.combat == "fifth":
        return {
            "parry": bool(parrying_weapon(sheet)) and engaged,
            "dodge": point_blank or covered,
            "shield": bool(shield) and engaged,
        }
    pistol_in_melee = engaged and "Pistol" in rated(weapon.qualities)
    return {
        "parry": bool(parrying_weapon(sheet)) and pistol_in_melee,
        "dodge": point_blank,
        "shield": bool(shield) and (pistol_in_melee or covered),
    }


def is_defenceless(sheet: Sheet, npc: bool, first_blow: bool) -> bool:
    """Surprise lasts for one blow. An NPC at 0 Wounds does not defend."""
    held = sheet.conditions
    surprised = first_blow and conditions.count(held, ConditionName.SURPRISED)
    down = sheet.dead or (npc and sheet.wounds and sheet.wounds.left == 0)
    return bool(down or surprised or conditions.count(held, ConditionName.UNCONSCIOUS))


def defender(sheet: Sheet, how: Defence, creature: bool, weapon: Weapon | None = None) -> Side:
    if how not in ("parry", "shield"):
        return Side(sheet, "dodge", creature=creature)
    usual = shield_of(sheet) if how == "shield" else parrying_weapon(sheet)
    return Side(sheet, "parry", weapon or usual, creature)


def guard(rules: Ruleset, side: Side, asked: RollRequest | None) -> Stance:
    """The defender's stance: with the shield that counts, and a weapon if one may strike back."""
    sheet, weapon = side.sheet, side.weapon
    if asked is None:
        return stance(sheet, None)
    shield = weapon if weapon and weapon.is_shield else None
    if rules.shields == "held":
        shield = shield or in_other_hand(sheet, weapon)
    dodges = weapon is None and bool(source_of(asked.modifiers, "strikes back"))
    if dodges:
        weapon = parrying_weapon(sheet) or UNARMED
    held = stance(sheet, weapon, shield_points(sheet, shield))
    return replace(held, dodges=dodges)


def saved(rules: Ruleset, side: Side, attacker: Side) -> RollRequest | None:
    """That defence, if the sheet has a value for it."""
    try:
        return request(rules, side, Field(()), attacker, opposed=True)
    except Refusal:
        return None


def best(
    rules: Ruleset,
    sheet: Sheet,
    creature: bool,
    ways: list[Defence],
    attacker: Side,
    postures: tuple[str, ...] = (),
) -> tuple[Defence, Side, RollRequest] | None:
    """The defence that is chosen for an NPC, or for a player who asks for that."""

    def worth(option: tuple[Defence, Side, RollRequest]) -> tuple[int, int]:
        # Where levels are compared, one more level is as good as 10 more skill.
        _, side, asked = option
        held = posture.modifiers(rules, postures, with_variants(rules, asked.tags))
        (check,) = replace(asked, modifiers=(*asked.modifiers, *held)).checks()
        levels = amount_of((*level_modifiers(rules, check), *sources(rules, check)))
        target = target_of(rules, check)
        if rules.opposed == "levels":
            target += 10 * levels
        return target, guard(rules, side, asked).shield

    options = []
    for how in ways:
        side = defender(sheet, how, creature)
        if asked := saved(rules, side, attacker):
            options.append((how, side, asked))
    return max(options, key=worth, default=None)


def led_by(sheet: Sheet, text: str) -> tuple[Defence, Weapon | None, str]:
    """The defence or weapon that a text begins with, and the rest of it."""
    words = text.split()
    for size in range(len(words), 0, -1):
        key = fold(" ".join(words[:size]))
        rest = " ".join(words[size:])
        if not words[size - 1][-1].isalnum() and size > 1:
            continue
        for weapon in sheet.weapons:
            if fold(weapon.name) == key and not weapon.ranged:
                return "shield" if weapon.is_shield else "parry", weapon, rest
        if fold(in_any_language("weapon").get(key, key)) in UNARMED_WORDS:
            return "parry", UNARMED, rest
        for how in ("parry", "dodge", "shield"):
            if in_any_language("defence").get(key) == how:
                return how, None, rest
    raise Refusal("Begin with `parry`, `dodge`, `shield` or a weapon's name, as in `dodge sl+1`.")
