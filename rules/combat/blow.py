"""One attack: who wins, where it lands and what it costs."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from rules.characters import characteristics
from rules.characters.sheet import LOCATIONS, Layer, Sheet
from rules.characters.talents import rank_of
from rules.combat import armour
from rules.combat.weapon import Weapon, reaches
from rules.dice import swapped, tens, units
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, joined, marked
from rules.rolls.check import BONUS_DIE, Result, judge, misses_below_0
from rules.rolls.modifiers import Reason, amount_of, reasons, source_of, total
from rules.rolls.opposed import contest
from rules.value import Value
from rules.variants.ruleset import Ruleset

Role = Literal["attacker", "defender"]
# The dice that a blow needs after its rolls, under names that `wanted_dice` gives.
Extras = Mapping[str, int]

ROLES: tuple[Role, Role] = ("attacker", "defender")
ARMOUR_KIND = marked("whether the armour is soft")
_NO_EXTRAS: Extras = {}
_HIGHEST_ROLL = (9, 24, 44, 79, 89, 100)


class Stance(Value, frozen=True):
    """What a blow needs to know of one side. Whatever is missing is unknown.

    `shield` is the armour that one adds against this blow, and `ward` the die that cancels it.
    Someone who `dodges` has a weapon only to strike back with. `stated_armour` is what labels and
    talents add to the `armour` that is worn.
    """

    weapon: Weapon | None = None
    strength: int | None = None
    toughness: int | None = None
    armour: dict[str, int] = {}
    layers: tuple[Layer, ...] = ()
    shield: int = 0
    ward: int = 0
    dodges: bool = False
    stated_armour: dict[str, int] = {}

    @property
    def wielded(self) -> Weapon | None:
        """The weapon that the roll was made with."""
        return None if self.dodges else self.weapon


class Hit(Value, frozen=True):
    """`working` adds up to the damage, before `times`. `toughness` is a bonus, if known.

    Its `wounds` include those that are `unsoaked`, which are no part of the damage.
    """

    striker: Role
    location: str
    working: tuple[Reason, ...]
    toughness: int | None
    armour: int | None
    wounds: int
    unknown: tuple[str, ...]
    times: int = 1
    soak: tuple[Reason, ...] = ()
    unsoaked: tuple[Reason, ...] = ()

    @property
    def damage(self) -> int:
        return amount_of(self.working) * self.times

    def deepened(self, more: Iterable[Reason]) -> "Hit":
        """With further Wounds, which nothing soaks."""
        added = tuple(reason for reason in more if reason[0])
        return replace(self, wounds=self.wounds + amount_of(added), unsoaked=self.unsoaked + added)


class Blow(Value, frozen=True):
    """An unopposed miss and a draw have no winner.

    `criticals` gives, for each side that inflicts a Critical Wound, its location. A side that is
    `warded` had its blow cancelled, and one that is `turned` its Critical alone, by armour. A
    `misfire` is the shooter's own hurt.
    """

    opposed: bool
    winner: Role | None = None
    margin: int = 0
    hit: Hit | None = None
    on_skill: bool = False
    to_starter: bool = False
    criticals: dict[Role, str] = {}
    warded: tuple[Role, ...] = ()
    turned: tuple[Role, ...] = ()
    misfire: Hit | None = None

    @property
    def harm(self) -> Hit | None:
        return self.hit or self.misfire

    @property
    def harmed(self) -> int:
        """The side that takes the harm: 0 for the attacker, 1 for the defender."""
        return 1 if self.hit and self.hit.striker == "attacker" else 0

    def sparing(self, side: int) -> "Blow":
        """Without any harm to that side, who have spent Fate."""
        criticals = {role: where for role, where in self.criticals.items() if role == ROLES[side]}
        if self.harmed != side:
            return replace(self, criticals=criticals)
        return replace(self, hit=None, misfire=None, criticals=criticals)


def stance(sheet: Sheet, weapon: Weapon | None, shield: int = 0) -> Stance:
    ratings = (rank_of(sheet, "Ward"), rank_of(sheet, "Daemonic"))
    wards = [rating for rating in ratings if rating > 1]
    return Stance(
        weapon,
        characteristics.current(sheet, "S"),
        characteristics.current(sheet, "T"),
        armour.worn(sheet),
        sheet.layers,
        shield,
        min(wards, default=0),
        stated_armour=armour.stated(sheet),
    )


def require_reach(
    rules: Ruleset, weapon: Weapon, squares: int, others: Iterable[Weapon] = ()
) -> None:
    if squares < 0:
        raise Refusal("A range is a number of squares, from 0 for base contact.")
    if not reaches(rules, weapon, squares):
        cause = Text("{weapon} cannot reach range {n}.", weapon=quoted(weapon.name), n=squares)
        reach = (
            Text("Only a weapon saved with the `group` Polearm, and not a Quarterstaff, reaches 1.")
            if rules.polearm_reach == "on"
            else Text("With the variant `polearm-reach` off, every melee weapon needs range 0.")
        )
        if bow := next((other for other in others if other.ranged), None):
            reach = Text("To shoot, put {name} in `weapon`.", name=quoted(bow.name))
        raise Refusal(joined(" ", [cause, reach]))


def location(roll: int) -> str:
    """Where a roll lands: its reverse, read as any other d100."""
    return _located(swapped(roll))


def strike(
    rules: Ruleset,
    attacker: Stance,
    defender: Stance,
    attack: Result,
    defence: Result | None,
    squares: int = 0,
    extras: Extras = _NO_EXTRAS,
) -> Blow:
    """Settle an attack. The defender's stance has a weapon only if it could strike back."""
    blow = _contest(rules, attacker, attack, defence)
    criticals: dict[Role, str] = {}
    warded: list[Role] = []
    hit = None
    for role, (striker, struck, result) in _sides(attacker, defender, attack, defence).items():
        where = _where(result, extras.get(f"{role} location"))
        lands = blow.winner == role and _lands(
            rules, role, blow, attacker, defender, result, squares
        )
        if struck.ward and extras.get(f"{role} ward", 0) >= struck.ward:
            if lands or result.critical:
                warded.append(role)
            continue
        if lands:
            hit = _hit(rules, role, striker, struck, result, blow.margin, where)
        if _inflicts_critical(rules, role, attacker, defender, result, squares):
            if armour.stops_critical(struck.layers, where, result):
                blow = replace(blow, turned=(*blow.turned, role))
            else:
                criticals[role] = where
    if hit and hit.striker in criticals:
        striking = attack if hit.striker == "attacker" else defence
        assert striking
        hit = hit.deepened(reasons(striking.check.modifiers, "critical wounds"))
    misfire = _misfire(rules, attacker, attack) if rules.combat == "fourth" else None
    return replace(blow, hit=hit, criticals=criticals, warded=tuple(warded), misfire=misfire)


def wanted_dice(
    rules: Ruleset,
    attacker: Stance,
    defender: Stance,
    attack: Result,
    defence: Result | None,
    squares: int,
) -> dict[str, int]:
    """The name and the sides of each die that this blow needs after its rolls."""
    hit = strike(rules, attacker, defender, attack, defence, squares).hit
    wanted = {}
    for role, (_, struck, result) in _sides(attacker, defender, attack, defence).items():
        critical = _inflicts_critical(rules, role, attacker, defender, result, squares)
        if critical and not _called(result):
            wanted[f"{role} location"] = 100
        if struck.ward and (critical or (hit and hit.striker == role)):
            wanted[f"{role} ward"] = 10
    return wanted


def strayed(rules: Ruleset, shot: Result) -> Result | None:
    """A shot into melee that missed only for that, as it strikes someone else."""
    cause = source_of(shot.check.modifiers, "strays")
    if not cause or not _missed(shot) or _misfires(shot):
        return None
    others = tuple(modifier for modifier in shot.check.modifiers if modifier.source != cause)
    # Only the tens of a bonus die count, and those are all that a result keeps.
    bonus_dice = [10 * amount for amount, why in shot.bonuses if why == BONUS_DIE]
    unhindered = judge(rules, replace(shot.check, modifiers=others), shot.die, bonus_dice)
    return None if _missed(unhindered) else replace(unhindered, critical=False)


def _missed(attack: Result) -> bool:
    """Whether it failed or, where penalties are Successes to be won, fell short of them."""
    return not (attack.passed if misses_below_0(attack.check) else attack.success)


def _located(die: int) -> str:
    return next(name for name, top in zip(LOCATIONS, _HIGHEST_ROLL, strict=True) if die <= top)


def _called(result: Result) -> str:
    return next((word for word in result.check.terms.circumstances if word in LOCATIONS), "")


def _where(result: Result, critical_die: int | None) -> str:
    """The location that was called, or a Critical's own die's, or else the roll's."""
    if called := _called(result):
        return called
    if critical_die and result.critical:
        return _located(critical_die)
    return location(result.roll)


def _sides(
    attacker: Stance, defender: Stance, attack: Result, defence: Result | None
) -> dict[Role, tuple[Stance, Stance, Result]]:
    sides: dict[Role, tuple[Stance, Stance, Result]] = {"attacker": (attacker, defender, attack)}
    if defence:
        sides["defender"] = defender, attacker, defence
    return sides


def _is_shot(attacker: Stance) -> bool:
    return bool(attacker.weapon and attacker.weapon.ranged)


def _inflicts_critical(
    rules: Ruleset, role: Role, attacker: Stance, defender: Stance, result: Result, squares: int
) -> bool:
    """Whether that side's roll is a Critical that inflicts a Critical Wound."""
    if not result.critical:
        return False
    if role == "attacker":
        return not _missed(result)
    if defender.wielded is None or _is_shot(attacker):
        return False
    return reaches(rules, defender.wielded, squares)


def _contest(rules: Ruleset, attacker: Stance, attack: Result, defence: Result | None) -> Blow:
    if not attack.passed and (defence is None or _is_shot(attacker)):
        return Blow(opposed=False)
    if defence is None:
        return Blow(opposed=False, winner="attacker", margin=attack.level)
    fought = contest(rules, [[attack], [defence]])
    if fought.winner is None:
        return Blow(opposed=True)
    return Blow(True, ROLES[fought.winner], fought.margin, None, fought.on_skill, fought.to_starter)


def _lands(
    rules: Ruleset,
    winner: Role,
    blow: Blow,
    attacker: Stance,
    defender: Stance,
    result: Result,
    squares: int,
) -> bool:
    """Whether the winner deals damage. One who takes the loser's Advantage gives that up."""
    if blow.opposed and source_of(result.check.modifiers, "takes advantage"):
        return False
    return winner == "attacker" or _strikes_back(rules, attacker, defender, result, squares)


def _strikes_back(
    rules: Ruleset, attacker: Stance, defender: Stance, defence: Result, squares: int
) -> bool:
    allowed = rules.melee_damage == "winner" or source_of(defence.check.modifiers, "strikes back")
    weapon = None if _is_shot(attacker) else defender.weapon
    return bool(allowed and weapon and reaches(rules, weapon, squares))


def _hit(
    rules: Ruleset,
    role: Role,
    striker: Stance,
    struck: Stance,
    result: Result,
    won_by: int,
    where: str,
) -> Hit | None:
    margin: Reason = (won_by, marked("margin"))
    if rules.combat == "fifth":
        # In the fifth edition a Critical Wound has a place of its own, and a shot its level.
        where = _where(result, None)
        if _is_shot(striker):
            margin = (result.level, marked("level"))
    modifiers = result.check.modifiers
    die = units(result.roll)
    damaging = source_of(modifiers, "units for margin")
    replaced = margin[0] if rules.damaging == "margin" else result.level
    if damaging and die > replaced:
        margin = (margin[0] + die - replaced, damaging)
    working: list[Reason] = [margin]
    if impact := source_of(modifiers, "units added"):
        working.append((die, impact))
    if slayer := source_of(modifiers, "strength from toughness"):
        lead = tens(struck.toughness or 0) - tens(striker.strength or 0)
        if lead > 0 and striker.strength is not None:
            working.append((lead, slayer))
    working += reasons(modifiers, "damage")
    return soaked(rules, role, striker, struck, working, where, result)


def _misfires(shot: Result) -> bool:
    return shot.fumble and shot.roll % 2 == 0 and bool(source_of(shot.check.modifiers, "misfires"))


def _misfire(rules: Ruleset, shooter: Stance, shot: Result) -> Hit | None:
    if not _misfires(shot):
        return None
    working = [(units(shot.roll), marked("Misfire"))]
    return soaked(rules, "attacker", shooter, shooter, working, "right arm", None)


def soaked(
    rules: Ruleset,
    role: Role,
    striker: Stance,
    struck: Stance,
    added: list[Reason],
    where: str,
    result: Result | None,
) -> Hit | None:
    """The weapon's rating and what is `added` to it, against Toughness and armour."""
    if (weapon := striker.weapon) is None:
        return None
    modifiers = result.check.modifiers if result else ()
    rating = weapon.rating if weapon.strength else marked("weapon")
    blunt = source_of(modifiers, "armour twice")
    in_all = struck.armour.get(where, 0) + struck.stated_armour.get(where, 0)
    counted, shield = armour.against(rules, in_all, struck.layers, struck.shield, where, result)
    if blunt:
        counted *= 2
        shield *= 2
    soak = [(shield, marked("shield")), *reasons(modifiers, "soak")]
    toughness = None if struck.toughness is None else tens(struck.toughness)
    kind_matters = bool(counted and source_of(modifiers, "soft armour ignored"))
    hit = Hit(
        striker=role,
        location=where,
        working=((weapon.power(striker.strength), rating), *added),
        toughness=toughness,
        armour=counted if _armour_is_known(struck, where) else None,
        wounds=0,
        unknown=_unknown(weapon, striker, struck, where, kind_matters),
        times=_times(result),
        soak=tuple((amount, why) for amount, why in soak if amount),
    )
    through = hit.damage - (toughness or 0) - counted - amount_of(hit.soak)
    return replace(hit, wounds=max(through, 0 if blunt else 1))


def _times(result: Result | None) -> int:
    if result is None:
        return 1
    on_a_critical = total(result.check.modifiers, "critical times") if result.critical else 0
    return total(result.check.modifiers, "damage times") or on_a_critical or 1


def _armour_is_known(struck: Stance, where: str) -> bool:
    return bool(struck.armour) or where in struck.stated_armour


def _unknown(
    weapon: Weapon, striker: Stance, struck: Stance, where: str, kind_matters: bool
) -> tuple[str, ...]:
    """What would count towards a hit's Wounds, and is on neither sheet."""
    missing = []
    if weapon.strength and striker.strength is None:
        missing.append(marked("Strength"))
    if struck.toughness is None:
        missing.append(marked("Toughness"))
    if not _armour_is_known(struck, where):
        missing.append(marked("armour"))
    worn = struck.armour.get(where, 0)
    if kind_matters and armour.is_of_unknown_kind(worn, struck.layers, where):
        missing.append(ARMOUR_KIND)
    return tuple(missing)
