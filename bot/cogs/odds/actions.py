"""Reading a question about odds. Answering it is `rules.odds`'s work, and takes a thread."""

from typing import NamedTuple

from bot.cogs.magic.actions import chances
from bot.core import lookup, prepare
from bot.core.context import Context
from bot.records.rolling import Entrant
from rules.characters.skills import characteristic_behind
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.magic.prayer import SIN
from rules.notation import field as fields
from rules.odds.forecast import Question, as_helper
from rules.rolls.request import RollRequest
from rules.variants.presets import PRESETS
from rules.variants.ruleset import Ruleset

MAX_HELPERS = 20


class Enquiry(NamedTuple):
    """The question under each ruleset that gives its words a meaning, beginning with `here`'s.

    It is `private` if it names an NPC whose numbers are hidden, or counts a secret pool.
    """

    here: Ruleset
    questions: list[Question]
    meaningless_under: list[Ruleset]
    repeats: int
    private: bool


def enquire(
    ctx: Context, skill: str, vs: str | None, helpers: str | None, goal: int | None, compare: bool
) -> Enquiry:
    if vs and (helpers or goal is not None):
        raise Refusal("`vs` asks about a contest, which has no `helpers` or `goal`. Ask one thing.")
    read, refusals = [], {}
    for rules in dict.fromkeys([ctx.rules, *(PRESETS.values() if compare else ())]):
        try:
            read.append(_question(ctx, rules, skill, vs, helpers, goal))
        except Refusal as refusal:
            refusals[rules] = refusal
    if not read:
        raise refusals[ctx.rules]
    questions, repeats = [question for question, _, _ in read], read[0][2]
    private = not all(ctx.public.reads(one.who) for _, everyone, _ in read for one in everyone)
    return Enquiry(ctx.rules, questions, list(refusals), repeats, private or ctx.typed_secret)


def _question(
    ctx: Context, rules: Ruleset, skill: str, vs: str | None, helpers: str | None, goal: int | None
) -> tuple[Question, list[Entrant], int]:
    """The question, everyone who is named in it, and the number of repeats."""
    if casting := chances.question(ctx, rules, skill):
        if vs or helpers or goal is not None:
            raise Refusal("The chance to cast has no `vs`, `helpers` or `goal`. Ask one thing.")
        _require_askable(ctx, [casting[1]])
        return casting[0], [casting[1]], 1
    use = fields.ASSISTED if helpers else fields.OPPOSED if vs else fields.TEST
    use = fields.openly(use if goal is None else fields.EXTENDED)
    repeats = prepare.ask(ctx, rules, skill, use, opposed=bool(vs))
    first, count = repeats[0], _count_in(helpers or "")
    others = prepare.ask_sides(ctx, rules, vs, first.ask, opposed=True) if vs else []
    named = _helpers(ctx, rules, helpers, first.ask) if helpers and count is None else []
    everyone = [first, *others, *named]
    _require_askable(ctx, everyone)
    helping = [as_helper(first.ask, one.ask) for one in named]
    sheet, labels = lookup.roller(ctx, first.who).sheet, [one.label for one in first.ask.targets]
    prays = list(map(fold, labels)) == ["pray"] and not (vs or helpers) and goal is None
    question = Question(
        rules,
        first.ask,
        tuple(one.ask for one in others),
        (*helping, *[as_helper(first.ask)] * (count or 0)),
        characteristic_behind(sheet, labels[0]),
        goal,
        sin=sheet.counters.get(SIN, 0) if prays else None,
    )
    return question, everyone, len(repeats)


def _require_askable(ctx: Context, everyone: list[Entrant]) -> None:
    for one in everyone:
        if not ctx.viewer.reads(one.who):
            raise Refusal(
                "{name} is an NPC, whose odds are for its GM alone.", name=quoted(one.who.name)
            )
        if one.dice:
            raise Refusal("Odds are for dice that have not fallen yet, so leave out `rolled`.")


def _count_in(helpers: str) -> int | None:
    """A small number alone is a count, of helpers as good as the starter."""
    text = helpers.strip()
    return int(text) if text.isdecimal() and len(text) <= 2 and int(text) <= MAX_HELPERS else None


def _helpers(ctx: Context, rules: Ruleset, text: str, starter: RollRequest) -> list[Entrant]:
    helpers = prepare.ask_sides(ctx, rules, text, starter, opposed=False)
    if len(helpers) > MAX_HELPERS:
        raise Refusal(
            "Odds can count {most} helpers, and that is {n}.", most=MAX_HELPERS, n=len(helpers)
        )
    return helpers
