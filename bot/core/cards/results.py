"""The words for one roll: its verdict, its dice and its working.

Where the reader may not know the roller's numbers, a roll shows its level or its die, whichever
decides, since the two together would give the skill away.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from bot.core.cards.card import Tone
from bot.core.cards.text import (
    dotted,
    escape,
    name,
    signed,
    skill_name,
    small,
    spaced,
    struck,
    term,
    when,
)
from bot.records.base import Record
from bot.records.people import Viewer
from bot.records.rolling import Roll, Rolling
from rules.characters.skills import Target
from rules.dice import digits, tens
from rules.language.names import MAX_NAME
from rules.language.text import Plural, Term, Text, Words, joined, marked
from rules.rolls import offers
from rules.rolls.attempt import Attempt
from rules.rolls.check import (
    BONUS_DIE,
    REVERSALS,
    Outcome,
    Result,
    die_decides,
    grade_of,
    may_reverse,
    overruled_by,
)
from rules.rolls.modifiers import Reason, amount_of, reasons
from rules.rolls.request import RollRequest
from rules.rolls.target import level_modifiers, modifiers, sources, target_of
from rules.rolls.terms import Check
from rules.variants.presets import title
from rules.variants.ruleset import Ruleset

BY_HAND = Text("by hand")
_MOST_ADDENDS = 20
_SUCCESS, _FAILURE = Text("Success"), Text("Failure")
# Each grade's name for a success and for a failure.
_GRADES: tuple[tuple[Words, Words], ...] = (
    (Text("Marginal"), Term(marked("Marginal", "failure"), "failure")),
    ("", ""),
    (Text("Impressive"), Text("Impressive Failure")),
    (Text("Astounding"), Text("Astounding Failure")),
)


def level(rules: Ruleset, level: int, success: bool = True) -> Words:
    """A level in the ruleset's words. At 0 the verdict decides between +0 and −0."""
    good = level > 0 or (level == 0 and success)
    if rules.wording == "sl":
        return Text("{level} SL", level=f"{'+' if good else '−'}{abs(level)}")
    if good != success:
        # A bonus has carried the level past 0, and "Failure · 1 Success" would mislead.
        return Text("level {level}", level=signed(level))
    if good:
        return Plural("{n} Success", "{n} Successes", level)
    return Plural("{n} Fail", "{n} Fails", -level)


def verdict(
    rules: Ruleset, outcome: Outcome, with_level: bool = True, worded: bool = True
) -> Words:
    """As in "Success · +3 SL", "Failure · 2 Successes, needed 3" or "Failure · −4 SL · Fumble"."""
    return dotted(_degree(rules, outcome, with_level, worded), luck(outcome))


def _degree(rules: Ruleset, outcome: Outcome, with_level: bool, worded: bool) -> Words:
    amount: Words = ""
    if with_level and not _is_simple(outcome):
        amount = level(rules, outcome.level, outcome.success)
        if outcome.success and not outcome.passed:
            amount = Text("{level}, needed {need}", level=amount, need=outcome.need)
    return dotted(when(worded, _SUCCESS if outcome.passed else _FAILURE), amount)


def luck(outcome: Outcome) -> Words:
    if isinstance(outcome, Result) and (outcome.critical or outcome.fumble):
        return Text("Critical") if outcome.critical else Text("Fumble")
    return ""


def as_seen(rules: Ruleset, outcome: Outcome, reads: bool) -> Outcome:
    """Hide a Critical that would give away the die, and so, with the level, a hidden skill."""
    tells_skill = rules.criticals == "01-03" and rules.success_levels == "difference"
    if reads or not tells_skill:
        return outcome
    if isinstance(outcome, Result) and not die_decides(rules, outcome.check):
        return replace(outcome, critical=False)
    return outcome


def gives_away(rules: Ruleset, outcome: Outcome, same_die: Iterable[Outcome], reads: bool) -> bool:
    """Whether a failure's level would tell the skill, as a success beside it tells the tens die."""
    tells_die = rules.success_levels == "tens-die" and any(other.success for other in same_die)
    return tells_die and not (reads or outcome.success)


def score(rules: Ruleset, result: Outcome, with_level: bool) -> Words:
    """A verdict for a list of rolls: the level alone, where that gives the verdict too."""
    return dotted(bare_score(rules, result, with_level), luck(result))


def bare_score(rules: Ruleset, result: Outcome, with_level: bool) -> Words:
    """Without its Critical or Fumble."""
    clear_success = result.passed and result.level >= 0
    clear_failure = not result.success and result.level <= 0
    agrees = clear_success or clear_failure
    return _degree(rules, result, with_level, worded=not (with_level and agrees))


def grade(rules: Ruleset, outcome: Outcome) -> Words:
    """The book's name for an outcome, where the level agrees with the verdict."""
    if rules.wording != "sl" or _is_simple(outcome) or outcome.success != outcome.passed:
        return ""
    of_success, of_failure = _GRADES[grade_of(rules, outcome)]
    return of_success if outcome.success else of_failure


def tone(outcome: Outcome) -> Tone:
    return "good" if outcome.passed else "bad"


def summed(first: Words, rest: Iterable[tuple[int, Words]]) -> Words:
    """As in "45 + 20 Advantage − 10". The end of a very long sum is given as one amount."""
    addends = list(rest)
    if len(addends) > _MOST_ADDENDS:
        others = addends[_MOST_ADDENDS - 1 :]
        more = Plural("from {n} more source", "from {n} more sources", len(others))
        addends[_MOST_ADDENDS - 1 :] = [(sum(amount for amount, _ in others), more)]
    return spaced(first, *(spaced(f"{'−' if n < 0 else '+'} {abs(n)}", why) for n, why in addends))


def sourced(reasons: Iterable[Reason]) -> list[tuple[int, Words]]:
    """With each source's name ready for a card."""
    return [(amount, source(why)) for amount, why in reasons]


def source(why: str) -> Words:
    return "" if why == BONUS_DIE else term(why, longest=MAX_NAME)


def label(target: Target, reads: bool = True) -> Words:
    return spaced(skill_name(target.label), when(reads, fallback(target)))


def fallback(target: Target) -> Words:
    return target.fallback and Text("(untrained, so {stat})", stat=Text(target.fallback))


def dice(rules: Ruleset, result: Result, reads: bool, brief: bool = False) -> Words:
    """The die and the target with what went into it, as far as the reader may know them."""
    rolled: Words = f"🎲 **{digits(result.roll)}**"
    if result.roll != result.die:
        rolled = Text(
            "🎲 {die} reversed to **{roll}**", die=digits(result.die), roll=digits(result.roll)
        )
    moved = [] if brief else sourced(modifiers(rules, result.check))
    if not reads:
        rolled = rolled if die_decides(rules, result.check) else "🎲"
        return spaced(rolled, _bracketed(summed(Text("skill"), moved)) if moved else "")
    parts = _bracketed(summed(str(result.check.skill), moved)) if moved else ""
    return spaced(Text("{roll} vs {target}", roll=rolled, target=result.target), parts)


def working(
    rules: Ruleset, now: Attempt, result: Result, reads: bool, level_counts: bool = True
) -> Words:
    """How the verdict and the level came about, where not plainly, and the roll's terms."""
    parts: list[Words] = []
    if reads and (rule := overruled_by(rules, result)):
        parts.append(Text(rule))
    shows_sum = reads and level_counts
    if shows_sum and result.bonuses:
        # In a high-roll contest, bonuses add to the tens die.
        base = tens(result.roll) if die_decides(rules, result.check) else result.base
        parts += _level_sum(now, result, base)
    elif shows_sum and result.check.terms.simple:
        parts.append(summed("", sourced(level_modifiers(rules, result.check))))
    parts.append(reversal(rules, result.check))
    if now.plus_one and not shows_sum:
        parts.append(Text("+1 Fortune"))
    return dotted(*parts, _reversible(rules, result), _needed(result, reads))


def _level_sum(now: Attempt, result: Result, base: int) -> list[Words]:
    """As in "2 + 1 Fortune = 3", and then the faces of any bonus dice."""
    added = summed(signed(base).lstrip("+"), sourced(result.bonuses))
    total = signed(base + result.level - result.base).lstrip("+")
    parts = [spaced(added, "=", total)]
    if count := sum(why == BONUS_DIE for _, why in result.bonuses):
        faces = ", ".join(map(digits, now.faces[1 : count + 1]))
        parts.append(Plural("bonus die {faces}", "bonus dice {faces}", count, faces=faces))
    return parts


def _reversible(rules: Ruleset, result: Result) -> Words:
    terms = result.check.terms
    if not may_reverse(rules, terms):
        talents = reasons(result.check.modifiers, *REVERSALS)
        if talents and result.roll != result.die:
            return Text("reversed by {talent}", talent=source(talents[0][1]))
        return ""
    if not terms.reverse:
        return Text("Easy")
    net_advantage = amount_of(sources(rules, result.check))
    return when(not net_advantage and result.roll == result.die, Text("reversible"))


def _needed(result: Result, reads: bool) -> Words:
    if result.hardships and reads:
        return Text("needed {need}", need=_hardships(result))
    need = result.check.terms.need
    # The verdict of a success that fell short names the need itself.
    fell_short = result.success and not result.passed
    if need and not fell_short:
        return Text("needed {need}", need=need)
    return ""


def _hardships(result: Result) -> Words:
    """What made up the need of an attack that missed, as in "3 Hard Cover + 1 Moved"."""
    needs = sourced([(result.check.terms.need, ""), *result.hardships])
    return joined(" + ", [spaced(str(amount), why) for amount, why in needs if amount])


def reversal(rules: Ruleset, check: Check) -> Words:
    """Where Advantage reverses a roll, its sources and those of Disadvantage."""
    if not (found := sources(rules, check)):
        return ""

    def side(word: Words, own: list[Reason]) -> Words:
        count = sum(abs(points) for points, _ in own)
        why = joined(", ", [source(why) for _, why in own])
        return when(own, spaced(word, when(count > 1, f"×{count}"), why and _bracketed(why)))

    return dotted(
        side(Text("Advantage"), [(points, why) for points, why in found if points > 0]),
        side(Text("Disadvantage"), [(points, why) for points, why in found if points < 0]),
    )


def shows_levels(rules: Ruleset, asked: RollRequest) -> bool:
    """In a high-roll contest the dice are compared, and a side's own level means nothing."""
    return not (asked.terms.simple or (asked.opposed and rules.opposed == "high-roll"))


def history(rules: Ruleset, roll: Roll, reads: bool) -> list[Words]:
    """Who rolled it for its owner, then each earlier version, struck out, with what replaced it."""
    lines: list[Words] = []
    for version, old in enumerate(roll.earlier, 1):
        lines.append(spaced(_struck_out(rules, old, reads), change(roll, version)))
    if roll.fortune_left is not None and reads:
        last = lines.pop() if lines else ""
        lines.append(spaced(last, fortune_left(roll.fortune_left)))
    if 0 in roll.by:
        lines.insert(0, small(maker(roll)))
    return lines


def _struck_out(rules: Ruleset, old: Attempt, reads: bool) -> Words:
    """An earlier version of a roll, with its die and its levels."""
    results = old.results(rules)
    rolled: Words = ""
    if reads:
        targets = "/".join(str(result.target) for result in results)
        rolled = Text("{roll} vs {target}", roll=digits(results[0].roll), target=targets)
    elif die_decides(rules, results[0].check):
        rolled = digits(results[0].roll)
    # A result that was replaced has lost its Critical or Fumble too.
    outcomes = [Outcome(result.success, result.level, result.need) for result in results]
    scores = []
    for outcome in outcomes:
        shown = shows_levels(rules, old.ask) and not gives_away(rules, outcome, outcomes, reads)
        scores.append(score(rules, outcome, shown))
    return struck(dotted(rolled, joined(" / ", scores), when(old.by_hand, BY_HAND)))


def fortune_left(points: int | None) -> Words:
    return "" if points is None else Plural("({n} Fortune left)", "({n} Fortune left)", points)


def maker(roll: Roll) -> Words:
    return Text("rolled by {gm}", gm=name(roll.by[0])) if 0 in roll.by else ""


def side_lines(
    rules: Ruleset,
    roll: Roll,
    viewer: Viewer,
    heading: Words,
    tail: Words = "",
    margin_counts: bool = True,
) -> list[Words]:
    """One person's roll among others': a line, its working and its history.

    In a high-roll contest bonuses add only to a margin, so they show only if this side's counts.
    """
    reads = viewer.reads(roll.who)
    levels = shows_levels(rules, roll.now.ask)
    result = roll.now.results(rules)[0]
    scored = score(rules, as_seen(rules, result, reads), levels)
    line = dotted(heading, dice(rules, result, reads), scored, tail)
    counts = not die_decides(rules, result.check) or (result.success and margin_counts)
    worked = dotted(working(rules, roll.now, result, reads, counts), note(roll.now.ask))
    return [line, *filter(None, [small(worked)]), *history(rules, roll, reads)]


def won_by_nothing(rules: Ruleset, winner: Result, loser: Result) -> Words:
    """The rule that gave a contest to a side whose margin is 0, where it was no tie-break."""
    if winner.success and not loser.success:
        return Text("a success beats a failure")
    if not die_decides(rules, winner.check):
        return ""
    if winner.success:
        return Text("of two successes, the higher roll wins")
    return Text("of two failures, the lower roll wins")


def note(asked: RollRequest) -> Words:
    return asked.note and Text("“{note}”", note=escape(asked.note))


def footer(record: Rolling) -> Words:
    return dotted(title(record.rules), when(record.by_hand, BY_HAND), secrecy(record))


def fight_footer(record: Rolling, detailed: bool) -> Words:
    """The tracker names the rules, so a fight's other cards do so only in Details."""
    return footer(record) if detailed else dotted(when(record.by_hand, BY_HAND), secrecy(record))


def secrecy(record: Record) -> Words:
    if not record.secret:
        return ""
    return Text("revealed") if record.revealed else Text("secret")


def when_made(record: Record) -> list[Words]:
    return [Text("Rolled in secret {time}", time=f"<t:{record.at}:f>")] if record.revealed else []


@lru_cache(maxsize=2048)
def understood(rules: Ruleset, asked: RollRequest) -> Words:
    """A test that is not rolled yet: its targets and its terms."""
    terms = asked.terms
    checks = asked.checks()
    moved = sourced(modifiers(rules, checks[0]))
    targets = "/".join(str(target_of(rules, check)) for check in checks)
    bonus = amount_of(level_modifiers(rules, checks[0]))
    skills = "/".join(str(check.skill) for check in checks)
    return dotted(
        spaced(targets, _bracketed(summed(skills, moved)) if moved else ""),
        when(may_reverse(rules, terms), Text("reverses a failure")),
        when(terms.need, Text("needs {need}", need=terms.need)),
        reversal(rules, checks[0]),
        when(bonus, Text("{bonus} to the level", bonus=signed(bonus))),
        when(terms.simple, Text("Simple")),
    )


def _is_simple(outcome: Outcome) -> bool:
    return isinstance(outcome, Result) and outcome.check.terms.simple


def _bracketed(words: Words) -> Words:
    return joined("", ["(", words, ")"])


def change(roll: Roll, version: int) -> Words:
    """What made that version of a roll, and who did, if not its owner."""
    old, new = (*roll.earlier, roll.now)[version - 1 : version + 1]
    gm = name(roll.by[version]) if version in roll.by else ""
    if version in roll.draws and gm:
        return Text("rolled again after a draw by {gm}", gm=gm)
    if version in roll.draws:
        return Text("rolled again after a draw")
    if (new.rerolled, new.rerolled_again) != (old.rerolled, old.rerolled_again):
        return Text("rerolled with Fortune by {gm}", gm=gm) if gm else Text("rerolled with Fortune")
    # An NPC's talents are a part of its numbers.
    talent = when(not roll.who.npc, _talent_taken(old, new))
    if talent:
        if gm:
            return Text("{talent} used by {gm}", talent=talent, gm=gm)
        return Text("{talent} used", talent=talent)
    if new.plus_one != old.plus_one:
        return Text("raised with Fortune by {gm}", gm=gm) if gm else Text("raised with Fortune")
    return Text("fixed by {gm}", gm=gm) if gm else Text("fixed")


def _talent_taken(old: Attempt, new: Attempt) -> Words:
    """The talent that is all the difference between two versions, if one is."""
    for talent in offers.open_in(old.ask.modifiers):
        if old.ask.with_talent(talent) == new.ask:
            return source(talent)
    return ""
