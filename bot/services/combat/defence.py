"""Answering attacks. No die is drawn until the defender has chosen."""

from msgspec.structs import replace

from bot.records.attacks import EVERYONE, PRESSER, Attack, Defence, Strike
from bot.records.contests import Entrant
from bot.records.fights import Fought
from bot.records.people import Who
from bot.services import lookup, prepare
from bot.services.combat import fights, timeline
from bot.services.context import Context, Stale
from rules.combat.blow import parrying_weapon, stance
from rules.combat.fight import Battle, exchange
from rules.combat.weapon import PARRY_QUALITIES, Weapon
from rules.notation.field import OPPOSED, read_field
from rules.refusal import Refusal, listed, quoted
from rules.roll import RollRequest
from rules.sheet import Sheet
from rules.skills import find, find_weapon_skill


class ChooseDefender(Exception):
    """A GM pressed for a card on which several defenders wait."""


class NeedsTarget(Exception):
    """The defender's skill is not known, so they have to type it."""

    def __init__(self, place: int) -> None:
        self.place = place


def answer_unasked(ctx: Context, attack: Attack) -> Attack:
    """Settle shots and blows at the fallen, which are unopposed, and those that NPCs answer."""
    battle = timeline.running(ctx, attack.fight_id).battle if attack.fight_id else Battle()
    answers: dict[int, tuple[Defence, Entrant | None]] = {}
    for index, strike in enumerate(attack.strikes):
        sheet = lookup.roller(ctx.db, strike.defender).sheet
        if _is_out(battle, strike.defender) or (
            strike.stance.weapon and strike.stance.weapon.ranged
        ):
            answers[index] = "unopposed", None
        elif strike.defender.npc and (best := _better(attack, strike, sheet)):
            answers[index] = best[0], Entrant(strike.defender, best[1])
    return _settle(ctx, attack, answers) if answers else attack


def answer(
    ctx: Context, record_id: int, how: Defence, seen: int, place: int, typed: str = ""
) -> Attack:
    """Answer for the actor's own character, or as a GM for the defender at `place`.

    `seen` is how many rolls the card showed, which keeps a GM's double tap from answering twice.
    """
    attack = _waiting(ctx, record_id)
    if how == "unopposed":
        ctx.require_gm("declare an attack unopposed")
    indices = _answerable(ctx, attack, how, seen, place)
    answers: dict[int, tuple[Defence, Entrant | None]] = {}
    for index in indices:
        strike = attack.strikes[index]
        if how == "parry" and not strike.may_parry:
            cause = "is reloading" if attack.on_reloader else "has no melee weapon saved"
            raise Refusal(f"{quoted(strike.defender.name)} {cause}, and can only Dodge.")
        entrant = None if how == "unopposed" else _defending(ctx, attack, index, how, typed)
        # Dice typed by hand belong to one blow.
        answers[index] = how, replace(entrant, dice=()) if entrant and answers else entrant
    return _settle(ctx, attack, answers)


def cancel(ctx: Context, record_id: int) -> Attack:
    attack = _waiting(ctx, record_id)
    ctx.require_starter(attack, "cancel it")
    return fights.call_off(ctx, attack)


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
            raise Stale(f"{quoted(who.name)} has already answered.")
        defenders = {who: defenders[who]}
        if ctx.is_mine(who):
            return defenders[who]
    if not ctx.is_gm:
        waited_for = listed((who.name for who in defenders), "and")
        raise Refusal(f"This attack waits for {waited_for}. Only they or a GM can answer.")
    if place == PRESSER and seen != len(attack.rolls):
        raise Stale("Someone has just answered, so this press did nothing. Look, and press again.")
    if place == PRESSER and len(defenders) > 1:
        raise ChooseDefender
    return [index for indices in defenders.values() for index in indices]


def _held(sheet: Sheet, how: Defence) -> Weapon | None:
    """The weapon that this defence uses."""
    return parrying_weapon(sheet) if how == "parry" else None


def _known(sheet: Sheet, how: Defence) -> RollRequest | None:
    weapon = _held(sheet, how)
    target = find_weapon_skill(sheet, weapon) if weapon else find(sheet, "Dodge")
    return RollRequest((target,), qualities=_qualities(weapon)) if target else None


def _qualities(weapon: Weapon | None) -> frozenset[str]:
    return weapon.applied & PARRY_QUALITIES if weapon else frozenset()


def _better(attack: Attack, strike: Strike, sheet: Sheet) -> tuple[Defence, RollRequest] | None:
    def worth(option: tuple[Defence, RollRequest]) -> int:
        # Where levels are compared, one more level is as good as 10 more skill.
        defensive = "defensive" in option[1].qualities and attack.rules.opposed == "levels"
        return option[1].targets[0].value + 10 * defensive

    ways: tuple[Defence, ...] = ("parry", "dodge") if strike.may_parry else ("dodge",)
    options = [(how, asked) for how in ways if (asked := _known(sheet, how))]
    return max(options, key=worth, default=None)


def _defending(ctx: Context, attack: Attack, index: int, how: Defence, typed: str) -> Entrant:
    roller = lookup.roller(ctx.db, attack.strikes[index].defender)
    if typed:
        (entrant,) = prepare.enter(
            ctx, attack.rules, read_field(attack.rules, typed, OPPOSED), roller
        )
        return replace(
            entrant, ask=replace(entrant.ask, qualities=_qualities(_held(roller.sheet, how)))
        )
    if asked := _known(roller.sheet, how):
        return Entrant(roller.who, asked)
    raise NeedsTarget(index)


def _settle(
    ctx: Context, attack: Attack, answers: dict[int, tuple[Defence, Entrant | None]]
) -> Attack:
    """Roll the blows in order, each with the Advantage that the ones before it left."""
    rules = attack.rules
    fight = timeline.running(ctx, attack.fight_id) if attack.fight_id else None
    battle = fight.battle if fight else Battle()
    for index, (how, defender) in sorted(answers.items()):
        strike = attack.strikes[index]
        if _is_out(battle, strike.attacker.who):
            # Felled while this blow waited for its answer.
            attack = attack.withdrawing([index])
            continue
        sides = [strike.attacker, defender] if defender else [strike.attacker]
        rolls = [prepare.roll(ctx, rules, _primed(one, battle, bool(defender))) for one in sides]
        sheet = lookup.roller(ctx.db, strike.defender).sheet
        strike = replace(
            strike,
            defence=how,
            guard=stance(sheet, _held(sheet, how)),
            rolls=tuple(range(len(attack.rolls), len(attack.rolls) + len(rolls))),
        )
        attack = replace(attack.with_strike(index, strike), rolls=(*attack.rolls, *rolls))
        keys = strike.attacker.who.key, strike.defender.key
        battle = exchange(rules, battle, *keys, attack.blow(strike))
    ctx.keep(attack)
    rolled = tuple(index for index in sorted(answers) if attack.strikes[index].rolls)
    if fight and rolled:
        if fight.last_roll != attack.id:
            fight = replace(fight, last_roll=attack.id, last_roll_since=fight.steps + 1)
        timeline.push(ctx, fight, Fought(attack.id, rolled))
    return ctx.load(Attack, attack.id)


def _is_out(battle: Battle, who: Who) -> bool:
    return who.key in battle.combatants and battle.combatants[who.key].out


def _primed(entrant: Entrant, battle: Battle, opposed: bool) -> Entrant:
    """With the tracker's Advantage, unless more was typed: the two are not added."""
    combatant, terms = battle.combatants.get(entrant.who.key), entrant.ask.terms
    terms = replace(terms, advantage=max(terms.advantage, combatant.advantage if combatant else 0))
    return replace(entrant, ask=replace(entrant.ask, terms=terms, opposed=opposed))
