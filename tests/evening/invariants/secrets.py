"""Nobody reads, or can work out, what is not theirs to know."""

import re
from collections import defaultdict

from tests.evening import cast
from tests.evening.actions import Command
from tests.evening.invariants.inference import given_away
from tests.evening.steps import kind


def readings(step):
    """Each text that the step put before someone, with its reader, or None for everyone."""
    for message in step.shown:
        yield message.reader, message.everything, message
    who = step.action.who
    if step.form:
        yield who, "\n".join([*step.form.words, step.form.text]), None
    for one in step.suggestions:
        yield who, f"{one['name']}\n{one['value']}", None
    if isinstance(step.action, Command) and step.reply and not step.reply.reader:
        # Discord shows anyone the arguments behind a public reply.
        yield None, str(step.action), None


class NpcNumbersStayHidden:
    """Where `npc-numbers` has ever been `shown`, only cards that began under `hidden` are held."""

    def __init__(self):
        self.lax = set()
        self.open = set()
        self.keepers = set()

    def __call__(self, stage, step):
        stored = step.after
        self.lax |= {one.id for one in stage.channels.values() if _shown(stage, one.id, stored)}
        # A running fight's tracker follows the setting.
        self.open -= {fight.id for fight in stored.fights.values()}
        for record in (*step.made, *stored.fights.values()):
            link = getattr(record, "link", None)
            if (link and link.test_id in self.open) or _shown(stage, record.channel_id, stored):
                self.open.add(record.id)
        self.keepers |= {one.owner_id for one in stored.characters.values() if one.home}
        for reader, text, message in readings(step):
            record_id = message and stored.posts.get(message.id)
            channel_id = message.channel_id if message else step.channel_id
            if record_id in self.open or (not record_id and channel_id in self.lax):
                continue
            if stage.locales and step.name == "/odds" and "goal" in step.action.options:
                # Only in English can its counts of rolls be told from a skill.
                continue
            if reader and self._is_trusted(stage, step, reader):
                continue
            typed = cast.npc_numbers(step.action.typed) if reader else ()
            if numbers := set(cast.npc_numbers(text)).difference(typed):
                yield f"{reader or 'everyone'} can read {sorted(numbers)} in {text!r}"
        for record in step.changed:
            if record.id not in self.open and record.id in stored.posts.values():
                yield from given_away(record)

    def _is_trusted(self, stage, step, reader):
        named = stage.gm_of(reader, step.channel_id, step.before)
        return named or stage.people[reader].id in self.keepers


def _shown(stage, channel_id, stored):
    scopes = filter(None, map(stored.scopes.get, reversed(stage.scopes(channel_id))))
    return next((one.npc_numbers for one in scopes if one.npc_numbers), "") == "shown"


class SecretsStaySecret:
    """A secret is for whoever rolled it and the GMs named there, until Reveal is pressed."""

    def __init__(self):
        self.knowers = defaultdict(set)
        self.revealed = set()

    def __call__(self, stage, step):
        who = step.action.who
        for secret in cast.words(step.action.typed, "hush"):
            self.knowers[secret].add(who)
        if step.name == "reveal" and not step.refused:
            self.revealed |= cast.words(step.after.bodies.get(step.control.target, ""))
        for reader, text, _ in readings(step):
            for secret in cast.words(text, "hush") - self.revealed:
                if reader and stage.gm_of(reader, step.channel_id, step.before):
                    self.knowers[secret].add(reader)
                if reader not in self.knowers[secret]:
                    yield f"{reader or 'everyone'} can read {secret} in {text!r}"


def a_secret_card_rolls_in_secret(stage, step):
    pressed = step.card and step.card.reader and step.control
    source = pressed and step.before.records.get(step.control.target)
    if source and source.secret and not all(record.secret for record in step.made):
        yield f"[{step.control.label}] on a private card rolled in public"


def a_secret_call_shows_no_result(stage, step):
    for message in step.public:
        record = step.after.records.get(step.after.posts.get(message.id))
        secret = record and kind(record) == "call" and record.unrevealed
        if secret and re.search(r"🎲|Success|Fail| SL", message.face.text):
            yield f"everyone can read {message.face}"


def an_npc_has_no_public_twin(stage, step):
    for character in step.after.characters.values():
        saved = character != step.before.characters.get(character.id)
        if saved and not character.home and (numbers := cast.npc_numbers(repr(character.sheet))):
            yield f"{character.name} is no NPC, and holds an NPC's {numbers}"


class CampaignsKeepToThemselves:
    """`/party` and `/gm fortune` reach nobody who has never been to a channel with its own GM."""

    def __init__(self):
        self.visitors = defaultdict(set)

    def __call__(self, stage, step):
        here, scope = self.visitors[step.channel_id], step.before.scopes.get(step.channel_id)
        reached = {who.user_id for record in step.made for who in _rollers(record)}
        for id, character in step.after.characters.items():
            if character != step.before.characters.get(id):
                reached.add(character.owner_id)
        if step.name in ("/party", "/gm fortune") and scope and scope.gm_users:
            for name, person in stage.people.items():
                if person.id in reached - here - {step.user_id}:
                    yield f"{step.name} reached {name}, who has never played here"
        else:
            here |= reached
        here.add(step.user_id)
        if fight := step.after.fights.get(step.channel_id):
            here |= {member.user_id for member in fight.roster.values()}
        here |= {who.user_id for record in step.changed for who in _named(record)}


def _rollers(record):
    return [roll.who for roll in getattr(record, "rolls", ())]


def _named(record):
    strikes = getattr(record, "strikes", ())
    return _rollers(record) + [who for one in strikes for who in (one.attacker.who, one.defender)]


class TheForgottenAreGone:
    """After `/data forget`, a person's id and notes are in no row, nor anywhere in the file."""

    def __init__(self):
        self.authors = {}

    def __call__(self, stage, step):
        for note in cast.words(step.action.typed):
            self.authors.setdefault(note, step.user_id)
        for record in step.made:
            # Someone who rolls it again makes the note theirs too.
            for note in cast.words(step.after.bodies[record.id]):
                if self.authors.get(note) != step.user_id:
                    self.authors[note] = None
        if step.name != "forget" or step.refused:
            return
        rows = "\n".join(map(str, step.after.rows))
        if str(step.user_id) in rows:
            yield f"{step.action.who}'s id is still stored"
        theirs = {note for note, author in self.authors.items() if author == step.user_id}
        files = b"".join(path.read_bytes() for path in stage.database.parent.glob("*.db*"))
        if kept := theirs & cast.words(rows):
            yield f"{sorted(kept)} are still stored"
        elif kept := theirs & cast.words(files.decode("latin-1")):
            yield f"{sorted(kept)} are still in the database's file"


INVARIANTS = [
    NpcNumbersStayHidden,
    SecretsStaySecret,
    a_secret_card_rolls_in_secret,
    a_secret_call_shows_no_result,
    an_npc_has_no_public_twin,
    CampaignsKeepToThemselves,
    TheForgottenAreGone,
]
