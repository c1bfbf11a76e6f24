"""Who is acting, where, and what they may do there."""

from functools import cached_property
from typing import TypedDict, TypeVar

from msgspec.structs import replace

from bot.records import AnyRecord
from bot.records.base import Record, Rolling
from bot.records.fights import Fight
from bot.records.people import PUBLIC, Viewer, Who
from bot.records.server import Channel, Player, Scope, hand_dice_in, rules_in
from bot.store.unit_of_work import UnitOfWork
from rules.dice import Dice
from rules.names import fold
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.text import ENGLISH, Language
from rules.value import Value

R = TypeVar("R", bound=Record)
K = TypeVar("K")
V = TypeVar("V")

DOUBLE_TAP_S = 3
_REMEMBERED = 100


class Actor(Value, frozen=True):
    """A `manager` has Manage Server, or is alone with the bot in a DM."""

    id: int
    name: str
    manager: bool = False
    roles: frozenset[int] = frozenset()


class Place(Value, frozen=True):
    """A channel, thread or DM. `scopes` runs from the server inward.

    The `cannot` fields name the permissions that the bot lacks for each thing.
    """

    server_id: int
    channel_id: int
    scopes: dict[str, int]
    cannot_edit: tuple[str, ...] = ()
    cannot_post: tuple[str, ...] = ()
    cannot_react: tuple[str, ...] = ()
    cannot_embed: tuple[str, ...] = ()


class Stamp(TypedDict):
    id: int
    channel_id: int
    at: int
    who: Who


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
        language: Language = ENGLISH,
    ) -> None:
        self.db = db
        self.actor = actor
        self.place = place
        self.default_rules = default_rules
        self.dice = dice
        self.id = id
        self.now = now
        self.language = language
        self.person = Who(actor.id, actor.name)
        # Set once the actor has typed an NPC's number, which a public reply would give away.
        self.typed_secret = False

    @property
    def scopes(self) -> list[Scope]:
        return [self.db.get(Scope, id) for id in self.place.scopes.values()]

    @property
    def rules(self) -> Ruleset:
        return rules_in(self.scopes, self.default_rules)

    @property
    def hand_dice(self) -> str:
        return hand_dice_in(self.scopes)

    @cached_property
    def viewer(self) -> Viewer:
        me, roles = self.actor.id, self.actor.roles
        named = (s.id for s in self.scopes if me in s.gm_users or not roles.isdisjoint(s.gm_roles))
        return Viewer(me, frozenset(named))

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

    def is_mine(self, who: Who) -> bool:
        return who.user_id == self.actor.id

    def controls(self, who: Who) -> bool:
        return self.is_mine(who) or (self.is_gm and self.viewer.reads(who))

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. Anyone with Manage Server can name one: `/gm add`.")

    def require_starter(self, record: Record, to: str) -> None:
        if not (self.is_mine(record.who) or self.is_gm):
            raise Refusal(f"Only the person who started this, or a GM, can {to}.")

    def stamp(self) -> Stamp:
        return Stamp(
            id=self.id, channel_id=self.place.channel_id, at=int(self.now), who=self.person
        )

    def find(self, id: int) -> AnyRecord:
        record = self.db.record(id)
        if (
            record is None
            or record.channel_id != self.place.channel_id
            or (record.hidden and not record.open_to(self.viewer))
        ):
            raise Refusal("What this card showed is no longer stored. Start a new test.")
        return record

    def load(self, kind: type[R], id: int) -> R:
        record = self.find(id)
        if not isinstance(record, kind):
            raise Refusal("That button does not belong to this card.")
        return record

    def keep(self, record: AnyRecord) -> None:
        """Save a record, and note what the channel has now seen of it."""
        self.db.save(record)
        if not record.open_to(PUBLIC):
            return
        npcs = {who.character_id for who in record.participants() if who.npc}
        if not npcs <= self.channel.shown:
            self.db.put(replace(self.channel, shown=self.channel.shown | npcs))
        for roll in record.rolls if isinstance(record, Rolling) else ():
            if self.is_mine(roll.who) and not (roll.who.npc or roll.who.stand_in):
                for target in roll.now.ask.targets:
                    if not target.saved:
                        self.remember_target(target.label, target.value)

    def remember_target(self, label: str, value: int) -> None:
        key = target_key(self.place.channel_id, label)
        if fold(label) and self.player.targets.get(key) != value:
            self.db.put(replace(self.player, targets=newest(self.player.targets, key, value)))

    def tap_once(self, button: str) -> None:
        """Guard a button that makes a new roll, and so has no step of its own to use up."""
        last, at = self.player.last_tap
        if last == button and abs(self.now - at) < DOUBLE_TAP_S:
            raise Refusal("That was a double tap, so it counted once.")
        self.db.put(replace(self.player, last_tap=(button, self.now)))


def target_key(channel_id: int, label: str) -> str:
    return f"{channel_id}:{fold(label)}"


def newest(entries: dict[K, V], key: K, value: V) -> dict[K, V]:
    """The entries with this one last, and the oldest dropped if there are too many."""
    others = [item for item in entries.items() if item[0] != key]
    return dict([*others[1 - _REMEMBERED :], (key, value)])
