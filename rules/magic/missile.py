"""A magic missile's hit, and what it does to a fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.characters.sheet import Sheet
from rules.characters.talents import rank_in
from rules.combat import advantage, armour, dues
from rules.combat.battle import Battle
from rules.combat.blow import Blow, Hit, Stance, location, soaked, stance
from rules.combat.dues import Due
from rules.combat.exchange import Exchange
from rules.combat.weapon import Weapon
from rules.health.condition_names import ConditionName
from rules.health.consequences import with_health
from rules.language.text import marked
from rules.magic.spells import Incantation
from rules.rolls.check import Result
from rules.rolls.modifiers import Modifier
from rules.value import Value
from rules.variants.ruleset import Ruleset

WARD_DIE = 10


class Guard(Value, frozen=True):
    """What a missile meets. Nobody opposes one, so a shield does not count."""

    stance: Stance = Stance()
    robust: int = 0

    @staticmethod
    def of(rules: Ruleset, sheet: Sheet) -> "Guard":
        return Guard(stance(sheet, None), rank_in(rules, sheet, "Robust"))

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
    found = soaked(
        rules,
        "attacker",
        Stance(Weapon("", damage, ranged=True)),
        guard.stance,
        [reason for reason in added if reason[0]],
        location(result.roll),
        replace(result, check=replace(result.check, modifiers=robust)),
    )
    if found is None:
        return None
    unknown = found.unknown
    if what.willpower is None:
        unknown = ("Willpower", *unknown)
    return replace(found, working=((damage, marked("spell")), *found.working[1:]), unknown=unknown)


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
