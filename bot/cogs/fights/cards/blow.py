"""The lines for one blow of an attack."""

from bot.cogs.fights.cards.damage import aftermath, cost, damage_lines, not_counted
from bot.core.cards import results
from bot.core.cards.conditions import looks
from bot.core.cards.text import bold, dotted, name, short, small, spaced, when
from bot.records.attacks import Attack, Strike
from bot.records.people import Viewer, Who
from rules.characters.sheet import Pool
from rules.combat.blow import ROLES, Blow, strayed
from rules.language.text import Plural, Text, Words, joined, styled
from rules.rolls.check import die_decides
from rules.rolls.modifiers import reasons
from rules.variants.ruleset import Ruleset

DEFENCES: dict[str, Words] = {
    "parry": Text("Parry"),
    "dodge": Text("Dodge"),
    "shield": Text("Shield"),
    "other": Text("Other"),
    "unopposed": Text("Unopposed"),
    "automatic": Text("Automatic"),
}


def spent(rules: Ruleset, points: int) -> Words:
    """The cost of something that Advantage buys."""
    if rules.momentum == "on":
        return Text("spends Momentum")
    return Plural("spends {n} Advantage", "spends {n} Advantage", points)


def _weapon(record: Attack, strike: Strike) -> Words:
    weapon = results.source(short(strike.stance.weapon.name)) if strike.stance.weapon else ""
    if not record.squares:
        return weapon
    return Text("{weapon} at range {n}", weapon=weapon, n=record.squares)


def threat(record: Attack, strike: Strike) -> Words:
    attacker, defender = map(name, strike.people)
    heading = (
        Text("{attacker} attacks {defender} as they reload", attacker=attacker, defender=defender)
        if record.on_reloader
        else Text("{attacker} attacks {defender}", attacker=attacker, defender=defender)
    )
    asked = strike.attacker.ask
    sources = dict.fromkeys(modifier.source for modifier in asked.modifiers if modifier.typed)
    typed = joined(", ", map(results.source, sources))
    by_hand = when(strike.attacker.dice, results.BY_HAND)
    return dotted(bold(heading), _weapon(record, strike), typed, by_hand, results.note(asked))


def blow_lines(
    record: Attack, strike: Strike, viewer: Viewer, brief: bool, detailed: bool
) -> list[Words]:
    blow = record.blow(strike)
    if strike.stray and not blow.hit:
        return []
    winner, loser = _winner_and_loser(strike, blow)
    hurt = strike.people[blow.harmed]
    left = strike.left if blow.harm else None
    after = aftermath(hurt, left, strike.gained, viewer.reads(hurt))
    lines = [
        bold(_outcome(strike, blow, viewer.reads(loser))),
        *_consequences(record, strike, blow, viewer),
        Text("💀 down") if brief and left == 0 else after,
    ]
    if brief:
        return [*lines, *_brief_notes(record, strike, viewer.reads(hurt))]
    if not detailed:
        rolls = [] if strike.stray else _rolls_in_short(record, strike, blow, viewer)
        missing = not_counted(blow.hit, viewer.reads(loser)) if blow.hit else ""
        return list(filter(None, [lines[0], *rolls, *lines[1:], missing]))
    if not strike.stray:
        lines += _contest_lines(record, strike, blow, viewer)
    if blow.hit:
        pool = Pool(left, strike.full or 0) if left else None
        lines += damage_lines(blow.hit, winner, loser, pool, viewer, detailed)
    return list(filter(None, lines))


def _winner_and_loser(strike: Strike, blow: Blow) -> tuple[Who, Who]:
    """If nobody won, the attacker comes first."""
    attacker, defender = strike.people
    return (defender, attacker) if blow.winner == "defender" else (attacker, defender)


def _brief_notes(record: Attack, strike: Strike, reads_hurt: bool) -> list[Words]:
    """How the one hurt looks if their Wounds are hidden, and who amended or made the rolls."""
    state: Words = ""
    if strike.left and strike.full and not reads_hurt:
        state = looks(Pool(strike.left, strike.full))
    rolls = [record.rolls[index] for index in strike.rolls]
    amended = [results.change(roll, roll.version) for roll in rolls if roll.earlier]
    return [state, *amended, *(results.maker(roll) for roll in rolls)]


def _rolls_in_short(record: Attack, strike: Strike, blow: Blow, viewer: Viewer) -> list[Words]:
    """One line that begins with the player's roll, and then whatever was out of the ordinary."""
    first, *others = sorted(strike.rolls, key=lambda index: record.rolls[index].who.npc)
    line = _roll_in_short(record, first, viewer, leads=True)
    if first != strike.rolls[0] and strike.defence:
        line = spaced(DEFENCES[strike.defence], line)
    is_duel = bool(others) and not any(who.npc for who in strike.people)
    line = spaced(when(is_duel, name(record.rolls[first].who)), line)
    for other in others:
        against = _roll_in_short(record, other, viewer, leads=False)
        against = spaced(when(is_duel, name(record.rolls[other].who)), against)
        # Translators: two sides' rolls, as in "🎲 21 vs 45 · +2 SL against −1 SL".
        line = Text("{roll} against {other}", roll=line, other=against)
    veiled = any(_critical_tells(record, index, viewer) for index in strike.rolls)
    why = _tie(blow) or when(blow.winner and not veiled, _won_by_nothing(record, strike, blow))
    lines = [line, small(why)]
    for index in strike.rolls:
        roll = record.rolls[index]
        lines.append(small(results.note(roll.now.ask)))
        lines += (small(Text(why)) for _, why in reasons(roll.now.ask.modifiers, "caveat"))
        if not _critical_tells(record, index, viewer):
            lines += results.history(record.rules, roll, viewer.reads(roll.who))
    return lines


def _roll_in_short(record: Attack, index: int, viewer: Viewer, leads: bool) -> Words:
    """An NPC that comes second gives only its level, unless its die decides."""
    if _critical_tells(record, index, viewer):
        return dotted(when(leads, "🎲"), Text("Critical"))
    rules, roll, result = record.rules, record.rolls[index], record.result(index)
    scored = results.bare_score(rules, result, results.shows_levels(rules, roll.now.ask))
    if luck := results.luck(result):
        scored = spaced(scored, styled("({})".format, luck))
    if leads or not roll.who.npc or die_decides(rules, result.check):
        return dotted(results.dice(rules, result, viewer.reads(roll.who), brief=True), scored)
    return scored


def _contest_lines(record: Attack, strike: Strike, blow: Blow, viewer: Viewer) -> list[Words]:
    """Who won and with what, and then each side's roll."""
    veiled = [_critical_tells(record, index, viewer) for index in strike.rolls]
    winner, _ = _winner_and_loser(strike, blow)
    margin = results.level(record.rules, blow.margin)
    won = Text("{name} wins by {margin}", name=name(winner), margin=margin)
    if not blow.hit and die_decides(record.rules, record.result(strike.rolls[0]).check):
        # The margin of a high-roll contest is only for damage.
        won = Text("{name} wins", name=name(winner))
    shows_winner = blow.opposed and blow.winner and not any(veiled)
    why = _tie(blow) or when(shows_winner, _won_by_nothing(record, strike, blow))
    lines = [dotted(when(shows_winner, won), why, _means(record, strike))]
    for role, index, is_veiled in zip(ROLES, strike.rolls, veiled, strict=False):
        roll = record.rolls[index]
        label = results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
        heading = dotted(name(roll.who), label)
        if is_veiled:
            lines.append(dotted(heading, "🎲", Text("Critical")))
            continue
        hits = blow.hit is not None and blow.hit.striker == role
        lines += results.side_lines(record.rules, roll, viewer, heading, margin_counts=hits)
        lines += (small(Text(why)) for _, why in reasons(roll.now.ask.modifiers, "caveat"))
    return lines


def _tie(blow: Blow) -> Words:
    if blow.on_skill:
        return Text("the tie goes to the higher skill")
    return when(blow.to_starter, Text("the tie goes to the attacker"))


def _won_by_nothing(record: Attack, strike: Strike, blow: Blow) -> Words:
    if blow.margin or not blow.opposed:
        return ""
    attack, defence = map(record.result, strike.rolls)
    if blow.winner == "defender":
        return results.won_by_nothing(record.rules, defence, attack)
    return results.won_by_nothing(record.rules, attack, defence)


def _means(record: Attack, strike: Strike) -> Words:
    weapon = _weapon(record, strike)
    if len(strike.rolls) > 1 and strike.defence:
        return Text("{weapon} against {defence}", weapon=weapon, defence=DEFENCES[strike.defence])
    return Text("{weapon}, unopposed", weapon=weapon)


def _critical_tells(record: Attack, index: int, viewer: Viewer) -> bool:
    """Whether a Critical and its level give a skill away. Its Wound shows, so the level goes."""
    result = record.result(index)
    reads = viewer.reads(record.rolls[index].who)
    return results.as_seen(record.rules, result, reads) != result


def _consequences(record: Attack, strike: Strike, blow: Blow, viewer: Viewer) -> list[Words]:
    attacker, defender = strike.people
    struck = defender if blow.winner == "attacker" else attacker
    lines: list[Words] = []
    for role in blow.warded:
        warded = strike.people[1 - ROLES.index(role)]
        die = when(viewer.reads(warded), f"(🎲 {strike.extras[f'{role} ward']})")
        lines.append(joined(" ", [Text("{name} wards off the blow", name=name(warded)), die]))
    lines += (
        Text("{name} spends Fate, and is unharmed", name=name(strike.people[side]))
        for side in strike.spared
    )
    if blow.turned:
        lines.append(Text("Impenetrable armour stops the Critical Wound"))
    hacked = record.exchange(strike).hacked
    if hacked and record.fight_id and viewer.reads(struck):
        lines.append(dotted(Text("Hack"), Text(hacked), Text("1 armour lost")))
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
    attacker, defender = map(name, strike.people)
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
