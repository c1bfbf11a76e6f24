"""Rolling the blows of an attack, once their defences are chosen."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.core import history, lookup, prepare
from bot.core.context import Context
from bot.records.attacks import Attack, Fought, Strike
from bot.records.rolling import Entrant
from rules.characters.sheet import Sheet
from rules.characters.spending import has_fate
from rules.combat import advantage, defence
from rules.combat.battle import Battle, Combatant
from rules.combat.blow import stance
from rules.combat.defence import Defence
from rules.combat.exchange import situated
from rules.combat.landing import hit_by_stray_shot
from rules.health.health import Health
from rules.health.round_end import stays_down
from rules.rolls.side import Side


class Choice(NamedTuple):
    """A defence. An `automatic` one is the bot's doing, and not the actor's."""

    how: Defence = "unopposed"
    side: Side | None = None
    entrant: Entrant | None = None
    automatic: bool = False


def battle_of(ctx: Context, attack: Attack) -> Battle:
    return ctx.running_fight(attack.fight_id).battle if attack.fight_id else Battle()


def settle(ctx: Context, attack: Attack, choices: dict[int, Choice]) -> Attack:
    """Roll the blows in order, each in the fight as the ones before it left it."""
    battle = battle_of(ctx, attack)
    rolled: list[int] = []
    last = max(choices)
    for index, choice in sorted(choices.items()):
        if has_fallen(battle, attack.strikes[index]):
            # Felled by the answer to an earlier blow.
            attack = attack.withdrawing([index])
            continue
        who = attack.strikes[index].defender
        now = battle.combatants.get(who.key)
        if now and defence.is_defenceless(now.health.onto(Sheet()), who.npc, first_blow=True):
            choice = Choice()
        count = len(attack.strikes)
        attack = _rolled(ctx, attack, index, choice, battle)
        attack = _astray(ctx, attack, index, battle)
        strays = range(count, len(attack.strikes))
        for place in (index, *strays):
            attack = attack.worked_out(place, ctx.dice)
            rolled.append(place)
            # This is only a look ahead, for the blows to come. The timeline lands them all.
            if index != last:
                battle, attack = attack.landed(battle, place)
    _land(ctx, attack, tuple(rolled))
    if not choices.keys() <= set(rolled):
        # The fight has the declaration of a blow that is now called off.
        history.rework(ctx.db, ctx.load(Attack, attack.id), ctx.dice)
    return ctx.load(Attack, attack.id)


def has_fallen(battle: Battle, strike: Strike) -> bool:
    """Whether its attacker is down or has passed out."""
    attacker = battle.get(strike.attacker.who.key)
    return attacker is not None and not attacker.stands


def _land(ctx: Context, attack: Attack, places: tuple[int, ...]) -> None:
    ctx.keep(attack)
    if attack.fight_id and places:
        # Dice that the table has seen stay on the card, so undo strikes these blows out.
        history.save(ctx, attack, undone=attack.withdrawing(places))
        history.play(ctx, attack.fight_id, Fought(attack.id, places))


def follow_strays(ctx: Context, record_id: int) -> None:
    """After an amendment, a shot that now goes astray finds someone to hit."""
    attack = ctx.load(Attack, record_id)
    count = len(attack.strikes)
    battle = battle_of(ctx, attack)
    placed = {strike.rolls[0] for strike in attack.strikes if strike.stray}
    for index, strike in enumerate(attack.strikes):
        if strike.rolls and not strike.withdrawn and strike.rolls[0] not in placed:
            attack = _astray(ctx, attack, index, battle)
    added = tuple(range(count, len(attack.strikes)))
    for place in added:
        attack = attack.worked_out(place, ctx.dice)
    _land(ctx, attack, added)


def _rolled(ctx: Context, attack: Attack, index: int, choice: Choice, battle: Battle) -> Attack:
    rules = attack.rules
    strike = attack.strikes[index]
    keys = [who.key for who in strike.people]
    attacker = strike.attacker if attack.fight_id else _with_conditions_now(ctx, attack, strike)
    rolls = []
    for side, entrant in enumerate(filter(None, (attacker, choice.entrant))):
        defends = side == 1
        # The attacker's points were checked when the attack was declared.
        points = entrant.ask.terms.advantage if defends else 0
        with ctx.under(rules):
            advantage.require_pool(rules, battle, keys[side], points)
        asked = entrant.ask.as_opposed(choice.entrant is not None)
        asked = situated(rules, asked, battle, keys[side], keys[1 - side])
        ready = Entrant(lookup.roller(ctx, entrant.who).who, asked, entrant.dice)
        maker = ctx.person if defends and not choice.automatic else None
        die = 0 if defends else strike.die
        rolls.append(prepare.roll(ctx, rules, ready, maker=maker, blow=True, die=die))
    who, sheet = lookup.roller(ctx, strike.defender)
    if struck := battle.combatants.get(who.key):
        sheet = struck.health.onto(sheet)
    defender = (choice.side or Side(sheet))._replace(sheet=sheet)
    strike = replace(
        strike,
        defender=who,
        defence=choice.how,
        guard=defence.guard(rules, defender, choice.entrant.ask if choice.entrant else None),
        rolls=tuple(range(len(attack.rolls), len(attack.rolls) + len(rolls))),
    )
    strike = _with_resources(ctx, attack, strike)
    return replace(attack.with_strike(index, strike), rolls=(*attack.rolls, *rolls))


def _with_resources(ctx: Context, attack: Attack, strike: Strike) -> Strike:
    """With what decides its buttons. An NPC's Fate would be given away by one."""
    with_fate, without_fortune, finished = [], [], []
    for side, who in enumerate(strike.people):
        sheet = lookup.roller(ctx, who).sheet
        if attack.fight_id and not who.npc and has_fate(sheet):
            with_fate.append(side)
        if sheet.fortune and not sheet.fortune.left:
            without_fortune.append(side)
        if attack.fight_id and stays_down(attack.rules, sheet, who.npc):
            finished.append(side)
    return replace(
        strike,
        with_fate=tuple(with_fate),
        without_fortune=tuple(without_fortune),
        stays_down=tuple(finished),
    )


def _with_conditions_now(ctx: Context, attack: Attack, strike: Strike) -> Entrant:
    """Outside a fight, the attacker's roll under the conditions that both sides have by now."""
    health = [Health.of(lookup.roller(ctx, who).sheet) for who in strike.people]
    pair = Battle({1: Combatant(health=health[0]), 2: Combatant(health=health[1])})
    return replace(strike.attacker, ask=situated(attack.rules, strike.attacker.ask, pair, 1, 2))


def _astray(ctx: Context, attack: Attack, index: int, battle: Battle) -> Attack:
    """The attack, with one more strike if that one is a shot that hits somebody else."""
    strike = attack.strikes[index]
    if not strike.is_shot:
        return attack
    shooter, target = strike.people
    shot = attack.result(strike.rolls[0])
    key = hit_by_stray_shot(attack.rules, battle, shooter.key, target.key, shot, ctx.dice)
    if key is None:
        return attack
    who, sheet = lookup.roller(ctx, ctx.running_fight(attack.fight_id).roster[key])
    stray = Strike(
        strike.attacker,
        strike.stance,
        who,
        defence="unopposed",
        guard=stance(sheet, None),
        rolls=strike.rolls[:1],
        stray=True,
        grant=strike.grant,
    )
    return replace(attack, strikes=(*attack.strikes, _with_resources(ctx, attack, stray)))
