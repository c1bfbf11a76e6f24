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
from rules.notation.use import Use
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


class _Reading(NamedTuple):
    """The question under one ruleset, with everyone who is named in it."""

    question: Question
    everyone: list[Entrant]
    repeats: int


def enquire(
    ctx: Context, skill: str, vs: str | None, helpers: str | None, goal: int | None, compare: bool
) -> Enquiry:
    if vs and (helpers or goal is not None):
        raise Refusal("`vs` asks about a contest, which has no `helpers` or `goal`. Ask one thing.")
    rulesets = [ctx.rules]
    if compare:
        rulesets += PRESETS.values()
    readings = []
    refusals = {}
    for rules in dict.fromkeys(rulesets):
        try:
            readings.append(_read(ctx, rules, skill, vs, helpers, goal))
        except Refusal as refusal:
            refusals[rules] = refusal
    if not readings:
        raise refusals[ctx.rules]
    questions = [reading.question for reading in readings]
    private = _names_hidden_npc(ctx, readings) or ctx.typed_secret
    return Enquiry(ctx.rules, questions, list(refusals), readings[0].repeats, private)


def _names_hidden_npc(ctx: Context, readings: list[_Reading]) -> bool:
    everyone = (entrant for reading in readings for entrant in reading.everyone)
    return not all(ctx.public.reads(entrant.who) for entrant in everyone)


def _read(
    ctx: Context, rules: Ruleset, skill: str, vs: str | None, helpers: str | None, goal: int | None
) -> _Reading:
    single = not vs and not helpers and goal is None
    if casting := chances.question(ctx, rules, skill):
        if not single:
            raise Refusal("The chance to cast has no `vs`, `helpers` or `goal`. Ask one thing.")
        question, caster = casting
        _require_askable(ctx, [caster])
        return _Reading(question, [caster], repeats=1)
    use = fields.openly(_kind_of_test(vs, helpers, goal))
    repeats = prepare.ask(ctx, rules, skill, use, opposed=bool(vs))
    first = repeats[0]
    others = prepare.ask_sides(ctx, rules, vs, first.ask, opposed=True) if vs else []
    named, unnamed = _helpers(ctx, rules, helpers, first.ask)
    everyone = [first, *others, *named]
    _require_askable(ctx, everyone)
    helping = [as_helper(first.ask, helper.ask) for helper in named]
    helping += [as_helper(first.ask)] * unnamed
    sheet = lookup.roller(ctx, first.who).sheet
    labels = [target.label for target in first.ask.targets]
    prays = single and list(map(fold, labels)) == ["pray"]
    question = Question(
        rules,
        first.ask,
        tuple(other.ask for other in others),
        tuple(helping),
        characteristic_behind(sheet, labels[0]),
        goal,
        sin=sheet.counters.get(SIN, 0) if prays else None,
    )
    return _Reading(question, everyone, len(repeats))


def _kind_of_test(vs: str | None, helpers: str | None, goal: int | None) -> Use:
    if goal is not None:
        return fields.EXTENDED
    if helpers:
        return fields.ASSISTED
    return fields.OPPOSED if vs else fields.TEST


def _require_askable(ctx: Context, everyone: list[Entrant]) -> None:
    for entrant in everyone:
        if not ctx.viewer.reads(entrant.who):
            raise Refusal(
                "{name} is an NPC, whose odds are for its GM alone.", name=quoted(entrant.who.name)
            )
        if entrant.dice:
            raise Refusal("Odds are for dice that have not fallen yet, so leave out `rolled`.")


def _count_in(helpers: str) -> int | None:
    """A small number alone is a count, of helpers as good as the starter."""
    text = helpers.strip()
    if text.isdecimal() and len(text) <= 2 and int(text) <= MAX_HELPERS:
        return int(text)
    return None


def _helpers(
    ctx: Context, rules: Ruleset, text: str | None, starter: RollRequest
) -> tuple[list[Entrant], int]:
    """The helpers who are listed, as in `38, 30`, and how many are only counted, as in `2`."""
    if not text:
        return [], 0
    count = _count_in(text)
    if count is not None:
        return [], count
    helpers = prepare.ask_sides(ctx, rules, text, starter, opposed=False)
    if len(helpers) > MAX_HELPERS:
        raise Refusal(
            "Odds can count {most} helpers, and that is {n}.", most=MAX_HELPERS, n=len(helpers)
        )
    return helpers, 0
