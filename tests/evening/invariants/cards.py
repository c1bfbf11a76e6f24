"""Cards tell the truth."""

from tests.evening import internals
from tests.evening.steps import Face, kind


class CardsMatchWhatIsStored:
    """Whatever is open has a card, and each card equals a fresh drawing of its record.

    A card is a message that the bot has noted, or one that was a drawing of a new record when it
    was sent. `/data forget` leaves settled cards alone.
    """

    def __init__(self):
        self.drawings = {}
        self.unnoted = {}
        self.left_alone = set()

    def __call__(self, stage, step):
        for record in step.changed:
            old = step.before.records.get(record.id)
            self.drawings[record.id] = face = Face.of(*internals.drawing(record, stage.catalogues))
            self.left_alone.discard(record.id)
            if step.name == "forget" and old and not old.waiting:
                self.left_alone.add(record.id)
            if _has_news(record) and not _has_news(old):
                found = {one.id: record.id for one in step.public if one.face == face}
                self.unnoted |= found
                if not (found or step.posts_failed) and record.id not in step.after.posts.values():
                    yield f"a new {kind(record)} has no public card"
        for message_id, record_id in (self.unnoted | step.after.posts).items():
            message, drawn = stage.messages.get(message_id), self.drawings.get(record_id)
            current = record_id in step.after.records and record_id not in self.left_alone
            if message and current and message.face != drawn:
                self.left_alone.add(record_id)
                yield f"a card shows\n  {message.face}\nand not\n  {drawn}"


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
    whoever_alters_anothers_roll_is_named,
]
