"""One person's roll: what was asked, the dice that fell, and what Fortune did to it."""

from functools import lru_cache

from msgspec.structs import replace

from rules.check import Check, Result, Terms, judge_combined
from rules.dice import Dice
from rules.refusal import Refusal
from rules.rolling import Faces, draw
from rules.ruleset import Ruleset
from rules.skills import Target
from rules.value import Value


class RollRequest(Value, frozen=True):
    """A test that is ready to roll. The last three fields come from its setting, not its words."""

    targets: tuple[Target, ...]
    terms: Terms = Terms()
    note: str = ""
    opposed: bool = False
    helpers: int = 0
    qualities: frozenset[str] = frozenset()

    def checks(self, fortune: bool = False) -> tuple[Check, ...]:
        return tuple(
            Check(target.value, self.terms, self.helpers, fortune, self.opposed, self.qualities)
            for target in self.targets
        )


class Attempt(Value, frozen=True):
    """`faces` may hold bonus dice that a Fix left unused; they count again if it is fixed back."""

    ask: RollRequest
    faces: Faces
    by_hand: bool = False
    rerolled: bool = False
    plus_one: bool = False

    @property
    def used_fortune(self) -> bool:
        return self.rerolled or self.plus_one

    def results(self, rules: Ruleset) -> tuple[Result, ...]:
        return _results(rules, self)

    def failed(self, rules: Ruleset) -> bool:
        return not all(result.passed for result in self.results(rules))


# A card asks for a roll's results several times over.
@lru_cache(maxsize=256)
def _results(rules: Ruleset, rolled: Attempt) -> tuple[Result, ...]:
    checks = rolled.ask.checks(rolled.plus_one)
    return judge_combined(rules, checks, rolled.faces[0], rolled.faces[1:])


def attempt(rules: Ruleset, ask: RollRequest, dice: Dice, by_hand: Faces = ()) -> Attempt:
    return Attempt(ask, draw(rules, ask.checks(), dice, by_hand), bool(by_hand))


def reroll(rules: Ruleset, old: Attempt, dice: Dice) -> Attempt:
    if old.rerolled:
        raise Refusal("Fortune has already rerolled this roll, and it does so only once.")
    if not old.failed(rules):
        raise Refusal("Fortune rerolls only a failure, and this roll succeeded.")
    faces = draw(rules, old.ask.checks(), dice)
    return replace(old, faces=faces, by_hand=False, rerolled=True)


def plus_one(old: Attempt) -> Attempt:
    if old.plus_one:
        raise Refusal("Fortune has already added 1 to this roll, and it does so only once.")
    return replace(old, plus_one=True)


def fix(rules: Ruleset, old: Attempt, ask: RollRequest, dice: Dice) -> Attempt:
    """The same dice against another target. A Critical that is new draws its bonus dice."""
    if len(ask.targets) != len(old.ask.targets):
        count = len(old.ask.targets)
        raise Refusal(f"Fix keeps the number of targets, and this roll has {count}.")
    return replace(old, ask=ask, faces=draw(rules, ask.checks(), dice, old.faces))
