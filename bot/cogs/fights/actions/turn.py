"""What the card of a turn offers, and the attacks that its buttons make."""

from functools import partial

from msgspec.structs import replace

from bot.cogs.fights.actions import attacks
from bot.cogs.tables.actions import tables
from bot.core import history, lookup, taps
from bot.core.context import Context, Stale
from bot.records.attacks import Attack
from bot.records.dues import due_key
from bot.records.fights import Fight
from bot.records.people import Viewer, Who
from bot.records.server import Character
from rules.characters import spending
from rules.characters.sheet import Sheet
from rules.combat import advantage, choices, engagement, two_weapons
from rules.combat.arms import melee_weapon, weapon_in_hand
from rules.combat.battle import Turn
from rules.combat.choices import Choice, Offer
from rules.combat.circumstances import CHARGE, OFF_HAND
from rules.combat.free_attacks import STOMP, FreeAttack
from rules.combat.size import steps_above
from rules.combat.two_weapons import DUAL_WIELDER
from rules.language.refusal import Refusal
from rules.notation.field import Field
from rules.rolls import offers
from rules.rolls.terms import Terms


def on_turn(ctx: Context, fight_id: int, turn: Turn) -> Fight:
    """The fight, if it is still that turn and the actor may take it."""
    fight = ctx.running_fight(fight_id)
    if fight.turn != turn:
        raise Stale("That turn has ended, or the target has left. Use `/attack`.")
    lookup.require_control(ctx, fight.roster[turn.key])
    return fight


def sheet_in(ctx: Context, fight: Fight, key: int) -> Sheet:
    """A combatant's, whichever channel the fight is in."""
    character = ctx.db.all(Character).get(fight.roster[key].character_id)
    return fight.battle.combatants[key].health.onto(character.sheet if character else Sheet())


def offer(ctx: Context, fight: Fight) -> Offer:
    """For the public card of the turn that it now is."""
    who = fight.acting
    if who is None:
        return Offer()
    sheet = sheet_in(ctx, fight, who.key)
    in_hand = weapon_in_hand(sheet, fight.battle.combatants[who.key].weapon)
    weapon = in_hand.name if in_hand != weapon_in_hand(sheet, "") else ""
    if not Viewer(npcs_shown=fight.npcs_shown and ctx.npcs_shown).reads(who):
        return Offer(None, weapon)
    return Offer(open_choices(ctx, fight, who.key), weapon, spending.currency(fight.rules, sheet))


def open_choices(ctx: Context, fight: Fight, key: int) -> list[Choice]:
    found = choices.available(fight.rules, fight.battle, key, partial(sheet_in, ctx, fight))
    first = _first_of_two(ctx, fight, key)
    if first and (second := first.open_second):
        found.insert(0, Choice("second", second.weapon.name, second.cost, second.weapon))
    return found


def chosen(ctx: Context, fight: Fight, key: int, word: str) -> Choice:
    """The choice with this key, if it is still open at the same cost."""
    for choice in open_choices(ctx, fight, key):
        if choice.key == word:
            return choice
    raise Stale("That can no longer be done on this turn. **More** shows what can.")


def second_weapon(ctx: Context, fight: Fight, key: int) -> Choice:
    for choice in open_choices(ctx, fight, key):
        if choice.kind == "second":
            return choice
    raise Stale("The second weapon has been used, or its moment has passed.")


def targets(ctx: Context, fight: Fight, key: int, choice: Choice, near: bool = False) -> list[int]:
    """Those whom it can strike, the engaged first. With `near`, only those, if there are any."""
    foes = fight.battle.foes_of(key)
    if choice.weapon == STOMP:
        size = sheet_in(ctx, fight, key).size
        foes = [foe for foe in foes if steps_above(size, sheet_in(ctx, fight, foe).size) > 0]
    if not foes:
        raise Refusal("No foe is left for that attack.")
    engaged = [foe for foe in engagement.engaged_with(fight.battle, key) if foe in foes]
    if near and engaged:
        return engaged
    return list(dict.fromkeys([*engaged, *foes]))


def attack(ctx: Context, fight_id: int, turn: Turn, target_key: int, how: str = "") -> Attack:
    """`how` is nothing for the weapon in hand, or `CHARGE`, or the key of a choice."""
    fight = on_turn(ctx, fight_id, turn)
    if target_key not in fight.battle.combatants or fight.battle.is_out(target_key):
        raise Stale("That turn has ended, or the target has left. Use `/attack`.")
    pair = fight.roster[turn.key], fight.roster[target_key]
    choice = None if how in ("", CHARGE) else chosen(ctx, fight, turn.key, how)
    is_action = choice is None or (choice.kind == "weapon" and not choice.cost)
    taps.once_for_all(ctx, f"attack {fight_id} {turn.round} {turn.key} {'' if is_action else how}")
    taps.note(ctx, f"attack {ctx.id}")
    if choice and choice.kind == "second":
        return _second_attack(ctx, fight, pair)
    roller = lookup.roller(ctx, pair[0])
    last = fight.battle.combatants[turn.key].weapon
    field = Field(())
    if choice and choice.weapon:
        weapon = choice.weapon
    elif how == CHARGE:
        weapon = melee_weapon(roller.sheet, last)
        field = Field((), Terms(circumstances=(CHARGE,)))
    else:
        weapon = weapon_in_hand(roller.sheet, last)
    free = choice.free if choice else None
    strikes = attacks.strikes_of(ctx, fight.rules, roller, weapon, field, [pair], free=free)
    return attacks.launch(ctx, fight, Attack(**ctx.stamp(), rules=fight.rules, strikes=strikes))


def repeat_mob(ctx: Context, fight_id: int, turn: Turn) -> Attack:
    fight = on_turn(ctx, fight_id, turn)
    taps.once_for_all(ctx, f"mob {fight_id} {turn.round} {turn.key}")
    pairs = fight.mob_as_before(turn.key)
    if not pairs:
        raise Stale("That turn has ended, or the target has left. Use `/attack`.")
    taps.note(ctx, f"attack {ctx.id}")
    roller = lookup.roller(ctx, pairs[0][0])
    weapon = weapon_in_hand(roller.sheet, fight.battle.combatants[turn.key].weapon)
    strikes = attacks.strikes_of(ctx, fight.rules, roller, weapon, Field(()), pairs)
    return attacks.launch(ctx, fight, Attack(**ctx.stamp(), rules=fight.rules, strikes=strikes))


def _first_of_two(ctx: Context, fight: Fight, key: int) -> Attack | None:
    """Their last attack, if it was on this turn and they can pay for a second weapon's."""
    combatant = fight.battle.combatants[key]
    if DUAL_WIELDER in combatant.deeds or key not in fight.battle.mob:
        return None
    first = ctx.db.record(combatant.last_roll) if combatant.last_roll else None
    if not (isinstance(first, Attack) and first.second and first.turn == fight.turn):
        return None
    theirs = first.strikes[0].attacker.who.key == key
    affordable = advantage.can_pay(fight.rules, fight.battle, key, first.second.cost)
    return first if theirs and affordable else None


def _second_attack(ctx: Context, fight: Fight, pair: tuple[Who, Who]) -> Attack:
    rules = fight.rules
    first = _first_of_two(ctx, fight, pair[0].key)
    assert first and first.second
    weapon, cost = first.second.weapon, first.second.cost
    shared = two_weapons.shares_a_roll(rules)
    field = Field((), Terms(circumstances=(OFF_HAND,)))
    roller = lookup.roller(ctx, pair[0])
    free = FreeAttack(DUAL_WIELDER, weapon, cost)
    (strike,) = attacks.strikes_of(ctx, rules, roller, weapon, field, [pair], free=free)
    if shared:
        first, die = _shared_die(ctx, first)
        asked = strike.attacker.ask.with_talent(DUAL_WIELDER)
        strike = replace(strike, attacker=replace(strike.attacker, ask=asked), die=die)
    if two_weapons.is_unopposed(rules, first.blow(first.strikes[0]), weapon):
        strike = replace(strike, may_parry=False, may_dodge=False, may_shield=False)
    followed = replace(_paired(first) if shared else first, followed=True)
    history.save(ctx, followed)
    history.rework(ctx.db, followed, ctx.dice)
    second = Attack(**ctx.stamp(), rules=rules, strikes=(strike,))
    return attacks.launch(ctx, ctx.running_fight(fight.id), second)


def _shared_die(ctx: Context, first: Attack) -> tuple[Attack, int]:
    """The second weapon's die. If that is a Critical Wound's, the first blow keeps it for that."""
    key = due_key(0, "critical1")
    unrolled = next((owed for owed in first.open_dues() if owed.key == key), None)
    answer = tables.answer(ctx, unrolled.due) if unrolled else first.answers.get(key)
    on_d100 = answer.die if answer and answer.due.sides == 100 and 0 < answer.die <= 100 else 0
    if unrolled and on_d100:
        first = replace(first, thrown={key: on_d100})
    return first, two_weapons.die_after(first.result(first.strikes[0].rolls[0]), on_d100)


def _paired(first: Attack) -> Attack:
    """The first blow as one of two: it has the talent's level, and wins no Advantage."""
    strike = first.strikes[0]
    first = first.with_strike(0, replace(strike, paired=True))
    roll = first.rolls[strike.rolls[0]]
    if DUAL_WIELDER not in offers.open_in(roll.now.ask.modifiers):
        return first
    now = replace(roll.now, ask=roll.now.ask.with_talent(DUAL_WIELDER))
    return first.with_roll(strike.rolls[0], replace(roll, now=now))
