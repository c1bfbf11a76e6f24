"""Disengaging, fleeing, going on the defensive, Frenzy, and a creature's powers."""

from typing import TypedDict, TypeVar

from bot.cogs.fights.actions import attacks, reloads
from bot.core import history, lookup, prepare
from bot.core.context import Context, Stale, Stamp
from bot.records import AnyManoeuvre
from bot.records.attacks import Attack
from bot.records.fights import Fight
from bot.records.manoeuvres import Disengagement, Flight, Frenzying, Guarding, Manoeuvred, Power
from bot.records.people import Who
from bot.records.reloads import Reload
from bot.records.rolling import Entrant, Roll
from rules.characters.skills import find, find_weapon_skill
from rules.characters.talents import rank_in
from rules.combat import engagement, leaving, turns
from rules.combat.arms import melee_weapon
from rules.combat.battle import Turn
from rules.combat.choices import Choice
from rules.combat.circumstances import FLEEING
from rules.combat.exchange import situated
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import styled
from rules.language.vocabulary.skills import SkillName
from rules.notation.field import Field
from rules.notation.parts import Part
from rules.rolls.request import RollRequest, request
from rules.rolls.side import Side
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset

M = TypeVar("M", bound=AnyManoeuvre)


class _Made(Stamp, TypedDict):
    """The fields that every manoeuvre has."""

    rules: Ruleset
    fight_id: int
    mover: Who
    turn: Turn
    cost: int


def make(ctx: Context, fight: Fight, turn: Turn, choice: Choice) -> AnyManoeuvre | Reload:
    """Carry out a choice that needs no target."""
    who, sheet = lookup.roller(ctx, fight.roster[turn.key])
    foes = [fight.roster[key] for key in engagement.engaged_with(fight.battle, who.key)]
    made = _Made(
        **ctx.stamp(), rules=fight.rules, fight_id=fight.id, mover=who, turn=turn, cost=choice.cost
    )
    match choice.kind:
        case "reload":
            return reloads.reload_beside(ctx, fight, who, foes[0] if foes else None)
        case "walk away":
            return _kept(ctx, Disengagement(**made))
        case "dodge away":
            return _kept(ctx, Disengagement(**made, rolls=_dodge_rolls(ctx, fight, who, foes)))
        case "flee":
            broken = leaving.broken_by_flight(fight.rules, sheet, len(foes))
            return _kept(ctx, Flight(**made, foes=_able(fight, foes), broken=broken))
        case "guard":
            return _kept(ctx, Guarding(**made, defence=choice.name))
        case "frenzy":
            return _kept(ctx, Frenzying(**made, rolls=_frenzy_rolls(ctx, fight, who)))
    assert choice.free
    return _kept(ctx, Power(**made, source=choice.name, takes_action=choice.free.takes_action))


def strike_at_flight(ctx: Context, record_id: int, key: int) -> Attack:
    flight = ctx.load(Flight, record_id)
    fight = ctx.running_fight(flight.fight_id)
    (foe,) = _theirs(ctx, [who for who in flight.undecided if who.key == key])
    if fight.battle.round > flight.turn.round + 1 or fight.battle.is_out(flight.mover.key):
        raise Refusal("The moment for that blow has passed. Press Decline.")
    roller = lookup.roller(ctx, foe)
    weapon = melee_weapon(roller.sheet, fight.battle.combatants[key].weapon)
    free = attacks.at_a_fleeing_foe(fight, weapon, [foe])
    field = Field((), Terms(circumstances=(FLEEING,)))
    pair = roller.who, flight.mover
    strikes = attacks.strikes_of(ctx, fight.rules, roller, weapon, field, [pair], free=free)
    return attacks.launch(ctx, fight, Attack(**ctx.stamp(), rules=fight.rules, strikes=strikes))


def let_go(ctx: Context, record_id: int) -> Flight:
    """Decline for the actor's own, or as a GM for all."""
    flight = ctx.load(Flight, record_id)
    own = [who for who in flight.undecided if ctx.is_mine(who)]
    flight = flight.declined_by(_theirs(ctx, own or flight.undecided))
    ctx.keep(flight)
    return flight


def _theirs(ctx: Context, foes: list[Who]) -> list[Who]:
    if not foes:
        raise Stale("That opening has already been taken or declined.")
    if not (ctx.is_gm or all(map(ctx.is_mine, foes))):
        names = listed((who.name for who in foes), "and")
        raise Refusal("That choice is for {name}, or for a GM.", name=names)
    return foes


def _kept(ctx: Context, record: M) -> M:
    ctx.keep(record)
    history.play(ctx, record.fight_id, Manoeuvred(record.id))
    return ctx.load(type(record), record.id)


def _able(fight: Fight, foes: list[Who]) -> tuple[Who, ...]:
    combatants = fight.battle.combatants
    return tuple(
        who for who in foes if not turns.hindrance(fight.rules, combatants[who.key].health)
    )


def _dodge_rolls(ctx: Context, fight: Fight, who: Who, foes: list[Who]) -> tuple[Roll, ...]:
    """The Dodge, and then the Melee of each foe who has one saved."""
    rules = fight.rules
    melees = [entrant for foe in foes if (entrant := _melee(ctx, fight, foe))]
    terms = Terms()
    if leaving.meets_only_the_best(rules) and len(foes) > 1:
        melees = sorted(melees, key=lambda entrant: entrant.ask.targets[0].value)[-1:]
        terms = Terms(disadvantage=1) if rules.advantage == "reverse" else terms
    side = Side(lookup.roller(ctx, who).sheet, "dodge", creature=who.npc)
    dodge = _in_the_fight(fight, request(rules, side, Field((), terms), opposed=True), who)
    own = prepare.roll(ctx, rules, Entrant(who, dodge), maker=ctx.person, blow=True)
    return own, *(prepare.roll(ctx, rules, entrant, side=1, blow=True) for entrant in melees)


def _melee(ctx: Context, fight: Fight, foe: Who) -> Entrant | None:
    foe, sheet = lookup.roller(ctx, foe)
    skill = find_weapon_skill(sheet, melee_weapon(sheet, fight.battle.combatants[foe.key].weapon))
    if skill is None:
        return None
    field = Field((Part(skill.label),))
    asked = request(fight.rules, Side(sheet), field, opposed=True, kept=[skill])
    return Entrant(foe, _in_the_fight(fight, asked, foe))


def _frenzy_rolls(ctx: Context, fight: Fight, who: Who) -> tuple[Roll, ...]:
    sheet = lookup.roller(ctx, who).sheet
    if rank_in(fight.rules, sheet, "Battle Rage"):
        return ()
    if not find(sheet, "WP"):
        raise Refusal(
            "{name} has no {skill} saved. Add it with `/char set`.",
            name=quoted(who.name),
            skill=styled(quoted, SkillName("Willpower")),
        )
    asked = _in_the_fight(fight, request(fight.rules, Side(sheet), Field((Part("WP"),))), who)
    return (prepare.roll(ctx, fight.rules, Entrant(who, asked), maker=ctx.person),)


def _in_the_fight(fight: Fight, asked: RollRequest, who: Who) -> RollRequest:
    return situated(fight.rules, asked, fight.battle, who.key, 0)
