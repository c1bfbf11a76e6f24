"""Cards for attacks."""

from bot.cards import buttons, dues, results
from bot.cards.card import Act, Button, Card, Menu, Press, Style
from bot.cards.damage import cost, damage_lines
from bot.cards.fight import looks, next_button
from bot.cards.text import bold, dotted, name, short, small, struck, when
from bot.records.attacks import EVERYONE, PRESSER, Attack, Strike
from bot.records.people import Viewer, owners
from rules.combat.blow import ROLES, Blow, strayed
from rules.combat.qualities import rated
from rules.modifiers import reasons
from rules.sheet import Pool
from rules.text import Text, Words, joined

DEFENCES: dict[str, Words] = {
    "parry": Text("Parry"),
    "dodge": Text("Dodge"),
    "shield": Text("Shield"),
    "other": Text("Other"),
    "unopposed": Text("Unopposed"),
    "automatic": Text("Automatic"),
}


def attack_card(record: Attack, viewer: Viewer, detailed: bool) -> Card:
    """In a mob each blow is one line, and its working is behind Details."""
    lines: list[Words] = []
    owed = list(record.owed())
    brief = not detailed and sum(not strike.stray for strike in record.strikes) > 1
    for place, strike in enumerate(record.strikes):
        own = [_threat(record, strike)]
        if strike.rolls:
            own = _blow_lines(record, strike, viewer, brief)
        warnings = _warnings(strike)
        own = [dotted(*own, *warnings)] if brief else own + warnings
        if strike.withdrawn:
            fate = bold(Text("Undone") if strike.rolls else Text("Called off"))
            own = [dotted(fate, struck(own[0]))] if brief else [fate, *map(struck, own)]
        own += dues.lines(record, viewer, [one for one in owed if one.key.split()[0] == str(place)])
        lines += ["", *own] if lines and own and not brief else filter(None, own)
    if record.fight_id and record.turn is None and not record.on_reloader:
        lines.append(_out_of_turn(record))
    outside = when(not record.fight_id, Text("outside a fight, so nobody's Wounds change"))
    return Card(
        lines=lines,
        footer=dotted(results.footer(record), outside),
        tone="waiting" if record.waiting else "plain",
        controls=_controls(record, dues.controls(record, owed)),
        ping=owners(record.waiting_defenders(), besides=record.who.user_id),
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


def answered_card(record: Attack, besides: int) -> Card | None:
    """Tells whoever has the turn that the last answer is in, unless they gave it."""
    ping = owners([record.strikes[0].attacker.who], besides)
    if record.waiting or not (record.turn and ping and record.standing):
        return None
    line = Text("Every blow of {name} is answered.", name=name(record.strikes[0].attacker.who))
    return Card(
        lines=[line], controls=[next_button(record.fight_id, record.turn, record.id)], ping=ping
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
        controls.append(next_button(record.fight_id, record.turn, record.id))
    return controls + due


def _warnings(strike: Strike) -> list[Words]:
    extra = Text("⚠️ {name} has already acted", name=name(strike.attacker.who))
    return [*[extra] * strike.extra, *[Text("⚠️ The weapon was not reloaded")] * strike.empty]


def _out_of_turn(record: Attack) -> Words:
    first = record.strikes[0]
    if first.extra or not record.injures:
        return Text("⚠️ Out of turn")
    if first.stance.weapon and "Fast" in rated(first.stance.weapon.qualities):
        return small(Text("A Fast weapon strikes early, on this round's turn"))
    return Text("⚠️ Out of turn, so it uses this round's turn")


def _weapon(record: Attack, strike: Strike) -> Words:
    weapon = results.source(short(strike.stance.weapon.name)) if strike.stance.weapon else ""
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
    asked = strike.attacker.ask
    typed = joined(
        ", ", map(results.source, dict.fromkeys(m.source for m in asked.modifiers if m.typed))
    )
    by_hand = when(strike.attacker.dice, results.BY_HAND)
    return dotted(bold(heading), _weapon(record, strike), typed, by_hand, results.note(asked))


def _blow_lines(record: Attack, strike: Strike, viewer: Viewer, brief: bool) -> list[Words]:
    rules, blow = record.rules, record.blow(strike)
    if strike.stray and not blow.hit:
        return []
    winner, loser = reversed(strike.people) if blow.winner == "defender" else strike.people
    lines = [
        bold(_outcome(strike, blow, viewer.reads(loser))),
        *_consequences(record, strike, blow, viewer),
    ]
    rolls = [record.rolls[index] for index in strike.rolls]
    if brief:
        wounds = Pool(strike.left, strike.full) if strike.left and strike.full else None
        state = wounds and when(not viewer.reads(loser), looks(wounds))
        amended = [results.change(roll, roll.version) for roll in rolls if roll.earlier]
        return [*lines, state or "", *amended, *(results.maker(roll) for roll in rolls)]
    won = Text(
        "{name} wins by {margin}", name=name(winner), margin=results.level(rules, blow.margin)
    )
    means = Text("{weapon}, unopposed", weapon=_weapon(record, strike))
    if len(rolls) > 1 and strike.defence:
        defence = DEFENCES[strike.defence]
        means = Text("{weapon} against {defence}", weapon=_weapon(record, strike), defence=defence)
    tie = when(blow.on_skill, Text("the tie goes to the higher skill"))
    if not strike.stray:
        lines.append(dotted(when(blow.opposed and blow.winner, won), tie, means))
        for roll in rolls:
            heading = dotted(
                name(roll.who), results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
            )
            lines += results.side_lines(rules, roll, viewer, heading)
            lines += (small(Text(why)) for _, why in reasons(roll.now.ask.modifiers, "caveat"))
    if blow.hit:
        left = Pool(strike.left, strike.full or 0) if strike.left else None
        lines += damage_lines(blow.hit, winner, loser, left, viewer)
    return list(filter(None, lines))


def _consequences(record: Attack, strike: Strike, blow: Blow, viewer: Viewer) -> list[Words]:
    attacker, struck_one = strike.attacker.who, strike.people[blow.winner == "attacker"]
    who, lines = name(struck_one), list[Words]()
    if blow.hit and strike.left == 0:
        down = Text("💀 {name} is down, at 0 Wounds", name=who)
        lines.append(down if viewer.reads(struck_one) else Text("💀 {name} is down", name=who))
    if gained := [one for one in strike.gained if strike.left != 0 or not struck_one.npc]:
        lines.append(
            Text("{name} is now {conditions}", name=who, conditions=joined(", ", map(Text, gained)))
        )
    for role in blow.warded:
        warded = strike.people[1 - ROLES.index(role)]
        die = when(viewer.reads(warded), f"(🎲 {strike.extras[f'{role} ward']})")
        lines.append(joined(" ", [Text("{name} wards off the blow", name=name(warded)), die]))
    if blow.misfire:
        hurt = dotted(Text(blow.misfire.location), cost(blow.misfire, viewer.reads(attacker)))
        lines.append(
            Text(
                "💥 Misfire: the weapon is destroyed, and hits {name} · {hurt}",
                name=name(attacker),
                hurt=hurt,
            )
        )
    shot = strike.rolls[0]
    placed = any(other.stray and other.rolls[0] == shot for other in record.strikes)
    if strike.is_shot and not placed and strayed(record.rules, record.result(shot)):
        lines.append(Text("The shot hits someone else in that melee"))
    return lines


def _outcome(strike: Strike, blow: Blow, reads_loser: bool) -> Words:
    who = dict(zip(ROLES, map(name, strike.people), strict=True))
    attacker, defender = who["attacker"], who["defender"]
    if hit := blow.hit:
        deed = Text("{attacker} hits {defender}", attacker=attacker, defender=defender)
        if hit.striker == "defender":
            deed = Text(
                "{defender} strikes back at {attacker}", attacker=attacker, defender=defender
            )
        elif strike.stray:
            deed = Text("The shot hits {defender} instead", defender=defender)
        return dotted(deed, Text(hit.location), cost(hit, reads_loser))
    if blow.winner == "attacker":
        return Text("{attacker} does not hurt {defender}", attacker=attacker, defender=defender)
    if not blow.opposed:
        return Text("{attacker} misses {defender}", attacker=attacker, defender=defender)
    if blow.winner is None:
        return Text(
            "Draw · {attacker} does not get past {defender}", attacker=attacker, defender=defender
        )
    if strike.defence == "dodge":
        return Text("{defender} dodges {attacker}", attacker=attacker, defender=defender)
    if strike.defence == "shield":
        return Text("{defender} blocks {attacker}", attacker=attacker, defender=defender)
    return Text("{defender} parries {attacker}", attacker=attacker, defender=defender)
