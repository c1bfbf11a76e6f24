"""The fight tracker, and the cards that announce its changes."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from bot.core.cards import results
from bot.core.cards.card import MOST_CONTROLS, Act, Button, Card, Menu, Press
from bot.core.cards.conditions import harm, looks
from bot.core.cards.records import draw
from bot.core.cards.text import bold, copies, dotted, name, short, spaced, when
from bot.records.fights import Fight
from bot.records.people import Viewer, Who
from rules.combat import advantage, initiative, posture
from rules.combat.battle import NPCS, PLAYERS, Turn
from rules.health.fear import FEAR, TERROR, Threat
from rules.language.text import ENGLISH, Plural, Text, Words, joined, labelled, say
from rules.variants.presets import title

ASK_FIRST = "ask"


@draw.register
def tracker(fight: Fight, viewer: Viewer, detailed: bool = False) -> Card:
    battle = fight.battle
    turn = None if fight.ended else fight.turn
    acting = turn.key if turn else None
    groups = [[key] for key in battle.order] if detailed else _like_foes(fight, viewer, acting)
    lines = [_tracker_line(fight, keys, viewer, keys == [acting]) for keys in groups]
    if fight.ended:
        heading = Text("Fight over, in round {n}", n=battle.round)
        return Card(heading, lines or [Text("Nobody was left in it.")], title(fight.rules))
    lines += _pools(fight)
    if not lines:
        lines = [Text("Nobody is here yet. Try `/fight add who: party, Goblin x6`.")]
    return Card(
        Text("Round {n}", n=battle.round), lines, title(fight.rules), "waiting", next_buttons(fight)
    )


def _like_foes(fight: Fight, viewer: Viewer, acting: int | None) -> list[list[int]]:
    """Copies of an NPC that are together in the order share a line, if they look alike."""

    def kind(key: int) -> object:
        who = fight.roster[key]
        return (who.character_id, who.disguise) if who.npc and key != acting else key

    groups: list[list[int]] = []
    for _, run in groupby(fight.battle.order, kind):
        alike: dict[object, list[int]] = {}
        for key in run:
            alike.setdefault(_appearance(fight, key, viewer), []).append(key)
        groups += alike.values()
    return groups


def _appearance(fight: Fight, key: int, viewer: Viewer) -> object:
    """All that a line shows and nothing more, since sharing one must not tell a hidden number."""
    combatant = fight.battle.combatants[key]
    health = combatant.health
    pool = health.wounds
    if pool and not viewer.reads(fight.roster[key]):
        wounds: object = say(looks(pool), ENGLISH)
    else:
        wounds = pool
    harmed = None if combatant.out else (health.conditions, health.critical_wounds)
    turn = (combatant.acted and not combatant.out, combatant.ahead_of is None, combatant.owes)
    stance = (combatant.advantage, combatant.momentum, posture.is_guarding(combatant))
    return wounds, health.dead, harmed, turn, stance, combatant.side


def _tracker_line(fight: Fight, keys: Sequence[int], viewer: Viewer, has_turn: bool) -> Words:
    combatant = fight.battle.combatants[keys[0]]
    who = copies([fight.roster[key] for key in keys])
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
        state(fight, keys[0], viewer),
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
        when(posture.is_guarding(combatant) and not fight.ended, Text(posture.ON_THE_DEFENSIVE)),
        when(
            combatant.side != (NPCS if combatant.npc else PLAYERS),
            Text("side: {side}", side=results.source(combatant.side)),
        ),
        when(combatant.initiative is None, Text("no Initiative")),
    )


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
    return Card(lines=[Text("Joined the fight: {names}", names=copies(people)), *rolled])


def threats_card(fight: Fight, threats: Mapping[Who, Threat]) -> Card:
    """For the GM alone, since a rating is one of an NPC's numbers."""
    lines: list[Words] = []
    controls: list[Button | Menu] = []
    for who, threat in list(threats.items())[:MOST_CONTROLS]:
        rating = spaced(Text(TERROR if threat.terror else FEAR), str(threat.rating))
        lines.append(
            Text(
                "{name} causes {threat}. Call for it when they see it.",
                name=name(who),
                threat=rating,
            )
        )
        label = labelled(rating, when(len(threats) > 1, short(who.name)))
        controls.append(Button(label, Press(Act.FEAR, fight.id, index=who.key), "primary"))
    return Card(lines=lines, controls=controls)


def _initiatives(fight: Fight, people: Sequence[Who], viewer: Viewer) -> list[Words]:
    places = ((who, fight.battle.combatants[who.key].initiative) for who in people)
    shown = [spaced(name(who), str(n)) for who, n in places if n is not None and viewer.reads(who)]
    return [Text("Initiative: {rolls}", rolls=joined(", ", shown))] if shown else []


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


def next_buttons(fight: Fight) -> list[Button | Menu]:
    turn = fight.turn
    return [next_button(fight.id, turn)] if turn else []
