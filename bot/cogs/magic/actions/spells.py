"""Casting and channelling, by command or by a card's buttons."""

from msgspec.structs import replace

from bot.cogs.fights.actions import attacks
from bot.cogs.magic.actions import acting, aiming, pools
from bot.cogs.magic.actions.acting import Caster
from bot.core import history, lookup, prepare, taps
from bot.core.context import Context, Stale
from bot.records import PoolRecord, SpellRecord
from bot.records.magic import Aim
from bot.records.people import Who
from bot.records.spells import Casting, Channelling
from rules.language.refusal import Refusal
from rules.language.text import Text
from rules.language.vocabulary.phrases import in_english
from rules.magic import channelling, notation
from rules.magic.requests import magic_request, with_pool
from rules.magic.spells import Incantation, as_saved
from rules.notation.field import Field
from rules.rolls.request import RollRequest
from rules.rolls.side import Side

# On a Cast button, in place of a combatant's number.
NOBODY = -1


class ChooseTarget(Exception):
    """A missile that was channelled in a fight has nobody standing to fly at."""

    def __init__(self, foes: list[Who]) -> None:
        self.foes = foes


def cast(
    ctx: Context,
    spell: str,
    skill: str | None,
    target: str | None,
    channels: bool,
    character: str | None,
    secret: bool,
) -> SpellRecord:
    use = notation.CHANNELLING if channels else notation.CASTING
    by, field = acting.read(ctx, skill or "", use, character)
    what, pool = read_spell(ctx, by, spell)
    targets = aiming.named(ctx, target) if target else _targets_kept(ctx, pool, what)
    if channels:
        return _channel(ctx, by, what, field, targets, pool, secret)
    _ask_if_fallen(ctx, what, targets, pool)
    return _cast(ctx, by, what, field, targets, pool, secret)


def cast_saved(
    ctx: Context, by: Caster, name: str, targets: list[Who], channels: bool
) -> SpellRecord:
    """From the menu of a turn."""
    what, pool = read_spell(ctx, by, name)
    if channels:
        return _channel(ctx, by, what, Field(()), _targets_kept(ctx, pool, what), pool, False)
    return _cast(ctx, by, what, Field(()), targets, pool, False)


def read_spell(ctx: Context, by: Caster, text: str) -> tuple[Incantation, PoolRecord | None]:
    """The spell, and the last record of the pool that counts for it."""
    held = pools.of(ctx, by.who)
    what, said = notation.read_spell(
        by.rules, text, by.roller.sheet, tuple(pool.what for pool in held), ctx.languages
    )
    acting.note_typed(ctx, by, text, bool(said.numbers.keys() - {"cn"}))
    return what, pools.serving(by.rules, held, what)


def request(
    ctx: Context, by: Caster, what: Incantation, field: Field, pool: int, targets: list[Who]
) -> RollRequest:
    """A casting's request, as the pool and the fight have it now."""
    prepare.vet(ctx, by.rules, field, by.roller, notation.CASTING)
    others = (who for who in targets if not who.same_as(by.who))
    sides = [Side(lookup.roller(ctx, who).sheet, id=who.character_id) for who in others]
    asked = magic_request(by.rules, by.roller.sheet, "cast", field, what.spell, sides)
    return with_pool(by.rules, acting.in_the_fight(by, asked), pool)


def channelling_request(ctx: Context, by: Caster, what: Incantation, field: Field) -> RollRequest:
    prepare.vet(ctx, by.rules, field, by.roller, notation.CHANNELLING)
    return magic_request(by.rules, by.roller.sheet, "channel", field, what.spell)


def channel_on(ctx: Context, record_id: int) -> SpellRecord:
    """Channel again, in the words of the last roll."""
    pool = pools.last(ctx, record_id)
    taps.in_series(ctx, f"channel {pool.caster.character_id}", record_id)
    by = acting.caster(ctx, pool.caster)
    before = pools.latest_roll(ctx, pool)
    field = acting.as_before(by, before) if before else Field(())
    targets = _targets_kept(ctx, pool, pool.what)
    what = as_saved(by.roller.sheet, pool.what)
    return _channel(ctx, by, what, field, targets, pool, pool.secret)


def cast_pool(ctx: Context, record_id: int, target_key: int, skill: str) -> SpellRecord:
    """Cast what was channelled. `target_key` is a combatant, `NOBODY`, or 0 before any choice."""
    pool = pools.last(ctx, record_id)
    by = acting.caster(ctx, pool.caster)
    if waiting := pools.unanswered(ctx, pool):
        return waiting
    what = as_saved(by.roller.sheet, pool.what)
    targets = _targets_kept(ctx, pool, pool.what)
    missile = what.spell.damage is not None
    if target_key > 0:
        if not (by.fight and target_key in by.fight.battle.combatants):
            raise Stale("That target has left the fight. Press Cast again, or use `/cast`.")
        targets = [by.fight.roster[target_key]]
    elif by.fight and missile and not targets and target_key == 0:
        foes = [by.fight.roster[key] for key in by.fight.battle.foes_of(by.who.key)]
        if foes and not pool.secret:
            raise ChooseTarget(foes)
        _ask_if_fallen(ctx, what, targets, pool)
    field = prepare.read_for(ctx, by.rules, skill, notation.CASTING, by.roller)
    return _cast(ctx, by, what, field, targets, pool, pool.secret)


def again(ctx: Context, old: Casting) -> SpellRecord:
    by = acting.caster(ctx, old.caster)
    what = as_saved(by.roller.sheet, old.what)
    pool = pools.serving(by.rules, pools.of(ctx, by.who), what)
    targets = [aiming.as_today(ctx, aim.who) for aim in old.aims]
    _ask_if_fallen(ctx, what, targets, pool)
    return _cast(ctx, by, what, acting.as_before(by, old), targets, pool, old.secret)


def choose(ctx: Context, record_id: int, word: str) -> Casting:
    """Make a Critical's choice."""
    record = acting.owned(ctx, Casting, record_id)
    choice = next((offered for offered in record.judged.choices if offered == word), None)
    if choice is None or record.withdrawn:
        raise Stale("That choice has been made, or is no longer open.")
    history.rework(ctx.db, replace(record, chosen=choice), ctx.dice)
    return ctx.load(Casting, record.id)


def turn_condition(ctx: Context, record_id: int, inflicts: bool) -> Casting:
    """Give or withhold the condition that the spell's lore offers."""
    record = acting.owned(ctx, Casting, record_id)
    if record.withdrawn or record.inflicts == inflicts:
        raise Stale("That choice has been made, or is no longer open.")
    fight = ctx.running_fight(record.fight_id)
    people = [record.caster, *(aim.who for aim in record.aims)]
    later = (fight.battle.get(who.key) for who in people)
    if not ctx.is_gm and any(one and one.last_roll_since > record.step for one in later):
        raise Refusal("A later roll depends on this one, so only a GM can alter it now.")
    history.rework(ctx.db, replace(record, turned=not record.turned), ctx.dice)
    return ctx.load(Casting, record.id)


def overcastable(ctx: Context, record_id: int) -> Casting:
    """A missile's overcasts can change its damage, and so are held to the rule for amendments."""
    record = acting.owned(ctx, Casting, record_id)
    if record.withdrawn or not record.judged.overcasts:
        raise Stale("That roll has no overcasts to spend.")
    latest = all(answer.due.kind != "critical" for answer in record.answers.values())
    if record.fight_id and record.is_missile:
        fight = ctx.running_fight(record.fight_id)
        latest &= fight.is_latest(record.concerned(0), record.id, record.step)
    if not (latest or ctx.is_gm):
        raise Refusal("A later roll depends on this one, so only a GM can alter it now.")
    return record


def overcast(ctx: Context, record_id: int, text: str) -> Casting:
    record = overcastable(ctx, record_id)
    text = in_english(text, ctx.languages, "magic", "word")
    spent = notation.read_overcasts(record.rules, text, record.is_missile, record.judged.overcasts)
    history.rework(ctx.db, replace(record, spent=spent), ctx.dice)
    return ctx.load(Casting, record.id)


def _ask_if_fallen(
    ctx: Context, what: Incantation, targets: list[Who], pool: PoolRecord | None
) -> None:
    """Ask before casting a missile at the fallen, even those named only while channelling."""
    fight = ctx.fight
    if fight is None or what.spell.damage is None:
        return
    if not targets and pool and pool.what.spell.name == what.spell.name:
        targets = [aim.who for aim in pool.aims]
    attacks.ask_if_down(ctx, fight, targets, Text("Cast anyway"))


def _channel(
    ctx: Context,
    by: Caster,
    what: Incantation,
    field: Field,
    targets: list[Who],
    pool: PoolRecord | None,
    secret: bool,
) -> SpellRecord:
    if not what.cn:
        raise Refusal("A spell with a Casting Number of 0 needs no channelling. Cast it as it is.")
    if pool and (waiting := pools.unanswered(ctx, pool)):
        return waiting
    held = pool.pool_after if pool else 0
    if channelling.is_full(by.rules, what, held):
        raise Refusal("That spell is fully channelled. Press Cast, or leave out `channelling`.")
    if pool and pool.secret and held:
        # An open card would show the levels that were gathered in secret.
        secret = True
    asked = channelling_request(ctx, by, what, field)
    record = Channelling(
        **acting.rolled(ctx, by, asked, field, secret),
        what=what,
        aims=tuple(map(Aim, targets)),
        pool=held,
        follows=pool.id if pool else 0,
        composure=channelling.Composure.of(by.roller.sheet),
    )
    record = acting.kept(ctx, record)
    pools.link(ctx, record)
    return record


def _cast(
    ctx: Context,
    by: Caster,
    what: Incantation,
    field: Field,
    targets: list[Who],
    pool: PoolRecord | None,
    secret: bool,
) -> SpellRecord:
    if pool and (waiting := pools.unanswered(ctx, pool)):
        return waiting
    held = pool.pool_after if pool else 0
    missile = what.spell.damage is not None
    if missile:
        by = aiming.in_their_fight(ctx, by, targets, secret or ctx.asked_for_secret)
    asked = request(ctx, by, what, field, held, targets)
    record = Casting(
        **acting.rolled(ctx, by, asked, field, secret),
        what=what,
        aims=aiming.aims(ctx, by, targets) if missile or what.lore else tuple(map(Aim, targets)),
        pool=held,
        follows=pool.id if pool else 0,
    )
    record = acting.kept(ctx, record)
    pools.link(ctx, record)
    return record


def _targets_kept(ctx: Context, pool: PoolRecord | None, what: Incantation) -> list[Who]:
    """The targets that were named while channelling this spell, and that still stand."""
    fight = ctx.fight

    def stands(who: Who) -> bool:
        if not (fight and (who.key or fight.copies_of(who))):
            return not who.key
        return bool(who.key) and acting.is_fighting(ctx, who) and not fight.battle.is_out(who.key)

    if pool is None or pool.what.spell.name != what.spell.name:
        return []
    return [aim.who for aim in pool.aims if stands(aim.who)]
