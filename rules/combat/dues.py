"""What a blow or a round's end leaves to be rolled: a table's die, or a test."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.combat.blow import ROLES, Stance
from rules.combat.exchange import Exchange
from rules.dice import tens
from rules.health import conditions
from rules.health import fear as fear_rules
from rules.health.condition_names import ConditionName
from rules.health.health import Health
from rules.language.text import marked
from rules.rolls.check import Result
from rules.rolls.modifiers import Modifier, Moves, amount_of, converted, source_of, total
from rules.rolls.opposed import contest
from rules.rolls.request import RollRequest
from rules.rolls.terms import LADDER
from rules.value import Value
from rules.variants.ruleset import Ruleset

Kind = Literal[
    "critical", "fumble", "misfire", "resist", "recover", "nerve", "survive", "miscast", "wrath"
]


class Due(Value, frozen=True):
    """A die and a `modifier` on a `table`, or a test of `skill`, perhaps `opposed_by` another.

    To `resist` is to avoid gaining `condition`, and to `recover` is to shake it off. A Critical
    Wound may be deflected where `deflection` is known: it is the further Wounds that this costs.
    Failing gives one copy, and with `per_level` one more for each level. What opposes it may be a
    thing with a `strength` of its own. A die may be the `lowest_of` or `highest_of` several.
    """

    kind: Kind
    table: str = ""
    sides: int = 100
    modifier: int = 0
    location: str = ""
    deflection: int | None = None
    skill: str = ""
    opposed_by: str = ""
    condition: str = ""
    lowest_of: int = 1
    highest_of: int = 1
    per_level: bool = False
    strength: int = 0


class SideDue(Value, frozen=True):
    """A due that a blow leaves to one side: 0 is the attacker, and 1 the defender."""

    side: int
    due: Due


def after_blow(rules: Ruleset, exchange: Exchange, excess: int) -> dict[str, SideDue]:
    """What a blow leaves due, each under a name of its own.

    `excess` is how far the Wounds lost went beyond those that were left.
    """
    return {name: SideDue(side, due) for name, side, due in _after_blow(rules, exchange, excess)}


def _after_blow(rules: Ruleset, exchange: Exchange, excess: int) -> Iterator[tuple[str, int, Due]]:
    yield from _from_harm(rules, exchange, excess)
    if not exchange.stray:
        yield from _from_rolls(rules, exchange)


def _from_harm(rules: Ruleset, exchange: Exchange, excess: int) -> Iterator[tuple[str, int, Due]]:
    """Critical Wounds, and the test against being Stunned by a blow to the head."""
    blow, hit = exchange.blow, exchange.blow.hit
    for role, where in blow.criticals.items():
        side = 1 - ROLES.index(role)
        yield f"critical{side}", side, _critical(rules, exchange, side, where, 0)
    side = blow.harmed
    if blow.harm and excess > 0:
        modifier = _for_excess(rules, excess, exchange.stances[side])
        yield f"excess{side}", side, _critical(rules, exchange, side, blow.harm.location, modifier)
    if hit and hit.location == "head" and _blow_at(exchange, side, "stuns"):
        due = Due(
            "resist",
            skill=marked("Endurance"),
            opposed_by="Strength",
            condition=ConditionName.STUNNED,
        )
        yield "pummel", side, due
    if hit and _blow_at(exchange, side, "routs"):
        yield (
            "rout",
            side,
            Due("resist", skill="Cool", condition=ConditionName.BROKEN, per_level=True),
        )


def _from_rolls(rules: Ruleset, exchange: Exchange) -> Iterator[tuple[str, int, Due]]:
    """The fright of being shot at with Blackpowder, and Fumbles."""
    misfire = exchange.blow.misfire
    if _frightens(exchange):
        due = Due("resist", skill=marked("Cool"), modifier=20, condition=ConditionName.BROKEN)
        yield "powder", 1, due
    for side, result in enumerate(exchange.results):
        misfired = misfire and side == 0
        if result.fumble and exchange.stances[side].wielded and not misfired:
            yield f"fumble{side}", side, _fumble(rules, result)


def _frightens(exchange: Exchange) -> bool:
    moves = {modifier.moves for modifier in exchange.results[0].check.modifiers}
    if "frightens" not in moves or "never frightens" in moves or exchange.blow.misfire:
        return False
    hit = exchange.blow.hit
    return "frightens if wounded" not in moves or bool(hit and hit.wounds)


def resting_on(side: int) -> list[str]:
    """The names that `after_blow` gives to the dues that depend on that side's roll."""
    return [f"critical{1 - side}", f"fumble{side}", "excess0", "excess1", "pummel", "rout"]


def is_for_harm(name: str) -> bool:
    """Whether the due of this name comes of being hit, and not of a Fumble or a fright."""
    return name.startswith(("critical", "excess", "pummel", "rout"))


def is_for_excess(name: str) -> bool:
    """Whether the Critical Wound of this name is for damage past 0 Wounds, and not a Critical."""
    return name.startswith("excess")


def has_deflection(rules: Ruleset) -> bool:
    """Whether armour can be given up to stop a Critical Wound."""
    return rules.combat == "fourth"


def to_shake_off(condition: str, held: bool, strength: int = 0) -> Due:
    """The test that spends an Action on Ablaze or on Entangled. `strength` is that of a web."""
    if condition == ConditionName.ABLAZE:
        return Due("recover", skill=marked("Athletics"), condition=condition)
    opposed_by = "Strength" if held else ""
    return Due(
        "recover", skill="Strength", opposed_by=opposed_by, condition=condition, strength=strength
    )


def asking(rules: Ruleset, asked: RollRequest, due: Due) -> RollRequest:
    """A due test's request, with its difficulty."""
    name = next((word.title() for word in LADDER if LADDER[word] == due.modifier), "")
    difficulty = [Modifier(name, due.modifier, "target")] if due.modifier else []
    return replace(asked, modifiers=(*converted(rules, difficulty, False), *asked.modifiers))


def passing(rules: Ruleset, results: Sequence[Result]) -> int | None:
    """The level or margin by which a due test was passed, or None if it was failed."""
    if len(results) == 1:
        return max(0, results[0].level) if results[0].passed else None
    fought = contest(rules, [[result] for result in results])
    if _overpowers(*results):
        return fought.margin if fought.winner == 0 else 0
    if _overpowers(*reversed(results)) or fought.winner == 1:
        return None
    return fought.margin


def _overpowers(own: Result, other: Result) -> bool:
    """Two sizes larger wins. One size larger wins unless the other rolls a Critical."""
    steps = total(own.check.modifiers, "overpowers")
    return steps > 1 or (steps == 1 and not other.critical)


def copies_gained(due: Due, failed: Result) -> int:
    return 1 + max(0, -failed.level) if due.per_level else 1


def after(
    rules: Ruleset, health: Health, due: Due, results: Sequence[Result], deflected: bool
) -> Health:
    """Someone's health once their due is answered."""
    if due.kind == "critical":
        return _after_critical(health, due, deflected)
    if not results:
        return health
    if due.kind == "nerve":
        fear = fear_rules.fear_in(health.conditions)
        if fear is None:
            return health
        held = conditions.put(health.conditions, fear_rules.tested(rules, fear, results[0]))
        return replace(health, conditions=held)
    passed = passing(rules, results)
    if due.kind == "recover":
        if passed is None:
            return health
        return health.changed(due.condition, -conditions.removed_by(rules, passed), rules)
    if passed is not None:
        return health
    if due.kind == "survive":
        return replace(health, dead=True)
    return health.changed(due.condition, copies_gained(due, results[0]))


def _after_critical(health: Health, due: Due, deflected: bool) -> Health:
    if health.criticals_unrolled:
        health = replace(health, criticals_unrolled=health.criticals_unrolled - 1)
    else:
        # It is not among those counted, as when the count has been cleared by hand.
        health = replace(health, critical_wounds=health.critical_wounds + 1)
    if not deflected:
        return health
    health = replace(health, critical_wounds=health.critical_wounds - 1)
    return health.battered(due.location).healed(-(due.deflection or 0))


def _blow_at(exchange: Exchange, side: int, moves: Moves) -> bool:
    """Whether the other side rolled, and with a modifier that does this."""
    other = 1 - side
    if other >= len(exchange.results):
        return False
    return bool(source_of(exchange.results[other].check.modifiers, moves))


def _critical(rules: Ruleset, exchange: Exchange, side: int, where: str, modifier: int) -> Due:
    blunt = _blow_at(exchange, side, "armour twice")
    deflection = None
    if has_deflection(rules) and exchange.stances[side].armour.get(where):
        deflection = _cost_of_deflecting(exchange, side, where, blunt)
    due = Due("critical", f"crit{where.split()[-1]}", 100, modifier, where, deflection)
    eased = blunt and rules.combat == "fifth"
    worsened = _blow_at(exchange, side, "critical twice")
    if eased == worsened:
        return due
    return replace(due, lowest_of=2) if eased else replace(due, highest_of=2)


def _cost_of_deflecting(exchange: Exchange, side: int, where: str, blunt: bool) -> int:
    """The further Wounds lost when the damage meets the armour as the deflection leaves it."""
    hit = exchange.blow.harm
    if not (hit and hit.location == where and exchange.blow.harmed == side and hit.armour):
        return 0
    soak = (hit.toughness or 0) + hit.armour + amount_of(hit.soak)
    armour_lost = 2 if blunt else 1
    return max(0, hit.damage + amount_of(hit.unsoaked) - soak + armour_lost - hit.wounds)


def _fumble(rules: Ruleset, result: Result) -> Due:
    if rules.combat == "fourth":
        return Due("fumble", "oops")
    misfires = result.roll >= 99 and source_of(result.check.modifiers, "misfires")
    return Due("misfire", "misfire", 10) if misfires else Due("fumble", "oops", 10)


def _for_excess(rules: Ruleset, excess: int, struck: Stance) -> int:
    if rules.critical_wounds == "per-wound":
        return 10 * excess
    return -20 if excess < tens(struck.toughness or 0) else 0
