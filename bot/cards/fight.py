"""The fight tracker, and the cards that announce its changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.text import bold, dotted, name, short, some_names, spaced, when
from bot.records import AnyRecord
from bot.records.attacks import Attack
from bot.records.fights import Event, Fight
from bot.records.people import Viewer, Who, players
from rules.combat import advantage
from rules.combat.battle import Turn
from rules.combat.events import Adjusted, Joined, Passed, Removed
from rules.presets import title
from rules.sheet import Pool
from rules.text import Plural, Text, Words

ASK_FIRST = "ask"
# With Next, three rows of buttons.
_TARGETS = 14


def tracker(fight: Fight, viewer: Viewer) -> Card:
    battle, lines = fight.battle, list[Words]()
    turn = None if fight.ended else fight.turn
    for key in battle.order:
        one, who, now = battle.combatants[key], fight.roster[key], turn and key == turn.key
        mark = "▶️" if now else "💀" if one.out else "✓" if one.acted else "◦"
        moved = Text("next turn spent") if one.owes else Text("acted early")
        lines.append(
            dotted(
                spaced(mark, bold(name(who)) if now else name(who)),
                state(fight, key, viewer),
                when(one.ahead_of is not None and not fight.ended, moved),
            )
        )
    if fight.ended:
        heading = Text("Fight over, in round {n}", n=battle.round)
        return Card(heading, lines or [Text("Nobody was left in it.")], title(fight.rules))
    lines = lines or [Text("Nobody is here yet. Try `/fight add who: party, Goblin x6`.")]
    return Card(
        Text("Round {n}", n=battle.round), lines, title(fight.rules), "waiting", _next(fight)
    )


def state(fight: Fight, key: int, viewer: Viewer) -> Words:
    """A combatant's Wounds and Advantage. An NPC's Wounds are in words, except to its GM."""
    one = (
        fight.battle.everyone[key] if key in fight.battle.departed else fight.battle.combatants[key]
    )
    health: Words = Text("Wounds not known")
    if (pool := one.health.wounds) and viewer.reads(fight.roster[key]):
        health = Plural("{left}/{n} Wounds", "{left}/{n} Wounds", pool.full, left=pool.left)
    elif pool:
        health = looks(pool)
    points = Text("Advantage {n}", n=one.advantage)
    return dotted(
        health,
        when(
            one.advantage and not fight.ended,
            points if advantage.is_counted(fight.rules) else Text("Advantage"),
        ),
        when(one.initiative is None, Text("no Initiative")),
    )


def looks(wounds: Pool) -> Words:
    if wounds.left == 0:
        return Text("down")
    if wounds.left >= wounds.full:
        return Text("unhurt")
    return Text("hurt") if 2 * wounds.left > wounds.full else Text("badly hurt")


def turn_card(fight: Fight, besides: int) -> Card:
    """Says whose turn it is, and lets them attack with one tap. It pings all but `besides`."""
    turn, lines, controls = fight.turn, list[Words](), list[Button | Menu]()
    if turn:
        who = fight.roster[turn.key]
        heading = bold(Text("{name}'s turn", name=name(who)))
        lines += [dotted(heading, Text("round {n}", n=turn.round))]
        lines += [state(fight, turn.key, Viewer(npcs_shown=fight.npcs_shown))]
        controls += [
            Button(
                f"⚔ {short(fight.roster[key].name)}",
                Press(Act.ATTACK, fight.id, turn.round, turn.key, str(key)),
            )
            for key in fight.battle.foes_of(turn.key)[:_TARGETS]
        ]
    won = won_card(fight)
    ping = players([fight.roster[turn.key]] if turn else [], besides)
    return Card(
        "", lines + won.lines, "", "waiting", [*controls, *_next(fight), *won.controls], ping
    )


def won_card(fight: Fight) -> Card:
    """Empty, unless one side has nobody left standing."""
    if not fight.battle.won:
        return Card()
    end = Button(Text("End the fight"), Press(Act.FIGHT_END, fight.id, word=ASK_FIRST))
    return Card(lines=[bold(Text("No foe is left standing."))], controls=[end])


def change_card(heading: Words, fight: Fight, people: Sequence[Who], viewer: Viewer) -> Card:
    return Card(heading, [dotted(name(who), state(fight, who.key, viewer)) for who in people])


def joined_card(people: Sequence[Who]) -> Card:
    return Card(lines=[Text("Joined the fight: {names}", names=some_names(people))])


def undone_card(fight: Fight, event: Event, record: AnyRecord | None, besides: int) -> Card:
    def named(keys: Sequence[int]) -> Words:
        return some_names([fight.roster[key] for key in keys])

    what: Words = Text("Took back the reload.")
    match event:
        case Joined(combatants):
            what = Text("Took back adding {names}.", names=named(list(combatants)))
        case Removed(keys):
            what = Text("Took back removing {names}.", names=named(keys))
        case Adjusted(keys):
            what = Text("Took back the change to {names}.", names=named(keys))
        case Passed():
            what = Text("Took back the end of the turn.")
    if isinstance(record, Attack):
        struck_at = dict.fromkeys(one.defender.key for one in record.strikes if one.withdrawn)
        what = Text("Took back the attack on {names}.", names=named(list(struck_at)))
    now = [Text("It is {name}'s turn.", name=name(acting))] if (acting := fight.acting) else []
    return replace(
        turn_card(fight, besides), title=Text("Undone"), lines=[what, *now], tone="plain"
    )


def ending_card(fight: Fight) -> Card:
    return Card(
        Text("End this fight?"),
        [
            Text(
                "Players keep their Wounds. The order, Advantage and NPCs' Wounds will be lost, "
                "and its attacks can no longer be undone or amended."
            )
        ],
        controls=[
            Button(Text("End the fight"), Press(Act.FIGHT_END, fight.id), "danger"),
            Button(Text("Cancel"), Press(Act.KEEP)),
        ],
    )


def next_button(fight_id: int, turn: Turn) -> Button:
    return Button(Text("Next"), Press(Act.FIGHT_NEXT, fight_id, turn.round, turn.key), "primary")


def _next(fight: Fight) -> list[Button | Menu]:
    return [next_button(fight.id, turn)] if (turn := fight.turn) else []
