"""Running a fight: its start, its turns, taking steps back, and its end."""

from msgspec.structs import replace

from bot.records.attacks import Attack, Reload, Turn
from bot.records.fights import (
    Event,
    Fight,
    Fought,
    Passed,
    Seized,
)
from bot.services import timeline, wounds
from bot.services.abandon import called_off
from bot.services.table import Stale, Table
from rules.combat import fight as combat
from rules.refusal import Refusal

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


def next_turn(table: Table, fight: Fight, ending: Turn | None = None) -> Fight:
    if ending and fight.turn and ending != fight.turn:
        raise Stale("That turn has already ended. Use Next on the newest card, or on the tracker.")
    if not ((acting := fight.acting) and table.is_mine(acting)):
        table.require_starter(fight, "end someone else's turn")
    after = combat.next_turn(fight.rules, fight.battle, fight.mob)
    if after.turn is None:
        raise Refusal("Nobody in this fight can take a turn. Add someone with `/fight add`.")
    passed = Passed(Turn(after.round, after.turn), fight.mob)
    return timeline.push(table, replace(fight, mob=frozenset()), passed)


def undo(table: Table) -> tuple[Fight, Event | Attack]:
    """Take back the last step, or an attack that was declared since and still waits."""
    fight = timeline.current(table)
    table.require_starter(fight, "undo a step")
    undone: Event | Attack
    if newer := [one for one in waiting_attacks(table, fight) if one.steps_before >= fight.steps]:
        undone = call_off(table, newer[0])
    elif fight.steps:
        fight, undone = timeline.pop(table, fight)
        table.ledger.save(replace(fight, mob=undone.mob) if isinstance(undone, Passed) else fight)
        if isinstance(undone, Fought | Seized):
            attack = table.load(Attack, undone.attack_id)
            undone = _take_back(table, attack, undone.strikes if isinstance(undone, Fought) else ())
    else:
        raise Refusal("Nothing has happened in this fight yet, so there is nothing to undo.")
    return timeline.current(table), undone


def waiting_attacks(table: Table, fight: Fight) -> list[Attack]:
    """Newest first."""
    waiting = table.ledger.waiting(fight.channel_id, _MAX_WAITING)
    return [one for one in waiting if isinstance(one, Attack) and one.fight_id == fight.id]


def call_off(table: Table, attack: Attack) -> Attack:
    return _take_back(table, attack, attack.waiting_places())


def withdraw(table: Table, attack: Attack, gone: tuple[int, ...]) -> Attack:
    """Strike out blows. Their attackers have their turns back."""
    attack = attack.withdrawing(gone)
    table.ledger.save(attack)
    if attack.turn and (fight := table.load(Fight, attack.fight_id)).turn == attack.turn:
        idle = {attack.strikes[i].attacker.who.key for i in gone if not attack.strikes[i].extra}
        table.ledger.save(replace(fight, mob=fight.mob - idle))
    return attack


def _take_back(table: Table, attack: Attack, gone: tuple[int, ...]) -> Attack:
    """Withdraw blows and, if it is the last step, the opening that a reload gave them."""
    fight = table.load(Fight, attack.fight_id) if attack.fight_id else None
    if fight and attack.on_reloader and attack.steps_before == fight.steps:
        table.ledger.save(timeline.pop(table, fight)[0])
    return withdraw(table, attack, gone)


def ending(table: Table, fight: Fight) -> Fight:
    table.require_starter(fight, "end the fight")
    return fight


def end(table: Table, fight_id: int) -> Fight:
    fight = ending(table, timeline.running(table, fight_id))
    wounds.carry_over(table, fight)
    for record in table.ledger.waiting(fight.channel_id, _MAX_WAITING):
        if isinstance(record, Attack | Reload) and record.fight_id == fight.id:
            table.ledger.save(called_off(record))
    table.ledger.drop_steps(fight.id, 1, fight.steps)
    fight = replace(fight, ended=True, steps=0)
    table.ledger.put(replace(table.channel, fight_id=0))
    table.ledger.save(fight)
    return fight
