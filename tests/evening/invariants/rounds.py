"""Each round ends once, and nobody has two turns in it. Both are read from the cards."""

import re
from collections import Counter, defaultdict

_ROUND_END = re.compile(r"^End of round (\d+)$", re.MULTILINE)


class EachRoundEndsOnce:
    """A round's end that was undone is struck out, and does not count."""

    def __init__(self):
        self.fight_of_card = {}
        self.record_of_card = {}

    def __call__(self, stage, step):
        onlooker = stage.onlooker
        trackers = onlooker.trackers_before | onlooker.trackers
        for card in step.sent:
            if (
                not card.reader
                and card.channel_id in trackers
                and _ROUND_END.search(card.face.text)
            ):
                self.fight_of_card[card.id] = trackers[card.channel_id].fight_id
                self.record_of_card[card.id] = step.after.posts.get(card.id, card.id)
        # Post again gives a second card to the same end of a round.
        standing = {
            (fight_id, int(round), self.record_of_card[id])
            for id, fight_id in self.fight_of_card.items()
            if id in stage.messages
            for round in _ROUND_END.findall(stage.messages[id].face.text)
        }
        ends = Counter((fight_id, round) for fight_id, round, _ in standing)
        for (_, round), times in ends.items():
            if times > 1:
                yield f"round {round} has ended {times} times"
        for tracker in onlooker.trackers.values():
            if (tracker.fight_id, tracker.round) in ends:
                yield f"round {tracker.round} has ended, and {tracker.name} has a turn in it"


class NobodyHasTwoTurnsInARound:
    """A turn that was ended comes back only by undo, or by leaving the fight and joining again."""

    def __init__(self):
        self.ended = defaultdict(list)
        # A change that fells whoever is acting passes the turn, and its own Undo brings that back.
        self.passers = defaultdict(set)

    def __call__(self, stage, step):
        for channel_id, now in stage.onlooker.trackers.items():
            was, ended = stage.onlooker.trackers_before.get(channel_id), self.ended[now.fight_id]
            here = channel_id == step.channel_id
            if was is None or was.fight_id != now.fight_id:
                # Anything may have been undone while there was no tracker to show it.
                ended.clear()
                continue
            ended[:] = [one for one in ended if one.name in now.card.face.text]
            if _turn(was) == _turn(now):
                continue
            turns = [_turn(one) for one in ended]
            passers = self.passers[now.fight_id]
            passers |= {record.id for record in step.made}
            own_undo = step.name == "undo" and step.control.target in passers
            # So does moving them to another channel's fight, which is undone there.
            if step.name == "/fight add":
                passers.add(step.channel_id)
            if own_undo or (step.name == "/fight undo" and (here or step.channel_id in passers)):
                if _turn(now) in turns:
                    del ended[turns.index(_turn(now)) :]
            elif now.round < was.round:
                yield f"round {was.round} went back to round {now.round}"
            elif _turn(now) in turns:
                yield f"{now.name} has a second turn in round {now.round}"
            elif here and step.name in ("/fight next", "fight_next"):
                ended.append(was)


def _turn(tracker):
    return tracker.round, tracker.turn


INVARIANTS = [EachRoundEndsOnce, NobodyHasTwoTurnsInARound]
