"""Casting and channelling, by command or by a card's buttons."""

from msgspec.structs import replace

from bot.cogs.fights.actions import attacks
from bot.cogs.magic.actions import acting, pools
from bot.cogs.magic.actions.acting import Caster
from bot.core import history, lookup, meant, prepare, taps
from bot.core.context import Context, Stale
from bot.records import PoolRecord, SpellRecord
from bot.records.people import Who
from bot.records.spells import Aim, Casting, Channelling
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.language.vocabulary.phrases import in_english
from rules.magic import channelling, notation
from rules.magic.missile import Guard
from rules.magic.requests import magic_request, with_pool
from rules.magic.spells import Incantation, as_saved
from rules.notation.field import Field
from rules.rolls.request import RollRequest, Side

MAX_TARGETS = 12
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
    targets = _named(ctx, target) if target else _targets_kept(ctx, pool, what)
    if channels:
        return _channel(ctx, by, what, field, targets, pool, secret)
    _ask_if_fallen(ctx, what, targets, pool)
    return _cast(ctx, by, what, field, targets, pool, secret)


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
    targets = [_as_today(ctx, aim.who) for aim in old.aims]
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
        by = _in_their_fight(ctx, by, targets, secret or ctx.asked_for_secret)
    asked = request(ctx, by, what, field, held, targets)
    record = Casting(
        **acting.rolled(ctx, by, asked, field, secret),
        what=what,
        aims=tuple(
            Aim(who, Guard.of(by.rules, lookup.roller(ctx, who).sheet) if missile else Guard())
            for who in targets
        ),
        pool=held,
        follows=pool.id if pool else 0,
    )
    record = acting.kept(ctx, record)
    pools.link(ctx, record)
    return record


def _named(ctx: Context, typed: str) -> list[Who]:
    found = []
    for who, times, _ in meant.people(ctx, typed, MAX_TARGETS):
        copies = ctx.fight.copies_of(who) if ctx.fight else []
        standing = [copy for copy in copies if not ctx.require_fight().battle.is_out(copy.key)]
        found += (standing or copies or [who]) * times
    if len(found) > MAX_TARGETS:
        raise Refusal(
            "That makes {n}, and the limit is {most} at a time.", n=len(found), most=MAX_TARGETS
        )
    if len(set(found)) < len(found):
        raise Refusal("A spell strikes each target once. Name each one, with commas between.")
    return found


def _as_today(ctx: Context, who: Who) -> Who:
    """As a combatant, if they are in the fight here."""
    if acting.is_fighting(ctx, who) and who.key:
        return who
    who = replace(who, key=0)
    fight = ctx.fight
    copies = fight.copies_of(who) if fight else []
    if len(copies) > 1:
        raise lookup.could_be(who.name, copies)
    return copies[0] if copies else who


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


def _may_strike_from_outside(ctx: Context, caster: Who, targets: list[Who]) -> bool:
    """From outside the fight a GM may strike anyone, and someone with no character an NPC."""
    return ctx.is_gm or (not caster.character_id and all(who.npc for who in targets))


def _in_their_fight(ctx: Context, by: Caster, targets: list[Who], secret: bool) -> Caster:
    """A missile's caster, with the fight that it lands in."""
    fight = ctx.fight
    for who in targets:
        if who.same_as(by.who):
            raise Refusal("{name} cannot attack themselves.", name=quoted(who.name))
    if not (fight and targets):
        return by
    if not (by.fight or any(who.key for who in targets)):
        return by
    if not _may_strike_from_outside(ctx, by.who, targets):
        _require_in_fight(by.who)
    for who in targets:
        _require_in_fight(who)
    if secret:
        raise Refusal(
            "A magic missile changes the tracker, which everyone sees. Use `/cast` without "
            "`secret`, or without `target`."
        )
    return Caster(by.roller, fight.rules, fight)


def _require_in_fight(who: Who) -> None:
    if not who.key:
        raise Refusal(
            "{name} is not in this fight. Add them with `/fight add`.", name=quoted(who.name)
        )
