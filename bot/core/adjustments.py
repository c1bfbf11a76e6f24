"""Changing characters by hand, on a card that can be undone."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.core import history, lookup
from bot.core.context import Context, Stale
from bot.records.adjustments import Adjustment, Difference
from bot.records.people import Who
from bot.records.rolling import Rolling
from bot.records.server import Character
from rules.characters import counters
from rules.characters.changes import Change, Points
from rules.characters.sheet import MAX_WOUNDS
from rules.health.health import Health
from rules.language.names import fold
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text, Words
from rules.language.vocabulary import meaning
from rules.notation.expressions import Throw
from rules.notation.lists import Amount, read_amount

FULL = "full"
_RECENT_CARDS = 20


def make(
    ctx: Context,
    changes: Mapping[Who, Change],
    throws: Mapping[Who, Sequence[Throw]] | None = None,
    secret: bool = False,
) -> Adjustment:
    """Make each change, and record them all. A refusal for one changes nobody."""
    differences = []
    for who, change in changes.items():
        health, points = _state(ctx, who)
        apply(ctx, who, change)
        new_health, new_points = _state(ctx, who)
        thrown = tuple(throws[who]) if throws else ()
        differences.append(Difference(who, (health, new_health), (points, new_points), thrown))
    fight = ctx.fight
    any_combatant = any(who.key for who in changes)
    record = Adjustment(
        **ctx.stamp(secret),
        fight_id=fight.id if fight and any_combatant else 0,
        differences=tuple(differences),
        of_conditions=any(change.conditions for change in changes.values()),
    )
    ctx.keep(record)
    return record


def apply(ctx: Context, who: Who, change: Change) -> None:
    change.require_possible(ctx.rules, lookup.roller(ctx, who).sheet, who.name)
    history.change(ctx, who, change)
    if change.fortune:
        offer_fortune_again(ctx, who)


def offer_fortune_again(ctx: Context, who: Who) -> None:
    """If they have Fortune now, enable the buttons of their recent rolls here that lacked it."""
    points = lookup.roller(ctx, who).sheet.fortune
    if not (points and points.left):
        return
    for record in ctx.db.recent(ctx.place.channel_id, _RECENT_CARDS, who.user_id, None):
        if not (isinstance(record, Rolling) and len(record.rolls) == 1):
            continue
        (roll,) = record.rolls
        if roll.fortune_left == 0 and roll.who.character_id == who.character_id:
            ctx.db.save(record.with_roll(0, replace(roll, fortune_left=None)))


def undo(ctx: Context, record_id: int) -> Adjustment:
    record = ctx.load(Adjustment, record_id)
    if record.withdrawn:
        raise Stale("That has already been undone.")
    ctx.require_starter(record, Text("Only the person who made this change, or a GM, can undo it."))
    for difference in record.differences:
        lookup.require_control(ctx, difference.who)
    if fought := history.fought_since(ctx.db, record.id):
        raise Refusal(
            "A fight has changed {names} since, so this can no longer be undone. "
            "`/char adjust` and `/condition` change them as they are now.",
            names=listed((character.name for character in fought), "and"),
        )
    history.undo(ctx, record.id)
    return ctx.load(Adjustment, record.id)


def read(ctx: Context, typed: str, what: Words, most: int, throws: list[Throw]) -> Amount:
    """A value or a change, which may be dice. Their throw is added to `throws`."""
    plain, throw = counters.rolled(typed, ctx.dice)
    if throw:
        throws.append(throw)
    return read_amount(plain, what, most)


def read_wounds(ctx: Context, who: Who, typed: str, throws: list[Throw]) -> Amount:
    if FULL not in (fold(typed), meaning(typed, ctx.languages, "option")):
        return read(ctx, typed, Text("Wounds"), MAX_WOUNDS, throws)
    wounds = lookup.roller(ctx, who).sheet.wounds
    if wounds is None:
        raise Refusal(
            "{name} has no Wounds to change. Give a value, like `12`.", name=quoted(who.name)
        )
    return Amount(wounds.full, signed=False)


def _state(ctx: Context, who: Who) -> tuple[Health, Points]:
    character = ctx.db.all(Character).get(who.character_id)
    return Health.of(lookup.roller(ctx, who).sheet), character.points if character else Points()
