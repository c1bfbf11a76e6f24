"""Reloading, and the opening that it gives an opponent who is close enough."""

from msgspec.structs import replace

from bot.records.attacks import Attack, Reload
from bot.records.fights import Seized
from bot.records.people import Who
from bot.services import lookup
from bot.services.combat import attacks, timeline
from bot.services.context import Context, Stale
from rules.check import Terms
from rules.combat.blow import parrying_weapon
from rules.combat.fight import may_seize
from rules.notation.field import Field
from rules.refusal import Refusal, quoted


def reload(ctx: Context, adjacent: str | None, character: str | None) -> Reload:
    reloader = attacks.attacking(ctx, character).who
    opponent = lookup.named(ctx, adjacent).who if adjacent else None
    fight, people = attacks.in_fight(ctx, [reloader, *filter(None, [opponent])], mob=True)
    if fight and (acting := fight.acting) and not reloader.key:
        # Of several copies, the one who reloads is the one whose turn it is.
        people[0] = acting if acting.character_id == reloader.character_id else people[0]
    if opponent and people[0] == people[1]:
        raise Refusal("`adjacent` is the opponent who stands beside the one who reloads.")
    rules = fight.rules if fight else ctx.rules
    record = Reload(
        **ctx.stamp(),
        rules=rules,
        reloader=people[0],
        opponent=people[1] if opponent and rules.reloading == "on" else None,
        fight_id=fight.id if fight else 0,
        turn=fight.turn if fight else None,
    )
    ctx.keep(record)
    return record


def decline(ctx: Context, record_id: int) -> Reload:
    record = replace(_offered(ctx, record_id)[0], answer="declined")
    ctx.keep(record)
    return record


def attack_now(ctx: Context, record_id: int) -> Attack:
    record, opponent = _offered(ctx, record_id)
    roller = lookup.roller(ctx.db, opponent)
    weapon = parrying_weapon(roller.sheet)
    if weapon is None:
        raise Refusal(f"{quoted(opponent.name)} has no melee weapon. Add one with `/char weapon`.")
    fight = timeline.running(ctx, record.fight_id) if record.fight_id else None
    if fight:
        if fight.turn != record.turn:
            raise Refusal(
                "The turn of that reload has ended, and the opening with it. Press Decline."
            )
        if not {opponent.key, record.reloader.key} <= fight.battle.combatants.keys():
            raise Refusal("One of the two has left the fight. Press Decline.")
        if fight.battle.combatants[opponent.key].out or not may_seize(fight.battle, opponent.key):
            raise Refusal(f"{quoted(opponent.name)} has no turn left to spend. Press Decline.")
        fight = timeline.push(
            ctx,
            fight,
            Seized(ctx.id, opponent.key, record.reloader.key, opponent.key in fight.mob),
        )
    # Where the tracker counts points it has just added this one, and the two are not summed.
    field = Field((), Terms(advantage=1))
    pair = (opponent, record.reloader)
    (strike,) = attacks.strikes_of(ctx, record.rules, roller, weapon, field, [pair])
    ctx.keep(replace(record, answer="attacked"))
    strikes = (replace(strike, may_parry=False),)
    attack = Attack(**ctx.stamp(), rules=record.rules, strikes=strikes, on_reloader=True)
    return attacks.launch(ctx, fight, attack)


def _offered(ctx: Context, record_id: int) -> tuple[Reload, Who]:
    record = ctx.load(Reload, record_id)
    if record.opponent is None or not record.waiting:
        raise Stale("That opening has already been taken or declined.")
    if not (ctx.is_mine(record.opponent) or ctx.is_gm):
        raise Refusal(f"That choice is for {quoted(record.opponent.name)}, or for a GM.")
    return record, record.opponent
