"""A change to a character's Wounds, conditions, Fortune or counters."""

from msgspec.structs import replace

from rules.characters.counters import CRITICAL_WOUNDS, MAX_COUNTERS, limit_of
from rules.characters.sheet import MAX_FORTUNE, Pool, Sheet
from rules.health.health import Health, moved, shifted_pool
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.notation.conditions import Affliction, require_room
from rules.notation.lists import Amount
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Points(Value, frozen=True):
    """A character's Fortune, counters and choice of defence. The copies of an NPC share them."""

    fortune: Pool | None = None
    counters: dict[str, int] = {}
    auto_defence: bool = False

    def shifted(self, before: "Points", after: "Points") -> "Points":
        """With the change from `before` to `after` made here too."""
        counters = dict(self.counters)
        for name in before.counters | after.counters:
            was, became = before.counters.get(name, 0), after.counters.get(name, 0)
            count = min(moved(counters.get(name, 0), was, became), limit_of(name))
            if name not in after.counters and not count:
                counters.pop(name, None)
            elif was != became or name not in before.counters:
                counters[name] = count
        fortune = shifted_pool(self.fortune, before.fortune, after.fortune)
        if before.auto_defence == after.auto_defence:
            return Points(fortune, counters, self.auto_defence)
        return Points(fortune, counters, after.auto_defence)


class Change(Value, frozen=True):
    """What was asked for, so that it can be made again after an earlier roll is amended.

    For example, spending Resolve is `counters={"Resolve": Amount(-1)}`, with an `Affliction` that
    takes one copy off a condition. `full_fortune` moves the most that they can have. One that
    `cheats_death` is taken back if the death is.
    """

    wounds: Amount | None = None
    conditions: tuple[Affliction, ...] = ()
    fortune: Amount | None = None
    counters: dict[str, Amount] = {}
    auto_defence: bool | None = None
    full_fortune: int = 0
    cheats_death: bool = False

    def to_health(self, rules: Ruleset, health: Health) -> Health:
        if self.wounds and self.wounds.signed:
            health = health.healed(self.wounds.number)
        elif self.wounds:
            health = health.with_wounds(self.wounds.number)
        for affliction in self.conditions:
            health = affliction.made_to(health, rules)
        if amount := self.counters.get(CRITICAL_WOUNDS):
            count = amount.made_to(health.critical_wounds, limit_of(CRITICAL_WOUNDS))
            health = replace(health, critical_wounds=count)
        return health

    def to_points(self, points: Points) -> Points:
        fortune = points.fortune
        if self.fortune and fortune:
            # A GM may award Fortune above full.
            fortune = Pool(self.fortune.made_to(fortune.left, MAX_FORTUNE), fortune.full)
        elif self.fortune and not self.fortune.signed:
            fortune = Pool(self.fortune.number, self.fortune.number)
        if self.full_fortune and fortune:
            full = max(0, fortune.full + self.full_fortune)
            # Points that were awarded above full stay.
            fortune = Pool(min(fortune.left, full) + max(0, fortune.left - fortune.full), full)
        counters = dict(points.counters)
        for typed, amount in self.counters.items():
            if typed != CRITICAL_WOUNDS:
                name = _as_saved(typed, counters)
                counters[name] = amount.made_to(counters.get(name, 0), limit_of(name))
        if self.auto_defence is None:
            return Points(fortune, counters, points.auto_defence)
        return Points(fortune, counters, self.auto_defence)

    @property
    def moves_health(self) -> bool:
        return bool(self.wounds or self.conditions or CRITICAL_WOUNDS in self.counters)

    @property
    def moves_points(self) -> bool:
        return bool(self.fortune or self.counters)

    def require_possible(self, rules: Ruleset, sheet: Sheet, whose: str) -> None:
        """Refuse a change that this sheet cannot take. Made again later, one stops at a limit."""
        if self.wounds:
            _require_wounds(sheet.wounds, self.wounds, whose)
        if self.fortune and self.fortune.signed and sheet.fortune is None:
            raise Refusal(
                "No Fortune is saved for {name} to change. Give a value, such as `3`.",
                name=quoted(whose),
            )
        held = sheet.counters | {CRITICAL_WOUNDS: sheet.critical_wounds}
        for typed, amount in self.counters.items():
            name = _as_saved(typed, held)
            _require_in_range(name, held.get(name, 0), amount, whose)
        if len(self.to_points(Points(counters=sheet.counters)).counters) > MAX_COUNTERS:
            raise Refusal(
                "{name} has {most} counters, which is the limit. Take one off with `/char set` and "
                "`remove`.",
                name=quoted(whose),
                most=MAX_COUNTERS,
            )
        require_room(self.to_health(rules, Health.of(sheet)), whose)


def _as_saved(typed: str, counters: dict[str, int]) -> str:
    return next((name for name in counters if fold(name) == fold(typed)), typed)


def _require_wounds(wounds: Pool | None, amount: Amount, whose: str) -> None:
    name = quoted(whose)
    if amount.signed and wounds is None:
        raise Refusal("{name} has no Wounds to change. Give a value, like `12`.", name=name)
    if not amount.signed and wounds and amount.number > wounds.full:
        raise Refusal(
            "{name} has {full} Wounds at most. To raise that, save `W {number}` with `/char set`.",
            name=name,
            full=wounds.full,
            number=amount.number,
        )


def _require_in_range(counter: str, was: int, amount: Amount, whose: str) -> None:
    value = was + amount.number if amount.signed else amount.number
    if not 0 <= value <= limit_of(counter):
        raise Refusal(
            "That would take {counter} of {name} from {was} to {value}. It runs from 0 to {most}, "
            "so nothing was changed.",
            counter=quoted(counter),
            name=quoted(whose),
            was=was,
            value=value,
            most=limit_of(counter),
        )
