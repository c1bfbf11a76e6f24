"""The one way from an interaction to its answer: run the job, commit, then show."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import TypeVar

import discord
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.cards.assist import EMOJI
from bot.cards.card import MENU_SIZE, Card, Form
from bot.chat.answer import Answer
from bot.chat.interactions import Interaction, actor_of, place_of
from bot.chat.redraw import SEND_FAILURES, Redrawer
from bot.chat.replies import Reply, private
from bot.records import AnyRecord
from bot.records.contests import Assist
from bot.records.server import Post
from bot.services import abandon
from bot.services.context import Context, Place
from bot.store.engine import FAILURES, cause_of
from bot.store.store import AlreadyHandled, Store
from bot.store.unit_of_work import UnitOfWork
from rules.dice import Dice
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.text import Language, Words, say

log = logging.getLogger(__name__)

T = TypeVar("T")
Action = Callable[[Context], Reply | Form]

# How many actions one person may have under way. Past twice that, even refusing would crowd others.
MAX_AT_ONCE = 250
# How many of those may hold a download, or one of the connections that everyone shares.
_WORKING_AT_ONCE = 8
_MOST_REDRAWN = 20
_ALREADY_ANSWERED = 40060
_CHOICE_LENGTH = 100


@dataclass(slots=True)
class _Person:
    """Someone with interactions under way, and the lines in which their slow work waits."""

    interactions: set[int] = field(default_factory=set)
    working: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_WORKING_AT_ONCE))
    computing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Dispatcher:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        rules: Ruleset,
        dice: Dice,
        edit_gap: float,
        language: Language,
    ) -> None:
        self.language = language
        self.store = store
        self.redrawer = Redrawer(client, store, edit_gap, language)
        self.closing = False
        self._default_rules = rules
        self._dice = dice
        self._people: dict[int, _Person] = {}
        self._changing = 0
        # One thread: more would only take turns with the event loop more often.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="heavy")

    @property
    def busy(self) -> bool:
        return bool(self._people or self._changing) or self.redrawer.busy

    async def respond(self, interaction: Interaction, action: Action, writes: bool = True) -> None:
        """Run one job, and send the reply that it returns."""
        place = place_of(interaction)
        await self._answer(
            interaction, place, lambda: self._run(interaction, place, action, writes)
        )

    async def answer(
        self, interaction: Interaction, work: Callable[[], Awaitable[Reply | Form]]
    ) -> None:
        """Send the reply to work that takes more than one job, or more than the store."""

        async def in_turn() -> Reply | Form:
            async with self._people[interaction.user.id].working:
                return await work()

        await self._answer(interaction, place_of(interaction), in_turn)

    async def run(
        self, interaction: Interaction, action: Callable[[Context], T], writes: bool = True
    ) -> T:
        """Run a job for the person who acted. An interaction can have one job that writes."""
        return await self._run(interaction, place_of(interaction), action, writes)

    async def change(self, server_id: int, job: Callable[[UnitOfWork], T], user_id: int = 0) -> T:
        """Run a job that no interaction stands for, and redraw whatever it changed."""
        self._changing += 1
        try:
            result, changed = await self.store.run(
                server_id, lambda db: (job(db), db.changed()), user_id=user_id
            )
        finally:
            self._changing -= 1
        for record_id in changed:
            self.redrawer.request(server_id, record_id)
        return result

    async def compute(self, user_id: int, work: Callable[[], T]) -> T:
        """Do an answer's slow work off the event loop. Each person's waits in its own line."""
        async with self._people[user_id].computing:
            return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def suggest(
        self,
        interaction: Interaction,
        options: Callable[[Context], Iterable[str | tuple[Words, str]]],
    ) -> list[Choice[str]]:
        """Autocomplete from texts, or from pairs of a label and a text."""
        try:
            found = await self.run(interaction, lambda ctx: list(options(ctx)), writes=False)
        except Refusal:
            return []
        pairs = (
            (one, one) if isinstance(one, str) else (say(one[0], self.language), one[1])
            for one in found
        )
        return [
            Choice(name=label, value=value)
            for label, value in pairs
            if value.strip() and max(len(label), len(value)) <= _CHOICE_LENGTH
        ][:MENU_SIZE]

    async def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        await self.store.close()

    async def _run(
        self, interaction: Interaction, place: Place, action: Callable[[Context], T], writes: bool
    ) -> T:
        actor, now = actor_of(interaction), interaction.created_at.timestamp()

        def job(db: UnitOfWork) -> tuple[T, list[int]]:
            ctx = Context(
                db,
                actor,
                place,
                self._default_rules,
                self._dice,
                interaction.id,
                now,
                self.language,
            )
            return action(ctx), db.changed()

        result, changed = await self.store.run(
            place.server_id, job, writes=writes, user_id=actor.id, event=interaction.id
        )
        # The reply may be about to update a record's card. Only a revealed one has a second.
        shown = result.shows if isinstance(result, Reply) and result.way == "update" else None
        for record_id in {*changed[:1], *changed[-_MOST_REDRAWN:]}:
            if not shown or shown.id != record_id or shown.revealed:
                self.redrawer.request(place.server_id, record_id)
        return result

    async def _answer(
        self, interaction: Interaction, place: Place, work: Callable[[], Awaitable[Reply | Form]]
    ) -> None:
        person = self._people.setdefault(interaction.user.id, _Person())
        # A copy of an event that is under way must not even defer, or it would use up the answer.
        if interaction.id in person.interactions or len(person.interactions) >= 2 * MAX_AT_ONCE:
            return
        person.interactions.add(interaction.id)
        answer = Answer(interaction, bool(place.cannot_embed), self.language)
        try:
            await self._deliver(answer, place, await self._outcome(person, place, work))
        except AlreadyHandled:
            log.debug("Interaction %s came twice", interaction.id)
        finally:
            answer.drop()
            person.interactions.remove(interaction.id)
            if not person.interactions:
                del self._people[interaction.user.id]

    async def _outcome(
        self, person: _Person, place: Place, work: Callable[[], Awaitable[Reply | Form]]
    ) -> Reply | Form:
        """The reply, whatever happens. This is the one handler of errors."""
        try:
            if self.closing:
                raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
            if len(person.interactions) > MAX_AT_ONCE:
                raise Refusal(f"You have {MAX_AT_ONCE} commands under way, which is the limit.")
            reply = await work()
            if isinstance(reply, Reply) and reply.post:
                return await self._post(place, reply, reply.post)
        except Refusal as refusal:
            return private(Card(lines=[refusal.words], tone="bad"))
        except AlreadyHandled:
            raise
        except FAILURES as error:
            # From a query across servers, which does not go through the store's queue.
            log.error("The database %s: %s", cause_of(error), getattr(error, "orig", error))
            line = f"The bot's database {cause_of(error)}. Try again in a moment."
            return private(Card(lines=[line], tone="bad"))
        except Exception:
            log.exception("An action failed")
            fault = (
                "Something went wrong inside the bot, and it is logged. `/log` shows what stands."
            )
            return private(Card(lines=[fault], tone="bad"))
        return reply

    async def _post(self, place: Place, reply: Reply, record: AnyRecord) -> Reply:
        try:
            message = await self.redrawer.post(place.server_id, record, bool(place.cannot_embed))
        except SEND_FAILURES as error:
            log.warning("Could not post record %s: %s", record.id, error)
            cause = "Discord would not take the public card"
            if isinstance(error, discord.Forbidden):
                cause = "The bot lacks the permission to Send Messages here"
            if await self.change(place.server_id, lambda db: abandon.call_off(db, record.id)):
                raise Refusal(f"{cause}, so this was called off. Try again.") from None
            lines = [*reply.card.lines, f"⚠️ {cause}. What was done stands, and is in `/log`."]
            return replace(reply, card=replace(reply.card, lines=lines))
        if isinstance(record, Assist) and not place.cannot_react:
            # The buttons do it all if this fails, and people can add the reaction themselves.
            with suppress(*SEND_FAILURES):
                await message.add_reaction(EMOJI)
        return reply

    async def _deliver(self, answer: Answer, place: Place, reply: Reply | Form) -> None:
        shown = reply.shows if isinstance(reply, Reply) else None
        updating = isinstance(reply, Reply) and reply.way == "update"
        server_id, no_embeds = place.server_id, bool(place.cannot_embed)
        try:
            with (
                self.redrawer.writing(server_id, shown.id) if shown and updating else nullcontext()
            ):
                message_id = await answer.send(reply)
        except SEND_FAILURES as error:
            if getattr(error, "code", None) == _ALREADY_ANSWERED:
                return
            log.warning("Could not answer an interaction: %s", error)
            if isinstance(reply, Reply):
                with suppress(*SEND_FAILURES):
                    await self._show_otherwise(place, reply)
        else:
            if shown and message_id and not place.cannot_edit:
                await self.redrawer.remember(
                    server_id, shown, Post(message_id, shown.id, no_embeds)
                )

    async def _show_otherwise(self, place: Place, reply: Reply) -> None:
        """What was done is stored, so its public part goes out another way and is never redone."""
        no_embeds = bool(place.cannot_embed)
        if reply.shows and reply.way == "update":
            self.redrawer.request(place.server_id, reply.shows.id)
        if place.cannot_post:
            return
        if reply.shows and reply.way == "public":
            await self.redrawer.post(place.server_id, reply.shows, no_embeds)
        elif card := reply.card if reply.way == "public" else reply.announce:
            await self.redrawer.say(place.channel_id, card, no_embeds)
