"""An extended test is the sum of its rolls."""

import re

from tests.evening.actions import Command, Tap


def totals_add_up(stage, step):
    for test in step.after.all("extended") if step.changed else ():
        goal, limit, total, counted = test.progress.goal, test.progress.limit, 0, 0
        for position, record in enumerate(rolls := step.after.rolls_in(test), 1):
            if (record.link.position, record.link.before.total) != (position, total):
                yield f"roll {position} of {test.name} follows {total}, and holds {record.link}"
            if total < goal and counted != limit:
                total, counted = max(0, total + _gain(test.rules, record.outcome())), counted + 1
        if (test.progress.total, test.progress.rolls, test.length) != (total, counted, len(rolls)):
            yield f"{test.name} holds {test.progress}, and its {counted} rolls make {total}"


def _gain(rules, outcome):
    least = rules.extended_zero == "on" and outcome.level == 0
    if outcome.success:
        gain = 1 if least else outcome.level
    else:
        gain = -1 if least else min(0, outcome.level)
    return max(0, gain) if rules.extended_fails == "ignore" else gain


def an_abandoned_test_stays_as_it_was(stage, step):
    for test in step.before.all("extended") if step.changed else ():
        now = step.after.records.get(test.id, test)
        if test.abandoned and now.progress != test.progress:
            yield f"{test.name} was given up at {test.progress}, and is now at {now.progress}"


def _answers(stage, message, name):
    """Whether a message was sent by a command of this name."""
    numbers = {number for (number, _), id in stage.cards.items() if id == message.id}
    commands = (one for one in stage.actions if isinstance(one, Command))
    return any(one.number in numbers and one.name == name for one in commands)


def a_card_that_offers_roll_is_true(stage, step):
    """An earlier roll's card gives the total as of then. Any other public one gives today's."""
    for message in stage.messages.values() if step.changed and step.name != "forget" else ():
        for control in () if message.reader else message.live:
            if control.custom_id.startswith("extended_roll:"):
                test = step.after.records.get(control.target)
                if test not in step.changed:
                    continue
                earlier = [one.id for one in step.after.rolls_in(test)[:-1]]
                record = step.after.records.get(step.after.posts.get(message.id))
                undone = getattr(record, "link", None) and record.withdrawn
                # The answer to `/extended undo` is a copy of the undone roll's card.
                undone = undone or _answers(stage, message, "/extended undo")
                if undone or (record and record.id in earlier):
                    continue
                total = int(re.search(r"(\d+)/\d+", message.face.text)[1])
                if not test.waiting or total != test.progress.total:
                    state = "open" if test.waiting else "over"
                    yield f"{test.name} is {state} at {test.progress.total}: {message.face}"


def one_tap_rolls_their_own_number(stage, step):
    """Roll uses a sheet, the test's bare number, or what this person typed for a standing roll."""
    if not (isinstance(step.action, Tap) and step.name == "extended_roll" and step.made):
        return
    test, (target,) = step.before.records[step.control.target], _targets(step.made[0])
    standing = (
        record
        for record in step.before.records.values()
        if not (getattr(record, "link", None) and record.withdrawn)
    )
    theirs = {one.value for record in standing for one in _targets(record, step.user_id)}
    if test.who.user_id == step.user_id or not target.label:
        theirs |= set(map(int, re.findall(r"\d+", test.skill)))
    if not target.saved and target.value not in theirs:
        yield f"{step.action.who} rolled against {target.value}, which is not theirs"


def _targets(record, user_id=None):
    return [
        target
        for roll in getattr(record, "rolls", ())
        if user_id in (None, record.who.user_id, roll.who.user_id)
        for attempt in (*roll.earlier, roll.now)
        for target in attempt.ask.targets
    ]


INVARIANTS = [
    totals_add_up,
    an_abandoned_test_stays_as_it_was,
    a_card_that_offers_roll_is_true,
    one_tap_rolls_their_own_number,
]
