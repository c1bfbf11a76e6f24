"""A fight agrees with its own history, and keeps to the rules of turns and Advantage."""

from collections import Counter, defaultdict

from tests.evening import internals
from tests.evening.invariants.sheets import AMENDMENTS
from tests.evening.steps import differences, kind


def _changed(step):
    """Each running fight that the step changed, before and after."""
    for channel_id, now in step.after.fights.items():
        was = step.before.fights.get(channel_id)
        if was and was.id == now.id and was != now:
            yield was, now


class AReplayGivesTheSameFight:
    """It notes each sheet as its player joined, and what was done to it outside the fight since."""

    def __init__(self):
        self.joined = defaultdict(dict)
        self.outside = defaultdict(list)

    def __call__(self, stage, step):
        for fight in step.after.fights.values():
            if any(fight.id in (one.id, one.fight_id) for one in step.changed):
                steps = step.after.steps(fight)
                self._note_sheets(step, fight, steps)
                yield from self._check(step.after, fight, steps)

    def _note_sheets(self, step, fight, steps):
        joined, outside = self.joined[fight.id], self.outside[fight.id]
        outside[:] = [(min(after, fight.steps), *change) for after, *change in outside]
        untouched = steps == step.before.steps(fight)
        for id in {who.character_id for who in fight.roster.values()} & step.after.health.keys():
            now = step.after.health[id]
            was = step.before.health.get(id, now)
            if id not in joined:
                joined[id] = now
            elif untouched and was != now:
                outside.append((fight.steps, id, was, now))

    def _check(self, stored, fight, steps):
        if [one.number for one in steps] != list(range(1, fight.steps + 1)):
            yield f"a fight of {fight.steps} steps has {[one.number for one in steps]}"
        battle, states = fight.battle, []
        for one in reversed(steps):
            changes = {id: pair for id, pair in one.health.items() if pair[0] != pair[1]}
            states.insert(0, (internals.apart_from_sheets(battle), changes))
            battle = one.rewound(battle)
        if battle != type(battle)():
            yield f"wound back to its start, a fight is {battle}"
        sheets = self.joined[fight.id], self.outside[fight.id]
        replayed = internals.replayed(fight, steps, stored, *sheets)
        for number, (kept, found) in enumerate(zip(states, replayed, strict=True), 1):
            if kept != found:
                yield f"after step {number}, kept and replayed: {differences(kept, found)}"
                break


def a_player_is_in_one_fight(stage, step):
    present = (who for fight in step.after.fights.values() for who in fight.present)
    for id, times in Counter(who.character_id for who in present).items():
        if times > 1 and id in step.after.health:
            yield f"{step.after.characters[id].name} is in {times} fights"


def every_combatant_has_a_sheet(stage, step):
    gone = step.before.characters.keys() - step.after.characters.keys()
    for fight in step.after.fights.values():
        for key in fight.battle.combatants:
            if (who := fight.roster[key]).character_id in gone:
                yield f"{who.name} is in a fight, and was deleted"


def only_a_deed_that_stands_spends_a_turn(stage, step):
    for fight in step.after.fights.values():
        if spent := fight.battle.mob:
            own = (one for one in step.after.records.values() if one.fight_id == fight.id)
            doers = {who.key for record in own for who in _doers(record, fight)}
            for key in spent - doers - _healers(step.after, fight):
                yield f"{fight.roster[key].name}'s turn is spent, with nothing to show for it"


def _healers(stored, fight):
    treatments = (getattr(one, "treatment", None) for one in stored.records.values())
    applied = {one.action for one in treatments if one}
    steps = (one for one in stored.steps(fight) if one.action in applied)
    return {one.event.key for one in steps if kind(one.event) == "acted"}


def _doers(record, fight):
    if kind(record) == "attack":
        this_round = record.turn and record.turn.round == fight.battle.round
        return [one.attacker.who for one in record.strikes if this_round and not one.withdrawn]
    roles = (getattr(record, role, None) for role in ("caster", "sufferer", "reloader", "mover"))
    return [] if getattr(record, "withdrawn", False) else filter(None, roles)


def every_turn_is_called(stage, step):
    for was, now in _changed(step):
        begun = was.battle.current is not None and now.battle.turn is not None
        if begun and was.turn != now.turn and step.name != "forget" and not step.posts_failed:
            name = now.acting.name
            sent = (one for one in step.sent if one.channel_id == now.channel_id and not one.reader)
            # Other languages share only the name or, for someone forgotten, its number.
            call = name.removeprefix("Someone") if stage.locales else f"{name}'s turn"
            if not any(call in one.face.text for one in sent):
                yield f"the turn passed to {name}, and no card says so"


class AdvantageFollowsTheRules:
    """Under `points` it goes with any Wound, and does not decay after a round with a gain."""

    def __init__(self):
        self.gains = {}

    def __call__(self, stage, step):
        for was, now in _changed(step):
            if step.name in (
                *AMENDMENTS,
                "/fight undo",
                "attack_cancel",
                "fate",
                "second_weapon",
                "more",
            ):
                self.gains.pop(now.id, None)
            elif now.rules.advantage == "points":
                yield from self._check(step, was, now)

    def _check(self, step, was, now):
        gains = self.gains.setdefault(now.id, set())
        for key in was.battle.combatants.keys() & now.battle.combatants.keys():
            old, new = was.battle.combatants[key], now.battle.combatants[key]
            name = now.roster[key].name
            if new.advantage > old.advantage:
                gains.add((key, _round_of_deed(step, was, now)))
            left = old.health.left, new.health.left
            hurt = None not in left and left[1] < left[0]
            typed = step.action.typed
            here = "wounds: -" in typed and now.channel_id == step.channel_id
            if hurt and here and new.advantage and "advantage:" not in typed:
                yield f"{name} lost Wounds and kept their Advantage"
            next_round = now.battle.round == was.battle.round + 1 and old.health == new.health
            # Being outnumbered costs a point of its own.
            kept = old.advantage - (len(old.engaged) > 1)
            # A condition costs all Advantage, even one that the round's end takes away again.
            next_round = next_round and step.name != "/condition"
            # So does a Wound that is lost to the round's end, and regenerated there.
            next_round = next_round and key not in _hurt_at_the_rounds_end(step, now)
            if next_round and (key, was.battle.round) in gains and new.advantage < kept:
                yield f"{name} gained Advantage in round {was.battle.round}, and it decayed"


def _round_of_deed(step, was, now):
    """A blow that fells the last in the order is struck in the round that it ends."""
    if any(kind(record) == "attack" for record in step.changed):
        return was.battle.round
    return now.battle.round


def _hurt_at_the_rounds_end(step, fight):
    ends = (one for one in step.made if one.id == fight.round_end)
    return {tick.key for end in ends for tick in end.ticks if tick.what == "hurt"}


def a_cards_blows_follow_each_other(stage, step):
    """Whoever loses a blow has none of the tracker's Advantage in the card's next."""
    for attack in step.changed:
        if kind(attack) != "attack" or not attack.fight_id or attack.rules.advantage != "points":
            continue
        beaten = set()
        rolled = [one for one in attack.strikes if one.rolls and not one.withdrawn]
        for strike in sorted(rolled, key=lambda one: one.rolls):
            for roll in (attack.rolls[index] for index in strike.rolls):
                lost = (strike.step, roll.who.key) in beaten
                if lost and any(one.moves == "advantage" for one in _tracked(roll)):
                    yield f"{roll.who.name} lost a blow, and has Advantage in the next"
            blow, keys = attack.blow(strike), [strike.attacker.who.key, strike.defender.key]
            if blow.winner and blow.opposed:
                winner, loser = keys if blow.winner == "attacker" else reversed(keys)
                beaten = beaten - {(strike.step, winner)} | {(strike.step, loser)}


def _tracked(roll):
    """A foe who is Prone gives Advantage too, however the last blow went."""
    return [one for one in roll.now.ask.modifiers if one.tracked and one.source == "Advantage"]


INVARIANTS = [
    AReplayGivesTheSameFight,
    a_player_is_in_one_fight,
    every_combatant_has_a_sheet,
    only_a_deed_that_stands_spends_a_turn,
    every_turn_is_called,
    AdvantageFollowsTheRules,
    a_cards_blows_follow_each_other,
]
