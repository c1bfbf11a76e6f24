"""Cards for attacks."""

from bot.cogs.fights.cards.blow import DEFENCES, blow_lines, spent, threat
from bot.cogs.fights.cards.turn import turn_buttons
from bot.core.cards import buttons, dues, results
from bot.core.cards.card import MOST_CONTROLS, Act, Button, Card, Menu, Press, Style
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, name, short, small, struck, when
from bot.records.attacks import EVERYONE, PRESSER, Attack, Strike
from bot.records.dues import DueRoll
from bot.records.people import Viewer
from rules.characters import ability_rules
from rules.combat.battle import Turn
from rules.combat.qualities import rated
from rules.combat.two_weapons import DUAL_WIELDER
from rules.language.text import Text, Words, labelled

_MOST_DRAWS = 3


@draw.register
def attack_card(record: Attack, viewer: Viewer, detailed: bool = False) -> Card:
    """A plain blow is two lines, or one in a mob. Its working is behind Details."""
    lines: list[Words] = []
    owed = list(record.owed())
    brief = not detailed and sum(not strike.stray for strike in record.strikes) > 1
    for place, strike in enumerate(record.strikes):
        due = [roll for roll in owed if roll.place == place]
        if brief:
            lines += filter(None, _in_brief(record, strike, due, viewer))
            continue
        own = _in_full(record, strike, due, viewer, detailed)
        if lines and own:
            lines += ["", *own]
        else:
            lines += filter(None, own)
    is_free = record.on_reloader or record.strikes[0].grant
    if record.fight_id and record.turn is None and not is_free:
        lines.append(_out_of_turn(record))
    outside = when(not record.fight_id, Text("outside a fight, so nobody's Wounds change"))
    return Card(
        lines=lines,
        footer=dotted(results.fight_footer(record, detailed), outside),
        tone="waiting" if record.waiting else "plain",
        controls=_controls(record, dues.controls(record, owed)),
        abridged=bool(record.rolls),
    )


def _in_full(
    record: Attack, strike: Strike, due: list[DueRoll], viewer: Viewer, detailed: bool
) -> list[Words]:
    lines = _strike_lines(record, strike, viewer, brief=False, detailed=detailed)
    if strike.withdrawn:
        lines = [_why_withdrawn(strike), *map(struck, lines)]
    return [*lines, *dues.lines(record, viewer, due, detailed=detailed)]


def _in_brief(record: Attack, strike: Strike, due: list[DueRoll], viewer: Viewer) -> list[Words]:
    """One line for the blow and what it still leaves to roll, and then what has been rolled."""
    blow = record.blow(strike)
    hurt = strike.people[blow.harmed] if blow.harm else None
    reminders = [dues.reminder(roll, hurt) for roll in due if roll.key not in record.answers]
    line = dotted(*_strike_lines(record, strike, viewer, brief=True, detailed=False), *reminders)
    if strike.withdrawn:
        line = dotted(_why_withdrawn(strike), struck(line))
    answered = [roll for roll in due if roll.key in record.answers]
    return [line, *dues.lines(record, viewer, answered)]


def _strike_lines(
    record: Attack, strike: Strike, viewer: Viewer, brief: bool, detailed: bool
) -> list[Words]:
    if strike.rolls:
        return [*blow_lines(record, strike, viewer, brief, detailed), *_warnings(record, strike)]
    return [threat(record, strike), *_warnings(record, strike)]


def _why_withdrawn(strike: Strike) -> Words:
    return bold(Text("Undone") if strike.rolls else Text("Called off"))


def defender_choice(record: Attack, how: str) -> Card:
    """For a GM who answers on a card where several defenders wait."""
    choices: list[tuple[Words, int]] = [
        (short(who.name), places[0]) for who, places in record.waiting_defenders().items()
    ]
    if how != "other":
        choices.append((Text("Everyone"), EVERYONE))
    controls: list[Button | Menu] = [
        Button(label, Press(Act.DEFEND, record.id, 0, place, how)) for label, place in choices
    ]
    return Card(
        lines=[Text("{defence}: for whom?", defence=bold(DEFENCES[how]))], controls=controls
    )


def _controls(record: Attack, due: list[Button]) -> list[Button | Menu]:
    controls: list[Button | Menu] = []
    waiting = [strike for strike in record.strikes if strike.waiting]
    if waiting:
        controls += _defence_buttons(record, waiting)
        controls.append(Button(Text("Cancel"), Press(Act.ATTACK_CANCEL, record.id)))
    if record.live_turn and not waiting and record.standing:
        controls += [*turn_buttons(record), *_second_weapon(record, record.live_turn)]
    if not record.fight_is_over:
        controls += [*_fortune_buttons(record), *buttons.amend_button(record)]
    return [*controls, *_reroll_buttons(record), *due][:MOST_CONTROLS]


def _second_weapon(record: Attack, turn: Turn) -> list[Button]:
    """One that has a cost stays behind More, and so does a hidden NPC's."""
    second = record.open_second
    is_hidden = record.strikes[0].attacker.who.npc and not record.npcs_shown
    if second is None or second.cost or is_hidden:
        return []
    press = Press(Act.SECOND_WEAPON, record.fight_id, turn.round, turn.key)
    return [Button(Text("Second weapon"), press, "primary")]


def _fortune_buttons(record: Attack) -> list[Button]:
    """With one player's roll on the card they act at once. Among several, Fortune asks which."""
    theirs = [
        index
        for strike in record.strikes
        for index in strike.rolls
        if not (strike.stray or record.rolls[index].who.npc)
    ]
    if len(theirs) == 1:
        (index,) = theirs
        return [buttons.fortune_button(record, index, use) for use in record.fortune_uses(index)]
    if any(any(record.fortune_uses(index)) for index in theirs):
        return [Button(Text("Fortune"), Press(Act.FORTUNE, record.id))]
    return []


def _defence_buttons(record: Attack, waiting: list[Strike]) -> list[Button]:
    def defend(how: str, style: Style = "secondary") -> Button:
        return Button(
            DEFENCES[how], Press(Act.DEFEND, record.id, len(record.rolls), PRESSER, how), style
        )

    ways = {how for strike in waiting for how in strike.defences}
    offered = [defend(how, "primary") for how in DEFENCES if how in ways]
    offered += [defend("other"), defend("unopposed")]
    if any(not strike.defender.npc for strike in waiting):
        offered.append(defend("automatic"))
    return offered


def _reroll_buttons(record: Attack) -> list[Button]:
    """For blows that ended in a draw."""
    drawn = [place for place in range(len(record.strikes)) if record.is_drawn(place)]
    offered = []
    for place in drawn[:_MOST_DRAWS]:
        strike = record.strikes[place]
        versions = sum(record.rolls[index].version for index in strike.rolls)
        label = labelled(Text("Reroll"), when(len(drawn) > 1, short(strike.attacker.who.name)))
        offered.append(Button(label, Press(Act.BLOW_REROLL, record.id, versions, place)))
    return offered


def _warnings(record: Attack, strike: Strike) -> list[Words]:
    lines: list[Words] = []
    if strike.extra:
        lines.append(Text("⚠️ {name} has already acted", name=name(strike.attacker.who)))
    if strike.bought:
        lines.append(small(Text("An extra attack, which spends Momentum")))
    if strike.grant and not strike.stray:
        lines.append(
            small(dotted(_grant(strike), when(strike.cost, spent(record.rules, strike.cost))))
        )
    if strike.empty:
        lines.append(Text("⚠️ The weapon was not reloaded"))
    return lines


def _grant(strike: Strike) -> Words:
    """What allowed a free attack, where its weapon does not say."""
    if strike.grant == DUAL_WIELDER:
        return Text("Second weapon")
    by_talent = ability_rules.named(strike.grant)
    source = when(by_talent and not by_talent.attack, results.source(strike.grant))
    return labelled(Text("Free attack"), source)


def _out_of_turn(record: Attack) -> Words:
    first = record.strikes[0]
    if first.extra:
        return Text("⚠️ Out of turn")
    if first.stance.weapon and "Fast" in rated(first.stance.weapon.qualities):
        return small(Text("A Fast weapon strikes early, on this round's turn"))
    return Text("⚠️ Out of turn, so it uses this round's turn")
