"""How the bot behaves, whatever it is asked."""

from tests.evening.actions import Restart, Suggest
from tests.evening.steps import differences, kind


def nothing_fails(stage, step):
    yield from step.errors
    if not step.answered:
        yield "the interaction got no answer"


def only_a_deed_changes_anything(stage, step):
    """A refusal, a restart, a suggestion and the opening of a form leave all as it was."""
    if step.refused or step.form or isinstance(step.action, Restart | Suggest):
        for record in step.changed:
            was = step.before.records.get(record.id)
            if not (
                _has_lost_its_card(stage, step, record) or _forgotten_rejoin(stage, was, record)
            ):
                yield f"the {kind(record)} changed: {differences(was, record)}"
        if not step.changed and (rows := step.before.rows ^ step.after.rows):
            yield f"what is stored changed: {sorted(map(str, rows))}"
        for message in step.public:
            if message in step.sent:
                yield f"the channel was told: {message.face}"


def _has_lost_its_card(stage, step, record):
    """The bot learns of a deleted card when it next looks for it, and then calls its test off."""
    return any(
        id == record.id and one not in stage.messages for one, id in step.before.posts.items()
    )


def _forgotten_rejoin(stage, was, now):
    """A 🤝 that was left on a card is counted afresh, for the bot cannot know whom it forgot."""
    if not was or kind(now) != "assist":
        return False
    forgotten = {stage.people[one.who].id for one in stage.actions if one.name == "forget"}
    new = [one for one in now.helpers if one not in was.helpers]
    stayed = all(one in now.helpers for one in was.helpers)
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

    def __call__(self, stage, step):
        action = step.action
        if isinstance(action, Restart):
            self.restarted = True
            return
        question = action.who, action.where, str(action), step.after.rows
        answer = step.reply and step.reply.face
        if self.restarted and question == self.question and answer != self.answer:
            yield f"{self.answer} became {answer}"
        self.question, self.answer, self.restarted = question, answer, False


INVARIANTS = [
    nothing_fails,
    only_a_deed_changes_anything,
    a_double_tap_acts_once,
    nobody_is_pinged_by_text,
    ARestartShowsTheSame,
]
