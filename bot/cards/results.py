"""The words for one roll: its verdict, its dice and its working."""

from collections.abc import Iterable
from functools import lru_cache

from bot.cards.card import Act, Button, Card, Press, Tone
from bot.cards.text import SMALL, dotted, escape, signed, struck
from bot.records import Rolled
from bot.records.base import Record, Roll, Rolling
from bot.records.people import Viewer
from rules.check import BONUS_DIE, Outcome, Reason, Result, may_reverse, modifiers, target_of
from rules.dice import digits, tens
from rules.presets import title
from rules.roll import Attempt, RollRequest
from rules.ruleset import Ruleset
from rules.skills import Target

_GRADES = ((6, "Astounding"), (4, "Impressive"), (2, ""), (0, "Marginal"))


def level(rules: Ruleset, level: int, success: bool = True) -> str:
    """A level in the ruleset's words. At 0 the verdict decides between +0 and −0."""
    good = level > 0 or (level == 0 and success)
    if rules.wording == "sl":
        return f"{'+' if good else '−'}{abs(level)} SL"
    one, many = ("Success", "Successes") if good else ("Fail", "Fails")
    return f"{abs(level)} {one if abs(level) == 1 else many}"


def verdict(rules: Ruleset, outcome: Outcome, with_level: bool = True) -> str:
    """As in "Success · +3 SL", "Failure · 2 Successes, needed 3" or "Failure · −4 SL · Fumble"."""
    words = ["Success" if outcome.passed else "Failure"]
    if with_level and not (isinstance(outcome, Result) and outcome.check.terms.simple):
        short = f", needed {outcome.need}" if outcome.success and not outcome.passed else ""
        words.append(level(rules, outcome.level, outcome.success) + short)
    if isinstance(outcome, Result) and (outcome.critical or outcome.fumble):
        words.append("Critical" if outcome.critical else "Fumble")
    return " · ".join(words)


def score(rules: Ruleset, result: Outcome, with_level: bool) -> str:
    """A verdict for a list of rolls: the level alone, where that gives the verdict too."""
    told = verdict(rules, result, with_level)
    agrees = result.level >= 0 if result.passed else result.level <= 0 and not result.success
    return told.partition(" · ")[2] if with_level and agrees else told


def grade(rules: Ruleset, outcome: Outcome) -> str:
    """The book's name for an outcome, where the level agrees with the verdict."""
    simple = isinstance(outcome, Result) and outcome.check.terms.simple
    if rules.wording != "sl" or simple or outcome.success != outcome.passed:
        return ""
    size = max(0, outcome.level if outcome.success else -outcome.level)
    return next(word for least, word in _GRADES if size >= least)


def tone(outcome: Outcome) -> Tone:
    return "good" if outcome.passed else "bad"


def summed(first: str, rest: Iterable[Reason]) -> str:
    """As in "45 + 20 Advantage − 10"."""
    terms = (f"{'−' if amount < 0 else '+'} {abs(amount)} {why}".strip() for amount, why in rest)
    return " ".join([first, *terms]).strip()


def label(target: Target, reads: bool = True) -> str:
    return f"{escape(target.label)} {fallback(target) * reads}".strip()


def fallback(target: Target) -> str:
    return f"(untrained, so {target.fallback})" if target.fallback else ""


def dice(rules: Ruleset, result: Result, reads: bool, brief: bool = False) -> str:
    """The die and, for those who may know it, the target with what went into it."""
    rolled = f"🎲 **{digits(result.roll)}**"
    if result.roll != result.die:
        rolled = f"🎲 {digits(result.die)} reversed to **{digits(result.roll)}**"
    moved = [] if brief else modifiers(rules, result.check)
    if not reads:
        return f"{rolled} ({summed('skill', moved)})" if moved else rolled
    parts = f" ({summed(str(result.check.skill), moved)})" if moved else ""
    return f"{rolled} vs {result.target}{parts}"


def working(
    rules: Ruleset, now: Attempt, result: Result, reads: bool, base: int | None = None
) -> str:
    """How the level came about, if anything was added to it, and the terms that it was under."""
    terms = result.check.terms
    bonus_dice = [
        face
        for face, why in zip(now.faces[1:], result.bonuses, strict=False)
        if why[1] == BONUS_DIE
    ]
    parts = []
    if result.bonuses and reads:
        base = result.base if base is None else base
        amounts = ((amount, "" if why == BONUS_DIE else why) for amount, why in result.bonuses)
        total = base + result.level - result.base
        parts.append(f"{summed(signed(base).lstrip('+'), amounts)} = {signed(total).lstrip('+')}")
    if bonus_dice:
        noun = "bonus die" if len(bonus_dice) == 1 else "bonus dice"
        parts.append(f"{noun} {', '.join(map(digits, bonus_dice))}")
    if now.plus_one and not reads:
        parts.append("+1 Fortune")
    if may_reverse(rules, terms) and result.roll == result.die:
        parts.append("reversible" if terms.reverse else "Easy")
    if terms.need and (result.passed or not result.success):
        parts.append(f"needed {terms.need}")
    return dotted(*parts)


def shows_levels(rules: Ruleset, asked: RollRequest) -> bool:
    """In a high-roll contest the dice are compared, and a side's own level means nothing."""
    return not (asked.terms.simple or (asked.opposed and rules.opposed == "high-roll"))


def history(rules: Ruleset, roll: Roll, reads: bool) -> list[str]:
    """Each earlier version, struck out, with what replaced it."""
    lines = []
    for old, new in zip(roll.earlier, (*roll.earlier[1:], roll.now), strict=False):
        results = old.results(rules)
        targets = " vs " + "/".join(str(result.target) for result in results) if reads else ""
        levels = " / ".join(str(_as_it_was(rules, old.ask, result)) for result in results)
        was = dotted(digits(results[0].roll) + targets, levels)
        change = (
            "rerolled with Fortune"
            if new.rerolled != old.rerolled
            else "raised with Fortune"
            if new.plus_one != old.plus_one
            else "fixed"
        )
        lines.append(f"{struck(dotted(was, 'by hand' * old.by_hand))} {change}")
    if lines and roll.fortune_left is not None and reads:
        lines[-1] += f" ({roll.fortune_left} Fortune left)"
    return lines


def _as_it_was(rules: Ruleset, asked: RollRequest, result: Result) -> str:
    """A result that was replaced. Its Critical or Fumble is gone, and is not named."""
    outcome = Outcome(result.success, result.level, result.need)
    return score(rules, outcome, shows_levels(rules, asked))


def side_lines(
    rules: Ruleset, roll: Roll, viewer: Viewer, heading: str, tail: str = ""
) -> list[str]:
    """One person's roll among others': a line, its working and its history."""
    reads, levels = viewer.reads(roll.who), shows_levels(rules, roll.now.ask)
    result = roll.now.results(rules)[0]
    line = dotted(heading, dice(rules, result, reads), score(rules, result, levels), tail)
    # In a high-roll contest, bonuses add to a successful side's tens die.
    counts = levels or result.success
    small = working(
        rules, roll.now, result, reads and counts, None if levels else tens(result.roll)
    )
    small = dotted(small, note(roll.now.ask))
    return [line, *([SMALL + str(small)] if small else []), *history(rules, roll, reads)]


def note(asked: RollRequest) -> str:
    return f"“{escape(asked.note)}”" if asked.note else ""


def footer(record: Rolling) -> str:
    return dotted(title(record.rules), "by hand" * record.by_hand, secrecy(record))


def secrecy(record: Record) -> str:
    return "" if not record.secret else "revealed" if record.revealed else "secret"


def when_made(record: Record) -> list[str]:
    return [f"Rolled in secret <t:{record.at}:f>"] if record.revealed else []


def reveal_button(record: Record) -> list[Button]:
    return [Button("Reveal", Press(Act.REVEAL, record.id), "primary")] if record.unrevealed else []


def amend_button(record: Rolled) -> list[Button]:
    live = any(record.is_live(index) for index in range(len(record.rolls)))
    return [Button("Amend", Press(Act.AMEND, record.id))] if live else []


def roll_buttons(record: Rolled, index: int) -> list[Button]:
    """Fortune and Fix for one roll, as far as they apply."""
    if not record.is_live(index):
        return []
    offered = (
        ("Fortune reroll", Act.REROLL, record.may_reroll(index)),
        ("+1", Act.PLUS_ONE, record.gains_from_plus_one(index)),
        ("Fix", Act.FIX, True),
    )
    version = record.rolls[index].version
    return [Button(text, Press(act, record.id, version, index)) for text, act, on in offered if on]


@lru_cache(maxsize=2048)
def understood(rules: Ruleset, asked: RollRequest) -> str:
    """A test that is not rolled yet, in plain text: its targets and its terms."""
    terms, checks = asked.terms, asked.checks()
    moved = modifiers(rules, checks[0])
    targets = "/".join(str(target_of(rules, check)) for check in checks)
    skills = "/".join(str(check.skill) for check in checks)
    return dotted(
        f"{targets} ({summed(skills, moved)})" if moved else targets,
        "reverses a failure" * may_reverse(rules, terms),
        f"needs {terms.need}" * bool(terms.need),
        f"{signed(terms.bonus)} to the level" * bool(terms.bonus),
        "Simple" * terms.simple,
    )


def notice(*lines: str) -> Card:
    return Card(lines=list(lines))
