"""What can be seen around one step: Discord's messages, and the database as its file holds it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from tests.evening import internals
from tests.evening.language import in_english
from tests.game import RED

_UPDATE_MESSAGE, _EPHEMERAL = 7, 64


class Control(NamedTuple):
    custom_id: str
    label: str = ""
    place: tuple[int, int] = (0, 0)
    disabled: bool = False
    values: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    @property
    def act(self):
        return internals.meaning_of(self.custom_id)[0]

    @property
    def target(self):
        return internals.meaning_of(self.custom_id)[1]

    def is_for(self, tap):
        named = tap.value in self.values if self.values else tap.label == self.label
        return named and self.act == tap.act


class Face(NamedTuple):
    """All that a card shows."""

    texts: tuple[str, ...]
    colours: tuple[int, ...]
    controls: tuple[Control, ...]

    @staticmethod
    def of(embeds, rows):
        texts = (
            text
            for embed in embeds
            for text in (
                embed.get("title"),
                embed.get("description"),
                embed.get("footer", {}).get("text"),
            )
        )
        controls = (
            Control(
                item["custom_id"],
                item.get("label") or item.get("placeholder", ""),
                (row, column),
                bool(item.get("disabled")),
                tuple(one["value"] for one in item.get("options", ())),
                tuple(
                    text
                    for one in item.get("options", ())
                    for text in (one["label"], one.get("description"))
                    if text
                ),
            )
            for row, items in enumerate(rows)
            for column, item in enumerate(items["components"])
        )
        colours = tuple(embed.get("color") for embed in embeds)
        return Face(tuple(filter(None, texts)), colours, tuple(controls))

    @property
    def text(self):
        return _as_read(self.texts)

    def __str__(self):
        buttons = (f"({one.label})" if one.disabled else f"[{one.label}]" for one in self.controls)
        return " ".join([self.text.replace("\n", " ¦ "), *buttons])


@lru_cache(4096)
def _as_read(texts):
    return in_english(re.sub(r"\*\*|\\", "", "\n".join(texts)))


@dataclass(frozen=True)
class Message:
    """One version of a message. A private one has a `reader`."""

    id: int
    channel_id: int
    reader: str | None
    content: str
    face: Face
    file: str

    @property
    def address(self):
        return self.channel_id, self.id

    @property
    def live(self):
        return [control for control in self.face.controls if not control.disabled]

    @property
    def everything(self):
        """All that its readers can get at, the ids of its buttons included."""
        controls = self.face.controls
        parts = (text for one in controls for text in (one.label, *one.choices))
        return "\n".join([self.content, self.face.text, self.file, *parts, *self._id_words])

    @property
    def _id_words(self):
        # The numbers before the last part of an id count steps and places.
        return (one.custom_id.split(":", 4)[-1] for one in self.face.controls)

    @property
    def asks_first(self):
        return any(one.custom_id.startswith("go_on:") for one in self.live)

    @property
    def is_refusal(self):
        """Red and private, with no title or footer as a failed secret roll has."""
        face = self.face
        return bool(self.reader) and face.colours == (RED,) and len(face.texts) == 1


class Form(NamedTuple):
    """A form that is open on someone's screen. `control` holds its id."""

    result: object
    who: str
    where: str
    card: Message | None
    control: Control
    field: str
    text: str
    words: tuple[str, ...]


class Write(NamedTuple):
    """A request that sends a `new` message or edits one. It lets Discord mention the `notified`."""

    new: bool
    private: bool
    content: str
    notified: set[int]

    @staticmethod
    def of(request):
        whole = request.json if isinstance(request.json, dict) else {}
        body = whole.get("data") or whole
        return Write(
            request.method == "POST" and whole.get("type") != _UPDATE_MESSAGE,
            bool(body.get("flags", 0) & _EPHEMERAL),
            body.get("content") or "",
            set(map(int, (body.get("allowed_mentions") or {}).get("users", ()))),
        )


def kind(value):
    return value.__struct_config__.tag


def differences(one, other, path=""):
    """Where two stored values differ, as in `.combatants.2.advantage: 1, 0`."""
    one, other = _opened(one), _opened(other)
    if isinstance(one, dict) and isinstance(other, dict):
        inner = (differences(one.get(key), other.get(key), f"{path}.{key}") for key in one | other)
        return "; ".join(filter(None, inner))
    return "" if one == other else f"{path}: {one}, {other}"


def _opened(value):
    if isinstance(value, Struct):
        return asdict(value)
    return dict(enumerate(value)) if isinstance(value, tuple) else value


class Stored:
    """The database at one moment."""

    def __init__(self, connection):
        def read(query):
            return connection.execute(query).fetchall()

        self.bodies = dict(read("SELECT id, body FROM records ORDER BY id"))
        self.documents = read("SELECT kind, id, body FROM documents ORDER BY kind, id")
        self._steps = read("SELECT body FROM steps ORDER BY timeline, number")
        self._patches = read("SELECT * FROM patches")
        self._tables = read("SELECT * FROM random_tables")
        self.posts = dict(read("SELECT message_id, record_id FROM posts"))
        self.characters, self.players, self.scopes = (
            {id: internals.read_document(of, body) for of, id, body in self.documents if of == name}
            for name in ("character", "player", "scope")
        )
        self.records = {id: internals.read_record(body) for id, body in self.bodies.items()}
        for fight in self.all("fight"):
            self.records[fight.id] = internals.with_sheets(fight, self.characters)

    @cached_property
    def rows(self):
        """Everything that is part of the game."""
        return {*self.bodies.values(), *self.documents, *self._steps, *self._patches, *self._tables}

    @cached_property
    def rows_but_questions(self):
        """A question is kept in its asker's document, which may have been made just for it.

        So are the presses that brought it up and dropped it, lest a double tap act twice.
        """
        no_taps = {"questions": {}, "last_tap": ("", 0.0), "turned": (0, 0.0)}
        players = (replace(one, **no_taps) for one in self.players.values())
        rest = {repr(one) for one in players if one != type(one)(one.id)}
        return self.rows - {row for row in self.documents if row[0] == "player"} | rest

    @cached_property
    def fights(self):
        """The fight that is running in each channel."""
        return {one.channel_id: one for one in self.all("fight") if not one.ended}

    @cached_property
    def health(self):
        """The Wounds, conditions and injuries of each player's character."""
        players = (one for one in self.characters.values() if not one.home)
        return {one.id: internals.health_of(one.sheet) for one in players}

    def all(self, of):
        return [record for record in self.records.values() if kind(record) == of]

    def steps(self, fight):
        steps = (internals.read_step(body) for (body,) in self._steps)
        return [step for step in steps if step.timeline == fight.id]

    def rolls_in(self, test):
        """The rolls that stand in an extended test, in order."""
        links = ((getattr(one, "link", None), one) for one in self.records.values())
        standing = [one for link, one in links if link and link.test_id == test.id]
        return sorted((one for one in standing if not one.withdrawn), key=_position)


def _position(record):
    return record.link.position


@dataclass
class Step:
    """One interaction or event, and all that came of it.

    `card` and `control` are what was pressed, and `again` marks a double tap's second. `shown` has
    each version of each message that was sent or edited, and `sent` only the new messages.
    A press that goes on with a command that asked first has that command's step as `asked`.
    """

    action: object
    user_id: int
    channel_id: int
    card: Message | None
    control: Control | None
    again: bool
    before: Stored
    after: Stored
    shown: list[Message]
    sent: list[Message]
    reply: Message | None
    answered: bool
    form: Form | None
    suggestions: list[dict]
    requests: list
    errors: list[str]
    posts_failed: bool
    asked: "Step | None"

    @property
    def name(self):
        if self.asked:
            return self.asked.name
        return self.control.act if self.control else self.action.name

    @property
    def asks_first(self):
        return bool(self.reply and self.reply in self.sent and self.reply.asks_first)

    @property
    def changed_nothing(self):
        return self.before.rows_but_questions == self.after.rows_but_questions

    @cached_property
    def writes(self):
        return [Write.of(request) for request in self.requests if request.json]

    @property
    def refused(self):
        return bool(self.reply and self.reply.is_refusal)

    @property
    def public(self):
        return [message for message in self.shown if not message.reader]

    def moves_combatants_of(self, channel_id):
        was, now = (stored.fights.get(channel_id) for stored in (self.before, self.after))
        return was and now and was.battle.combatants.keys() != now.battle.combatants.keys()

    @property
    def returns_someone_to_a_fight(self):
        """An undone move does. Whatever they missed there is then played as if they had stayed."""
        others = self.after.fights.keys() - {self.channel_id}
        return any(map(self.moves_combatants_of, others))

    @cached_property
    def changed(self):
        """The records that are new or different. A fight changes with its players' sheets."""
        old, new = self.before.records, self.after.records
        return [one for id, one in new.items() if one is not old.get(id) and one != old.get(id)]

    @property
    def made(self):
        return [record for record in self.changed if record.id not in self.before.records]
