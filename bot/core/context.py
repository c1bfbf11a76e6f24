"""Who is acting, where, and what they may do there."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import count
from typing import TypedDict, TypeVar

from msgspec.structs import replace

from bot.locales import Catalogues, catalogue
from bot.records import AnyRecord
from bot.records.base import Record
from bot.records.fights import Fight
from bot.records.people import PUBLIC, Viewer, Who
from bot.records.rolling import Roll, Rolling
from bot.records.server import Channel, Character, Player, Scope, rules_in
from bot.records.settings import setting_in
from bot.store.unit_of_work import UnitOfWork
from rules.dice import Dice
from rules.language.languages import audience
from rules.language.names import fold
from rules.language.refusal import Refusal
from rules.language.text import Language, Text, Words, joined
from rules.value import Value
from rules.variants.presets import title
from rules.variants.ruleset import Ruleset

R = TypeVar("R", bound=Record)
K = TypeVar("K")
V = TypeVar("V")

_REMEMBERED = 100
# Discord's ids hold a counter and a worker's number below this bit, and the time far above it.
_SPARE_ID_BIT = 15


class Actor(Value, frozen=True):
    """A `manager` has Manage Server, or is alone with the bot in a DM.

    `language` is the code of the language that their Discord is set to.
    """

    id: int
    name: str
    manager: bool = False
    roles: frozenset[int] = frozenset()
    language: str = "en"


class Place(Value, frozen=True):
    """A channel, thread or DM. `scopes` runs from the server inward.

    The `cannot` fields name the permissions that the bot lacks for each thing. `language` is
    the code for the server's own. The bot is a `guest` in a DM and on a server that has not added
    it, where only some commands are offered. `invite` is the link that adds it to a server of
    which it is no member.
    """

    server_id: int
    channel_id: int
    scopes: dict[str, int]
    cannot_edit: tuple[str, ...] = ()
    cannot_post: tuple[str, ...] = ()
    cannot_react: tuple[str, ...] = ()
    cannot_embed: tuple[str, ...] = ()
    language: str = "en"
    guest: bool = False
    invite: str = ""


class Stamp(TypedDict):
    id: int
    channel_id: int
    at: int
    who: Who
    secret: bool
    npcs_shown: bool
    language: str


class Stale(Refusal):
    """A button from an earlier step was pressed, so its card may be out of date."""


class Context:
    """One action's surroundings. `id` is unique to the action, and names whatever it makes."""

    def __init__(
        self,
        db: UnitOfWork,
        actor: Actor,
        place: Place,
        default_rules: Ruleset,
        dice: Dice,
        id: int,
        now: float,
        catalogues: Catalogues = catalogue,
    ) -> None:
        self.db = db
        self.actor = actor
        self.place = place
        self._typed_in = place.channel_id
        self.default_rules = default_rules
        self.dice = dice
        self.id = id
        self.now = now
        self._catalogues = catalogues
        self.person = Who(actor.id, actor.name)
        # Set once the actor has typed an NPC's number, which a public reply would give away.
        self.typed_secret = False
        # Set by the word `secret` in a skill field.
        self.asked_for_secret = False
        # What the actor chose, if this action is a command that they were asked about.
        self.answer: str | None = None
        # Set once this action has undone another. Wounds that come back so are no new hurt.
        self.undoing = False
        # The message whose button was pressed, if any.
        self.pressed = 0
        self._spare_ids = count(1)
        self._read_scopes()

    def _read_scopes(self) -> None:
        actor = self.actor
        self.scopes = scopes = [self.db.get(Scope, id) for id in self.place.scopes.values()]
        self.rules = rules_in(scopes, self.default_rules)
        self.language_setting = setting_in(scopes, "language")
        self.audience = audience(self.language_setting, self.place.language, actor.language)
        public, private = self.audience
        # The codes of the languages that may be typed. That of the actor's replies is first.
        self.languages = tuple(dict.fromkeys((private, public, actor.language, "en")))
        self.npcs_shown = setting_in(scopes, "npc-numbers") == "shown"
        # `public` reads what everyone in the channel may, and `viewer` what the actor may.
        self.public = Viewer(npcs_shown=self.npcs_shown)
        gm_of = [
            scope.id
            for scope in scopes
            if actor.id in scope.gm_users or actor.roles & scope.gm_roles
        ]
        self.viewer = Viewer(actor.id, frozenset(gm_of), self.npcs_shown)

    def another_id(self) -> int:
        """An id for a second thing that this action brings about, such as the end of a round."""
        return self.id ^ (next(self._spare_ids) << _SPARE_ID_BIT)

    def in_channel(self, channel_id: int) -> "Context":
        """For what this action brings about in another channel, whose own scopes are not known."""
        if channel_id == self.place.channel_id:
            return self
        elsewhere = copy(self)
        elsewhere.place = replace(self.place, channel_id=channel_id)
        return elsewhere

    def put_scope(self, scope: Scope) -> None:
        self.db.put(scope)
        self._read_scopes()

    @property
    def hand_dice(self) -> str:
        return setting_in(self.scopes, "hand-dice")

    @property
    def language(self) -> Language:
        """The language of the actor's private replies."""
        return self._catalogues(self.audience.private)

    @property
    def public_language(self) -> Language:
        return self._catalogues(self.audience.public)

    @property
    def campaign(self) -> int:
        return self.campaign_inward[0]

    @property
    def campaign_inward(self) -> list[int]:
        """The nearest scope with a GM or rules of its own, or else the server, and those inside."""
        scopes = self.scopes
        start = max((i for i, scope in enumerate(scopes) if is_campaign(scope)), default=0)
        return [scope.id for scope in scopes[start:]]

    @property
    def has_named_gm(self) -> bool:
        return any(scope.gm_users or scope.gm_roles for scope in self.scopes)

    @property
    def is_gm(self) -> bool:
        return bool(self.viewer.gm_of) or (self.actor.manager and not self.has_named_gm)

    @property
    def channel(self) -> Channel:
        return self.db.get(Channel, self.place.channel_id)

    @property
    def player(self) -> Player:
        return self.db.get(Player, self.actor.id)

    @property
    def fight(self) -> Fight | None:
        return self.load(Fight, self.channel.fight_id) if self.channel.fight_id else None

    def require_fight(self) -> Fight:
        if fight := self.fight:
            return fight
        raise Refusal("There is no fight here. Begin one with `/fight start`.")

    def running_fight(self, id: int) -> Fight:
        """The fight that a card belongs to, unless it is over."""
        fight = self.load(Fight, id)
        if fight.ended:
            raise Stale("That fight is over, so nothing in it can change.")
        return fight

    def is_mine(self, who: Who) -> bool:
        return who.user_id == self.actor.id

    def controls(self, who: Who) -> bool:
        """Whether the actor may act for them. A GM's reach ends with their own campaigns."""
        if self.is_mine(who):
            return True
        if not self.is_gm:
            return False
        character = self.db.all(Character).get(who.character_id)
        if character is None:
            return self.viewer.keeps(who)
        if character.home or who.npc:
            return self.viewer.keeps(who) and self.viewer.keeps(character.who)
        reach = self.viewer.gm_of
        if not reach or self.place.server_id in reach:
            return True
        return not character.seen_in.isdisjoint([*reach, *self.campaign_inward])

    def require_gm(self, refusal: Words) -> None:
        if not self.is_gm:
            advice = Text("Anyone with Manage Server can name one: `/gm add`.")
            raise Refusal(joined(" ", [refusal, advice]))

    def require_starter(self, record: Record, refusal: Words) -> None:
        if not (self.is_mine(record.who) or self.is_gm):
            raise Refusal(refusal)

    @contextmanager
    def under(self, rules: Ruleset) -> Iterator[None]:
        """Where these are no longer the channel's rules, a refusal says why they still apply."""
        try:
            yield
        except Refusal as refusal:
            if rules == self.rules:
                raise
            kept = Text(
                "The rules here have changed, but a fight or a test keeps its own: {rules}.",
                rules=title(rules),
            )
            raise Refusal(joined(" ", [refusal.words, kept])) from None

    def stamp(self, secret: bool = False) -> Stamp:
        return Stamp(
            id=self.id,
            channel_id=self.place.channel_id,
            at=int(self.now),
            who=self.person,
            secret=secret or self.asked_for_secret,
            npcs_shown=self.viewer.npcs_shown,
            language=self.audience.public,
        )

    def stamp_beside(self, record: Record, id: int) -> Stamp:
        """For a record that follows from another, which may be in another channel."""
        stamp = self.stamp()
        stamp["id"], stamp["secret"] = id, record.secret
        if record.channel_id != self._typed_in:
            stamp["channel_id"], stamp["who"] = record.channel_id, record.who
            stamp["npcs_shown"], stamp["language"] = record.npcs_shown, record.language
        return stamp

    def find(self, id: int) -> AnyRecord:
        record = self.db.record(id)
        if (
            record is None
            or record.channel_id != self.place.channel_id
            or (record.hidden and not record.open_to(self.viewer))
        ):
            raise Refusal("What this card showed is no longer stored. Start a new test.")
        # Whatever is added to its card now must not show numbers that have since been hidden.
        if record.npcs_shown and not self.npcs_shown:
            return replace(record, npcs_shown=False)
        return record

    def load(self, kind: type[R], id: int) -> R:
        record = self.find(id)
        if not isinstance(record, kind):
            raise Refusal("That button does not belong to this card.")
        return record

    def keep(self, record: AnyRecord) -> None:
        """Save a record, and note what the channel has now seen of it."""
        self.db.save(record)
        public = record.open_to(PUBLIC)
        if public:
            self._note_npcs_shown(record)
        if not isinstance(record, Rolling):
            return
        for roll in record.rolls:
            if self._counts_as_playing(record, roll):
                self.note_played(roll.who)
            if public:
                self._remember_typed_targets(roll)

    def _note_npcs_shown(self, record: AnyRecord) -> None:
        npcs = {who.character_id for who in record.participants() if who.npc and not who.disguise}
        if npcs and not npcs <= self.channel.shown:
            self.db.put(replace(self.channel, shown=self.channel.shown | npcs))

    def _counts_as_playing(self, record: Record, roll: Roll) -> bool:
        """To be rolled against by someone else is not to play here."""
        if not roll.who.character_id:
            return False
        if roll.who.user_id in (self.actor.id, record.who.user_id):
            return True
        return bool(roll.by) and self.controls(roll.who)

    def _remember_typed_targets(self, roll: Roll) -> None:
        if not self.is_mine(roll.who) or roll.who.npc or roll.who.stand_in:
            return
        for target in roll.now.ask.targets:
            if not target.saved:
                self.remember_target(target.label, target.value)

    def note_played(self, who: Who) -> None:
        character = self.db.all(Character).get(who.character_id)
        if character is None:
            return
        here = self.campaign_inward
        owner = self.actor.name if character.owner_id == self.actor.id else character.owner_name
        if owner != character.owner_name or not character.seen_in.issuperset(here):
            seen_in = character.seen_in.union(here)
            self.db.put(replace(character, seen_in=seen_in, owner_name=owner))

    def remember_target(self, label: str, value: int) -> None:
        key = target_key(self.place.channel_id, label)
        if fold(label) and self.player.targets.get(key) != value:
            self.db.put(replace(self.player, targets=newest(self.player.targets, key, value)))


def is_campaign(scope: Scope) -> bool:
    return bool(scope.preset or scope.variants or scope.gm_users or scope.gm_roles)


def target_key(channel_id: int, label: str) -> str:
    return f"{channel_id}:{fold(label)}"


def newest(entries: dict[K, V], key: K, value: V) -> dict[K, V]:
    """The entries with this one last, and the oldest dropped if there are too many."""
    others = [item for item in entries.items() if item[0] != key]
    return dict([*others[1 - _REMEMBERED :], (key, value)])
