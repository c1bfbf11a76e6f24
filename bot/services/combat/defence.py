"""Answering attacks. No die is drawn until the defender has chosen."""

from msgspec.structs import replace

from bot.records.attacks import EVERYONE, PRESSER, Attack, Fought, Strike
from bot.records.rolling import Entrant
from bot.services import lookup, prepare
from bot.services.combat import timeline
from bot.services.context import Context, Stale
from rules.combat import advantage, defence
from rules.combat.battle import Battle
from rules.combat.blow import exchange, stance
from rules.combat.defence import Defence
from rules.notation.field import OPPOSED, openly
from rules.refusal import Refusal, listed, quoted
from rules.request import Side, request
from rules.text import Text

Answers = dict[int, tuple[Defence, Entrant | None]]


class ChooseDefender(Exception):
    """A GM pressed for a card on which several defenders wait."""


class NeedsTarget(Exception):
    """The defender's skill is not known, so they have to type it."""

    def __init__(self, place: int) -> None:
        self.place = place


def answer_unasked(ctx: Context, attack: Attack) -> Attack:
    """Settle the blows that cannot be opposed, and those that NPCs answer."""
    battle, answers = _battle(ctx, attack), Answers()
    for index, strike in enumerate(attack.strikes):
        who, sheet = lookup.roller(ctx.db, strike.defender)
        if battle.is_out(who.key) or not defence.may_be_opposed(strike.stance.weapon):
            answers[index] = "unopposed", None
        elif who.npc and (
            best := defence.best(attack.rules, sheet, strike.may_parry, _attacker(ctx, strike))
        ):
            answers[index] = best[0], Entrant(who, best[1])
    return _settle(ctx, attack, answers) if answers else attack


def answer(
    ctx: Context, record_id: int, how: Defence, seen: int, place: int, typed: str = ""
) -> Attack:
    """Answer for the actor's own character, or as a GM for the defender at `place`.

    `seen` is how many rolls the card showed, which keeps a GM's double tap from answering twice.
    """
    attack, answers = _waiting(ctx, record_id), Answers()
    if how == "unopposed":
        ctx.require_gm(Text("Only a GM can declare an attack unopposed."))
    for index in _answerable(ctx, attack, how, seen, place):
        strike = attack.strikes[index]
        name = quoted(strike.defender.name)
        if how == "parry" and attack.on_reloader:
            raise Refusal("{name} is reloading, and can only Dodge.", name=name)
        if how == "parry" and not strike.may_parry:
            raise Refusal("{name} has no melee weapon saved, and can only Dodge.", name=name)
        entrant = None if how == "unopposed" else _defending(ctx, attack, index, how, typed)
        # Dice typed by hand belong to one blow.
        answers[index] = how, replace(entrant, dice=()) if entrant and answers else entrant
    ctx.note_tap(f"turn {attack.fight_id}")
    return _settle(ctx, attack, answers)


def cancel(ctx: Context, record_id: int) -> Attack:
    attack = _waiting(ctx, record_id)
    ctx.require_starter(attack, Text("Only the person who started this, or a GM, can cancel it."))
    timeline.revise(ctx.db, attack.called_off())
    return ctx.load(Attack, attack.id)


def _battle(ctx: Context, attack: Attack) -> Battle:
    return timeline.running(ctx, attack.fight_id).battle if attack.fight_id else Battle()


def _attacker(ctx: Context, strike: Strike) -> Side:
    return Side(lookup.roller(ctx.db, strike.attacker.who).sheet, "attack", strike.stance.weapon)


def _waiting(ctx: Context, record_id: int) -> Attack:
    attack = ctx.load(Attack, record_id)
    if not attack.waiting:
        raise Stale("This attack has already been answered or called off.")
    return attack


def _answerable(ctx: Context, attack: Attack, how: Defence, seen: int, place: int) -> list[int]:
    defenders = attack.waiting_defenders()
    own = [indices for who, indices in defenders.items() if ctx.is_mine(who)]
    if place == PRESSER and own and how != "unopposed":
        return [index for indices in own for index in indices]
    if place not in (PRESSER, EVERYONE):
        who = attack.strikes[place].defender
        if who not in defenders:
            raise Stale("{name} has already answered.", name=quoted(who.name))
        defenders = {who: defenders[who]}
        if ctx.is_mine(who):
            return defenders[who]
    if not ctx.is_gm:
        raise Refusal(
            "This attack waits for {names}. Only they or a GM can answer.",
            names=listed((who.name for who in defenders), "and"),
        )
    if place == PRESSER and seen != len(attack.rolls):
        raise Stale("Someone has just answered, so this press did nothing. Look, and press again.")
    if place == PRESSER and len(defenders) > 1:
        raise ChooseDefender
    return [index for indices in defenders.values() for index in indices]


def _defending(ctx: Context, attack: Attack, index: int, how: Defence, typed: str) -> Entrant:
    rules, strike, use = attack.rules, attack.strikes[index], openly(OPPOSED)
    roller, attacker = lookup.roller(ctx.db, strike.defender), _attacker(ctx, strike)
    if not typed:
        if asked := defence.saved(rules, roller.sheet, how, attacker):
            return Entrant(roller.who, asked)
        raise NeedsTarget(index)
    field = prepare.read_for(ctx, rules, typed, use, roller)
    prepare.vet(ctx, rules, field, roller, use)
    asked = request(rules, defence.defender(roller.sheet, how), field, attacker, opposed=True)
    return Entrant(roller.who, asked, prepare.hand_dice(ctx, rules, [asked], field.dice)[0])


def _settle(ctx: Context, attack: Attack, answers: Answers) -> Attack:
    """Roll the blows in order, each in the fight as the ones before it left it."""
    rules, battle = attack.rules, _battle(ctx, attack)
    for index, (how, defender) in sorted(answers.items()):
        strike = attack.strikes[index]
        if battle.is_out(strike.attacker.who.key):
            # Felled while this blow waited for its answer.
            attack = attack.withdrawing([index])
            continue
        rolls = []
        for one in filter(None, (strike.attacker, defender)):
            asked = advantage.tracked(replace(one.ask, opposed=bool(defender)), battle, one.who.key)
            entrant = Entrant(lookup.roller(ctx.db, one.who).who, asked, one.dice)
            rolls.append(
                prepare.roll(ctx, rules, entrant, maker=ctx.person if one is defender else None)
            )
        who, sheet = lookup.roller(ctx.db, strike.defender)
        strike = replace(
            strike,
            defender=who,
            defence=how,
            guard=stance(sheet, defence.defender(sheet, how).weapon),
            rolls=tuple(range(len(attack.rolls), len(attack.rolls) + len(rolls))),
        )
        attack = replace(attack.with_strike(index, strike), rolls=(*attack.rolls, *rolls))
        battle = exchange(rules, battle, strike.attacker.who.key, who.key, attack.blow(strike))
    ctx.keep(attack)
    rolled = tuple(index for index in sorted(answers) if attack.strikes[index].rolls)
    if attack.fight_id and rolled:
        fight = timeline.running(ctx, attack.fight_id)
        if fight.last_roll != attack.id:
            fight = replace(fight, last_roll=attack.id, last_roll_since=fight.steps + 1)
        timeline.push(ctx.db, fight, Fought(attack.id, rolled))
    return ctx.load(Attack, attack.id)
