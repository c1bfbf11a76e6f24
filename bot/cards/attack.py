"""Cards for attacks and reloads."""

from bot.cards import results
from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.text import SMALL, bold, counted, dotted, escape, name, short, struck
from bot.records.attacks import EVERYONE, PRESSER, Attack, Defence, Reload, Strike
from bot.records.people import Viewer, Who, players
from rules.combat.blow import Blow, Hit
from rules.presets import title

# Above this many blows, each one's two rolls share a line.
_ROOMY = 3


def attack_card(record: Attack, viewer: Viewer) -> Card:
    lines: list[str] = []
    for strike in record.strikes:
        own = _blow_lines(record, strike, viewer) if strike.rolls else [_threat(record, strike)]
        if strike.extra:
            own.append(f"⚠️ {name(strike.attacker.who)} has already acted")
        if strike.withdrawn:
            own = [bold("Undone" if strike.rolls else "Called off"), *map(struck, own)]
        # A gap between blows, but not between those that are one line each.
        lines += ["", *own] if lines and (strike.rolls or record.rolls) else own
    weapons = [s.stance.weapon for s in record.strikes] + [s.guard.weapon for s in record.strikes]
    ignored = dict.fromkeys(q for weapon in weapons if weapon for q in weapon.not_applied)
    if ignored:
        lines.append(f"{SMALL}Not applied: {escape(', '.join(ignored))}")
    if record.fight_id and record.turn is None and not record.on_reloader:
        lines.append("⚠️ Out of turn")
    outside = "" if record.fight_id else "outside a fight, so nobody's Wounds change"
    return Card(
        lines=lines,
        footer=dotted(results.footer(record), outside),
        tone="waiting" if record.waiting else "plain",
        controls=_controls(record),
        ping=players(record.waiting_defenders(), besides=record.who.user_id),
    )


def defender_choice(record: Attack, how: Defence) -> Card:
    """For a GM who answers on a card where several defenders wait."""
    choices = [(short(who.name), places[0]) for who, places in record.waiting_defenders().items()]
    buttons: list[Button | Menu] = [
        Button(label, Press(Act.DEFEND, record.id, 0, place, how))
        for label, place in (*choices, ("Everyone", EVERYONE))
    ]
    return Card(lines=[f"{bold(how.title())}: for whom?"], controls=buttons)


def reload_card(record: Reload) -> Card:
    lines = [bold(f"{name(record.reloader)} reloads")]
    controls: list[Button | Menu] = []
    ping: tuple[int, ...] = ()
    if opponent := record.opponent:
        fate = {
            "": "may spend their next turn to attack now, with Advantage, against Dodge alone.",
            "attacked": "took the opening.",
            "declined": "lets it pass.",
        }
        lines.append(f"{name(opponent)} {fate[record.answer]}")
        if record.waiting:
            controls = [
                Button("Attack now", Press(Act.RELOAD_ATTACK, record.id), "primary"),
                Button("Decline", Press(Act.RELOAD_DECLINE, record.id)),
            ]
            ping = players([opponent], besides=record.who.user_id)
    return Card("", lines, title(record.rules), "waiting" if controls else "plain", controls, ping)


def _controls(record: Attack) -> list[Button | Menu]:
    def defend(label: str, how: Defence) -> Button:
        press = Press(Act.DEFEND, record.id, len(record.rolls), PRESSER, how)
        return Button(label, press, "secondary" if how == "unopposed" else "primary")

    controls: list[Button | Menu] = []
    if any(strike.waiting and strike.may_parry for strike in record.strikes):
        controls.append(defend("Parry", "parry"))
    if record.waiting:
        cancel = Button("Cancel", Press(Act.ATTACK_CANCEL, record.id))
        controls += [defend("Dodge", "dodge"), defend("Unopposed", "unopposed"), cancel]
    controls += results.amend_button(record)
    if record.turn and not record.waiting and not all(s.withdrawn for s in record.strikes):
        press = Press(Act.FIGHT_NEXT, record.fight_id, record.turn.round, record.turn.key)
        controls.append(Button("Next", press, "primary"))
    return controls


def _weapon(record: Attack, strike: Strike) -> str:
    weapon = escape(short(strike.stance.weapon.name)) if strike.stance.weapon else ""
    return weapon + (f" at range {record.squares}" if record.squares else "")


def _threat(record: Attack, strike: Strike) -> str:
    opening = " as they reload" if record.on_reloader else ""
    heading = bold(f"{name(strike.attacker.who)} attacks {name(strike.defender)}{opening}")
    by_hand = "by hand" * bool(strike.attacker.dice)
    return dotted(heading, _weapon(record, strike), by_hand, results.note(strike.attacker.ask))


def _blow_lines(record: Attack, strike: Strike, viewer: Viewer) -> list[str]:
    rules, blow = record.rules, record.blow(strike)
    attacker, defender = strike.attacker.who, strike.defender
    winner, loser = (defender, attacker) if blow.winner == "defender" else (attacker, defender)
    lines = [bold(_outcome(strike, blow))]
    if blow.hit and strike.left == 0:
        lines.append(f"💀 {name(loser)} is down, at 0 Wounds")
    won = f"{name(winner)} wins by {results.level(rules, blow.margin)}"
    means = _weapon(record, strike)
    means += f" against {str(strike.defence).title()}" if blow.opposed else ", unopposed"
    roomy = len(record.strikes) <= _ROOMY
    lines.append(
        dotted(won * bool(blow.opposed and blow.winner), means * (roomy or not blow.opposed))
    )
    brief = []
    for roll in (record.rolls[index] for index in strike.rolls):
        reads, result = viewer.reads(roll.who), roll.now.results(rules)[0]
        if roomy or roll.earlier:
            heading = dotted(name(roll.who), results.label(roll.now.ask.targets[0], reads))
            lines += results.side_lines(rules, roll, viewer, heading)
        else:
            score = results.score(rules, result, results.shows_levels(rules, roll.now.ask))
            brief.append(dotted(results.dice(rules, result, reads, brief=True), score))
    lines.append(" ⚔ ".join(map(str, brief)))
    if blow.hit:
        lines += _damage(blow.hit, loser, strike.left, viewer)
    return list(filter(None, lines))


def _outcome(strike: Strike, blow: Blow) -> str:
    attacker, defender = name(strike.attacker.who), name(strike.defender)
    if hit := blow.hit:
        back = hit.striker == "defender"
        deed = f"{defender} strikes back at {attacker}" if back else f"{attacker} hits {defender}"
        return dotted(deed, hit.location, counted(hit.wounds, "Wound"))
    if not blow.opposed:
        return f"{attacker} misses {defender}"
    if blow.winner is None:
        return f"Draw · {attacker} does not get past {defender}"
    return f"{defender} {'parries' if strike.defence == 'parry' else 'dodges'} {attacker}"


def _damage(hit: Hit, who: Who, left: int | None, viewer: Viewer) -> list[str]:
    (power, rating), *rest = hit.working
    working = f"Damage {results.summed(f'{power} ({rating})', rest)} = {hit.damage}"
    soaked = {"Toughness": hit.toughness, "armour": hit.armour}
    known = [
        f"{amount} {what}" if viewer.reads(who) else what
        for what, amount in soaked.items()
        if amount is not None
    ]
    working += f", less {' and '.join(known)}" if known else ""
    if viewer.reads(who) and hit.wounds > max(0, hit.damage - sum(filter(None, soaked.values()))):
        working += ", at least 1"
    remaining = f"{name(who)} has {left} left" if left and viewer.reads(who) else ""
    lines = [SMALL + str(dotted(working, remaining))]
    if hit.unknown:
        lines.append(f"Not known, so not counted: {', '.join(hit.unknown)}")
    return lines
