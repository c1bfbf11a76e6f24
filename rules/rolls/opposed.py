"""Opposed tests between two or more sides."""

from collections.abc import Sequence

from rules.dice import tens
from rules.rolls.check import Result
from rules.value import Value
from rules.variants.ruleset import Ruleset


class Contest(Value, frozen=True):
    """Sides are numbered as they were given. `margins` is empty in a draw.

    `on_skill` says that the winner tied with the runner-up, and won by the higher skill.
    `to_starter` says that they won such a tie by having begun.
    """

    ranking: tuple[int, ...]
    leaders: tuple[int, ...]
    margins: dict[int, int]
    on_skill: bool = False
    to_starter: bool = False

    @property
    def winner(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else None

    @property
    def margin(self) -> int:
        """The winner's margin over the runner-up."""
        return self.margins.get(self.ranking[1], 0)


def standing(rules: Ruleset, result: Result, starter: bool) -> tuple[int, int]:
    """What a side is ranked by: the higher wins, and equals draw."""
    merit = result.height if rules.opposed == "high-roll" else result.level
    ties = {"higher-skill": result.check.skill, "draw": result.success, "starter": starter}
    return merit, ties[rules.opposed_ties]


def margin(rules: Ruleset, winner: Result, loser: Result) -> int:
    if rules.opposed == "levels":
        return winner.level - loser.level
    bonuses = winner.level - winner.base
    return max(0, tens(winner.roll) + bonuses) if winner.success else 0


def contest(rules: Ruleset, sides: Sequence[Sequence[Result]]) -> Contest:
    """Rank the sides. Each has a result for every round that it played.

    Only tied sides play on after a draw, so a margin comes from the loser's last round.
    """
    standings = [
        [standing(rules, result, starter=side == 0) for result in results]
        for side, results in enumerate(sides)
    ]
    ranking = sorted(range(len(sides)), key=standings.__getitem__, reverse=True)
    best = ranking[0]
    leaders = tuple(side for side in ranking if standings[side] == standings[best])
    runner_up = standings[ranking[1]]
    if len(leaders) > 1:
        return Contest(tuple(ranking), leaders, margins={})
    margins = {}
    for loser in ranking[1:]:
        last_round = len(sides[loser]) - 1
        margins[loser] = margin(rules, sides[best][last_round], sides[loser][-1])
    winning_merit, _ = standings[best][len(runner_up) - 1]
    losing_merit, _ = runner_up[-1]
    tied = winning_merit == losing_merit
    return Contest(
        tuple(ranking),
        leaders,
        margins,
        on_skill=tied and rules.opposed_ties == "higher-skill",
        to_starter=tied and rules.opposed_ties == "starter",
    )
