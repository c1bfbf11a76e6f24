"""Answering attacks. No die is drawn until the defender has chosen."""

from msgspec.structs import replace

from bot.cogs.fights.actions.blows import Choice, battle_of, has_fallen, settle
from bot.core import history, lookup, prepare, taps
from bot.core.context import Context, Stale
from bot.core.questions import NeedsTarget
from bot.records.attacks import EVERYONE, PRESSER, Attack, Strike
from bot.records.people import Who
from bot.records.rolling import Entrant
from bot.records.server import Character
from rules.characters.changes import Change
from rules.combat import defence
from rules.combat.arms import UNARMED, parrying_weapon
from rules.combat.defence import Defence
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text
from rules.notation.field import DEFENCE
from rules.rolls import fortune
from rules.rolls.request import BEFOREHAND, RollRequest, request
from rules.rolls.side import Side

# What a button can ask for, beside a defence: one that is typed, or the best from now on.
OTHER, AUTOMATIC = "other", "automatic"


class ChooseDefender(Exception):
    """A GM pressed for a card on which several defenders wait."""


def answer_unasked(ctx: Context, attack: Attack) -> Attack:
    """Settle the blows that cannot be opposed, and those that are answered automatically."""
    choices: dict[int, Choice] = {}
    struck: set[Who] = set()
    for index, strike in enumerate(attack.strikes):
        who, sheet = lookup.roller(ctx, strike.defender)
        character = ctx.db.all(Character).get(who.character_id)
        if not strike.defences or defence.is_defenceless(sheet, who.npc, who not in struck):
            choices[index] = Choice()
        elif who.npc or (character and character.auto_defence):
            best = _best(ctx, attack, strike)
            if best:
                choices[index] = best
        struck.add(who)
    return settle(ctx, attack, choices) if choices else attack


def answer(
    ctx: Context, record_id: int, how: str, seen: int, place: int, typed: str = ""
) -> Attack:
    """Answer for the actor's own character, or as a GM for the defender at `place`.

    `seen` is how many rolls the card showed, which keeps a GM's double tap from answering twice.
    """
    attack = _waiting(ctx, record_id)
    places = _answerable(ctx, attack, how, seen, place)
    battle = battle_of(ctx, attack)
    felled = [index for index in places if has_fallen(battle, attack.strikes[index])]
    choices: dict[int, Choice] = {}
    for index in places:
        if index in felled:
            continue
        choice = _chosen(ctx, attack, index, how, typed)
        if choice.entrant and choices:
            # Dice typed by hand belong to one blow.
            choice = choice._replace(entrant=replace(choice.entrant, dice=()))
        choices[index] = choice
    # Only now, since a choice may stop to open a form.
    if felled:
        attack = _called_off(ctx, attack, felled)
    taps.note(ctx, f"turn {attack.fight_id}")
    return settle(ctx, attack, choices) if choices else attack


def cancel(ctx: Context, record_id: int) -> Attack:
    attack = _waiting(ctx, record_id)
    ctx.require_starter(attack, Text("Only the person who started this, or a GM, can cancel it."))
    history.rework(ctx.db, attack.called_off(), ctx.dice)
    return ctx.load(Attack, attack.id)


def _called_off(ctx: Context, attack: Attack, places: list[int]) -> Attack:
    """Without the blows of attackers who have fallen since. `/fight undo` brings both back."""
    attack = attack.withdrawing(places)
    if last := history.last_action(ctx.db, ctx.running_fight(attack.fight_id)):
        history.save(ctx, attack, action=last[0].action)
    history.rework(ctx.db, attack, ctx.dice)
    return ctx.load(Attack, attack.id)


def switched(
    ctx: Context, attack: Attack, index: int, text: str
) -> tuple[Attack, RollRequest] | None:
    """For a Fix that begins with another defence: the attack with that, and its roll's request."""
    strike = attack.strike_of(index)
    if strike is None or index == strike.rolls[0]:
        return None
    try:
        how, _, _ = defence.led_by(lookup.roller(ctx, strike.defender).sheet, text)
    except Refusal:
        return None
    place = attack.strikes.index(strike)
    if how == "dodge" and strike.defence == "dodge":
        # That is only the name of the skill that was rolled.
        return None
    choice = _typed(ctx, attack, place, text)
    assert choice.side and choice.entrant
    if choice.entrant.dice or fortune.is_promised(choice.entrant.ask):
        raise Refusal("Fix keeps the dice, so leave out `rolled` and `fortune`.")
    asked = choice.entrant.ask
    if fortune.is_promised(attack.rolls[index].now.ask):
        asked = replace(asked, modifiers=(BEFOREHAND, *asked.modifiers))
    # The armour stays as the blow found it.
    new = defence.guard(attack.rules, choice.side, asked)
    guard = replace(strike.guard, weapon=new.weapon, shield=new.shield, dodges=new.dodges)
    return attack.with_strike(place, replace(strike, defence=choice.how, guard=guard)), asked


def _attacker(ctx: Context, strike: Strike) -> Side:
    who, sheet = lookup.roller(ctx, strike.attacker.who)
    return Side(sheet, "attack", strike.stance.weapon, who.npc, who.character_id)


def _waiting(ctx: Context, record_id: int) -> Attack:
    attack = ctx.load(Attack, record_id)
    if not attack.waiting:
        raise Stale("This attack has already been answered or called off.")
    return attack


def _answerable(ctx: Context, attack: Attack, how: str, seen: int, place: int) -> list[int]:
    """The places of the strikes that this press answers."""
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
    _require_gm_for(ctx, attack, list(defenders), seen, place)
    return [index for indices in defenders.values() for index in indices]


def _require_gm_for(
    ctx: Context, attack: Attack, defenders: list[Who], seen: int, place: int
) -> None:
    """Only a GM answers for others, and only by a press that is clearly meant for them."""
    if not ctx.is_gm:
        raise Refusal(
            "This attack waits for {names}. Only they or a GM can answer.",
            names=listed((who.name for who in defenders), "and"),
        )
    # The card may have come up under the finger that pressed for the attack.
    taps.refuse_slip(ctx, f"attack {attack.id}")
    if place == PRESSER and seen != len(attack.rolls):
        raise Stale("Someone has just answered, so this press did nothing. Look, and press again.")
    if place == PRESSER and len(defenders) > 1:
        raise ChooseDefender


def _best(ctx: Context, attack: Attack, strike: Strike) -> Choice | None:
    who, sheet = lookup.roller(ctx, strike.defender)
    combatant = battle_of(ctx, attack).get(who.key)
    postures = combatant.postures if combatant else ()
    attacker = _attacker(ctx, strike)
    best = defence.best(attack.rules, sheet, who.npc, strike.defences, attacker, postures)
    if best is None:
        return None
    how, side, asked = best
    return Choice(how, side, Entrant(who, asked), automatic=True)


def _chosen(ctx: Context, attack: Attack, index: int, word: str, typed: str) -> Choice:
    strike = attack.strikes[index]
    who, sheet = lookup.roller(ctx, strike.defender)
    if word == "unopposed" or defence.is_defenceless(sheet, who.npc, first_blow=False):
        return Choice()
    if word == AUTOMATIC:
        if (best := _best(ctx, attack, strike)) is None:
            raise Refusal(
                "{name} has no defence saved. Add Dodge with `/char set`.", name=quoted(who.name)
            )
        # A standing choice, which undoing this blow leaves as it is.
        history.change(ctx, who, Change(auto_defence=True), aside=True, action=ctx.another_id())
        return best
    if word == OTHER and not typed.strip():
        raise NeedsTarget(who, index)
    if word == OTHER:
        return _typed(ctx, attack, index, typed)
    return _typed(ctx, attack, index, f"{word} , {typed}", by_button=True)


def _typed(ctx: Context, attack: Attack, index: int, text: str, by_button: bool = False) -> Choice:
    """The defence that a text begins with, at the terms that follow."""
    rules, strike = attack.rules, attack.strikes[index]
    roller = lookup.roller(ctx, strike.defender)
    attacker = _attacker(ctx, strike)
    who, sheet = roller
    how, weapon, typed = defence.led_by(sheet, text)
    # Anyone may parry an ordinary melee blow with bare hands.
    if weapon is not UNARMED or strike.is_shot or attack.on_reloader:
        _require_allowed(attack, strike, how, bool(parrying_weapon(sheet)))
    side = defence.defender(sheet, how, who.npc, weapon)
    field = prepare.read_for(ctx, rules, typed, DEFENCE, roller)
    prepare.vet(ctx, rules, field, roller, DEFENCE)
    if not (field.parts or defence.saved(rules, side, attacker)):
        if by_button and not typed.strip(" ,"):
            raise NeedsTarget(who, index)
        raise Refusal("No such skill is saved, so type the target too, as in `dodge 45`.")
    asked = request(rules, side, field, attacker, opposed=True)
    dice = prepare.hand_dice(ctx, rules, [asked], field.dice)[0]
    return Choice(how, side, Entrant(who, asked, dice))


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
        raise Refusal("{name} has no melee weapon saved. Dodge, or type `unarmed`.", name=name)
    raise Refusal(
        "{name} has no shield. One is a weapon with a quality such as `Shield 2`.", name=name
    )
