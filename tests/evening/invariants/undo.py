"""Undo restores the state before the last thing that was done."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from tests.evening.invariants.sheets import AMENDMENTS, ATTACKS, BY_HAND, MAGIC, ON_THE_SHEET
from tests.evening.steps import differences

_ONE_STEP = {"/fight add", "/fight remove", "/fight set", "/fight next", "fight_next", "/reload"}
_ONE_STEP |= {"stand", "struggle", "end_condition"}


class Done(NamedTuple):
    what: str
    state: object
    # The health, before and after, of each player whom it changed.
    health: dict
    # The players whose health was changed from elsewhere since.
    shaken: set


def _state(fight):
    """A fight less its players' health, which may also change elsewhere, and who has left it."""
    combatants = {
        key: one if one.npc else replace(one, health=None)
        for key, one in fight.battle.combatants.items()
    }
    return replace(fight.battle, combatants=combatants, departed={})


def _waiting(stored, fight):
    records = stored.records.values()
    return [one for one in records if one.fight_id == fight.id and one.waiting]


class UndoRestoresTheFight:
    """An amendment rewrites the past, so after one the fight is held only to its replay."""

    def __init__(self):
        self.done = defaultdict(list)

    def __call__(self, stage, step):
        before, after = step.before, step.after
        hurt = {
            id: (before.health[id], left)
            for id, left in after.health.items()
            if before.health.get(id, left) != left
        }
        for channel_id, now in after.fights.items():
            was, done = before.fights.get(channel_id), self.done[now.id]
            mine = [one for one in step.changed if now.id in (one.id, one.fight_id)]
            if was is None or not mine:
                continue
            if channel_id != step.channel_id or step.name in ON_THE_SHEET:
                self._changed_elsewhere(done, hurt, _state(was) != _state(now))
            elif step.name == "/fight undo":
                if step.returns_someone_to_a_fight:
                    done.clear()
                elif done:
                    yield from _compare(done.pop(), step, now, hurt)
            elif _is_one_deed(step, now, hurt):
                done.append(Done(str(step.action), _state(was), hurt, set()))
            elif step.name == "defend" and done and _settles_newest(step, was, mine):
                done[-1] = done[-1]._replace(health=hurt)
            else:
                done.clear()

    def _changed_elsewhere(self, done, hurt, more_than_health):
        if more_than_health:
            done.clear()
        for one in done:
            one.health.update({id: None for id in hurt if id in one.health})
            one.shaken.update(hurt)


def _is_one_deed(step, fight, hurt):
    """Whether one undo should take back all that this step did."""
    if step.name in ATTACKS:
        # All of its blows were rolled at once, or none.
        return len({bool(strike.rolls) for strike in step.made[0].strikes}) == 1
    if step.name in BY_HAND:
        added = step.after.steps(fight)[step.before.records[fight.id].steps :]
        inside = hurt.keys() <= {who.character_id for who in fight.present}
        return added and inside and all(one.role != "aside" for one in added)
    if step.name in MAGIC:
        return fight.steps > step.before.records[fight.id].steps
    if step.name in ("due", "deflect"):
        # Its card may be left from an earlier fight.
        return step.before.records[step.control.target].fight_id == fight.id
    return step.name in _ONE_STEP


def _settles_newest(step, fight, changed):
    attack = step.before.records[step.control.target]
    newest = [attack] == _waiting(step.before, fight) and step.before.steps(fight)[
        -1
    ].action == attack.id
    return newest and not (attack.rolls or attack.on_reloader or _waiting(step.after, fight))


def _compare(done, step, fight, hurt):
    state, earlier = _state(fight), done.state
    others = (one for one in step.after.fights.values() if one.id != fight.id)
    elsewhere = {who.character_id for one in others for who in one.present if not who.npc}
    if any(fight.roster[key].character_id in elsewhere for key in earlier.combatants):
        # They stay in the fight that they have joined since.
        return
    for key, one in state.combatants.items():
        # That later change stands, and may cost them the Advantage that the undo gave back.
        if fight.roster[key].character_id in done.shaken and not one.advantage:
            earlier = (
                earlier.with_combatant(key, advantage=0) if key in earlier.combatants else earlier
            )
    if state != earlier:
        yield f"before {done.what}, and after its undo: {differences(earlier, state)}"
    for id in (hurt.keys() | done.health.keys()) & step.after.health.keys():
        if (change := done.health.get(id, ())) is not None:
            expected = change[0] if change else step.before.health[id]
            if wrong := differences(expected, step.after.health[id]):
                yield f"undoing {done.what} left {step.after.characters[id].name} at {wrong}"


class UndoRestoresTheExtendedTest:
    """With no name, it takes back the last thing that was done to any test in the channel."""

    def __init__(self):
        self.done = defaultdict(list)

    def __call__(self, stage, step):
        done = self.done[step.channel_id]
        if step.name in AMENDMENTS and step.changed:
            # It can change an earlier total, and leave the last as it was at the floor of 0.
            done.clear()
        for now in step.after.all("extended") if step.changed else ():
            was = step.before.records.get(now.id, now)
            if _standing(was) == _standing(now):
                continue
            own = [one for one in done if one.id == now.id]
            if step.name == "/extended undo":
                if done and not step.action.options and done[-1].id != now.id:
                    yield f"it undid something of {now.name}, and the last was {done[-1].name}"
                if own:
                    done[:] = [one for one in done if one is not own[-1]]
                    if _standing(now) != _standing(own[-1]):
                        yield f"it left {_standing(now)}, and not {_standing(own[-1])}"
            elif now.length > was.length or now.abandoned > was.abandoned:
                done.append(was)
            else:
                done.clear()


class UndoRestoresTheSheet:
    """Undo leaves no trace of what a roll did to someone, if nothing has happened since."""

    def __init__(self):
        self.last = {}

    def __call__(self, stage, step):
        for id, now in step.after.health.items():
            was = step.before.health.get(id, now)
            if was == now:
                continue
            record_id, earlier = self.last.pop(id, (0, None))
            if step.name in ("heal_undo", "call_undo") and step.control.target == record_id:
                if wrong := differences(earlier, now):
                    yield f"Undo left {step.after.characters[id].name} at {wrong}"
            elif step.name in ("heal", "call_roll"):
                self.last[id] = step.control.target, was


def _standing(test):
    return test.progress, test.length, test.abandoned


INVARIANTS = [UndoRestoresTheFight, UndoRestoresTheExtendedTest, UndoRestoresTheSheet]
