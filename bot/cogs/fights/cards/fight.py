"""The fight tracker, and the cards that announce its changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.cards import results
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.conditions import harm, looks
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, name, short, small, some_names, spaced, when
from bot.records import AnyRecord
from bot.records.attacks import Attack, Fought
from bot.records.dues import Answered
from bot.records.fights import Fight
from bot.records.health_effects import Applied
from bot.records.magic import MagicUsed
from bot.records.people import Viewer, Who, owners
from bot.records.rounds import Ended, RoundEnd
from bot.records.steps import Changed, Step
from rules.combat import advantage, initiative, turns
from rules.combat.battle import NPCS, PLAYERS, Turn
from rules.combat.events import Acted, Adjusted, Joined, Passed, Removed, Spent
from rules.health.condition_names import ConditionName
from rules.language.text import Plural, Text, Words, joined
from rules.variants.presets import title

ASK_FIRST = "ask"
CHARGING = " charge"
_TARGETS = 14
_RESTRICTIONS: dict[str, Words] = {
    ConditionName.BROKEN: Text("Must flee or hide."),
    ConditionName.ENTANGLED: Text("Cannot move."),
    ConditionName.STUNNED: Text("Has no Action, and moves at half speed."),
}


@draw.register
def tracker(fight: Fight, viewer: Viewer, detailed: bool = False) -> Card:
    battle = fight.battle
    turn = None if fight.ended else fight.turn
    acting = turn.key if turn else None
    lines = [_tracker_line(fight, key, viewer, key == acting) for key in battle.order]
    if fight.ended:
        heading = Text("Fight over, in round {n}", n=battle.round)
        return Card(heading, lines or [Text("Nobody was left in it.")], title(fight.rules))
    lines += _pools(fight)
    if not lines:
        lines = [Text("Nobody is here yet. Try `/fight add who: party, Goblin x6`.")]
    return Card(
        Text("Round {n}", n=battle.round), lines, title(fight.rules), "waiting", _next(fight)
    )


def _tracker_line(fight: Fight, key: int, viewer: Viewer, has_turn: bool) -> Words:
    combatant = fight.battle.combatants[key]
    who = name(fight.roster[key])
    if has_turn:
        heading = spaced("▶️", bold(who))
    elif combatant.out:
        heading = spaced("💀", who)
    elif combatant.acted:
        heading = spaced("✓", who)
    else:
        heading = spaced("◦", who)
    moved = Text("next turn spent") if combatant.owes else Text("acted early")
    return dotted(
        heading,
        state(fight, key, viewer),
        when(combatant.ahead_of is not None and not fight.ended, moved),
    )


def _pools(fight: Fight) -> list[Words]:
    battle = fight.battle
    sides = dict.fromkeys(combatant.side for combatant in battle.combatants.values())
    if not (advantage.is_pooled(fight.rules) and sides):
        return []
    pools = (spaced(results.source(side), str(battle.pools.get(side, 0))) for side in sides)
    return [Text("Advantage: {pools}", pools=dotted(*pools))]


def state(fight: Fight, key: int, viewer: Viewer) -> Words:
    """A combatant's Wounds and Advantage. An NPC's Wounds are in words, except to its GM."""
    battle = fight.battle
    combatant = battle.combatants[key] if key in battle.combatants else battle.departed[key]
    pool = combatant.health.wounds
    health: Words = Text("Wounds not known")
    if pool and viewer.reads(fight.roster[key]):
        health = Plural("{left}/{n} Wounds", "{left}/{n} Wounds", pool.full, left=pool.left)
    elif pool:
        health = looks(pool)
    points = Text("Advantage {n}", n=combatant.advantage)
    return dotted(
        health,
        when(
            combatant.advantage and not fight.ended,
            points if advantage.is_counted(fight.rules) else Text("Advantage"),
        ),
        when(combatant.momentum and not fight.ended, Text("Momentum")),
        when(combatant.health.dead or not combatant.out, harm(combatant.health)),
        when(
            combatant.side != (NPCS if combatant.npc else PLAYERS),
            Text("side: {side}", side=results.source(combatant.side)),
        ),
        when(combatant.initiative is None, Text("no Initiative")),
    )


def turn_card(
    fight: Fight, besides: int, after: RoundEnd | None = None, rising: Sequence[Who] = ()
) -> Card:
    """Says whose turn it is, and lets them attack with one tap.

    It pings them, unless they are `besides`, or the card that it comes `after` has.
    """
    turn = fight.turn
    lines: list[Words] = []
    controls: list[Button | Menu] = []
    if turn:
        who = fight.roster[turn.key]
        heading = bold(Text("{name}'s turn", name=name(who)))
        lines += [dotted(heading, Text("round {n}", n=turn.round))]
        lines += [state(fight, turn.key, Viewer(npcs_shown=fight.npcs_shown))]
        lines += (
            small(_RESTRICTIONS[held])
            for held in turns.restrictions(fight.rules, fight.battle.combatants[turn.key])
        )
        controls += _actions(fight, turn)
    won = won_card(fight, rising)
    told = owners((due.who for due in after.open_dues()), besides) if after else ()
    acting = fight.acting
    to_call = [acting] if acting and acting.user_id not in told else []
    ping = owners(to_call, besides)
    return Card(
        "", lines + won.lines, "", "waiting", [*controls, *_next(fight), *won.controls], ping
    )


def released_card(fight: Fight, turn: Turn, besides: int) -> Card:
    """Tells whoever has the turn that the last answer is in."""
    who = fight.roster[turn.key]
    line = Text("Everyone has answered, and it is still {name}'s turn.", name=name(who))
    again = [] if turns.has_acted(fight.battle, turn.key) else _actions(fight, turn)
    return Card(lines=[line], controls=[*again, *_next(fight)], ping=owners([who], besides))


def charge_card(fight: Fight, turn: Turn) -> Card:
    return Card(lines=[Text("Charge whom?")], controls=[*_targets(fight, turn, CHARGING)])


def _targets(fight: Fight, turn: Turn, how: str = "") -> list[Button]:
    return [
        Button(
            f"⚔ {short(fight.roster[key].name)}",
            Press(Act.ATTACK, fight.id, turn.round, turn.key, f"{key}{how}"),
        )
        for key in fight.battle.foes_of(turn.key)[:_TARGETS]
    ]


def _actions(fight: Fight, turn: Turn) -> list[Button]:
    """What the one whose turn it is can do with a tap."""

    def button(label: Words, act: Act, word: str = "") -> Button:
        return Button(label, Press(act, fight.id, turn.round, turn.key, word))

    combatant = fight.battle.combatants[turn.key]
    health = combatant.health
    has_action = not (combatant.out or turns.hindrance(fight.rules, health))
    offered = _targets(fight, turn) if has_action else []
    if offered and not turns.rooted(combatant):
        offered.append(button(Text("Charge"), Act.CHARGE))
    if combatant.able and health.count(ConditionName.PRONE) and health.left != 0:
        offered.append(button(Text("Stand up"), Act.STAND))
    if has_action and health.count(ConditionName.ABLAZE):
        offered.append(button(Text("Put out the flames"), Act.STRUGGLE, ConditionName.ABLAZE))
    if has_action and health.count(ConditionName.ENTANGLED):
        offered.append(button(Text("Break free"), Act.STRUGGLE, ConditionName.ENTANGLED))
    return offered


def won_card(fight: Fight, rising: Sequence[Who]) -> Card:
    """Empty, unless one side has nobody left standing."""
    if not fight.battle.won:
        return Card()
    end = Button(Text("End the fight"), Press(Act.FIGHT_END, fight.id, word=ASK_FIRST))
    return Card(lines=[bold(_who_is_left(fight, rising))], controls=[end])


def _who_is_left(fight: Fight, rising: Sequence[Who]) -> Words:
    if rising:
        return Text("Down, but may yet regenerate and rise: {names}.", names=some_names(rising))
    combatants = fight.battle.combatants.values()
    standing = {combatant.side for combatant in combatants if combatant.stands}
    if not standing:
        return Text("Nobody is left standing.")
    if PLAYERS in standing:
        return Text("No foe is left standing.")
    if any(combatant.side == PLAYERS for combatant in combatants):
        return Text("Nobody in the party is left standing.")
    return Text("Only one side is left standing.")


def change_card(heading: Words, fight: Fight, people: Sequence[Who], viewer: Viewer) -> Card:
    return Card(heading, [dotted(name(who), state(fight, who.key, viewer)) for who in people])


def set_card(
    fight: Fight, people: Sequence[Who], viewer: Viewer, placed: bool, pooled: bool
) -> Card:
    """With the Initiative or the pools, if those were set."""
    card = change_card(Text("Changed"), fight, people, viewer)
    lines = list(card.lines)
    if placed:
        lines += _initiatives(fight, people, viewer)
    if pooled:
        lines += _pools(fight)
    return replace(card, lines=lines)


def joined_card(fight: Fight, people: Sequence[Who], viewer: Viewer) -> Card:
    rolled = _initiatives(fight, people, viewer) if initiative.is_rolled(fight.rules) else []
    return Card(lines=[Text("Joined the fight: {names}", names=some_names(people)), *rolled])


def _initiatives(fight: Fight, people: Sequence[Who], viewer: Viewer) -> list[Words]:
    places = ((who, fight.battle.combatants[who.key].initiative) for who in people)
    shown = [spaced(name(who), str(n)) for who, n in places if n is not None and viewer.reads(who)]
    return [Text("Initiative: {rolls}", rolls=joined(", ", shown))] if shown else []


def undone_card(
    fight: Fight, steps: Sequence[Step], record: AnyRecord | None, besides: int
) -> Card:
    lines = [_taken_back(fight, steps, record)]
    if acting := fight.acting:
        lines.append(Text("It is {name}'s turn.", name=name(acting)))
    return replace(turn_card(fight, besides), title=Text("Undone"), lines=lines, tone="plain")


def _taken_back(fight: Fight, steps: Sequence[Step], record: AnyRecord | None) -> Words:
    def named(keys: Sequence[int]) -> Words:
        return some_names([fight.roster[key] for key in keys])

    event = steps[-1].event
    if isinstance(record, Attack) and not isinstance(event, Answered):
        struck_at = dict.fromkeys(
            record.strikes[place].defender.key for place in _undone_blows(record, steps)
        )
        return Text("Took back the attack on {names}.", names=named(list(struck_at)))
    subjects = list(dict.fromkeys(step.subject for step in steps))
    what: Words = Text("Took back the reload.")
    match event:
        case Joined(combatants):
            what = Text("Took back adding {names}.", names=named(list(combatants)))
        case Removed(keys):
            what = Text("Took back removing {names}.", names=named(keys))
            if elsewhere := [key for key in keys if key not in fight.battle.combatants]:
                still_out = Text(
                    "Still out, having joined another fight since: {names}.", names=named(elsewhere)
                )
                what = spaced(what, still_out)
        case Answered():
            what = Text("Took back the last roll that was due.")
        case MagicUsed():
            what = Text("Took back the spell or prayer.")
        case Applied() | Acted():
            what = Text("Took back what a test of Heal, Fear or Terror did.")
        case Spent():
            what = Text("Took back the Advantage that was spent.")
        case Changed(change) if change.conditions and change.fortune:
            what = Text("Took back the change to {names}, and its Fortune.", names=named(subjects))
        case Changed():
            what = Text("Took back the change to {names}.", names=named(subjects))
        case Adjusted(keys):
            what = Text("Took back the change to {names}.", names=named(keys))
        case Passed() | Ended():
            what = Text("Took back the end of the turn.")
    return what


def _undone_blows(attack: Attack, steps: Sequence[Step]) -> list[int]:
    """Those that these steps rolled and, if they made the attack, those that still waited."""
    places: list[int] = []
    for step in steps:
        if isinstance(step.event, Fought):
            places += step.event.strikes
        else:
            places += [place for place, strike in enumerate(attack.strikes) if not strike.rolls]
    return places


def ending_card(fight: Fight) -> Card:
    if fight.rules.momentum == "on":
        warning = Text(
            "Players keep their Wounds and conditions. The order, Momentum and NPCs' Wounds "
            "will be lost, and its attacks can no longer be undone or amended."
        )
    else:
        warning = Text(
            "Players keep their Wounds and conditions. The order, Advantage and NPCs' Wounds "
            "will be lost, and its attacks can no longer be undone or amended."
        )
    return Card(
        Text("End this fight?"),
        [warning],
        controls=[
            Button(Text("End the fight"), Press(Act.FIGHT_END, fight.id), "danger"),
            Button(Text("Cancel"), Press(Act.KEEP)),
        ],
    )


def next_button(fight_id: int, turn: Turn) -> Button:
    return Button(Text("Next"), Press(Act.FIGHT_NEXT, fight_id, turn.round, turn.key), "primary")


def _next(fight: Fight) -> list[Button | Menu]:
    turn = fight.turn
    return [next_button(fight.id, turn)] if turn else []
