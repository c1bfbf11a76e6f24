"""The end of a round: conditions do their harm, wear off, and call for tests."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from rules.characters import characteristics
from rules.characters.sheet import Condition, Sheet
from rules.characters.talents import rank_in, rank_of
from rules.combat import advantage, armour, engagement
from rules.combat.battle import Battle, Combatant
from rules.combat.dues import Due
from rules.dice import is_double
from rules.health import conditions
from rules.health import fear as fear_rules
from rules.health.condition_names import ConditionName
from rules.health.consequences import with_critical_wound, with_health
from rules.health.health import Health
from rules.value import Value
from rules.variants.ruleset import Ruleset

# Gives the die that is stored under a name, with that many sides, or None if it cannot.
Dice = Callable[[str, int], int | None]


# A label has no rule of its own.
_LABEL = conditions.Rule()


class Body(Value, frozen=True):
    """What a round's end needs to know of a sheet. `toughness` is a bonus, and may be unknown."""

    toughness: int | None = None
    armour: int = 0
    regenerates: bool = False
    robust: int = 0
    implacable: int = 0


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


def body(rules: Ruleset, sheet: Sheet) -> Body:
    return Body(
        toughness=characteristics.bonus(sheet, "T"),
        armour=armour.weakest(sheet),
        regenerates=bool(rank_of(sheet, "Regenerate")),
        robust=rank_in(rules, sheet, "Robust"),
        implacable=rank_in(rules, sheet, "Implacable"),
    )


def concerns(combatant: Combatant) -> bool:
    """Whether a round's end may do anything to them."""
    health = combatant.health
    if health.dead:
        return False
    if combatant.unstable:
        return True
    wounded = health.wounds is not None and health.wounds.left < health.wounds.full
    return wounded or health.critical_wounds > 0 or bool(health.conditions)


def round_end(
    rules: Ruleset, battle: Battle, bodies: Mapping[int, Body], dice: Dice
) -> tuple[Battle, list[Tick], list[tuple[int, Due]]]:
    """The fight after it, what happened, and the tests that are due."""
    ticks: list[Tick] = []
    dues: list[tuple[int, Due]] = []
    changed: dict[int, Combatant] = {}
    for key in battle.order:
        combatant = battle.combatants[key]
        body = bodies.get(key, Body())
        if not concerns(combatant) or (combatant.out and not body.regenerates):
            continue
        ending = _Ending(rules, key, combatant, body, dice, _unravelling(rules, battle, key))
        ticks += ending.ticks
        changed[key] = ending.combatant
        dues += ((key, due) for due in ending.critical_wounds)
        if not ending.combatant.out:
            dues += ((key, due) for due in _tests(rules, battle, key, ending.health, body))
    return replace(battle, combatants=battle.combatants | changed), ticks, dues


def _unravelling(rules: Ruleset, battle: Battle, key: int) -> int:
    """The Wounds that an Unstable creature loses, for the best engaged foe's lead over it."""
    if not battle.combatants[key].unstable:
        return 0
    foes = engagement.engaged_with(battle, key)
    best = max((advantage.held(rules, battle, foe) for foe in foes), default=0)
    lead = max(0, best - advantage.held(rules, battle, key))
    return 2 * lead if rules.momentum == "on" else lead


class _Ending:
    """One combatant's part, worked out in the order that the rules give."""

    def __init__(
        self, rules: Ruleset, key: int, combatant: Combatant, body: Body, dice: Dice, unravels: int
    ) -> None:
        self.rules = rules
        self.key = key
        self.body = body
        self.dice = dice
        self.ticks: list[Tick] = []
        self.critical_wounds: list[Due] = []
        self.rounds_down = combatant.rounds_down + 1 if combatant.health.left == 0 else 0
        self.combatant = replace(combatant, rounds_down=self.rounds_down)
        self._suffer()
        self._lose(unravels, "Unstable")
        self._wear_off()
        if self.health.left == 0 and not combatant.npc and rules.combat == "fourth":
            self._sink()
        if rules.combat == "fifth" and not self.health.dead:
            self._linger()
        if body.regenerates and not self.health.dead:
            self._regenerate()

    @property
    def health(self) -> Health:
        return self.combatant.health

    def _roll(self, name: str, sides: int) -> int | None:
        return self.dice(f"{self.key} {name}", sides)

    def _change(self, health: Health, *ticks: Tick) -> None:
        before = self.health
        alone = Battle({self.key: self.combatant})
        self.combatant = with_health(self.rules, alone, self.key, health).combatants[self.key]
        self.ticks += ticks
        fell = bool(before.left) and self.health.left == 0
        if fell:
            self.ticks.append(Tick(self.key, "fell"))
        if self.health.conditions is not before.conditions and not (fell and self.combatant.npc):
            gained = conditions.gained(before.conditions, self.health.conditions)
            self.ticks += [Tick(self.key, "gained", name) for name in gained]

    def _burn(self) -> None:
        flames = self.health.count(ConditionName.ABLAZE)
        if not flames:
            return
        if die := self._roll(ConditionName.ABLAZE, 10):
            damage = die + flames - 1
            soak = (self.body.toughness or 0) + self.body.armour + self.body.robust
            wounds = max(1, damage - soak)
            stood = bool(self.health.left)
            burnt = replace(self.health, burns=self.health.burns + wounds).healed(-wounds)
            self._change(burnt, Tick(self.key, "hurt", ConditionName.ABLAZE, wounds, die, damage))
            if stood and self.health.left == 0 and self.rules.combat == "fifth":
                self._scar()

    def _scar(self) -> None:
        alone = with_critical_wound(self.rules, Battle({self.key: self.combatant}), self.key)
        self.combatant = alone.combatants[self.key]
        self.critical_wounds.append(Due("critical", "critbody", location="body"))

    def _suffer(self) -> None:
        self._burn()
        bleeding = self.health.count(ConditionName.BLEEDING) - self.body.implacable
        self._lose(bleeding, ConditionName.BLEEDING)
        self._lose(self.health.count(ConditionName.POISONED), ConditionName.POISONED)

    def _lose(self, wounds: int, cause: str) -> None:
        if wounds > 0 and self.health.left != 0:
            tick = Tick(self.key, "hurt", cause, wounds, damage=wounds)
            self._change(self.health.healed(-wounds), tick)

    def _wear_off(self) -> None:
        table = conditions.table(self.rules)
        for condition in self.health.conditions:
            rule = table.get(condition.name, _LABEL)
            if condition.name == ConditionName.SURPRISED or condition.rounds == 1:
                ended = self.health.changed(condition.name, -condition.count, self.rules)
                self._change(ended, Tick(self.key, "ended", condition.name))
            elif condition.name == fear_rules.FEAR and condition.age:
                self._put(replace(condition, age=0))
            elif _counts_rounds(condition, rule):
                self._age(condition, rule)

    def _age(self, condition: Condition, rule: conditions.Rule) -> None:
        older = replace(condition, age=condition.age + 1)
        if condition.rounds:
            older = replace(older, rounds=condition.rounds - 1)
        if rule.fades and older.age % rule.fades == 0:
            faded = replace(older, count=older.count - 1)
            self._put(faded, Tick(self.key, "eased" if faded.count else "ended", faded.name))
        else:
            self._put(older)

    def _put(self, condition: Condition, *ticks: Tick) -> None:
        held = conditions.put(self.health.conditions, condition)
        self._change(replace(self.health, conditions=held), *ticks)

    def _sink(self) -> None:
        """The fourth edition's fainting and deaths, at 0 Wounds."""
        toughness = self.body.toughness
        bleeding = self.health.count(ConditionName.BLEEDING)
        if bleeding or (toughness is not None and self.rounds_down >= toughness):
            self._change(self.health.changed(ConditionName.UNCONSCIOUS, 1))
        if bleeding and (die := self._roll(ConditionName.BLEEDING, 100)):
            if die <= 10 * bleeding:
                self._perish(ConditionName.BLEEDING, die)
                return
            self._cling_on(die, clots=is_double(die))
        overcome = toughness is not None and self.health.critical_wounds > toughness
        if overcome and self.health.count(ConditionName.UNCONSCIOUS):
            self._perish()

    def _linger(self) -> None:
        """The fifth edition's deaths, which come only to the Unconscious."""
        unconscious = _unconscious(self.health)
        if unconscious is None:
            return
        bleeding = self.health.count(ConditionName.BLEEDING)
        bleeding_out = bleeding > 0 and self.health.left == 0
        if bleeding_out and (die := self._roll(ConditionName.BLEEDING, 10)):
            if die < 10 and die <= bleeding:
                self._perish(ConditionName.BLEEDING, die)
                return
            self._cling_on(die, clots=die == 10)
        toughness = self.body.toughness
        if toughness is None:
            return
        overcome = self.health.critical_wounds > toughness
        out_too_long = unconscious.age >= toughness
        if overcome and out_too_long:
            self._perish()

    def _perish(self, cause: str = "", die: int = 0) -> None:
        self._change(replace(self.health, dead=True), Tick(self.key, "died", cause, die=die))

    def _cling_on(self, die: int, clots: bool) -> None:
        """They survive this round's Bleeding. If it `clots`, they lose one copy of it."""
        ticks = [Tick(self.key, "clings on", ConditionName.BLEEDING, die=die)]
        if clots:
            ticks.append(Tick(self.key, "eased", ConditionName.BLEEDING))
        change = -1 if clots else 0
        self._change(self.health.changed(ConditionName.BLEEDING, change, self.rules), *ticks)

    def _regenerate(self) -> None:
        health = self.health
        pool = health.wounds
        room = pool.full - pool.left - health.burns if pool else 0
        poisoned = health.left == 0 and health.count(ConditionName.POISONED)
        if poisoned or not (room > 0 or health.critical_wounds):
            return
        if die := self._roll("Regenerate", 10):
            wounds = max(0, min(room, _regrown(health, die)))
            self._change(health.healed(wounds), Tick(self.key, "healed", "Regenerate", wounds, die))
            if die == 10 and health.critical_wounds:
                mended = replace(self.health, critical_wounds=health.critical_wounds - 1)
                self._change(mended, Tick(self.key, "mended"))


def _regrown(health: Health, die: int) -> int:
    """The Wounds that Regenerate's die gives back. At 0 Wounds, it takes 8 or more to regain 1."""
    if health.left:
        return die
    return 1 if die >= 8 else 0


def _counts_rounds(condition: Condition, rule: conditions.Rule) -> bool:
    """Whether any rule asks how long it has lasted."""
    timed = rule.fades > 0 or rule.every > 1 or bool(condition.rounds)
    return timed or condition.name == ConditionName.UNCONSCIOUS


def _unconscious(health: Health) -> Condition | None:
    for condition in health.conditions:
        if condition.name == ConditionName.UNCONSCIOUS:
            return condition
    return None


def _tests(rules: Ruleset, battle: Battle, key: int, health: Health, body: Body) -> Iterator[Due]:
    """`battle` is as it was before the round's end, and `health` as it is after."""
    combatant = battle.combatants[key]
    unconscious = _unconscious(health)
    yield from _recovery_tests(rules, battle, key, health)
    # A Fear that has an age was tested earlier in this round.
    fear = fear_rules.fear_in(combatant.health.conditions)
    if fear and not (fear.age or unconscious) and health.count(fear_rules.FEAR):
        yield Due("nerve", skill=fear_rules.COOL, condition=fear_rules.FEAR)
    if rules.combat == "fifth":
        if health.left == 0 and health.count(ConditionName.BLEEDING) and not unconscious:
            yield Due("resist", skill="Endurance", condition=ConditionName.UNCONSCIOUS)
        return
    # When an NPC's test fell due would tell its Toughness, so its life is left to the GM.
    lingers = unconscious and unconscious.age == body.toughness and not combatant.npc
    if lingers and health.count(ConditionName.POISONED):
        yield Due("survive", skill="Endurance", condition=ConditionName.POISONED)


def _recovery_tests(rules: Ruleset, battle: Battle, key: int, health: Health) -> Iterator[Due]:
    table = conditions.table(rules)
    for condition in health.conditions:
        rule = table.get(condition.name, _LABEL)
        if not rule.tested or condition.age % rule.every != 0:
            continue
        if rule.tested == "Cool" and (_unconscious(health) or engagement.engaged_with(battle, key)):
            continue
        yield Due("recover", skill=rule.tested, condition=condition.name)


def stays_down(rules: Ruleset, sheet: Sheet, npc: bool) -> bool:
    """Whether 0 Wounds puts them out of the fight for good."""
    return npc and not body(rules, sheet).regenerates
