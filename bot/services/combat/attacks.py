"""Declaring attacks: who strikes whom, and with what."""

from msgspec.structs import replace

from bot.records.attacks import Attack, Strike, Turn
from bot.records.contests import Entrant
from bot.records.fights import Fight
from bot.records.people import Who
from bot.services import lookup, prepare
from bot.services.combat import combatants, defence, timeline
from bot.services.context import Context, Stale
from bot.services.lookup import Roller
from rules.combat.blow import parrying_weapon, stance
from rules.combat.weapon import ATTACK_QUALITIES, Weapon, reaches
from rules.names import only
from rules.notation.field import ATTACK, Field, read_field
from rules.notation.lists import read_names
from rules.refusal import Refusal, listed, quoted
from rules.roll import RollRequest
from rules.ruleset import Ruleset
from rules.skills import UnknownSkill, find_weapon_skill, weapon_skill

MAX_STRIKES = 20


def declare(
    ctx: Context,
    target: str,
    weapon: str | None,
    character: str | None,
    modifiers: str | None,
    squares: int,
) -> Attack:
    roller = attacking(ctx, character)
    if not roller.who.character_id:
        raise Refusal(
            "Nobody is attacking. Name an NPC in `character`, or save your own with `/char set`."
        )
    defenders = [
        lookup.named(ctx, name).who
        for name, count in read_names(target, MAX_STRIKES)
        for _ in range(count)
    ]
    fight, (_, *defenders) = in_fight(ctx, [roller.who, *defenders], mob=True)
    attackers = _mob(fight, roller.who, len(defenders))
    rules = fight.rules if fight else ctx.rules
    field = read_field(rules, modifiers or "", ATTACK)
    arms = _weapon(roller, weapon)
    _require_reach(rules, arms, squares)
    strikes = strikes_of(
        ctx, rules, roller, arms, field, list(zip(attackers, defenders, strict=True))
    )
    return launch(ctx, fight, Attack(**ctx.stamp(), rules=rules, strikes=strikes, squares=squares))


def declare_on_turn(ctx: Context, fight_id: int, turn: Turn, target_key: int) -> Attack:
    """Attack with the default weapon, from the card that announces a turn."""
    fight = timeline.running(ctx, fight_id)
    if fight.turn != turn or target_key not in fight.battle.combatants:
        raise Stale("That turn has ended, or the target has left. Use `/attack`.")
    pair = fight.roster[turn.key].who, fight.roster[target_key].who
    lookup.require_control(ctx, pair[0])
    ctx.tap_once(f"attack {fight_id} {turn.round} {turn.key}")
    roller = lookup.roller(ctx.db, pair[0])
    strikes = strikes_of(ctx, fight.rules, roller, _weapon(roller, None), Field(()), [pair])
    return launch(ctx, fight, Attack(**ctx.stamp(), rules=fight.rules, strikes=strikes))


def attacking(ctx: Context, character: str | None) -> Roller:
    """The character named, else the actor's own, else the NPC whose turn it is."""
    roller, fight = lookup.controlled(ctx, character), ctx.fight
    if character or not fight or combatants.copies_of(fight, roller.who):
        return roller
    if (who := fight.acting) and who.npc and ctx.controls(who):
        return lookup.roller(ctx.db, replace(who, key=0))
    return roller


def in_fight(ctx: Context, people: list[Who], mob: bool = False) -> tuple[Fight | None, list[Who]]:
    """The fight that they are all in, if any, and each as its combatant.

    With `mob`, the first may stand for several copies.
    """
    fight = ctx.fight
    copies = [combatants.copies_of(fight, who) if fight else [] for who in people]
    if not any(copies):
        return None, people
    for place, (who, found) in enumerate(zip(people, copies, strict=True)):
        if not found:
            raise Refusal(f"{quoted(who.name)} is not in this fight. Add them with `/fight add`.")
        if len(found) > 1 and not (mob and place == 0):
            raise Refusal(f"{quoted(who.name)} could be {listed(one.name for one in found)}.")
    return fight, [found[0] for found in copies]


def strikes_of(
    ctx: Context,
    rules: Ruleset,
    roller: Roller,
    weapon: Weapon,
    field: Field,
    pairs: list[tuple[Who, Who]],
) -> tuple[Strike, ...]:
    name = quoted(roller.who.name)
    if weapon.strength and "S" not in roller.sheet.characteristics:
        raise Refusal(
            f"{quoted(weapon.name)} adds Strength Bonus, and {name} has no Strength saved. "
            "Add it with `/char set`, as in `S 35`."
        )
    if field.parts and not field.parts[0].label and find_weapon_skill(roller.sheet, weapon):
        number = field.parts[0].value
        raise Refusal(
            f"`{number}` would replace {name}'s skill. For a modifier, type `+{number}`. To "
            f"replace the skill, name it: `Melee {number}`."
        )
    try:
        skill = (
            prepare.target_of(ctx, rules, field.parts[0], roller)
            if field.parts
            else weapon_skill(roller.sheet, weapon)
        )
    except UnknownSkill as unknown:
        raise Refusal(f"{name}: {unknown} Use `/char set`, or type it in `modifiers`.") from None
    for attacker, defender in pairs:
        if (attacker.character_id, attacker.key) == (defender.character_id, defender.key):
            raise Refusal(f"{quoted(attacker.name)} cannot attack themselves.")
    asked = RollRequest(
        (skill,), field.terms, field.note, qualities=weapon.applied & ATTACK_QUALITIES
    )
    shares = prepare.hand_dice(ctx, rules, [asked] * len(pairs), field.dice)
    return tuple(
        Strike(
            Entrant(attacker, asked, share),
            stance(roller.sheet, weapon),
            defender,
            may_parry=parrying_weapon(lookup.roller(ctx.db, defender).sheet) is not None,
        )
        for (attacker, defender), share in zip(pairs, shares, strict=True)
    )


def launch(ctx: Context, fight: Fight | None, attack: Attack) -> Attack:
    """Record an attack, and settle whatever part of it waits for nobody."""
    if fight:
        attack = _placed(fight, attack)
        if attack.turn:
            keys = {strike.attacker.who.key for strike in attack.strikes}
            ctx.db.save(replace(fight, mob=fight.mob | keys))
    ctx.keep(attack)
    return defence.answer_unasked(ctx, attack)


def _placed(fight: Fight, attack: Attack) -> Attack:
    """The attack with its place in the fight: on whose turn, and by whom once too often."""
    fighters = fight.battle.combatants
    attack = replace(attack, fight_id=fight.id, steps_before=fight.steps)
    attackers = [strike.attacker.who for strike in attack.strikes]
    for who in attackers:
        if fighters[who.key].out:
            raise Refusal(f"{quoted(who.name)} is down. `/fight set` can give them Wounds.")
    if attack.on_reloader or not _shares_turn(fight, attackers):
        return attack
    spent, strikes = set(fight.mob), []
    for who, strike in zip(attackers, attack.strikes, strict=True):
        strikes.append(replace(strike, extra=who.key in spent or fighters[who.key].acted))
        spent.add(who.key)
    return replace(attack, strikes=tuple(strikes), turn=fight.turn)


def _shares_turn(fight: Fight, attackers: list[Who]) -> bool:
    """Whether it is an attacker's turn, or that of a copy who has attacked in it already."""
    if (acting := fight.acting) is None:
        return False
    follows = acting.key in fight.mob and acting.character_id == attackers[0].character_id
    return follows or acting in attackers


def _mob(fight: Fight | None, who: Who, size: int) -> list[Who]:
    """An attacker for each target: copies of an NPC that have not acted yet, or one for all."""
    if not fight:
        numbered = [replace(who, name=f"{who.name} {n}") for n in range(1, size + 1)]
        return numbered if who.npc and size > 1 else [who] * size
    copies, battle = combatants.copies_of(fight, who), fight.battle
    if len(copies) == 1:
        return copies * size

    def readiness(one: Who) -> tuple[object, ...]:
        spent = battle.combatants[one.key].acted or one.key in fight.mob
        return spent, one.key != battle.current, battle.rank(one.key)

    able = [one for one in copies if not battle.combatants[one.key].out]
    if _shares_turn(fight, copies):
        able = [one for one in able if not battle.combatants[one.key].acted]
    if len(able) < size:
        raise Refusal(
            f"That is {size} attacks, and only {len(able)} of that mob are standing with a turn "
            "left. To have one attack anyway, name it with its number in `character`."
        )
    return sorted(able, key=readiness)[:size]


def _weapon(roller: Roller, typed: str | None) -> Weapon:
    weapons, name = roller.sheet.weapons, quoted(roller.who.name)
    if not weapons:
        raise Refusal(f"{name} has no weapon. Add one with `/char weapon`.")
    if found := only(typed, weapons, lambda weapon: weapon.name) if typed else weapons[0]:
        return found
    choices = listed(weapon.name for weapon in weapons)
    raise Refusal(f"{name} has no weapon called {quoted(typed or '')}. Choose {choices}.")


def _require_reach(rules: Ruleset, weapon: Weapon, squares: int) -> None:
    if squares < 0:
        raise Refusal("A range is a number of squares, from 0 for base contact.")
    if not reaches(rules, weapon, squares):
        reach = (
            "Only a weapon saved with the `group` Polearm, and not a Quarterstaff, reaches 1."
            if rules.polearm_reach == "on"
            else "With the variant `polearm-reach` off, every melee weapon needs range 0."
        )
        raise Refusal(f"{quoted(weapon.name)} cannot reach range {squares}. {reach}")
