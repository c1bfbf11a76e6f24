"""Running a fight: who is in it, whose turn it is, and how it ends."""

from itertools import count

from msgspec.structs import replace

from bot.records.attacks import Attack, Reload, Turn
from bot.records.fights import (
    Adjusted,
    Event,
    Fight,
    Fought,
    Joined,
    Member,
    Passed,
    Removed,
    Seized,
)
from bot.records.people import Who
from bot.records.server import Character
from bot.services import cast, tests, timeline
from bot.services.abandon import called_off
from bot.services.table import Stale, Table
from rules.combat import fight as combat
from rules.combat.fight import MAX_ADVANTAGE, MAX_COMBATANTS, Combatant
from rules.names import fold, matching
from rules.notation.lists import read_amount, read_names
from rules.refusal import Refusal, listed, nearest, quoted
from rules.sheet import MAX_VALUE, MAX_WOUNDS, Pool

_MAX_ROSTER = 10 * MAX_COMBATANTS
_MAX_WAITING = 500


def start(table: Table) -> Fight:
    if table.fight:
        raise Refusal(
            "A fight is already running here. See it with `/fight show`, or `/fight end`."
        )
    fight = Fight(**table.stamp(), rules=table.rules)
    table.ledger.put(replace(table.channel, fight_id=fight.id))
    table.keep(fight)
    return fight


def add(table: Table, who: str) -> tuple[Fight, list[Who]]:
    """Add characters. The word `party` stands for every player's active character."""
    fight = timeline.current(table)
    roster, newcomers = dict(fight.roster), dict[int, Combatant]()

    def enlist(character: Character, copies: int) -> None:
        if character.home or not table.is_mine(fight.who):
            cast.require_control(table, character.who)
        present = [roster[key].who for key in (*fight.battle.combatants, *newcomers)]
        for name in _names_for(character, copies, present):
            key, combatant = _combatant(fight, character, max(roster, default=0) + 1)
            member = Member(replace(character.who, name=name, key=key), character.sheet.wounds)
            roster.setdefault(key, member)
            newcomers[key] = combatant

    for name, copies in read_names(who, MAX_COMBATANTS):
        if fold(name) == "party" and not cast.names(table)("party"):
            present = {
                roster[key].who.character_id for key in (*fight.battle.combatants, *newcomers)
            }
            for character in tests.party_members(table):
                if character.id not in present:
                    enlist(character, 1)
        else:
            enlist(cast.character_named(table, name), copies)
    if not newcomers:
        raise Refusal("No player has an active character who is not in the fight already.")
    if len(fight.battle.combatants) + len(newcomers) > MAX_COMBATANTS or len(roster) > _MAX_ROSTER:
        raise Refusal(
            f"A fight can hold {MAX_COMBATANTS} combatants at once, and {_MAX_ROSTER} in all. "
            "Take some out with `/fight remove`."
        )
    fight = timeline.push(table, replace(fight, roster=roster), Joined(newcomers))
    return fight, [roster[key].who for key in newcomers]


def remove(table: Table, who: str) -> tuple[Fight, list[Who]]:
    fight = timeline.current(table)
    leaving = _alterable(table, fight, who)
    return timeline.push(table, fight, Removed(tuple(one.key for one in leaving))), leaving


def adjust(
    table: Table, who: str, wounds: str | None, advantage: int | None, initiative: int | None
) -> tuple[Fight, list[Who]]:
    fight = timeline.current(table)
    chosen = _alterable(table, fight, who)
    if wounds is None and advantage is None and initiative is None:
        raise Refusal("Say what to set: `wounds`, `advantage` or `initiative`.")
    most = MAX_ADVANTAGE if fight.rules.advantage == "points" else 1
    for what, number, top in (
        ("Advantage", advantage, most),
        ("Initiative", initiative, MAX_VALUE),
    ):
        if number is not None and not 0 <= number <= top:
            raise Refusal(f"{what} runs from 0 to {top} here, and {number} is outside that.")
    change = Adjusted(tuple(one.key for one in chosen), advantage=advantage, initiative=initiative)
    if wounds is not None:
        number, signed = read_amount(wounds, "Wounds", MAX_WOUNDS)
        change = replace(change, healed=number) if signed else replace(change, wounds=number)
        for one in chosen:
            if signed and fight.battle.combatants[one.key].wounds is None:
                raise Refusal(
                    f"{quoted(one.name)} has no Wounds to change. Give a value, like `12`."
                )
            if fight.roster[one.key].wounds is None:
                first = Member(one, Pool(number, number))
                fight = replace(fight, roster=fight.roster | {one.key: first})
    table.typed_secret |= any(one.npc for one in chosen)
    return timeline.push(table, fight, change), chosen


def next_turn(table: Table, fight: Fight, ending: Turn | None = None) -> Fight:
    if ending and fight.turn and ending != fight.turn:
        raise Stale("That turn has already ended. Use Next on the newest card, or on the tracker.")
    if not (fight.turn and table.is_mine(fight.roster[fight.turn.key].who)):
        table.require_starter(fight, "end someone else's turn")
    after = combat.next_turn(fight.rules, fight.battle, fight.mob)
    if after.turn is None:
        raise Refusal("Nobody in this fight can take a turn. Add someone with `/fight add`.")
    passed = Passed(Turn(after.round, after.turn), fight.mob)
    return timeline.push(table, replace(fight, mob=frozenset()), passed)


def undo(table: Table) -> tuple[Fight, Event | None]:
    """Take back the last step. An attack that nobody has answered yet is one, with no event."""
    fight = timeline.current(table)
    table.require_starter(fight, "undo a step")
    last = table.load(Attack, fight.last_attack) if fight.last_attack else None
    if last and last.waiting and last.steps_before == fight.steps and not last.on_reloader:
        withdraw(table, last)
        return timeline.current(table), None
    if not fight.steps:
        raise Refusal("Nothing has happened in this fight yet, so there is nothing to undo.")
    fight, event = timeline.pop(table, fight)
    table.ledger.save(replace(fight, mob=event.mob) if isinstance(event, Passed) else fight)
    if isinstance(event, Fought | Seized):
        attack = table.load(Attack, event.attack_id)
        withdraw(table, attack, event.strikes if isinstance(event, Fought) else ())
        if isinstance(event, Fought) and attack.on_reloader and attack.steps_before == fight.steps:
            # The opening that the reload gave goes with the attack that took it.
            table.ledger.save(timeline.pop(table, timeline.current(table))[0])
    return timeline.current(table), event


def withdraw(table: Table, attack: Attack, undone: tuple[int, ...] = ()) -> Attack:
    """Strike out the given blows or, if none is given, those that still wait."""
    gone = undone or [index for index, one in enumerate(attack.strikes) if one.waiting]
    strikes = (replace(s, withdrawn=True) if i in gone else s for i, s in enumerate(attack.strikes))
    attack = replace(attack, strikes=tuple(strikes))
    table.ledger.save(attack)
    if attack.fight_id:
        fight = table.load(Fight, attack.fight_id)
        idle = {attack.strikes[index].attacker.who.key for index in gone}
        table.ledger.save(replace(fight, mob=fight.mob - idle))
    return attack


def ending(table: Table, fight: Fight) -> Fight:
    table.require_starter(fight, "end the fight")
    return fight


def end(table: Table, fight_id: int) -> Fight:
    fight = ending(table, timeline.running(table, fight_id))
    for key, combatant in (fight.battle.departed | fight.battle.combatants).items():
        _carry_over(table, fight.roster[key], combatant)
    for record in table.ledger.waiting(fight.channel_id, _MAX_WAITING):
        if isinstance(record, Attack | Reload) and record.fight_id == fight.id:
            table.ledger.save(called_off(record))
    table.ledger.drop_steps(fight.id, 1, fight.steps)
    fight = replace(fight, ended=True, steps=0)
    table.ledger.put(replace(table.channel, fight_id=0))
    table.ledger.save(fight)
    return fight


def copies_of(fight: Fight, who: Who) -> list[Who]:
    """The combatants that a name stands for: itself, or every copy of its character."""
    if who.key:
        return [one for one in fight.present if one.key == who.key]
    return [
        one for one in fight.present if who.character_id and one.character_id == who.character_id
    ]


def _names_for(character: Character, copies: int, present: list[Who]) -> list[str]:
    already = any(who.character_id == character.id for who in present)
    if not character.home and (already or copies > 1):
        raise Refusal(
            f"{quoted(character.name)} is a player's character, and can be in the fight only once."
        )
    taken = {fold(who.name) for who in present}
    if copies == 1 and not already:
        return [character.full_name if fold(character.name) in taken else character.name]
    numbered = (f"{character.name} {n}" for n in count(2 if fold(character.name) in taken else 1))
    free = (name for name in numbered if fold(name) not in taken)
    return [next(free) for _ in range(copies)]


def _combatant(fight: Fight, character: Character, new_key: int) -> tuple[int, Combatant]:
    """A player who comes back into the fight is as they left it."""
    for key, combatant in fight.battle.departed.items():
        if not character.home and fight.roster[key].who.character_id == character.id:
            return key, replace(combatant, advantage=0, acted=False)
    sheet = character.sheet
    known, wounds = sheet.characteristics, sheet.wounds.left if sheet.wounds else None
    return new_key, Combatant(known.get("I"), known.get("Ag"), wounds, bool(character.home))


def _alterable(table: Table, fight: Fight, typed: str) -> list[Who]:
    """The combatants named, if the actor may change them. A character's name means every copy."""
    chosen: dict[int, Who] = {}
    for name, copies in read_names(typed, MAX_COMBATANTS):
        found = matching(name, fight.present, lambda who: who.name)
        if not found:
            close = nearest(name, (who.name for who in fight.present))
            raise Refusal(f"Nobody in this fight is called {quoted(name)}.{close}")
        stems = {fold(who.name.rpartition(" ")[0]) for who in found}
        if copies > 1 or (len(found) > 1 and stems != {fold(name)}):
            raise Refusal(f"Say who is meant: {listed(who.name for who in found)}.")
        chosen |= {who.key: who for who in found}
    for who in chosen.values():
        if not (table.is_gm or table.is_mine(who) or (table.is_mine(fight.who) and not who.npc)):
            raise Refusal(f"{quoted(who.name)} is not your character. Only a GM can do that.")
    return list(chosen.values())


def _carry_over(table: Table, member: Member, combatant: Combatant) -> None:
    """Apply what the fight changed, so that a change made elsewhere meanwhile stands too."""
    character = table.ledger.all(Character).get(member.who.character_id)
    if character and not character.home and member.wounds and combatant.wounds is not None:
        pool = character.sheet.wounds or member.wounds
        left = max(0, pool.left + combatant.wounds - member.wounds.left)
        wounds = Pool(min(left, max(pool.full, combatant.wounds)), pool.full)
        table.ledger.put(replace(character, sheet=replace(character.sheet, wounds=wounds)))
