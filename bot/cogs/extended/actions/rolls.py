"""One person's next roll in an extended test: what they typed, or what they usually roll."""

from msgspec.structs import replace

from bot.cogs.extended.actions.extended import add, latest_rolls, require_open
from bot.core import lookup, prepare
from bot.core.context import Context, target_key
from bot.core.lookup import Roller
from bot.records.extended import Extended
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll
from bot.records.rolls import SkillTest
from bot.records.server import Character
from rules.characters.skills import find
from rules.language.refusal import Refusal
from rules.notation.field import EXTENDED, Field, NoTarget
from rules.notation.parts import Part
from rules.rolls.request import request
from rules.rolls.side import Side

# How far back a person's last roll is looked for: near at first, since it is nearly always there.
_LOOKS_BACK = (6, 200)


def roll(ctx: Context, test: Extended, skill: str | None, character: str | None) -> SkillTest:
    require_open(test)
    try:
        entrant = _typed(ctx, test, skill, character) if skill else usual(ctx, test, character)
    except NoTarget:
        # Words alone, such as `+20`, are for what one tap would roll.
        entrant = usual(ctx, test, character)
        if entrant:
            entrant = _typed(ctx, test, skill or "", character, entrant)
    if not entrant:
        raise Refusal("Your target for this test is not known. Type it in `skill`, as in `45`.")
    rolls = (prepare.roll_alone(ctx, test.rules, entrant),)
    return add(ctx, test, SkillTest(**ctx.stamp(), rules=test.rules, rolls=rolls))


def usual(ctx: Context, test: Extended, character: str | None = None) -> Entrant | None:
    """What one tap rolls: the actor's last roll that stands, else the test's skill, else nothing.

    It is for the character that they named then, or else for whoever they play now.
    """
    roller = lookup.controlled(ctx, character)
    last = _last_by_actor(ctx, test)
    if not character:
        who = _named_before(ctx, test, last)
        if who and who.character_id in ctx.db.all(Character) and ctx.controls(who):
            roller = lookup.roller(ctx, who)
    field = _same_again(last.rolls[0], roller) if last else None
    field = field or _own_version(ctx, test, roller, remembered=not (last or character))
    if not field:
        return None
    return Entrant(roller.who, request(test.rules, Side(roller.sheet), replace(field, note="")))


def _named_before(ctx: Context, test: Extended, last: SkillTest | None) -> Who | None:
    """The character that the actor named in their last roll, or else in starting the test."""
    if last:
        return last.rolls[0].who if last.link and last.link.named else None
    return test.roller if test.named and ctx.is_mine(test.who) else None


def _typed(
    ctx: Context, test: Extended, skill: str, character: str | None, like: Entrant | None = None
) -> Entrant:
    roller = lookup.roller(ctx, like.who) if like else None
    field = like.ask.field if like else None
    terms = test.asked.terms
    return prepare.ask(
        ctx, test.rules, skill, EXTENDED, character, roller, set_for_all=terms, usual=field
    )[0]


def _same_again(last: Roll, roller: Roller) -> Field | None:
    """What was rolled, if that was for this roller and they still have the skill."""
    target = last.now.ask.targets[0]
    known = not target.saved or find(roller.sheet, target.label)
    return last.now.ask.field if known and last.who.same_as(roller.who) else None


def _own_version(ctx: Context, test: Extended, roller: Roller, remembered: bool) -> Field | None:
    """The test's skill at the roller's own value, which may be one that the actor typed before."""
    if not test.skill:
        return None
    field = test.asked
    owner = test.roller or test.who
    label, value = field.parts[0].label, field.parts[0].value
    for_everyone = not (label or test.roller)
    if value is not None and (owner.same_as(roller.who) or for_everyone):
        return field
    if find(roller.sheet, label):
        return replace(field, parts=(Part(label),))
    value = ctx.player.targets.get(target_key(test.channel_id, label)) if remembered else None
    return None if value is None else replace(field, parts=(Part(label, value),))


def _last_by_actor(ctx: Context, test: Extended) -> SkillTest | None:
    for most in _LOOKS_BACK:
        for record in reversed(latest_rolls(ctx, test, most)):
            if isinstance(record, SkillTest) and ctx.is_mine(record.who):
                return record
        if most >= test.length:
            break
    return None
