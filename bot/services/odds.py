"""Reading a question about odds. Answering it is `rules.odds`'s work, and takes a thread."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.records.rolling import Entrant
from bot.services import lookup, prepare
from bot.services.context import Context
from rules.assisted import shared_terms
from rules.check import Check, Terms
from rules.notation import field as fields
from rules.odds.forecast import Question
from rules.presets import PRESETS
from rules.refusal import Refusal, quoted
from rules.ruleset import Ruleset
from rules.skills import characteristic_behind

MAX_HELPERS = 20


class Enquiry(NamedTuple):
    """The question under this channel's rules first. It is `private` if it names an NPC."""

    questions: list[Question]
    meaningless_under: list[Ruleset]
    repeats: int
    private: bool


def enquire(
    ctx: Context, skill: str, vs: str | None, helpers: str | None, goal: int | None, compare: bool
) -> Enquiry:
    if vs and (helpers or goal is not None):
        raise Refusal("`vs` asks about a contest, which has no `helpers` or `goal`. Ask one thing.")
    question, entrants, repeats = _question(ctx, ctx.rules, skill, vs, helpers, goal)
    questions, meaningless = [question], []
    for rules in PRESETS.values() if compare else ():
        if rules != question.rules:
            try:
                questions.append(_question(ctx, rules, skill, vs, helpers, goal)[0])
            except Refusal:
                meaningless.append(rules)
    return Enquiry(questions, meaningless, repeats, any(one.who.npc for one in entrants))


def _question(
    ctx: Context, rules: Ruleset, skill: str, vs: str | None, helpers: str | None, goal: int | None
) -> tuple[Question, list[Entrant], int]:
    use = fields.ASSISTED if helpers else fields.OPPOSED if vs else fields.TEST
    repeats = prepare.ask(ctx, rules, skill, use if goal is None else fields.EXTENDED)
    first = repeats[0]
    others = prepare.ask_sides(ctx, rules, vs, first.ask, opposed=True) if vs else []
    helping = _helpers(ctx, rules, helpers, first) if helpers else []
    everyone = [first, *others, *helping]
    for one in everyone:
        if not ctx.viewer.reads(one.who):
            raise Refusal(f"{quoted(one.who.name)} is an NPC, whose odds are for its GM alone.")
        if one.dice:
            raise Refusal("Odds are for dice that have not fallen yet, so leave out `rolled`.")
    question = Question(
        rules,
        first.ask.checks(),
        tuple(one.ask.checks()[0] for one in others),
        tuple(
            Check(one.ask.targets[0].value, shared_terms(first.ask.terms, one.ask.terms))
            for one in helping
        ),
        characteristic_behind(lookup.roller(ctx.db, first.who).sheet, first.ask.targets[0].label),
        goal,
    )
    return question, everyone, len(repeats)


def _helpers(ctx: Context, rules: Ruleset, text: str, starter: Entrant) -> list[Entrant]:
    """Helpers' targets or names. A small number alone is a count, of helpers as good as you."""
    text = text.strip()
    if text.isdecimal() and len(text) <= 2 and int(text) <= MAX_HELPERS:
        return [replace(starter, ask=replace(starter.ask, terms=Terms()))] * int(text)
    helpers = prepare.ask_sides(ctx, rules, text, starter.ask, opposed=False)
    if len(helpers) > MAX_HELPERS:
        raise Refusal(f"Odds can count {MAX_HELPERS} helpers, and that is {len(helpers)}.")
    return helpers
