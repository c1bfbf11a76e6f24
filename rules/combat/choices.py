"""What a combatant can do on their turn, besides attack with the weapon in hand."""

import zlib
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from rules.characters import talents
from rules.characters.sheet import Sheet
from rules.characters.skills import find, find_weapon_skill
from rules.combat import engagement, free_attacks, leaving, loading, turns
from rules.combat.arms import parrying_weapon, weapon_in_hand
from rules.combat.battle import Battle
from rules.combat.free_attacks import FreeAttack
from rules.combat.weapon import Weapon
from rules.health import conditions
from rules.health.condition_names import FRENZY, ConditionName
from rules.variants.ruleset import Ruleset

Kind = Literal[
    "weapon", "second", "free", "reload", "cast", "pray", "walk away", "dodge away", "flee",
    "guard", "frenzy",
]  # fmt: skip


class Choice(NamedTuple):
    """`name` is that of the weapon, spell, prayer or defence, or of what allows a `free` attack."""

    kind: Kind
    name: str = ""
    cost: int = 0
    weapon: Weapon | None = None
    free: FreeAttack | None = None

    @property
    def key(self) -> str:
        """A short word that tells it from the others, and that holds nobody's own text."""
        what = self.kind, self.name, self.weapon and self.weapon.name, self.cost
        return f"{zlib.crc32(repr(what).encode()):x}"


class Offer(NamedTuple):
    """What the card of a turn needs of its combatant's sheet.

    `choices` is None where they would give an NPC away. `weapon` is named if it is not the usual
    one. `currency` is the kind of point with which they could end a condition.
    """

    choices: list[Choice] | None = None
    weapon: str = ""
    currency: str = ""


def available(
    rules: Ruleset, battle: Battle, key: int, sheet_of: Callable[[int], Sheet]
) -> list[Choice]:
    """The likeliest come first. Spells and prayers, of which there may be many, are last."""
    combatant = battle.combatants[key]
    if not combatant.able:
        return []
    sheet = sheet_of(key)
    can_act = not turns.hindrance(rules, combatant.health)
    has_action = can_act and not turns.has_acted(battle, key)
    found: list[Choice] = []
    if can_act and battle.foes_of(key):
        found += _attacks(rules, battle, key, sheet, has_action)
    if engagement.engaged_with(battle, key) and not turns.rooted(combatant):
        found += _ways_out(rules, battle, key, sheet_of, has_action)
    if _may_try_frenzy(battle, key, sheet):
        found.append(Choice("frenzy"))
    if has_action:
        found += _other_actions(battle, key, sheet)
    return found


def _attacks(
    rules: Ruleset, battle: Battle, key: int, sheet: Sheet, has_action: bool
) -> Iterator[Choice]:
    for free in free_attacks.available(rules, battle, key, sheet):
        yield Choice("free", free.source, free.cost, free.weapon, free)
    bought = turns.may_spend_momentum(battle, key)
    if not (has_action or bought):
        return
    in_hand = weapon_in_hand(sheet, battle.combatants[key].weapon)
    if bought:
        yield Choice("weapon", in_hand.name, 1, in_hand)
    for weapon in sheet.weapons:
        if weapon != in_hand and not talents.attack_named(weapon.name):
            yield Choice("weapon", weapon.name, int(bought), weapon)


def _ways_out(
    rules: Ruleset, battle: Battle, key: int, sheet_of: Callable[[int], Sheet], has_action: bool
) -> Iterator[Choice]:
    sheet = sheet_of(key)
    sizes = [sheet_of(foe).size for foe in engagement.engaged_with(battle, key)]
    cost = leaving.price(rules, battle, key, sheet, sizes)
    if cost is not None:
        yield Choice("walk away", cost=cost)
    can_dodge = has_action and find(sheet, "Dodge") and leaving.may_dodge_away(rules, battle, key)
    if cost != 0 and can_dodge:
        yield Choice("dodge away")
    if cost != 0:
        yield Choice("flee")


def _may_try_frenzy(battle: Battle, key: int, sheet: Sheet) -> bool:
    combatant = battle.combatants[key]
    if not talents.rank_of(sheet, FRENZY) or FRENZY in combatant.deeds:
        return False
    stunned = combatant.health.count(ConditionName.STUNNED)
    return not (stunned or conditions.is_frenzied(sheet.conditions))


def _other_actions(battle: Battle, key: int, sheet: Sheet) -> Iterator[Choice]:
    if loading.emptied(battle, key, sheet.weapons):
        yield Choice("reload")
    weapon = parrying_weapon(sheet)
    if weapon and find_weapon_skill(sheet, weapon):
        yield Choice("guard", "parry")
    if find(sheet, "Dodge"):
        yield Choice("guard", "dodge")
    yield from (Choice("cast", spell.name) for spell in sheet.spells if spell.cn is not None)
    yield from (Choice("pray", prayer.name) for prayer in sheet.prayers)
