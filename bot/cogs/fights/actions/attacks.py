"""Declaring attacks: who strikes whom, and with what."""

from msgspec.structs import replace

from bot.cogs.fights.actions import defence
from bot.core import able, history, lookup, meant, prepare, taps
from bot.core.context import Context, Stale
from bot.core.lookup import Roller, attacking
from bot.core.questions import require_sure
from bot.records.attacks import Attack, Declared, Seized, Strike
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.rolling import Entrant
from rules.characters.skills import UnknownSkill, find_weapon_skill
from rules.combat import charging, circumstances, loading, turns
from rules.combat import defence as defence_rules
from rules.combat.advantage import require_pool
from rules.combat.arms import UNARMED, UNARMED_WORDS, parrying_weapon, usual_weapon
from rules.combat.battle import Battle, Turn
from rules.combat.blow import require_reach, stance
from rules.combat.exchange import situated
from rules.combat.range import at_range
from rules.combat.weapon import Weapon
from rules.language.names import fold, only
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import NAME, Term, Text, Words, marked, styled
from rules.language.vocabulary import in_any_language
from rules.language.vocabulary.phrases import in_english
from rules.notation.field import ATTACK, Field, read_field
from rules.rolls.request import RollRequest, Side, request
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset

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
    defenders = _targeted(ctx, target, roller.who)
    if len(defenders) > MAX_STRIKES:
        raise Refusal("A card holds {n} attacks. Name fewer targets.", n=MAX_STRIKES)
    group = 0
    typed = in_english(modifiers or "", ctx.languages, "circumstance")
    if not circumstances.GROUPS.keys().isdisjoint(circumstances.take_words(typed)[0]):
        defenders, group = _one_of(ctx, defenders)
    fight, (_, *defenders) = in_fight(ctx, [roller.who, *defenders])
    attackers = _mob(fight, roller.who, len(defenders))
    rules = fight.rules if fight else ctx.rules
    arms = weapon_of(roller, weapon)
    with ctx.under(rules):
        field = read_field(
            rules, modifiers or "", ATTACK, sheet=roller.sheet, languages=ctx.languages
        )
        require_reach(rules, arms, squares, roller.sheet.weapons)
        words = circumstances.for_group(field.terms.circumstances, group)
        terms = at_range(replace(field.terms, circumstances=words), arms, squares)
        field = replace(field, terms=terms)
    pairs = list(zip(attackers, defenders, strict=True))
    strikes = strikes_of(ctx, rules, roller, arms, field, pairs, squares)
    attack = Attack(**ctx.stamp(), rules=rules, strikes=strikes, squares=squares)
    if fight:
        ask_if_down(ctx, fight, defenders, Text("Attack anyway"))
    return launch(ctx, fight, attack)


def ask_if_down(ctx: Context, fight: Fight, targets: list[Who], go_on: Words) -> None:
    down = [who.name for who in targets if fight.battle.is_out(who.key)]
    if down:
        names = listed(dict.fromkeys(down), "and")
        require_sure(ctx, Text("Already down: {names}.", names=names), go_on)


def declare_on_turn(
    ctx: Context, fight_id: int, turn: Turn, target_key: int, charge: bool
) -> Attack:
    """Attack with the default weapon, from the card that announces a turn."""
    fight = on_turn(ctx, fight_id, turn)
    if target_key not in fight.battle.combatants or fight.battle.is_out(target_key):
        raise Stale("That turn has ended, or the target has left. Use `/attack`.")
    pair = fight.roster[turn.key], fight.roster[target_key]
    taps.once_for_all(ctx, f"attack {fight_id} {turn.round} {turn.key}")
    taps.note(ctx, f"attack {ctx.id}")
    roller = lookup.roller(ctx, pair[0])
    if charge:
        weapon = parrying_weapon(roller.sheet) or UNARMED
        field = Field((), Terms(circumstances=(charging.CHARGE,)))
    else:
        weapon = weapon_of(roller, None)
        field = Field((), Terms())
    strikes = strikes_of(ctx, fight.rules, roller, weapon, field, [pair])
    return launch(ctx, fight, Attack(**ctx.stamp(), rules=fight.rules, strikes=strikes))


def on_turn(ctx: Context, fight_id: int, turn: Turn) -> Fight:
    """The fight, if it is still that turn and the actor may take it."""
    fight = ctx.running_fight(fight_id)
    if fight.turn != turn:
        raise Stale("That turn has ended, or the target has left. Use `/attack`.")
    lookup.require_control(ctx, fight.roster[turn.key])
    return fight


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
    ctx: Context, rules: Ruleset, roller: Roller, weapon: Weapon, field: Field, at: Who | None
) -> RollRequest:
    """The roll for one blow."""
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
    try:
        return request(
            rules,
            Side(roller.sheet, "attack", weapon, roller.who.npc, roller.who.character_id),
            field,
            opponent,
        )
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
) -> tuple[Strike, ...]:
    for attacker, defender in pairs:
        if attacker.same_as(defender):
            raise Refusal("{name} cannot attack themselves.", name=quoted(attacker.name))
    fight = ctx.fight if pairs[0][0].key else None
    battle = fight.battle if fight else Battle()
    asks = _aim_each(ctx, rules, roller, weapon, field, pairs)
    require_pool(rules, battle, pairs[0][0].key, field.terms.advantage * len(pairs))
    if "helpless" in field.terms.circumstances:
        ctx.require_gm(Text("Only a GM can declare an attack unopposed."))
    strikes = []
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
        strikes.append(
            Strike(
                Entrant(attacker, asked, share),
                stance(lookup.roller(ctx, attacker).sheet, weapon),
                defender,
                may_parry="parry" in ways,
                may_dodge="dodge" in ways,
                may_shield="shield" in ways,
                empty=loading.is_empty(battle, attacker.key, weapon),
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
) -> list[RollRequest]:
    keys = [attacker.key for attacker, _ in pairs]
    each_blow = charging.circumstances_of_each_blow(field.terms.circumstances, keys)
    asks = []
    for (attacker, defender), words in zip(pairs, each_blow, strict=True):
        own = roller._replace(sheet=lookup.roller(ctx, attacker).sheet)
        typed = replace(field, terms=replace(field.terms, circumstances=words))
        asks.append(aim(ctx, rules, own, weapon, typed, defender))
    return asks


def launch(
    ctx: Context, fight: Fight | None, attack: Attack, event: Seized | None = None
) -> Attack:
    """Record an attack, and settle whatever part of it waits for nobody."""
    if fight:
        for strike in attack.strikes:
            _require_able(ctx, fight, strike)
        attack = _placed(fight, attack)
    ctx.keep(attack)
    if fight:
        history.play(ctx, fight.id, event or Declared(attack.id))
    return defence.answer_unasked(ctx, attack)


def weapon_of(roller: Roller, typed: str | None) -> Weapon:
    weapons = roller.sheet.weapons
    if not typed:
        return usual_weapon(weapons) or UNARMED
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
    if attack.on_reloader:
        return attack
    strikes = []
    for place, (key, strike) in enumerate(zip(keys, attack.strikes, strict=True)):
        again = key in keys[:place]
        bought = turns.may_spend_momentum(battle, key) and not again
        extra = (again or turns.has_acted(battle, key)) and not bought
        strikes.append(replace(strike, extra=extra, bought=bought))
    turn = fight.turn if turns.shares_turn(battle, keys, copies) else None
    return replace(attack, strikes=tuple(strikes), turn=turn)


def _mob(fight: Fight | None, who: Who, size: int) -> list[Who]:
    if fight:
        copies = [copy.key for copy in fight.copies_of(who)]
        return [fight.roster[key] for key in turns.mob(fight.rules, fight.battle, copies, size)]
    numbered = [replace(who, name=f"{who.name} {n}") for n in range(1, size + 1)]
    return numbered if who.npc and size > 1 else [who] * size
