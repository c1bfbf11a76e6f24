"""The fight tracker, and the cards that announce its changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.text import bold, dotted, name, short, some_names
from bot.records.attacks import Attack
from bot.records.fights import Adjusted, Event, Fight, Fought, Joined, Passed, Removed, Seized
from bot.records.people import PUBLIC, Viewer, Who, players
from rules.presets import title

# With Next, three rows of buttons.
_TARGETS = 14


def tracker(fight: Fight, viewer: Viewer) -> Card:
    battle, lines = fight.battle, []
    turn = None if fight.ended else battle.turn
    for key in battle.order:
        one, who = battle.combatants[key], fight.roster[key].who
        mark = "▶️" if key == turn else "💀" if one.out else "✓" if one.acted else "◦"
        moved = ""
        if one.ahead_of is not None and not fight.ended:
            moved = "next turn spent" if one.owes else "acted early"
        heading = f"{mark} {bold(name(who)) if key == turn else name(who)}"
        lines.append(dotted(heading, state(fight, key, viewer), moved))
    if fight.ended:
        return Card(
            f"Fight over, in round {battle.round}",
            lines or ["Nobody was left in it."],
            title(fight.rules),
        )
    lines = lines or ["Nobody is here yet. Try `/fight add who: party, Goblin x6`."]
    return Card(f"Round {battle.round}", lines, title(fight.rules), "waiting", _next(fight))


def state(fight: Fight, key: int, viewer: Viewer) -> str:
    """A combatant's Wounds and Advantage. An NPC's Wounds are in words, except to its GM."""
    one, member = fight.battle.combatants.get(key) or fight.battle.departed[key], fight.roster[key]
    if one.wounds is None or member.wounds is None:
        health = "Wounds not known"
    elif viewer.reads(member.who):
        health = f"{one.wounds}/{member.wounds.full} Wounds"
    else:
        health = _in_words(one.wounds, member.wounds.full)
    advantage = f"Advantage {one.advantage}" if fight.rules.advantage == "points" else "Advantage"
    return dotted(
        health,
        advantage * bool(one.advantage and not fight.ended),
        "no Initiative" * (one.initiative is None),
    )


def turn_card(fight: Fight) -> Card:
    """Says whose turn it is, and lets them attack with one tap."""
    turn = fight.turn
    if turn is None:
        return tracker(fight, PUBLIC)
    who, battle = fight.roster[turn.key].who, fight.battle
    standing = [key for key in battle.order if key != turn.key and not battle.combatants[key].out]
    foes = [key for key in standing if battle.combatants[key].npc != who.npc] or standing
    attacks = [
        Button(
            f"⚔ {short(fight.roster[key].who.name)}",
            Press(Act.ATTACK, fight.id, turn.round, turn.key, str(key)),
        )
        for key in foes[:_TARGETS]
    ]
    return Card(
        lines=[
            dotted(bold(f"{name(who)}'s turn"), f"round {turn.round}"),
            state(fight, turn.key, PUBLIC),
        ],
        tone="waiting",
        controls=[*attacks, *_next(fight)],
        ping=players([who]),
    )


def change_card(heading: str, fight: Fight, people: Sequence[Who], viewer: Viewer) -> Card:
    return Card(heading, [dotted(name(who), state(fight, who.key, viewer)) for who in people])


def joined_card(fight: Fight, people: Sequence[Who]) -> Card:
    """Until the first turn is taken, this is also the card that offers it."""
    joined = f"Joined the fight: {some_names(people)}"
    if fight.battle.current is not None or fight.turn is None:
        return Card(lines=[joined])
    first = turn_card(fight)
    return replace(first, lines=[joined, *first.lines], ping=())


def undone_card(fight: Fight, event: Event | Attack) -> Card:
    match event:
        case Joined(keys) | Removed(keys) | Adjusted(keys):
            verb = {Joined: "adding", Removed: "removing"}.get(type(event), "the change to")
            what = f"{verb} {some_names([fight.roster[key].who for key in keys])}"
        case Passed():
            what = "the end of the turn"
        case Attack(strikes=strikes):
            struck_at = dict.fromkeys(name(one.defender) for one in strikes if one.withdrawn)
            what = f"the attack on {', '.join(struck_at)}"
        case Fought() | Seized():
            what = "the last attack"
    now = f"It is {name(acting)}'s turn." if (acting := fight.acting) else ""
    return Card("Undone", [f"Took back {what}.", *filter(None, [now])], controls=_next(fight))


def ending_card(fight: Fight) -> Card:
    return Card(
        "End this fight?",
        [
            "Players' Wounds carry over to their characters. The order, Advantage and NPCs' Wounds "
            "will be lost, and its attacks can no longer be undone or amended."
        ],
        controls=[
            Button("End the fight", Press(Act.FIGHT_END, fight.id), "danger"),
            Button("Cancel", Press(Act.KEEP)),
        ],
    )


def _next(fight: Fight) -> list[Button | Menu]:
    turn = fight.turn
    if turn is None:
        return []
    return [Button("Next", Press(Act.FIGHT_NEXT, fight.id, turn.round, turn.key), "primary")]


def _in_words(left: int, full: int) -> str:
    if left == 0:
        return "down"
    return "unhurt" if left >= full else "hurt" if 2 * left > full else "badly hurt"
