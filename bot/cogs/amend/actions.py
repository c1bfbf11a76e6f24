"""Altering a roll, with Fortune or Fix. Whatever depends on the roll is worked out again."""

from msgspec.structs import replace

from bot.cogs.extended.actions import extended
from bot.cogs.fights.actions import blows, defence
from bot.cogs.health.actions import heal
from bot.cogs.magic.actions import pools
from bot.cogs.opposed import actions as opposed
from bot.core import health_effects, history, lookup, prepare, taps
from bot.core.context import Context, Stale
from bot.records import RecordWithDues, RecordWithRolls
from bot.records.attacks import Attack
from bot.records.extended import Extended
from bot.records.health_effects import AffectsHealth
from bot.records.rolling import Roll
from rules.characters.sheet import Skill
from rules.combat import advantage
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, Words
from rules.notation.field import Field, openly, write_field
from rules.notation.parts import Part
from rules.rolls import attempt, fortune, offers
from rules.rolls.attempt import Attempt
from rules.rolls.request import RollRequest

MAX_VERSIONS = 20
_TOO_LATE = Text("A later roll depends on this one, so only a GM can alter it now.")
_SETTLED = Text("That roll was undone or settled, and can no longer be altered.")


def rolled(ctx: Context, record_id: int) -> RecordWithRolls:
    record = ctx.find(record_id)
    if not isinstance(record, RecordWithRolls):
        raise Refusal("There is no roll on that card to amend.")
    return record


def choices(ctx: Context, record: RecordWithRolls) -> list[int]:
    """The rolls on a card that the actor may alter, their own first."""
    theirs = [index for index in range(len(record.rolls)) if _owns(ctx, record, index)]
    live = [index for index in theirs if record.is_live(index)]
    if not theirs:
        raise Refusal("None of these rolls is yours. Only its owner or a GM can alter a roll.")
    if not live:
        raise Stale(_SETTLED)
    open_still = [index for index in live if _is_latest(ctx, record, index)]
    if not open_still:
        raise Refusal(_TOO_LATE)
    return sorted(open_still, key=lambda index: not ctx.is_mine(record.rolls[index].who))


def fortunate(ctx: Context, attack: Attack) -> list[int]:
    """Those of the actor's choices on which Fortune could help."""
    found = [index for index in choices(ctx, attack) if any(attack.fortune_uses(index))]
    if not found:
        raise Refusal("Fortune would help none of your rolls on that card.")
    return found


def why_no_fix(ctx: Context, record: RecordWithRolls, index: int) -> Words:
    if ctx.is_gm:
        return ""
    if fortune.was_used(record.rolls[index].now):
        return Text("Fortune was spent on this roll, so only a GM can Fix it now.")
    return record.why_only_a_gm_fixes(index, ctx.actor.id)


def has_fortune(ctx: Context, roll: Roll) -> bool:
    """Whether the actor could spend a point on this roll."""
    points = lookup.roller(ctx, roll.who).sheet.fortune
    return (ctx.is_gm or not roll.who.stand_in) and (points is None or points.left > 0)


def reroll(ctx: Context, record_id: int, index: int, version: int) -> RecordWithRolls:
    record, roll = _alterable(ctx, record_id, index, version)
    roll = _spend_fortune(ctx, record, index)
    new = _revised(ctx, roll, fortune.reroll(record.rules, roll.now, ctx.dice))
    return _save(ctx, record.with_roll(index, new), index)


def plus_one(ctx: Context, record_id: int, index: int, version: int) -> RecordWithRolls:
    record, roll = _alterable(ctx, record_id, index, version)
    raised = fortune.plus_one(record.rules, roll.now)
    if not record.gains_from_plus_one(index):
        raise Refusal("+1 would change nothing here, so no Fortune was spent.")
    roll = _spend_fortune(ctx, record, index)
    return _save(ctx, record.with_roll(index, _revised(ctx, roll, raised)), index)


def use_talent(
    ctx: Context, record_id: int, index: int, version: int, place: int
) -> RecordWithRolls:
    """`place` is the talent's among those that the roll was offered."""
    record, roll = _alterable(ctx, record_id, index, version)
    talent = offers.every_in(roll.now.ask.modifiers)[place]
    if talent not in record.useful_offers(index):
        raise Stale("That talent would change nothing now.")
    # A talent that reverses the die can make it a Critical, which may draw bonus dice.
    taken = attempt.fix(record.rules, roll.now, roll.now.ask.with_talent(talent), ctx.dice)
    return _save(ctx, record.with_roll(index, _revised(ctx, roll, taken)), index)


def fix_text(ctx: Context, record_id: int, index: int, version: int) -> str:
    """What to fill Fix's form with."""
    record, _ = _alterable(ctx, record_id, index, version)
    _require_fixable(ctx, record, index)
    return write_field(record.stated(index), ctx.languages)


def fix(ctx: Context, record_id: int, index: int, version: int, text: str) -> RecordWithRolls:
    """Restate a test. On a repeated test, keeping its `xN` restates them all."""
    record, roll = _alterable(ctx, record_id, index, version)
    _require_fixable(ctx, record, index)
    switched = defence.switched(ctx, record, index, text) if isinstance(record, Attack) else None
    if switched:
        attack, asked = switched
        return _save(ctx, attack.with_roll(index, _fixed(ctx, attack, roll, asked)), index)
    roller = lookup.roller(ctx, roll.who)
    field = _read_fix(ctx, record, index, roller, text)
    if record.link and index == 0:
        field = extended.as_set(ctx, record.link, field, roll.now.ask.field)
    record, requests = record.restated(index, roller.sheet, field)
    for restated_index, asked in requests.items():
        old = record.rolls[restated_index]
        if asked != old.now.ask:
            _require_fixable(ctx, record, restated_index)
            record = record.with_roll(restated_index, _fixed(ctx, record, old, asked))
    return _save(ctx, record, index)


def _read_fix(
    ctx: Context, record: RecordWithRolls, index: int, roller: lookup.Roller, text: str
) -> Field:
    """Read what was typed in Fix's form, and refuse whatever Fix cannot change."""
    now = record.rolls[index].now
    use = openly(record.use(index))
    roller = _with_skills_rolled(roller, now.ask)
    stated = record.stated(index).parts
    field = prepare.read_for(ctx, record.rules, text, use, roller, stated)
    if len(field.parts) == len(stated):
        # A bare number corrects the target. The skill stays, since conditions and Heal go by it.
        pairs = zip(field.parts, stated, strict=True)
        field = replace(
            field, parts=tuple(Part(new.label or old.label, new.value) for new, old in pairs)
        )
    if field.fortune:
        raise Refusal("Fortune buys Advantage before a roll, so leave out `fortune`.")
    if field.dice and field.dice != now.faces[: len(field.dice)]:
        raise Refusal("Fix keeps the dice, so leave out `rolled`.")
    if field.repeats not in (1, record.repeats):
        raise Refusal("Fix keeps the number of rolls, and this card has {n}.", n=record.repeats)
    prepare.vet(ctx, record.rules, field, roller, use)
    changes_advantage = field.terms.advantage != now.ask.terms.advantage
    if changes_advantage and not ctx.is_gm and advantage.is_pooled(record.rules) and ctx.fight:
        raise Refusal("Advantage is spent before the roll, so only a GM can Fix how much.")
    return field


def _with_skills_rolled(roller: lookup.Roller, asked: RollRequest) -> lookup.Roller:
    """A skill that has left the sheet since the roll can still be named."""
    rolled_at = (Skill(target.label, target.value) for target in asked.targets if target.saved)
    sheet = replace(roller.sheet, skills=(*roller.sheet.skills, *rolled_at))
    return lookup.Roller(roller.who, sheet)


def _fixed(ctx: Context, record: RecordWithRolls, old: Roll, asked: RollRequest) -> Roll:
    _require_unseen_die(ctx, record, old, asked)
    return _revised(ctx, old, attempt.fix(record.rules, old.now, asked, ctx.dice))


def reroll_draw(ctx: Context, record_id: int, place: int, versions: int) -> RecordWithRolls:
    """Roll both sides of a drawn blow again. `versions` is how many they had between them."""
    attack = ctx.load(Attack, record_id)
    opposed.require_settler(ctx, attack)
    indices = attack.strikes[place].rolls
    if not attack.is_drawn(place) or versions != sum(attack.rolls[i].version for i in indices):
        raise Stale("That draw has already been settled.")
    if not _is_latest(ctx, attack, indices[0]):
        raise Refusal(_TOO_LATE)
    taps.in_series(ctx, f"turn {attack.fight_id} draw {record_id}", versions)
    for index in indices:
        old = attack.rolls[index]
        again = attempt.attempt(attack.rules, fortune.withheld(old.now.ask), ctx.dice)
        new = replace(_revised(ctx, old, again), draws=(*old.draws, old.version + 1))
        attack = attack.with_roll(index, new)
    return _save(ctx, attack, indices[-1])


def _revised(ctx: Context, roll: Roll, now: Attempt) -> Roll:
    if roll.version >= MAX_VERSIONS:
        raise Refusal("A roll can be altered {n} times. Roll a new test.", n=MAX_VERSIONS)
    by = ctx.person.acting_for(roll.who, roll.version + 1)
    who = lookup.roller(ctx, roll.who).who
    return replace(roll, who=who, now=now, earlier=(*roll.earlier, roll.now), by=roll.by | by)


def _save(ctx: Context, record: RecordWithRolls, index: int) -> RecordWithRolls:
    if isinstance(record, heal.HealTest):
        record = heal.noted(ctx, record)
    record = record.with_dice(ctx.dice, index)
    ctx.keep(record)
    history.rework(ctx.db, record, ctx.dice, index)
    if isinstance(record, RecordWithDues):
        # Fate was spent on another blow than this now is.
        for action in (*record.fate_spent_on(index), *record.applied_in_vain()):
            history.undo(ctx, action)
    if record.link:
        extended.recount(ctx, ctx.load(Extended, record.link.test_id))
    if record.fight_id and isinstance(record, Attack):
        blows.follow_strays(ctx, record.id)
    return rolled(ctx, record.id)


def _owns(ctx: Context, record: RecordWithRolls, index: int) -> bool:
    return ctx.controls(record.rolls[index].who) and record.shows(index, ctx.viewer)


def _alterable(
    ctx: Context, record_id: int, index: int, version: int
) -> tuple[RecordWithRolls, Roll]:
    record = rolled(ctx, record_id)
    if index >= len(record.rolls) or not _owns(ctx, record, index):
        raise Refusal("This roll is not yours. Only its owner or a GM can alter it.")
    if not record.is_live(index):
        raise Stale(_SETTLED)
    if record.rolls[index].version != version:
        raise Stale("That roll has already been altered, so this press did nothing.")
    if not _is_latest(ctx, record, index):
        raise Refusal(_TOO_LATE)
    return record, record.rolls[index]


def _is_latest(ctx: Context, record: RecordWithRolls, index: int) -> bool:
    """Whether no later roll depends on it, in its extended test or fight. A GM may overrule."""
    latest = True
    if record.link:
        latest = extended.amendable(ctx, record.link).length == record.link.position
    if record.fight_id:
        fight = ctx.running_fight(record.fight_id)
        people = record.concerned(index)
        latest = fight.is_latest(people, record.id, record.step_of(index))
        latest = latest and not pools.was_tested_since(ctx, people, record.at)
    if isinstance(record, AffectsHealth):
        latest = latest and health_effects.is_latest(ctx, record, index)
    return (latest and not record.is_built_on(index)) or ctx.is_gm


def _require_fixable(ctx: Context, record: RecordWithRolls, index: int) -> None:
    if refusal := why_no_fix(ctx, record, index):
        raise Refusal(refusal)


def _require_unseen_die(
    ctx: Context, record: RecordWithRolls, old: Roll, asked: RollRequest
) -> None:
    """A die that the table has seen, and its level under another skill, would give that skill."""
    stored = ctx.db.record(record.id)
    another_skill = any(
        target.saved and target not in old.now.ask.targets for target in asked.targets
    )
    if another_skill and stored and stored.npcs_shown and not ctx.public.reads(old.who):
        raise Refusal(
            "This die was shown, so another skill would give {name} away. Roll a new test.",
            name=quoted(old.who.name),
        )


def _spend_fortune(ctx: Context, record: RecordWithRolls, index: int) -> Roll:
    """Take 1 Fortune from the roller's character, if theirs is known, and note what is left."""
    roll = record.rolls[index]
    if roll.who.stand_in and not ctx.is_gm:
        raise Refusal("That is the other side's roll, so only a GM can spend Fortune on it.")
    return replace(roll, fortune_left=prepare.spend_fortune(ctx, roll.who, record.action_of(index)))
