"""Second thoughts: Fortune and Fix. Whatever depends on the roll is worked out again."""

from msgspec.structs import replace

from bot.records import Rolled
from bot.records.attacks import Attack
from bot.records.base import Roll
from bot.records.contests import Assist, Opposed
from bot.records.fights import Fight
from bot.records.rolls import Extended, SkillTest
from bot.records.server import Character
from bot.services import extended, lookup, prepare
from bot.services.combat import timeline
from bot.services.context import Context, Stale
from rules import roll as dice_rules
from rules.names import fold
from rules.notation import field as fields
from rules.refusal import Refusal, quoted
from rules.roll import Attempt
from rules.sheet import Pool

MAX_VERSIONS = 20
_TOO_LATE = "Another roll has been made since this one, so only a GM can alter it now."


def rolled(ctx: Context, record_id: int) -> Rolled:
    record = ctx.find(record_id)
    if not isinstance(record, Rolled):
        raise Refusal("There is no roll on that card to amend.")
    return record


def choices(ctx: Context, record: Rolled) -> list[int]:
    """The rolls on a card that the actor may alter, their own first."""
    theirs = [index for index in range(len(record.rolls)) if _owns(ctx, record, index)]
    live = [index for index in theirs if record.is_live(index)]
    if not theirs:
        raise Refusal("None of these rolls is yours. Only its owner or a GM can alter a roll.")
    if not live:
        raise Stale("That roll was undone or settled, and can no longer be altered.")
    open_still = [index for index in live if _is_latest(ctx, record, index)]
    if not open_still:
        raise Refusal(_TOO_LATE)
    return sorted(open_still, key=lambda index: not ctx.is_mine(record.rolls[index].who))


def reroll(ctx: Context, record_id: int, index: int, version: int) -> Rolled:
    record, roll = _alterable(ctx, record_id, index, version)
    fortune = _spend_fortune(ctx, roll)
    new = _revised(roll, dice_rules.reroll(record.rules, roll.now, ctx.dice))
    return _save(ctx, record.with_roll(index, replace(new, fortune_left=fortune)), index)


def plus_one(ctx: Context, record_id: int, index: int, version: int) -> Rolled:
    record, roll = _alterable(ctx, record_id, index, version)
    new = _revised(roll, dice_rules.plus_one(roll.now))
    if not record.gains_from_plus_one(index):
        raise Refusal("+1 would change nothing here, so no Fortune was spent.")
    fortune = _spend_fortune(ctx, roll)
    return _save(ctx, record.with_roll(index, replace(new, fortune_left=fortune)), index)


def fix_text(ctx: Context, record_id: int, index: int, version: int) -> str:
    """What to fill Fix's form with."""
    record, roll = _alterable(ctx, record_id, index, version)
    _require_fixable(ctx, record, index)
    asked = roll.now.ask
    if _holds_need(record, index):
        asked = replace(asked, terms=replace(asked.terms, need=_need(record)))
    return prepare.as_typed(asked, _repeats(record))


def fix(ctx: Context, record_id: int, index: int, version: int, text: str) -> Rolled:
    """Restate a test. On a repeated test, keeping its `xN` restates them all."""
    record, roll = _alterable(ctx, record_id, index, version)
    field = fields.read_field(record.rules, text, _use(record, index))
    if field.dice and field.dice != roll.now.faces[: len(field.dice)]:
        raise Refusal("Fix keeps the dice, so leave out `rolled`.")
    if field.repeats not in (1, _repeats(record)):
        raise Refusal(f"Fix keeps the number of rolls, and this card has {_repeats(record)}.")
    roller = lookup.roller(ctx.db, roll.who)
    # A skill that is left as it was keeps the value that it was rolled against.
    kept = {fold(target.label): target for target in roll.now.ask.targets if target.saved}
    targets = tuple(
        (part.value is None and kept.get(fold(part.label)))
        or prepare.target_of(ctx, record.rules, part, roller)
        for part in field.parts
    )
    terms = field.terms
    if _holds_need(record, index):
        record, terms = replace(record, need=terms.need), replace(terms, need=0)
    for one in range(len(record.rolls)) if field.repeats > 1 else [index]:
        _require_fixable(ctx, record, one)
        old = record.rolls[one]
        asked = replace(old.now.ask, targets=targets, terms=terms, note=field.note)
        if asked != old.now.ask:
            new = dice_rules.fix(record.rules, old.now, asked, ctx.dice)
            record = record.with_roll(one, _revised(old, new))
    if isinstance(record, SkillTest) and record.link:
        extended.note_usual(ctx, record.link.test_id, record)
    return _save(ctx, record, index)


def _revised(roll: Roll, now: Attempt) -> Roll:
    if roll.version >= MAX_VERSIONS:
        raise Refusal(f"A roll can be altered {MAX_VERSIONS} times. Roll a new test.")
    return replace(roll, now=now, earlier=(*roll.earlier, roll.now))


def _save(ctx: Context, record: Rolled, index: int) -> Rolled:
    ctx.keep(record)
    if isinstance(record, SkillTest | Assist) and record.link:
        extended.replay(ctx, record.link)
    if isinstance(record, Attack) and record.fight_id:
        timeline.replay(ctx, ctx.load(Fight, record.fight_id), record.strike_of(index).step)
    return rolled(ctx, record.id)


def _owns(ctx: Context, record: Rolled, index: int) -> bool:
    roll = record.rolls[index]
    answered = isinstance(record, Opposed) and record.answered_by(roll)
    return ctx.controls(roll.who) and (answered or record.open_to(ctx.viewer))


def _alterable(ctx: Context, record_id: int, index: int, version: int) -> tuple[Rolled, Roll]:
    record = rolled(ctx, record_id)
    if index >= len(record.rolls) or not _owns(ctx, record, index):
        raise Refusal("This roll is not yours. Only its owner or a GM can alter it.")
    if not record.is_live(index):
        raise Stale("That roll was undone or settled, and can no longer be altered.")
    if record.rolls[index].version != version:
        raise Stale("That roll has already been altered, so this press did nothing.")
    if not _is_latest(ctx, record, index):
        raise Refusal(_TOO_LATE)
    return record, record.rolls[index]


def _is_latest(ctx: Context, record: Rolled, index: int) -> bool:
    """Whether nothing has been rolled since, in its extended test or fight. A GM may overrule."""
    latest = True
    if isinstance(record, SkillTest | Assist) and record.link:
        latest = ctx.load(Extended, record.link.test_id).last_roll == record.id
    if isinstance(record, Attack) and record.fight_id:
        fight = timeline.running(ctx, record.fight_id)
        latest = (
            fight.last_roll == record.id and record.strike_of(index).step >= fight.last_roll_since
        )
    return latest or ctx.is_gm


def _require_fixable(ctx: Context, record: Rolled, index: int) -> None:
    if ctx.is_gm:
        return
    roll = record.rolls[index]
    if roll.now.used_fortune:
        raise Refusal("Fortune was spent on this roll, so only a GM can Fix it now.")
    involved = [other.who for other in record.rolls if isinstance(record, Opposed | Assist)]
    if isinstance(record, Attack):
        involved = [record.strike_of(index).attacker.who, record.strike_of(index).defender]
    if isinstance(record, SkillTest) and record.party:
        raise Refusal("The GM set this test for the party, so only a GM can Fix it.")
    if not all(map(ctx.is_mine, involved)):
        raise Refusal("Someone else's result depends on this roll, so only a GM can Fix it.")


def _spend_fortune(ctx: Context, roll: Roll) -> int | None:
    """Take 1 Fortune from the roller's character, if theirs is known, and say what is left."""
    if roll.who.stand_in and not ctx.is_gm:
        raise Refusal("That is the other side's roll, so only a GM can spend Fortune on it.")
    character = ctx.db.all(Character).get(roll.who.character_id)
    if character is None or (fortune := character.sheet.fortune) is None:
        return None
    if fortune.left < 1:
        raise Refusal(f"{quoted(character.name)} has no Fortune left. `/gm fortune` refreshes it.")
    sheet = replace(character.sheet, fortune=Pool(fortune.left - 1, fortune.full))
    ctx.db.put(replace(character, sheet=sheet))
    return fortune.left - 1


def _repeats(record: Rolled) -> int:
    return len(record.rolls) if isinstance(record, SkillTest) and not record.party else 1


def _holds_need(record: Rolled, index: int) -> bool:
    """Whether this is the starter's roll in a test whose need is judged on the total."""
    return isinstance(record, Assist) and record.everyone_rolls and index == 0


def _need(record: Rolled) -> int:
    return record.need if isinstance(record, Assist) else 0


def _use(record: Rolled, index: int) -> fields.Use:
    match record:
        case SkillTest(link=None):
            return fields.PARTY if record.party else fields.TEST
        case Assist(link=None):
            return fields.HELPING if index else fields.ASSISTED
        case SkillTest() | Assist():
            return fields.EXTENDED
        case _:
            return fields.OPPOSED
