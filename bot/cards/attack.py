"""Cards for attacks and reloads."""

from bot.cards import buttons, results
from bot.cards.card import Act, Button, Card, Menu, Press
from bot.cards.fight import looks, next_button
from bot.cards.text import bold, dotted, escape, name, short, small, spaced, struck, when
from bot.records.attacks import EVERYONE, PRESSER, Attack, Reload, Strike
from bot.records.people import Viewer, Who, players
from rules.combat.blow import Blow, Hit
from rules.combat.defence import Defence
from rules.combat.qualities import not_applied
from rules.presets import title
from rules.sheet import Pool
from rules.text import Plural, Text, Words, joined

DEFENCES: dict[Defence, Words] = {
    "parry": Text("Parry"),
    "dodge": Text("Dodge"),
    "unopposed": Text("Unopposed"),
}
# Above this many blows, each one's two rolls share a line.
_ROOMY = 3


def attack_card(record: Attack, viewer: Viewer, detailed: bool) -> Card:
    lines: list[Words] = []
    roomy = detailed or len(record.strikes) <= _ROOMY
    for strike in record.strikes:
        own = (
            _blow_lines(record, strike, viewer, roomy)
            if strike.rolls
            else [_threat(record, strike)]
        )
        if strike.extra:
            own.append(Text("⚠️ {name} has already acted", name=name(strike.attacker.who)))
        if strike.withdrawn:
            own = [bold(Text("Undone") if strike.rolls else Text("Called off")), *map(struck, own)]
        # A gap between blows, but not between those that are one line each.
        lines += ["", *own] if lines and (strike.rolls or record.rolls) else own
    weapons = [s.stance.weapon for s in record.strikes] + [s.guard.weapon for s in record.strikes]
    if ignored := not_applied(dict.fromkeys(q for w in weapons if w for q in w.qualities)):
        lines.append(small(Text("Not applied: {names}", names=escape(", ".join(ignored)))))
    if record.fight_id and record.turn is None and not record.on_reloader:
        lines.append(Text("⚠️ Out of turn"))
    outside = when(not record.fight_id, Text("outside a fight, so nobody's Wounds change"))
    return Card(
        lines=lines,
        footer=dotted(results.footer(record), outside),
        tone="waiting" if record.waiting else "plain",
        controls=_controls(record),
        ping=players(record.waiting_defenders(), besides=record.who.user_id),
        abridged=bool(record.rolls) and not roomy,
    )


def defender_choice(record: Attack, how: Defence) -> Card:
    """For a GM who answers on a card where several defenders wait."""
    choices: list[tuple[Words, int]] = [
        (short(who.name), places[0]) for who, places in record.waiting_defenders().items()
    ]
    controls: list[Button | Menu] = [
        Button(label, Press(Act.DEFEND, record.id, 0, place, how))
        for label, place in [*choices, (Text("Everyone"), EVERYONE)]
    ]
    return Card(
        lines=[Text("{defence}: for whom?", defence=bold(DEFENCES[how]))], controls=controls
    )


def reload_card(record: Reload) -> Card:
    lines = [bold(Text("{name} reloads", name=name(record.reloader)))]
    controls: list[Button | Menu] = []
    if record.beside:
        lines.append(Text("{name} has no opening.", name=name(record.beside)))
    if opponent := record.opponent:
        fate = {
            "": Text(
                "{name} may spend their next turn to attack now, with Advantage, against Dodge "
                "alone.",
                name=name(opponent),
            ),
            "attacked": Text("{name} took the opening.", name=name(opponent)),
            "declined": Text("{name} lets it pass.", name=name(opponent)),
        }
        lines.append(fate[record.answer])
    if record.withdrawn:
        lines = [bold(Text("Undone")), *map(struck, lines)]
    if record.waiting:
        controls = [
            Button(Text("Attack now"), Press(Act.RELOAD_ATTACK, record.id), "primary"),
            Button(Text("Decline"), Press(Act.RELOAD_DECLINE, record.id)),
        ]
    ping = players([opponent] if opponent and controls else [], besides=record.who.user_id)
    return Card("", lines, title(record.rules), "waiting" if controls else "plain", controls, ping)


def _controls(record: Attack) -> list[Button | Menu]:
    def defend(how: Defence) -> Button:
        press = Press(Act.DEFEND, record.id, len(record.rolls), PRESSER, how)
        return Button(DEFENCES[how], press, "secondary" if how == "unopposed" else "primary")

    controls: list[Button | Menu] = []
    if any(strike.waiting and strike.may_parry for strike in record.strikes):
        controls.append(defend("parry"))
    if record.waiting:
        cancel = Button(Text("Cancel"), Press(Act.ATTACK_CANCEL, record.id))
        controls += [defend("dodge"), defend("unopposed"), cancel]
    controls += buttons.amend_button(record)
    if record.turn and not record.waiting and record.standing:
        controls.append(next_button(record.fight_id, record.turn))
    return controls


def _weapon(record: Attack, strike: Strike) -> Words:
    weapon = escape(short(strike.stance.weapon.name)) if strike.stance.weapon else ""
    if not record.squares:
        return weapon
    return Text("{weapon} at range {n}", weapon=weapon, n=record.squares)


def _threat(record: Attack, strike: Strike) -> Words:
    attacker, defender = map(name, strike.people)
    heading = (
        Text("{attacker} attacks {defender} as they reload", attacker=attacker, defender=defender)
        if record.on_reloader
        else Text("{attacker} attacks {defender}", attacker=attacker, defender=defender)
    )
    by_hand = when(strike.attacker.dice, results.BY_HAND)
    return dotted(
        bold(heading), _weapon(record, strike), by_hand, results.note(strike.attacker.ask)
    )


def _blow_lines(record: Attack, strike: Strike, viewer: Viewer, roomy: bool) -> list[Words]:
    rules, blow = record.rules, record.blow(strike)
    winner, loser = reversed(strike.people) if blow.winner == "defender" else strike.people
    lines = [bold(_outcome(strike, blow, viewer.reads(loser)))]
    if blow.hit and strike.left == 0:
        down = Text("💀 {name} is down, at 0 Wounds", name=name(loser))
        lines.append(down if viewer.reads(loser) else Text("💀 {name} is down", name=name(loser)))
    won = Text(
        "{name} wins by {margin}", name=name(winner), margin=results.level(rules, blow.margin)
    )
    means = Text("{weapon}, unopposed", weapon=_weapon(record, strike))
    if blow.opposed and strike.defence:
        defence = DEFENCES[strike.defence]
        means = Text("{weapon} against {defence}", weapon=_weapon(record, strike), defence=defence)
    tie = when(blow.on_skill, Text("the tie goes to the higher skill"))
    lines.append(
        dotted(when(blow.opposed and blow.winner, won), tie, when(roomy or not blow.opposed, means))
    )
    brief = []
    for index in strike.rolls:
        roll, result = record.rolls[index], record.result(index)
        reads = viewer.reads(roll.who)
        if roomy or roll.earlier or roll.by:
            heading = dotted(name(roll.who), results.label(roll.now.ask.targets[0], reads))
            lines += results.side_lines(rules, roll, viewer, heading)
        else:
            score = results.score(rules, result, results.shows_levels(rules, roll.now.ask))
            brief.append(dotted(results.dice(rules, result, reads, brief=True), score))
    lines.append(joined(" ⚔ ", brief))
    if blow.hit:
        lines += _damage(blow.hit, winner, loser, strike, viewer)
    return list(filter(None, lines))


def _outcome(strike: Strike, blow: Blow, reads_loser: bool) -> Words:
    who = dict(zip(("attacker", "defender"), map(name, strike.people), strict=True))
    if hit := blow.hit:
        deed = Text("{attacker} hits {defender}", **who)
        if hit.striker == "defender":
            deed = Text("{defender} strikes back at {attacker}", **who)
        cost = Plural("{n} Wound", "{n} Wounds", hit.wounds)
        damage = Plural("{n} damage", "{n} damage", hit.damage)
        return dotted(deed, Text(hit.location), cost if reads_loser else damage)
    if not blow.opposed:
        return Text("{attacker} misses {defender}", **who)
    if blow.winner is None:
        return Text("Draw · {attacker} does not get past {defender}", **who)
    if strike.defence == "parry":
        return Text("{defender} parries {attacker}", **who)
    return Text("{defender} dodges {attacker}", **who)


def _damage(hit: Hit, striker: Who, who: Who, strike: Strike, viewer: Viewer) -> list[Words]:
    (power, rating), *rest = hit.working
    reads, soaked = viewer.reads(who), {"Toughness": hit.toughness, "armour": hit.armour}
    total: Words = str(hit.damage)
    if viewer.reads(striker):
        first = Text("{n} ({rating})", n=power, rating=Text(rating))
        total = spaced(results.summed(first, results.sourced(rest)), "=", total)
    known = [
        spaced(when(reads, str(amount)), Text(what))
        for what, amount in soaked.items()
        if amount is not None
    ]
    working: Words = Text("Damage {total}", total=total)
    if known:
        soak = Text("{some} and {last}", some=known[0], last=known[1]) if known[1:] else known[0]
        working = Text("Damage {total}, less {soak}", total=total, soak=soak)
    if reads and hit.wounds > max(0, hit.damage - sum(filter(None, soaked.values()))):
        working = Text("{working}, at least 1", working=working)
    remaining: Words = ""
    if strike.left and reads:
        remaining = Plural(
            "{name} has {n} left", "{name} has {n} left", strike.left, name=name(who)
        )
    elif strike.left and strike.full:
        remaining = joined(": ", [name(who), looks(Pool(strike.left, strike.full))])
    unknown = joined(", ", map(Text, hit.unknown))
    return [
        small(dotted(working, remaining)),
        unknown and Text("Not known, so not counted: {what}", what=unknown),
    ]
