"""Declaring attacks: who strikes whom, and with what."""

from collections import Counter

from msgspec.structs import replace

from bot.cogs.fights.actions import defence, fights
from bot.core import able, history, lookup, meant, prepare
from bot.core.context import Context
from bot.core.lookup import Roller, attacking
from bot.core.questions import require_sure
from bot.records.attacks import MAX_STRIKES, Attack, Declared, Seized, Strike
from bot.records.fights import Fight
from bot.records.manoeuvres import Flight
from bot.records.people import Who
from bot.records.rolling import Entrant
from rules.characters.skills import UnknownSkill, find_weapon_skill
from rules.combat import charging, circumstances, free_attacks, loading, turns, two_weapons
from rules.combat import defence as defence_rules
from rules.combat.advantage import is_pooled, require_pool
from rules.combat.arms import (
    UNARMED,
    UNARMED_WORDS,
    melee_weapon,
    parrying_weapon,
    weapon_in_hand,
)
from rules.combat.battle import Battle
from rules.combat.blow import require_reach, stance
from rules.combat.exchange import situated
from rules.combat.free_attacks import FreeAttack
from rules.combat.range import at_range
from rules.combat.weapon import Weapon
from rules.language.names import fold, only
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import NAME, Term, Text, Words, marked, styled
from rules.language.vocabulary import in_any_language
from rules.language.vocabulary.phrases import in_english
from rules.notation.field import ATTACK, Field, read_field
from rules.rolls.request import RollRequest, request
from rules.rolls.side import Side
from rules.variants.ruleset import Ruleset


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
    defenders = _targeted(ctx, target, roller.who)
    if len(defenders) > MAX_STRIKES:
        raise Refusal("A card holds {n} attacks. Name fewer targets.", n=MAX_STRIKES)
    group = 0
    typed = in_english(modifiers or "", ctx.languages, "circumstance")
    words, _ = circumstances.take_words(typed)
    if not circumstances.GROUPS.keys().isdisjoint(words):
        defenders, group = _one_of(ctx, defenders)
    fight, (_, *defenders) = in_fight(ctx, [roller.who, *defenders])
    if fight and circumstances.FLEEING in words:
        attackers = _pursuers(ctx, fight, roller.who, defenders)
        _require_openings(ctx, fight, attackers, defenders)
    else:
        attackers = _mob(fight, roller.who, len(defenders))
    rules = fight.rules if fight else ctx.rules
    arms = weapon_of(roller, weapon, last_weapon(ctx, attackers[0]), words)
    with ctx.under(rules):
        field = read_field(
            rules, modifiers or "", ATTACK, sheet=roller.sheet, languages=ctx.languages
        )
        require_reach(rules, arms, squares, roller.sheet.weapons)
        words = circumstances.for_group(field.terms.circumstances, group)
        terms = at_range(rules, replace(field.terms, circumstances=words), arms, squares)
        field = replace(field, terms=terms)
    free = None
    if fight and circumstances.FLEEING in words:
        free = at_a_fleeing_foe(fight, arms, attackers)
    elif fight:
        attackers, free = _as_free_attack(fight, roller, arms, attackers)
    pairs = list(zip(attackers, defenders, strict=True))
    strikes = strikes_of(ctx, rules, roller, arms, field, pairs, squares, free)
    attack = Attack(**ctx.stamp(), rules=rules, strikes=strikes, squares=squares)
    if fight:
        ask_if_down(ctx, fight, defenders, Text("Attack anyway"))
    return launch(ctx, fight, attack)


def _as_free_attack(
    fight: Fight, roller: Roller, weapon: Weapon, attackers: list[Who]
) -> tuple[list[Who], FreeAttack | None]:
    """What a typed attack is, if it is a Bite or the like after the Action, and who makes it.

    Of a mob that has acted, those are sent who can pay for it.
    """
    rules, battle = fight.rules, fight.battle
    keys = [who.key for who in attackers]
    kind = [who.key for who in fight.every_copy_of(attackers[0].character_id)]
    on_turn = turns.shares_turn(battle, keys, kind)
    offers = {
        key: free
        for key in (copy.key for copy in fight.copies_of(roller.who))
        if on_turn or turns.has_acted(battle, key)
        if (free := free_attacks.with_own_weapon(rules, battle, key, roller.sheet, weapon))
    }
    if len(offers) >= len(keys) and all(turns.has_acted(battle, key) for key in keys):
        keys = turns.mob(rules, battle, list(offers), len(keys))
    if offers.keys().isdisjoint(keys):
        return attackers, None
    if not offers.keys() >= set(keys):
        raise Refusal(
            "That is a free attack for {names} alone. Name fewer targets, or name one attacker "
            "with its number in `character`.",
            names=listed((fight.roster[key].name for key in offers), "and"),
        )
    if is_pooled(rules):
        require_pool(rules, battle, keys[0], sum(offers[key].cost for key in set(keys)))
    return [fight.roster[key] for key in keys], offers[keys[0]]


def at_a_fleeing_foe(fight: Fight, weapon: Weapon, attackers: list[Who]) -> FreeAttack:
    """It is free, except where the flight gave Momentum to pay for it."""
    cost = int(fight.rules.momentum == "on")
    for who in attackers:
        if cost and not fight.battle.combatants[who.key].momentum:
            raise Refusal("That blow takes Momentum, and {name} has none.", name=quoted(who.name))
    return FreeAttack(circumstances.FLEEING, weapon, cost)


def _flights(ctx: Context, fight: Fight) -> list[Flight]:
    return [record for record in fights.waiting(ctx, fight) if isinstance(record, Flight)]


def _pursuers(ctx: Context, fight: Fight, who: Who, fleeing: list[Who]) -> list[Who]:
    """An attacker for each blow. Of an NPC's copies, those who have an opening come first."""
    offered = {foe.key for flight in _flights(ctx, fight) for foe in flight.undecided}
    standing = [copy for copy in fight.copies_of(who) if not fight.battle.is_out(copy.key)]
    copies = sorted(standing or fight.copies_of(who), key=lambda copy: copy.key not in offered)
    return [copies[place % len(copies)] for place in range(len(fleeing))]


def _require_openings(ctx: Context, fight: Fight, attackers: list[Who], fleeing: list[Who]) -> None:
    """A GM may rule that anyone flees. A player has only the blows that a flight offered."""
    offered = Counter(
        (foe.key, flight.mover.key) for flight in _flights(ctx, fight) for foe in flight.undecided
    )
    wanted = Counter((one.key, other.key) for one, other in zip(attackers, fleeing, strict=True))
    if not wanted <= offered:
        ctx.require_gm(Text("Nobody has fled from you, so only a GM can give you that blow."))


def _take_openings(ctx: Context, fight: Fight, attack: Attack) -> None:
    """A blow at someone who flees uses up the one that their flight offered."""
    for flight in _flights(ctx, fight):
        answers = dict(flight.answers)
        for attacker, defender in (strike.people for strike in attack.strikes):
            if defender.key == flight.mover.key and any(map(attacker.same_as, flight.undecided)):
                answers[attacker.key] = "attacked"
        history.save(ctx, replace(flight, answers=answers))


def ask_if_down(ctx: Context, fight: Fight, targets: list[Who], go_on: Words) -> None:
    down = [who.name for who in targets if fight.battle.is_out(who.key)]
    if down:
        names = listed(dict.fromkeys(down), "and")
        require_sure(ctx, Text("Already down: {names}.", names=names), go_on)


def in_fight(ctx: Context, people: list[Who]) -> tuple[Fight | None, list[Who]]:
    """The fight that they are all in, if any, and each as its combatant.

    Only the first may stand for several copies.
    """
    fight = ctx.fight
    copies = [fight.copies_of(who) if fight else [] for who in people]
    if not any(copies):
        return None, people
    for place, (who, found) in enumerate(zip(people, copies, strict=True)):
        if not found:
            raise Refusal(
                "{name} is not in this fight. Add them with `/fight add`.", name=quoted(who.name)
            )
        if len(found) > 1 and place > 0:
            raise lookup.could_be(who.name, found)
    return fight, [found[0] for found in copies]


def aim(
    ctx: Context,
    rules: Ruleset,
    roller: Roller,
    weapon: Weapon,
    field: Field,
    at: Who | None,
    grant: str = "",
) -> RollRequest:
    """The roll for one blow. `grant` is what allows it, if it is a free attack."""
    name = quoted(roller.who.name)
    if weapon.strength and "S" not in roller.sheet.characteristics:
        raise Refusal(
            "{weapon} adds Strength Bonus, and {name} has no Strength saved. Add it with "
            "`/char set`, as in `S 35`.",
            weapon=styled(quoted, Term(weapon.name, NAME)),
            name=name,
        )
    if field.parts and not field.parts[0].label and find_weapon_skill(roller.sheet, weapon):
        raise Refusal(
            "`{n}` would replace {name}'s skill. For a modifier, type `+{n}`. To replace the "
            "skill, name it: `Melee {n}`.",
            n=field.parts[0].value or 0,
            name=name,
        )
    prepare.vet(ctx, rules, field, roller, ATTACK)
    opponent = None
    if at:
        sheet = lookup.roller(ctx, at).sheet
        opponent = Side(sheet, "test", parrying_weapon(sheet), at.npc, at.character_id)
    purpose = grant.lower().replace(" ", "-")
    side = Side(roller.sheet, "attack", weapon, roller.who.npc, roller.who.character_id, purpose)
    try:
        return request(rules, side, field, opponent)
    except UnknownSkill as unknown:
        raise Refusal(
            "{name}: {cause} Use `/char set`, or type it in `modifiers`.",
            name=name,
            cause=unknown.words,
        ) from None


def preview(
    ctx: Context, rules: Ruleset, roller: Roller, weapon: Weapon, field: Field, at: Who | None
) -> RollRequest:
    """The roll for one blow, as the fight here would have it now."""
    asked = aim(ctx, rules, roller, weapon, field, at)
    fight = ctx.fight
    own = fight.copies_of(roller.who) if fight else []
    if not (fight and own):
        return asked
    return situated(rules, asked, fight.battle, own[0].key, at.key if at else 0)


def strikes_of(
    ctx: Context,
    rules: Ruleset,
    roller: Roller,
    weapon: Weapon,
    field: Field,
    pairs: list[tuple[Who, Who]],
    squares: int = 0,
    free: FreeAttack | None = None,
) -> tuple[Strike, ...]:
    for attacker, defender in pairs:
        if attacker.same_as(defender):
            raise Refusal("{name} cannot attack themselves.", name=quoted(attacker.name))
    fight = ctx.fight if pairs[0][0].key else None
    battle = fight.battle if fight else Battle()
    grant = free.source if free else ""
    asks = _aim_each(ctx, rules, roller, weapon, field, pairs, grant)
    require_pool(rules, battle, pairs[0][0].key, field.terms.advantage * len(pairs))
    if any(word in circumstances.UNDEFENDED for word in field.terms.circumstances):
        ctx.require_gm(Text("Only a GM can declare an attack unopposed."))
    strikes: list[Strike] = []
    shares = prepare.hand_dice(ctx, rules, asks, field.dice)
    for (attacker, defender), asked, share in zip(pairs, asks, shares, strict=True):
        sheet = lookup.roller(ctx, defender).sheet
        ways = defence_rules.allowed(
            rules, sheet, weapon, asked, battle, (attacker.key, defender.key), squares
        )
        if field.terms.need and not (
            weapon.ranged or not ways or defence_rules.is_defenceless(sheet, defender.npc, True)
        ):
            raise Refusal(
                "Only a shot or an unopposed blow can need a level. Leave out `need` or `hard`."
            )
        # One Breath may strike several, and is paid for once.
        has_paid = any(strike.attacker.who == attacker for strike in strikes)
        strikes.append(
            Strike(
                Entrant(attacker, asked, share),
                stance(lookup.roller(ctx, attacker).sheet, weapon),
                defender,
                may_parry="parry" in ways,
                may_dodge="dodge" in ways,
                may_shield="shield" in ways,
                empty=loading.is_empty(battle, attacker.key, weapon),
                grant=grant,
                cost=free.cost if free and not has_paid else 0,
            )
        )
    return tuple(strikes)


def _aim_each(
    ctx: Context,
    rules: Ruleset,
    roller: Roller,
    weapon: Weapon,
    field: Field,
    pairs: list[tuple[Who, Who]],
    grant: str,
) -> list[RollRequest]:
    keys = [attacker.key for attacker, _ in pairs]
    each_blow = charging.circumstances_of_each_blow(field.terms.circumstances, keys)
    asks = []
    for (attacker, defender), words in zip(pairs, each_blow, strict=True):
        own = roller._replace(sheet=lookup.roller(ctx, attacker).sheet)
        typed = replace(field, terms=replace(field.terms, circumstances=words))
        asks.append(aim(ctx, rules, own, weapon, typed, defender, grant))
    return asks


def launch(
    ctx: Context, fight: Fight | None, attack: Attack, event: Seized | None = None
) -> Attack:
    """Record an attack, and settle whatever part of it waits for nobody."""
    if fight:
        for strike in attack.strikes:
            _require_able(ctx, fight, strike)
        attack = _with_second_weapon(ctx, _placed(fight, attack))
        if attack.strikes[0].grant == circumstances.FLEEING:
            _take_openings(ctx, fight, attack)
    ctx.keep(attack)
    if fight:
        history.play(ctx, fight.id, event or Declared(attack.id))
    return defence.answer_unasked(ctx, attack)


def last_weapon(ctx: Context, who: Who) -> str:
    """The name of the one that they last used in the fight here, if any."""
    fight = ctx.fight
    copies = fight.copies_of(who) if fight else []
    if not (fight and copies):
        return ""
    readiest = min(copies, key=lambda copy: copy != fight.acting)
    return fight.battle.combatants[readiest.key].weapon


def weapon_of(
    roller: Roller, typed: str | None, last: str = "", words: tuple[str, ...] = ()
) -> Weapon:
    """The one named, or else the one in hand. Some `words` of a blow rule out a shot."""
    weapons = roller.sheet.weapons
    if not typed and last and not {circumstances.CHARGE, circumstances.FLEEING}.isdisjoint(words):
        return melee_weapon(roller.sheet, last)
    if not typed:
        return weapon_in_hand(roller.sheet, last)
    if found := only(typed, weapons, lambda weapon: weapon.name):
        return found
    if fold(in_any_language("weapon").get(fold(typed), typed)) in UNARMED_WORDS:
        return UNARMED
    raise Refusal(
        "{name} has no weapon called {typed}. Choose {weapons}.",
        name=quoted(roller.who.name),
        typed=quoted(typed),
        weapons=listed(weapon.name for weapon in (*weapons, UNARMED)),
    )


def _targeted(ctx: Context, text: str, attacker: Who) -> list[Who]:
    """Those who are attacked. `party` leaves out the attacker, and anyone out of the fight."""
    fight = ctx.fight if ctx.fight and ctx.fight.copies_of(attacker) else None
    targets = []
    for who, times, in_party in meant.people(ctx, text, MAX_STRIKES, fighting=fight is not None):
        spared = who.character_id == attacker.character_id or (
            fight and fight.battle.is_out(who.key)
        )
        if not (in_party and spared):
            targets += [who] * times
    if not targets:
        raise Refusal("No player has a character here yet.")
    return targets


def _one_of(ctx: Context, named: list[Who]) -> tuple[list[Who], int]:
    """The one of a group at whom a shot flies, and how many of them there are."""
    fight = ctx.fight
    group: list[Who] = []
    for who in named:
        standing = []
        if fight:
            standing = [copy for copy in fight.copies_of(who) if not fight.battle.is_out(copy.key)]
        group += standing or [who]
    if len(group) <= 1:
        return group, len(group)
    return [group[ctx.dice(len(group)) - 1]], len(group)


def _require_able(ctx: Context, fight: Fight, strike: Strike) -> None:
    who = strike.attacker.who
    words = strike.attacker.ask.terms.circumstances
    if condition := charging.prevented_by(fight.battle, who.key, words):
        raise Refusal(
            "{name} is {condition}, and cannot charge. `/condition` can end that.",
            name=quoted(who.name),
            condition=Text(condition),
        )
    refusal = marked("{name} is {condition}, and cannot attack. `/condition` can end that.")
    able.require(ctx, fight.rules, who, refusal)
    if strike.is_shot:
        refusal = marked("{name} is {condition}, and cannot shoot. `/condition` can end that.")
        able.require(ctx, fight.rules, who, refusal, shooting=True)


def _placed(fight: Fight, attack: Attack) -> Attack:
    """The attack with the turn that it belongs to, and with each second attack marked."""
    battle = fight.battle
    attackers = [strike.attacker.who for strike in attack.strikes]
    attack = replace(attack, fight_id=fight.id)
    keys = [who.key for who in attackers]
    copies = [who.key for who in fight.copies_of(replace(attackers[0], key=0))]
    if attack.on_reloader or attack.strikes[0].grant == circumstances.FLEEING:
        return attack
    turn = fight.turn if turns.shares_turn(battle, keys, copies) else None
    if attack.strikes[0].grant:
        return replace(attack, turn=turn)
    strikes = []
    for place, (key, strike) in enumerate(zip(keys, attack.strikes, strict=True)):
        again = key in keys[:place]
        bought = turns.may_spend_momentum(battle, key) and not again
        extra = (again or turns.has_acted(battle, key)) and not bought
        strikes.append(replace(strike, extra=extra, bought=bought))
    return replace(attack, strikes=tuple(strikes), turn=turn)


def _with_second_weapon(ctx: Context, attack: Attack) -> Attack:
    """Only one plain blow, on the attacker's own turn, can be the first of two."""
    first, *others = attack.strikes
    weapon = first.stance.weapon
    is_theirs = attack.turn is not None and attack.turn.key == first.attacker.who.key
    if others or first.grant or first.extra or first.bought or not (is_theirs and weapon):
        return attack
    sheet = lookup.roller(ctx, first.attacker.who).sheet
    return replace(attack, second=two_weapons.beside(attack.rules, sheet, weapon))


def _mob(fight: Fight | None, who: Who, size: int) -> list[Who]:
    if fight:
        copies = [copy.key for copy in fight.copies_of(who)]
        return [fight.roster[key] for key in turns.mob(fight.rules, fight.battle, copies, size)]
    numbered = [replace(who, name=f"{who.name} {n}") for n in range(1, size + 1)]
    return numbered if who.npc and size > 1 else [who] * size
