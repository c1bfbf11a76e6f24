"""Answering attacks. No die is drawn until the defender has chosen."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.records.attacks import EVERYONE, PRESSER, Attack, Fought, Strike
from bot.records.rolling import Entrant
from bot.records.server import Character
from bot.services import lookup, prepare
from bot.services.combat import timeline
from bot.services.context import Context, Stale
from rules.combat import advantage, defence, engagement
from rules.combat.arms import parrying_weapon
from rules.combat.battle import Battle
from rules.combat.blow import stance, strayed
from rules.combat.defence import Defence
from rules.combat.exchange import situated
from rules.notation.field import DEFENCE
from rules.refusal import Refusal, listed, quoted
from rules.request import Side, request
from rules.text import Text

# What a button can ask for, beside a defence: one that is typed, or the best from now on.
OTHER, AUTOMATIC = "other", "automatic"


class Choice(NamedTuple):
    how: Defence = "unopposed"
    side: Side | None = None
    entrant: Entrant | None = None


class ChooseDefender(Exception):
    """A GM pressed for a card on which several defenders wait."""


class NeedsTarget(Exception):
    """The defender has to type how they defend, or at what skill."""

    def __init__(self, place: int) -> None:
        self.place = place


def answer_unasked(ctx: Context, attack: Attack) -> Attack:
    """Settle the blows that cannot be opposed, and those that are answered automatically."""
    choices, struck = dict[int, Choice](), set()
    for index, strike in enumerate(attack.strikes):
        who, sheet = lookup.roller(ctx, strike.defender)
        character = ctx.db.all(Character).get(who.character_id)
        if not strike.defences or defence.is_defenceless(sheet, who.npc, who not in struck):
            choices[index] = Choice()
        elif (who.npc or (character and character.auto_defence)) and (
            best := _best(ctx, attack, strike)
        ):
            choices[index] = best
        struck.add(who)
    return _settle(ctx, attack, choices) if choices else attack


def answer(
    ctx: Context, record_id: int, how: str, seen: int, place: int, typed: str = ""
) -> Attack:
    """Answer for the actor's own character, or as a GM for the defender at `place`.

    `seen` is how many rolls the card showed, which keeps a GM's double tap from answering twice.
    """
    attack, choices = _waiting(ctx, record_id), dict[int, Choice]()
    places, battle = _answerable(ctx, attack, how, seen, place), _battle(ctx, attack)
    if felled := [i for i in places if battle.is_out(attack.strikes[i].attacker.who.key)]:
        timeline.revise(ctx.db, attack.withdrawing(felled))
        attack = ctx.load(Attack, attack.id)
    for index in (index for index in places if index not in felled):
        choice = _chosen(ctx, attack, index, how, typed)
        if choice.entrant and choices:
            # Dice typed by hand belong to one blow.
            choice = choice._replace(entrant=replace(choice.entrant, dice=()))
        choices[index] = choice
    ctx.note_tap(f"turn {attack.fight_id}")
    return _settle(ctx, attack, choices) if choices else attack


def cancel(ctx: Context, record_id: int) -> Attack:
    attack = _waiting(ctx, record_id)
    ctx.require_starter(attack, Text("Only the person who started this, or a GM, can cancel it."))
    timeline.revise(ctx.db, attack.called_off())
    return ctx.load(Attack, attack.id)


def _battle(ctx: Context, attack: Attack) -> Battle:
    return timeline.running(ctx, attack.fight_id).battle if attack.fight_id else Battle()


def _attacker(ctx: Context, strike: Strike) -> Side:
    who, sheet = lookup.roller(ctx, strike.attacker.who)
    return Side(sheet, "attack", strike.stance.weapon, who.npc)


def _waiting(ctx: Context, record_id: int) -> Attack:
    attack = ctx.load(Attack, record_id)
    if not attack.waiting:
        raise Stale("This attack has already been answered or called off.")
    return attack


def _answerable(ctx: Context, attack: Attack, how: str, seen: int, place: int) -> list[int]:
    defenders = attack.waiting_defenders()
    own = [index for who, places in defenders.items() if ctx.is_mine(who) for index in places]
    if how == "unopposed" and not (own and all(attack.strikes[index].is_shot for index in own)):
        ctx.require_gm(Text("Only a GM can declare an attack unopposed."))
    elif place == PRESSER and own:
        return own
    if how == AUTOMATIC:
        raise Refusal("Only a player who is attacked can ask to be defended automatically.")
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


def _best(ctx: Context, attack: Attack, strike: Strike) -> Choice | None:
    who, sheet = lookup.roller(ctx, strike.defender)
    best = defence.best(attack.rules, sheet, who.npc, strike.defences, _attacker(ctx, strike))
    return best and Choice(best[0], best[1], Entrant(who, best[2]))


def _chosen(ctx: Context, attack: Attack, index: int, word: str, typed: str) -> Choice:
    rules, strike, weapon = attack.rules, attack.strikes[index], None
    roller, attacker = lookup.roller(ctx, strike.defender), _attacker(ctx, strike)
    who, sheet = roller
    if word == "unopposed" or defence.is_defenceless(sheet, who.npc, first_blow=False):
        return Choice()
    if word == AUTOMATIC:
        if (best := _best(ctx, attack, strike)) is None:
            raise Refusal(
                "{name} has no defence saved. Add Dodge with `/char set`.", name=quoted(who.name)
            )
        ctx.db.put(replace(ctx.db.all(Character)[who.character_id], auto_defence=True))
        return best
    if word == OTHER and not typed.strip():
        raise NeedsTarget(index)
    how, weapon, typed = defence.led_by(sheet, typed if word == OTHER else f"{word} , {typed}")
    _require_allowed(attack, strike, how, bool(parrying_weapon(sheet)))
    side = defence.defender(sheet, how, who.npc, weapon)
    field = prepare.read_for(ctx, rules, typed, DEFENCE, roller)
    prepare.vet(ctx, rules, field, roller, DEFENCE)
    if not (field.parts or defence.saved(rules, side, attacker)):
        if word != OTHER and not typed.strip(" ,"):
            raise NeedsTarget(index)
        raise Refusal("No such skill is saved, so type the target too, as in `dodge 45`.")
    asked = request(rules, side, field, attacker, opposed=True)
    return Choice(
        how, side, Entrant(who, asked, prepare.hand_dice(ctx, rules, [asked], field.dice)[0])
    )


def _require_allowed(attack: Attack, strike: Strike, how: Defence, armed: bool) -> None:
    if how in strike.defences:
        return
    name = quoted(strike.defender.name)
    if attack.on_reloader:
        raise Refusal("{name} is reloading, and can only Dodge.", name=name)
    if strike.is_shot:
        raise Refusal(
            "{name} cannot oppose this shot in that way. It takes Shield 2 or better, Dodge at "
            "point blank, or a parry of a Pistol in melee.",
            name=name,
        )
    if not armed:
        raise Refusal("{name} has no melee weapon saved, and can only Dodge.", name=name)
    raise Refusal(
        "{name} has no shield. One is a weapon with a quality such as `Shield 2`.", name=name
    )


def _settle(ctx: Context, attack: Attack, choices: dict[int, Choice]) -> Attack:
    """Roll the blows in order, each in the fight as the ones before it left it."""
    battle, rolled = _battle(ctx, attack), list[int]()
    for index, choice in sorted(choices.items()):
        if battle.is_out(attack.strikes[index].attacker.who.key):
            # Felled by the answer to an earlier blow.
            attack = attack.withdrawing([index])
            continue
        count = len(attack.strikes)
        attack = _astray(ctx, _rolled(ctx, attack, index, choice, battle), index, battle)
        for place in (index, *range(count, len(attack.strikes))):
            battle, attack = attack.with_dice(ctx.dice, [place]).landed(battle, place)
            rolled.append(place)
    ctx.keep(attack)
    if attack.fight_id and rolled:
        fight = timeline.running(ctx, attack.fight_id)
        timeline.push(ctx.db, fight, Fought(attack.id, tuple(rolled)))
    return ctx.load(Attack, attack.id)


def _rolled(ctx: Context, attack: Attack, index: int, choice: Choice, battle: Battle) -> Attack:
    rules, strike, rolls = attack.rules, attack.strikes[index], []
    keys = [who.key for who in strike.people]
    for side, one in enumerate(filter(None, (strike.attacker, choice.entrant))):
        with ctx.under(rules):
            advantage.require_pool(rules, battle, keys[side], one.ask.terms.advantage * side)
        asked = replace(one.ask, opposed=choice.entrant is not None)
        asked = situated(rules, asked, battle, keys[side], keys[1 - side])
        entrant = Entrant(lookup.roller(ctx, one.who).who, asked, one.dice)
        rolls.append(prepare.roll(ctx, rules, entrant, maker=ctx.person if side else None))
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
    return replace(attack.with_strike(index, strike), rolls=(*attack.rolls, *rolls))


def _astray(ctx: Context, attack: Attack, index: int, battle: Battle) -> Attack:
    """A shot that missed only for being into melee hits another of those in it, at random."""
    strike = attack.strikes[index]
    if not (strike.is_shot and strayed(attack.rules, attack.result(strike.rolls[0]))):
        return attack
    engaged = engagement.engaged_with(battle, strike.defender.key)
    if not (others := [key for key in engaged if key != strike.attacker.who.key]):
        return attack
    key = others[ctx.dice(len(others)) - 1] if others[1:] else others[0]
    who, sheet = lookup.roller(ctx, timeline.running(ctx, attack.fight_id).roster[key])
    stray = Strike(
        strike.attacker,
        strike.stance,
        who,
        defence="unopposed",
        guard=stance(sheet, None),
        rolls=strike.rolls[:1],
        stray=True,
    )
    return replace(attack, strikes=(*attack.strikes, stray))
