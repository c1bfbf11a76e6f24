"""Cards tell the truth."""

from tests.evening import internals
from tests.evening.steps import Face, kind


class CardsMatchWhatIsStored:
    """Each card equals a fresh drawing, except that `/data forget` leaves settled cards alone."""

    def __init__(self):
        self.drawings = {}
        self.left_alone = set()

    def __call__(self, stage, step):
        for record in step.changed:
            self.drawings.pop(record.id, None)
            self.left_alone.discard(record.id)
            if step.name == "forget" and not step.before.records[record.id].waiting:
                self.left_alone.add(record.id)
        for message_id, record_id in step.after.posts.items():
            message, record = stage.messages.get(message_id), step.after.records.get(record_id)
            if message and record and record_id not in self.left_alone:
                if record_id not in self.drawings:
                    self.drawings[record_id] = Face.of(*internals.drawing(record, stage.language))
                if message.face != self.drawings[record_id]:
                    self.left_alone.add(record_id)
                    yield f"a card shows\n  {message.face}\nand not\n  {self.drawings[record_id]}"


def what_is_rolled_openly_is_shown(stage, step):
    for record in step.changed:
        old = step.before.records.get(record.id)
        if _has_news(record) and not _has_news(old) and record.id not in step.after.posts.values():
            yield f"a new {kind(record)} has no public card"


def _has_news(record):
    """A round's end needs no card if nothing happened at it."""
    return record and not record.secret and (kind(record) != "round" or record.shown)


def whoever_alters_anothers_roll_is_named(stage, step):
    for record in step.changed:
        old = step.before.records.get(record.id)
        pairs = zip(getattr(old, "rolls", ()), getattr(record, "rolls", ()), strict=False)
        for was, now in pairs:
            if len(now.earlier) > len(was.earlier) and not now.who.home:
                cards = [one for one in step.public if step.after.posts.get(one.id) == record.id]
                anothers = now.who.user_id not in (0, step.user_id)
                seen = not record.secret or record.revealed
                if anothers and seen and cards and step.action.who not in cards[-1].face.text:
                    yield f"{step.action.who} altered {now.who.name}'s roll: {cards[-1].face}"


INVARIANTS = [
    CardsMatchWhatIsStored,
    what_is_rolled_openly_is_shown,
    whoever_alters_anothers_roll_is_named,
]
