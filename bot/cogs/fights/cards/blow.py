"""The lines for one blow of an attack."""

from bot.cogs.fights.cards.damage import aftermath, cost, damage_lines
from bot.core.cards import results
from bot.core.cards.conditions import looks
from bot.core.cards.text import bold, dotted, name, short, small, when
from bot.records.attacks import Attack, Strike
from bot.records.people import Viewer
from rules.characters.sheet import Pool
from rules.combat.blow import ROLES, Blow, strayed
from rules.language.text import Text, Words, joined
from rules.rolls.modifiers import reasons

DEFENCES: dict[str, Words] = {
    "parry": Text("Parry"),
    "dodge": Text("Dodge"),
    "shield": Text("Shield"),
    "other": Text("Other"),
    "unopposed": Text("Unopposed"),
    "automatic": Text("Automatic"),
}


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
    typed = joined(
        ", ", map(results.source, dict.fromkeys(m.source for m in asked.modifiers if m.typed))
    )
    by_hand = when(strike.attacker.dice, results.BY_HAND)
    return dotted(bold(heading), _weapon(record, strike), typed, by_hand, results.note(asked))


def blow_lines(
    record: Attack, strike: Strike, viewer: Viewer, brief: bool, detailed: bool
) -> list[Words]:
    rules, blow = record.rules, record.blow(strike)
    if strike.stray and not blow.hit:
        return []
    winner, loser = reversed(strike.people) if blow.winner == "defender" else strike.people
    hurt, left = strike.people[blow.harmed], strike.left if blow.harm else None
    after = aftermath(hurt, left, strike.gained, viewer.reads(hurt))
    lines = [
        bold(_outcome(strike, blow, viewer.reads(loser))),
        *_consequences(record, strike, blow, viewer),
        Text("💀 down") if brief and left == 0 else after,
    ]
    rolls = [record.rolls[index] for index in strike.rolls]
    if brief:
        wounds = Pool(strike.left, strike.full) if strike.left and strike.full else None
        state = wounds and when(not viewer.reads(hurt), looks(wounds))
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
    tie = tie or when(blow.to_starter, Text("the tie goes to the attacker"))
    veiled = [_critical_tells(record, index, viewer) for index in strike.rolls]
    if not strike.stray:
        lines.append(
            dotted(when(blow.opposed and blow.winner and not any(veiled), won), tie, means)
        )
        for roll, tells in zip(rolls, veiled, strict=True):
            heading = dotted(
                name(roll.who), results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
            )
            if tells:
                lines.append(dotted(heading, "🎲", Text("Critical")))
                continue
            lines += results.side_lines(rules, roll, viewer, heading)
            lines += (small(Text(why)) for _, why in reasons(roll.now.ask.modifiers, "caveat"))
    if blow.hit:
        pool = Pool(left, strike.full or 0) if left else None
        lines += damage_lines(blow.hit, winner, loser, pool, viewer, detailed)
    return list(filter(None, lines))


def _critical_tells(record: Attack, index: int, viewer: Viewer) -> bool:
    """Whether a Critical and its level give a skill away. Its Wound shows, so the level goes."""
    result, reads = record.result(index), viewer.reads(record.rolls[index].who)
    return results.as_seen(record.rules, result, reads) != result


def _consequences(record: Attack, strike: Strike, blow: Blow, viewer: Viewer) -> list[Words]:
    attacker, struck_one = strike.attacker.who, strike.people[blow.winner == "attacker"]
    lines: list[Words] = []
    for role in blow.warded:
        warded = strike.people[1 - ROLES.index(role)]
        die = when(viewer.reads(warded), f"(🎲 {strike.extras[f'{role} ward']})")
        lines.append(joined(" ", [Text("{name} wards off the blow", name=name(warded)), die]))
    if blow.turned:
        lines.append(Text("Impenetrable armour stops the Critical Wound"))
    if (hacked := record.exchange(strike).hacked) and record.fight_id and viewer.reads(struck_one):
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
