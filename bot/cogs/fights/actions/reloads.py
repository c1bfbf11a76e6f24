"""Reloading, and the opening that it gives an opponent who is close enough."""

from msgspec.structs import replace

from bot.cogs.fights.actions import attacks
from bot.core import able, history, lookup, prepare
from bot.core.context import Context, Stale
from bot.records.attacks import Attack, Seized
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.reloads import Reload, Reloaded
from bot.records.rolling import Entrant
from bot.store.unit_of_work import UnitOfWork
from rules.characters.skills import find_weapon_skill
from rules.characters.talents import rank_in
from rules.combat import advantage, loading, turns
from rules.combat.arms import parrying_weapon
from rules.language.refusal import Refusal, quoted
from rules.language.text import marked
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls.request import request
from rules.rolls.side import Side
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset


def reload(ctx: Context, adjacent: str | None, character: str | None) -> Reload:
    return reload_beside(ctx, *_reloader_and_opponent(ctx, adjacent, character))


def reload_beside(ctx: Context, fight: Fight | None, reloader: Who, opponent: Who | None) -> Reload:
    if fight:
        refusal = marked("{name} is {condition}, and cannot reload. `/condition` can end that.")
        able.require(ctx, fight.rules, reloader, refusal)
    rules = fight.rules if fight else ctx.rules
    opens = opponent and _has_opening(ctx, rules, fight, opponent)
    record = Reload(
        **ctx.stamp(),
        rules=rules,
        reloader=reloader,
        opponent=opponent if opens else None,
        beside=None if opens else opponent,
        fight_id=fight.id if fight else 0,
        turn=fight.turn if fight else None,
    )
    ctx.keep(_with_roll(ctx, fight, record) if fight else record)
    if fight:
        history.play(ctx, fight.id, Reloaded(record.id))
    return ctx.load(Reload, record.id)


def _reloader_and_opponent(
    ctx: Context, adjacent: str | None, character: str | None
) -> tuple[Fight | None, Who, Who | None]:
    """The fight that they are in, if any, who reloads, and who stands beside them."""
    who = lookup.attacking(ctx, character).who
    named = [lookup.named(ctx, adjacent).who] if adjacent else []
    fight, (reloader, *others) = attacks.in_fight(ctx, [who, *named])
    # Of several copies, the one who reloads is the one whose turn it is.
    acting = fight.acting if fight and not who.key else None
    if acting and acting.character_id == who.character_id:
        reloader = acting
    if reloader in others:
        raise Refusal("`adjacent` is the opponent who stands beside the one who reloads.")
    return fight, reloader, others[0] if others else None


def _with_roll(ctx: Context, fight: Fight, record: Reload) -> Reload:
    """A weapon that has been fired takes a test of its skill, or in the fifth edition only time."""
    who, sheet = lookup.roller(ctx, record.reloader)
    weapon = loading.emptied(fight.battle, who.key, sheet.weapons)
    if weapon is None:
        return record
    if not loading.takes_a_test(fight.rules):
        begun = weapon.name in fight.battle.combatants[who.key].loading
        rapid = rank_in(fight.rules, sheet, "Rapid Reload") > 0
        return replace(record, weapon=weapon, start=int(rapid and not begun))
    if (skill := find_weapon_skill(sheet, weapon)) is None:
        return record
    reloading = Side(sheet, purpose="reload")
    asked = request(fight.rules, reloading, Field((Part(skill.label),)), kept=[skill])
    roll = prepare.roll(ctx, fight.rules, Entrant(who, asked), maker=ctx.person)
    return replace(record, weapon=weapon, rolls=(roll,))


def decline(ctx: Context, record_id: int) -> Reload:
    record = replace(_offered(ctx, record_id)[0], answer="declined")
    ctx.keep(record)
    return record


def attack_now(ctx: Context, record_id: int) -> Attack:
    record, opponent = _offered(ctx, record_id)
    roller = lookup.roller(ctx, opponent)
    name = quoted(opponent.name)
    if (weapon := parrying_weapon(roller.sheet)) is None:
        raise Refusal("{name} has no melee weapon. Add one with `/char weapon`.", name=name)
    fight = ctx.running_fight(record.fight_id) if record.fight_id else None
    event = None
    if fight:
        if fight.turn != record.turn:
            raise Refusal(
                "The turn of that reload has ended, and the opening with it. Press Decline."
            )
        if not {opponent.key, record.reloader.key} <= fight.battle.combatants.keys():
            raise Refusal("One of the two has left the fight. Press Decline.")
        if not turns.may_seize(fight.rules, fight.battle, opponent.key):
            raise Refusal("{name} has no turn left to spend. Press Decline.", name=name)
        event = Seized(ctx.id, opponent.key, record.reloader.key, opponent.key in fight.battle.mob)
    # Where the tracker counts points it adds this one too, and the two are not summed.
    points = 0 if advantage.is_pooled(record.rules) else 1
    field = Field((), Terms(advantage=points))
    pair = roller.who, record.reloader
    (strike,) = attacks.strikes_of(ctx, record.rules, roller, weapon, field, [pair])
    ctx.keep(replace(record, answer="attacked"))
    strikes = (replace(strike, may_parry=False, may_shield=False),)
    attack = Attack(
        **ctx.stamp(), rules=record.rules, strikes=strikes, on_reloader=True, reload_id=record.id
    )
    return attacks.launch(ctx, fight, attack, event)


def follow_opening(db: UnitOfWork, attack: Attack) -> None:
    """An opening is taken for as long as the attack that took it stands."""
    reload = db.record(attack.reload_id)
    if isinstance(reload, Reload) and reload.answer != "declined":
        db.save(replace(reload, answer="attacked" if attack.standing else ""))


def _has_opening(ctx: Context, rules: Ruleset, fight: Fight | None, who: Who) -> bool:
    battle = fight.battle if fight else None
    return turns.has_opening(rules, battle, who.key, lookup.roller(ctx, who).sheet)


def _offered(ctx: Context, record_id: int) -> tuple[Reload, Who]:
    record = ctx.load(Reload, record_id)
    if record.opponent is None or not record.waiting:
        raise Stale("That opening has already been taken or declined.")
    if not (ctx.is_mine(record.opponent) or ctx.is_gm):
        raise Refusal("That choice is for {name}, or for a GM.", name=quoted(record.opponent.name))
    return record, record.opponent
