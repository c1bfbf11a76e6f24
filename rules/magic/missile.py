"""The hit of a magic missile or of a Miracle, and what it does to a fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.characters.sheet import Invocation, Sheet
from rules.characters.talents import rank_in
from rules.combat import advantage, armour, dues
from rules.combat.battle import Battle
from rules.combat.blow import ARMOUR_KIND, Blow, Hit, Stance, location, soaked, stance
from rules.combat.dues import Due
from rules.combat.exchange import Exchange
from rules.combat.weapon import Weapon
from rules.health.condition_names import ConditionName
from rules.health.consequences import with_health
from rules.language.text import marked
from rules.magic import lores
from rules.magic.lores import Nature, nature_of
from rules.magic.spells import Incantation, known_lores
from rules.rolls.check import Result
from rules.rolls.modifiers import Modifier, amount_of
from rules.value import Value
from rules.variants.ruleset import Ruleset

WARD_DIE = 10


class Guard(Value, frozen=True):
    """What a missile meets. Nobody opposes one, so a shield does not count.

    `lores` are those that the target knows.
    """

    stance: Stance = Stance()
    robust: int = 0
    nature: Nature = "living"
    lores: tuple[str, ...] = ()

    @staticmethod
    def of(rules: Ruleset, sheet: Sheet) -> "Guard":
        robust = rank_in(rules, sheet, "Robust")
        return Guard(
            stance(sheet, None), robust, nature_of(sheet), tuple(sorted(known_lores(sheet)))
        )

    def wards(self, die: int) -> bool:
        return 0 < self.stance.ward <= die


def hit(rules: Ruleset, what: Incantation, result: Result, more: int, guard: Guard) -> Hit | None:
    """`more` is the damage that overcasts bought. A spell that is no missile hits nothing."""
    damage = what.spell.damage
    if damage is None:
        return None
    added = [
        (what.willpower or 0, marked("Willpower Bonus")),
        (max(0, result.level) if rules.casting == "core" else 0, marked("level")),
        (more, marked("overcast")),
    ]
    robust = (Modifier("Robust", guard.robust, "soak"),)
    where = location(result.roll)
    struck = lores.pierced(what.lore, guard.stance, where)
    found = soaked(
        rules,
        "attacker",
        Stance(Weapon("", damage, ranged=True)),
        struck,
        [reason for reason in added if reason[0]],
        where,
        replace(result, check=replace(result.check, modifiers=robust)),
    )
    if found is None:
        return None
    working = ((damage, marked("spell")), *found.working[1:])
    found = replace(found, working=working, unknown=_unknown(what, found, guard.stance))
    if what.lore == "metal":
        ignored = guard.stance.armour.get(where, 0) - struck.armour.get(where, 0)
        found = found.deepened([(_more_wounds(found, ignored), marked("metal"))])
    return found.deepened(lores.searing(what, guard.nature))


def _unknown(what: Incantation, found: Hit, struck: Stance) -> tuple[str, ...]:
    unknown = list(found.unknown)
    if what.willpower is None:
        unknown.insert(0, "Willpower")
    worn = struck.armour.get(found.location, 0)
    kind_matters = what.lore in lores.IGNORE_METAL
    if kind_matters and armour.is_of_unknown_kind(worn, struck.layers, found.location):
        unknown.append(ARMOUR_KIND)
    return tuple(unknown)


def _more_wounds(found: Hit, damage: int) -> int:
    """What that much more damage would cost. It is kept apart, since it tells a target's armour."""
    soak = (found.toughness or 0) + (found.armour or 0) + amount_of(found.soak)
    return max(0, found.damage + damage - soak - found.wounds)


def smite(prayer: Invocation, dice: int, result: Result, hatred: int) -> Hit:
    """A Miracle's hit, which nothing soaks. `dice` is what its own came to."""
    added = [
        (dice, f"{prayer.dice}d10"),
        (max(0, result.level) if prayer.adds_level else 0, "level"),
        (hatred, "Holy Hatred"),
    ]
    working = ((prayer.damage, marked("prayer")), *(reason for reason in added if reason[0]))
    if not prayer.damage and len(working) > 1:
        working = working[1:]
    return Hit("attacker", location(result.roll), working, None, None, amount_of(working), ())


def landed(rules: Ruleset, battle: Battle, key: int, wounds: int) -> Battle:
    combatant = battle.get(key)
    if combatant is None:
        return battle
    health = combatant.health.healed(-wounds).changed(ConditionName.SURPRISED, -1)
    battle = with_health(rules, battle.with_combatant(key, loading={}), key, health)
    return advantage.lose(rules, battle, key) if wounds else battle


def rewarded(rules: Ruleset, battle: Battle, caster: int, struck: int, result: Result) -> Battle:
    """Wounding a foe gains Advantage once, however many the spell struck."""
    return advantage.after_win(rules, battle, caster, struck, advantage.feeds_pool(result))


def critical_wounds(
    rules: Ruleset, guard: Guard, struck: Hit, result: Result, chosen: bool, excess: int
) -> Iterator[tuple[str, Due]]:
    """The one that a Critical has `chosen`, and the one for Wounds beyond those that were left."""
    blow = Blow(False, "attacker", result.level, struck)
    if chosen and not armour.stops_critical(guard.stance.layers, struck.location, result):
        blow = replace(blow, criticals={"attacker": struck.location})
    exchange = Exchange((0, 0), (Stance(), guard.stance), (result,), blow, stray=True)
    return ((name, left.due) for name, left in dues.after_blow(rules, exchange, excess).items())
