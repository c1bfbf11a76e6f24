"""How the bot behaves, whatever it is asked."""

import re

from tests.evening.actions import Restart, Suggest
from tests.evening.steps import differences, kind


def nothing_fails(stage, step):
    # The bot may warn of a message that Discord refused, but not crash on it.
    yield from (one for one in step.errors if "Traceback" in one or not step.posts_failed)
    if not (step.answered or step.posts_failed):
        yield "the interaction got no answer"


def only_a_deed_changes_anything(stage, step):
    """A refusal, a question, a restart, a suggestion and a form's opening leave all as it was."""
    restart = isinstance(step.action, Restart)
    if step.refused or step.asks_first or step.form or restart or isinstance(step.action, Suggest):
        for record in step.changed:
            was = step.before.records.get(record.id)
            excused = _forgotten_rejoin(stage, was, record) or _never_posted(step, record)
            if not (excused or (restart and _lost_its_reactions(step, record))):
                yield f"the {kind(record)} changed: {differences(was, record)}"
        rows = step.before.rows ^ step.after.rows
        if rows and not step.changed and not (step.asks_first and step.changed_nothing):
            yield f"what is stored changed: {sorted(map(str, rows))}"
        for message in step.public:
            # A restart posts the waiting cards that never went out.
            owed = restart and (message.live or _first_tracker(step, message))
            if message in step.sent and not owed:
                yield f"the channel was told: {message.face}"


def _first_tracker(step, message):
    """The tracker of a fight that had none. While nobody has joined, it has no button."""
    fight = step.before.fights.get(message.channel_id)
    shows_it = fight and step.after.posts.get(message.id) == fight.id
    return shows_it and fight.id not in step.before.posts.values()


def _lost_its_reactions(step, record):
    """Those who helped by a 🤝 on a card that is gone stay, as if they had pressed Join."""
    posts = (stored.posts.items() for stored in (step.before, step.after))
    before, after = ({message for message, id in one if id == record.id} for one in posts)
    return kind(record) == "assist" and bool(before - after)


def _never_posted(step, record):
    """A secret challenge whose public card Discord refused is stored as called off."""
    new = record in step.made and kind(record) == "opposed"
    return step.posts_failed and new and not (record.waiting or record.rolls)


def _forgotten_rejoin(stage, was, now):
    """A 🤝 that was left on a card is counted afresh, for the bot cannot know whom it forgot."""
    if not was or kind(now) != "assist":
        return False
    forgotten = {stage.people[one.who].id for one in stage.actions if one.name == "forget"}
    new = [one for one in now.helpers if one not in was.helpers]
    # One who has pressed Join since is found to be reacting too.
    stayed = all(one in now.helpers or one.who.user_id in forgotten for one in was.helpers)
    return new and stayed and all(one.reacted and one.who.user_id in forgotten for one in new)


def a_double_tap_acts_once(stage, step):
    if step.again and (step.changed or step.before.characters != step.after.characters):
        yield f"[{step.action.label}] and then [{step.control.label}] both acted"


def nobody_is_pinged_by_text(stage, step):
    for request in step.requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data") or body
        if (body.get("content") or body.get("embeds")) and body["allowed_mentions"]["parse"]:
            yield f"{request.path} lets its text notify people"


class ARestartShowsTheSame:
    """The same question gets the same answer before and after, so no state lives in memory."""

    def __init__(self):
        self.question = self.answer = self.restarted = None
        self.reposted = []

    def __call__(self, stage, step):
        action = step.action
        if isinstance(action, Restart):
            self.restarted = True
            self.reposted = [one.id for one in step.sent]
            return
        question = action.who, action.where, str(action), step.after.rows
        answer = step.reply and step.reply.face
        differs = self.restarted and question == self.question and answer != self.answer
        if differs and not self._only_links_moved(answer):
            yield f"{self.answer} became {answer}"
        self.question, self.answer, self.restarted = question, answer, False

    def _only_links_moved(self, answer):
        """A restart posts a lost card again, and the log then leads to the new one."""
        pattern = re.escape(str(answer))
        for id in self.reposted:
            pattern = pattern.replace(str(id), r"\d+")
        return self.reposted and re.fullmatch(pattern, str(self.answer))


INVARIANTS = [
    nothing_fails,
    only_a_deed_changes_anything,
    a_double_tap_acts_once,
    nobody_is_pinged_by_text,
    ARestartShowsTheSame,
]
