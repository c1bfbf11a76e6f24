"""The end of a round: conditions do their harm, wear off, and call for tests."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from rules.characters import characteristics
from rules.characters.sheet import Sheet
from rules.characters.talents import rank_of
from rules.combat import armour, engagement
from rules.combat.battle import Battle, Combatant
from rules.combat.dues import Due
from rules.dice import is_double
from rules.health import conditions
from rules.health import fear as nerve
from rules.health.condition_names import ConditionName
from rules.health.consequences import with_health
from rules.health.health import Health
from rules.value import Value
from rules.variants.ruleset import Ruleset

# Gives the die that is stored under a name, with that many sides, or None if it cannot.
Dice = Callable[[str, int], int | None]


_LABEL = conditions.Rule()


class Body(Value, frozen=True):
    """What a round's end needs to know of a sheet. `toughness` is a bonus, and may be unknown."""

    toughness: int | None = None
    armour: int = 0
    regenerates: bool = False


class Tick(Value, frozen=True):
    """One thing that happened to a combatant. `amount` is in Wounds, and `damage` before soak."""

    key: int
    what: Literal[
        "hurt", "healed", "gained", "eased", "ended", "mended", "clings on", "died", "fell"
    ]
    cause: str = ""
    amount: int = 0
    die: int = 0
    damage: int = 0


def body(sheet: Sheet) -> Body:
    return Body(
        characteristics.bonus(sheet, "T"), armour.weakest(sheet), bool(rank_of(sheet, "Regenerate"))
    )


def concerns(one: Combatant) -> bool:
    """Whether a round's end may do anything to them."""
    wounds = one.health.wounds
    hurt = bool(wounds and wounds.left < wounds.full) or one.health.critical_wounds > 0
    return not one.health.dead and (hurt or bool(one.health.conditions))


def round_end(
    rules: Ruleset, battle: Battle, bodies: Mapping[int, Body], dice: Dice
) -> tuple[Battle, list[Tick], list[tuple[int, Due]]]:
    """The fight after it, what happened, and the tests that are due."""
    ticks, dues, changed = list[Tick](), list[tuple[int, Due]](), dict[int, Combatant]()
    for key in battle.order:
        one, frame = battle.combatants[key], bodies.get(key, Body())
        if not concerns(one) or (one.out and not frame.regenerates):
            continue
        ending = _Ending(rules, key, one, frame, dice)
        ticks += ending.ticks
        changed[key] = ending.combatant
        if not changed[key].out:
            dues += ((key, due) for due in _tests(rules, battle, key, ending.health, frame))
    return replace(battle, combatants=battle.combatants | changed), ticks, dues


class _Ending:
    """One combatant's part, worked out in the order that the rules give."""

    def __init__(self, rules: Ruleset, key: int, one: Combatant, body: Body, dice: Dice) -> None:
        self.key, self.body, self.dice = key, body, dice
        self.rules, self.ticks = rules, list[Tick]()
        self.rounds_down = one.rounds_down + 1 if one.health.left == 0 else 0
        self.combatant = replace(one, rounds_down=self.rounds_down)
        self._suffer()
        self._wear_off()
        if self.health.left == 0 and not one.npc and rules.combat == "fourth":
            self._sink()
        if rules.combat == "fifth" and not self.health.dead:
            self._linger()
        if body.regenerates and not self.health.dead:
            self._regenerate()

    @property
    def health(self) -> Health:
        return self.combatant.health

    def _die(self, name: str, sides: int) -> int | None:
        return self.dice(f"{self.key} {name}", sides)

    def _change(self, health: Health, *ticks: Tick) -> None:
        before, alone = self.health, Battle({self.key: self.combatant})
        self.combatant = with_health(self.rules, alone, self.key, health).combatants[self.key]
        self.ticks += ticks
        if fell := before.left and self.health.left == 0:
            self.ticks.append(Tick(self.key, "fell"))
        if self.health.conditions is not before.conditions and not (fell and self.combatant.npc):
            gained = conditions.gained(before.conditions, self.health.conditions)
            self.ticks += [Tick(self.key, "gained", name) for name in gained]

    def _suffer(self) -> None:
        if (flames := self.health.count(ConditionName.ABLAZE)) and (
            die := self._die(ConditionName.ABLAZE, 10)
        ):
            damage = die + flames - 1
            wounds = max(1, damage - (self.body.toughness or 0) - self.body.armour)
            burnt = replace(self.health, burns=self.health.burns + wounds).healed(-wounds)
            self._change(burnt, Tick(self.key, "hurt", ConditionName.ABLAZE, wounds, die, damage))
        for name in (ConditionName.BLEEDING, ConditionName.POISONED):
            if (wounds := self.health.count(name)) and self.health.left != 0:
                tick = Tick(self.key, "hurt", name, wounds, damage=wounds)
                self._change(self.health.healed(-wounds), tick)

    def _wear_off(self) -> None:
        table = conditions.table(self.rules)
        for one in self.health.conditions:
            rule = table.get(one.name, _LABEL)
            if one.name == ConditionName.SURPRISED or one.rounds == 1:
                ended = self.health.changed(one.name, -one.count, self.rules)
                self._change(ended, Tick(self.key, "ended", one.name))
            elif one.name == nerve.FEAR and one.age:
                held = conditions.put(self.health.conditions, replace(one, age=0))
                self._change(replace(self.health, conditions=held))
            elif (
                rule.fades or rule.every > 1 or one.rounds or one.name == ConditionName.UNCONSCIOUS
            ):
                eased = rule.fades > 0 and (one.age + 1) % rule.fades == 0
                rounds = one.rounds and one.rounds - 1
                older = replace(one, age=one.age + 1, rounds=rounds, count=one.count - eased)
                held = conditions.put(self.health.conditions, older)
                tick = Tick(self.key, "eased" if older.count else "ended", one.name)
                self._change(replace(self.health, conditions=held), *[tick] * eased)

    def _sink(self) -> None:
        toughness, bleeding = self.body.toughness, self.health.count(ConditionName.BLEEDING)
        if bleeding or (toughness is not None and self.rounds_down >= toughness):
            self._change(self.health.changed(ConditionName.UNCONSCIOUS, 1))
        if bleeding and (die := self._die(ConditionName.BLEEDING, 100)):
            if die <= 10 * bleeding:
                self._change(
                    replace(self.health, dead=True),
                    Tick(self.key, "died", ConditionName.BLEEDING, die=die),
                )
                return
            eased = [Tick(self.key, "eased", ConditionName.BLEEDING)] * is_double(die)
            clinging = Tick(self.key, "clings on", ConditionName.BLEEDING, die=die)
            self._change(
                self.health.changed(ConditionName.BLEEDING, -len(eased), self.rules),
                clinging,
                *eased,
            )
        overcome = toughness is not None and self.health.critical_wounds > toughness
        if overcome and self.health.count(ConditionName.UNCONSCIOUS):
            self._change(replace(self.health, dead=True), Tick(self.key, "died"))

    def _linger(self) -> None:
        """The fifth edition's deaths, which come only to the Unconscious."""
        asleep = next(
            (one for one in self.health.conditions if one.name == ConditionName.UNCONSCIOUS), None
        )
        bleeding, toughness = self.health.count(ConditionName.BLEEDING), self.body.toughness
        if (
            asleep
            and bleeding
            and self.health.left == 0
            and (die := self._die(ConditionName.BLEEDING, 10))
        ):
            if die < 10 and die <= bleeding:
                self._change(
                    replace(self.health, dead=True),
                    Tick(self.key, "died", ConditionName.BLEEDING, die=die),
                )
                return
            eased = [Tick(self.key, "eased", ConditionName.BLEEDING)] * (die == 10)
            clinging = Tick(self.key, "clings on", ConditionName.BLEEDING, die=die)
            self._change(
                self.health.changed(ConditionName.BLEEDING, -len(eased), self.rules),
                clinging,
                *eased,
            )
        if (
            asleep
            and toughness is not None
            and self.health.critical_wounds > toughness <= asleep.age
        ):
            self._change(replace(self.health, dead=True), Tick(self.key, "died"))

    def _regenerate(self) -> None:
        health, pool = self.health, self.health.wounds
        room = pool.full - pool.left - health.burns if pool else 0
        poisoned = health.left == 0 and health.count(ConditionName.POISONED)
        if poisoned or not (room > 0 or health.critical_wounds):
            return
        if die := self._die("Regenerate", 10):
            wounds = max(0, min(room, die if health.left else int(die >= 8)))
            self._change(health.healed(wounds), Tick(self.key, "healed", "Regenerate", wounds, die))
            if die == 10 and health.critical_wounds:
                mended = replace(self.health, critical_wounds=health.critical_wounds - 1)
                self._change(mended, Tick(self.key, "mended"))


def _tests(rules: Ruleset, battle: Battle, key: int, health: Health, body: Body) -> Iterator[Due]:
    asleep = next((one for one in health.conditions if one.name == ConditionName.UNCONSCIOUS), None)
    table = conditions.table(rules)
    for one in health.conditions:
        rule = table.get(one.name, _LABEL)
        skill = rule.tested * (one.age % rule.every == 0)
        if skill and not (skill == "Cool" and (asleep or engagement.engaged_with(battle, key))):
            yield Due("recover", skill=skill, condition=one.name)
    # A Fear that has an age was tested earlier in this round.
    fear = nerve.fear_in(battle.combatants[key].health.conditions)
    if fear and not (fear.age or asleep) and health.count(nerve.FEAR):
        yield Due("nerve", skill=nerve.COOL, condition=nerve.FEAR)
    if rules.combat == "fifth":
        if health.left == 0 and health.count(ConditionName.BLEEDING) and not asleep:
            yield Due("resist", skill="Endurance", condition=ConditionName.UNCONSCIOUS)
        return
    # When an NPC's test fell due would tell its Toughness, so its life is left to the GM.
    lingers = asleep and asleep.age == body.toughness and not battle.combatants[key].npc
    if lingers and health.count(ConditionName.POISONED):
        yield Due("survive", skill="Endurance", condition=ConditionName.POISONED)
