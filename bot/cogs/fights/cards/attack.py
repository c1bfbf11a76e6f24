"""Cards for attacks."""

from bot.cogs.fights.cards.blow import DEFENCES, blow_lines, threat
from bot.cogs.fights.cards.fight import next_button
from bot.core.cards import buttons, dues, results
from bot.core.cards.card import MOST_CONTROLS, Act, Button, Card, Menu, Press, Style
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, name, short, small, struck, when
from bot.records.attacks import EVERYONE, PRESSER, Attack, Strike
from bot.records.people import Viewer
from rules.combat.qualities import rated
from rules.language.text import Text, Words, labelled

_MOST_DRAWS = 3


@draw.register
def attack_card(record: Attack, viewer: Viewer, detailed: bool = False) -> Card:
    """In a mob each blow is one line, and its working is behind Details."""
    lines: list[Words] = []
    owed = list(record.owed())
    unanswered = [one for one in owed if one.key not in record.answers]
    brief = not detailed and sum(not strike.stray for strike in record.strikes) > 1
    for place, strike in enumerate(record.strikes):
        own = [threat(record, strike)]
        if strike.rolls:
            own = blow_lines(record, strike, viewer, brief, detailed)
        due = [one for one in owed if one.place == place]
        own += _warnings(strike)
        if brief:
            blow = record.blow(strike) if due else None
            hurt = strike.people[blow.harmed] if blow and blow.harm else None
            own = [dotted(*own, *(dues.reminder(one, hurt) for one in due if one in unanswered))]
            due = [one for one in due if one not in unanswered]
        if strike.withdrawn:
            fate = bold(Text("Undone") if strike.rolls else Text("Called off"))
            own = [dotted(fate, struck(own[0]))] if brief else [fate, *map(struck, own)]
        own += dues.lines(record, viewer, due)
        lines += ["", *own] if lines and own and not brief else filter(None, own)
    if record.fight_id and record.turn is None and not record.on_reloader:
        lines.append(_out_of_turn(record))
    outside = when(not record.fight_id, Text("outside a fight, so nobody's Wounds change"))
    return Card(
        lines=lines,
        footer=dotted(results.footer(record), outside),
        tone="waiting" if record.waiting else "plain",
        controls=_controls(record, dues.controls(record, owed)),
        abridged=brief and bool(record.rolls),
    )


def defender_choice(record: Attack, how: str) -> Card:
    """For a GM who answers on a card where several defenders wait."""
    choices: list[tuple[Words, int]] = [
        (short(who.name), places[0]) for who, places in record.waiting_defenders().items()
    ]
    controls: list[Button | Menu] = [
        Button(label, Press(Act.DEFEND, record.id, 0, place, how))
        for label, place in [*choices, (Text("Everyone"), EVERYONE)][
            : len(choices) + (how != "other")
        ]
    ]
    return Card(
        lines=[Text("{defence}: for whom?", defence=bold(DEFENCES[how]))], controls=controls
    )


def _controls(record: Attack, due: list[Button]) -> list[Button | Menu]:
    def defend(how: str, style: Style = "secondary") -> Button:
        return Button(
            DEFENCES[how], Press(Act.DEFEND, record.id, len(record.rolls), PRESSER, how), style
        )

    controls: list[Button | Menu] = []
    if waiting := [strike for strike in record.strikes if strike.waiting]:
        ways = {how for strike in waiting for how in strike.defences}
        controls += [defend(how, "primary") for how in DEFENCES if how in ways]
        controls += [defend("other"), defend("unopposed")]
        controls += [defend("automatic")] * any(not strike.defender.npc for strike in waiting)
        controls.append(Button(Text("Cancel"), Press(Act.ATTACK_CANCEL, record.id)))
    controls += buttons.amend_button(record)
    if record.turn and not waiting and record.standing:
        controls.append(next_button(record.fight_id, record.turn))
    drawn = [place for place in range(len(record.strikes)) if record.is_drawn(place)]
    for place in drawn[:_MOST_DRAWS]:
        strike = record.strikes[place]
        versions = sum(record.rolls[index].version for index in strike.rolls)
        label = labelled(Text("Reroll"), when(len(drawn) > 1, short(strike.attacker.who.name)))
        controls.append(Button(label, Press(Act.BLOW_REROLL, record.id, versions, place)))
    return [*controls, *due][:MOST_CONTROLS]


def _warnings(strike: Strike) -> list[Words]:
    extra = Text("⚠️ {name} has already acted", name=name(strike.attacker.who))
    return [
        *[extra] * strike.extra,
        *[small(Text("An extra attack, which spends Momentum"))] * strike.bought,
        *[Text("⚠️ The weapon was not reloaded")] * strike.empty,
    ]


def _out_of_turn(record: Attack) -> Words:
    first = record.strikes[0]
    if first.extra:
        return Text("⚠️ Out of turn")
    if first.stance.weapon and "Fast" in rated(first.stance.weapon.qualities):
        return small(Text("A Fast weapon strikes early, on this round's turn"))
    return Text("⚠️ Out of turn, so it uses this round's turn")
