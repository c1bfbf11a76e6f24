"""The one way from an interaction to its answer: run the job, commit, then show."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NoReturn, TypeVar

import discord
from cachetools import LRUCache
from discord.app_commands import Choice
from msgspec.structs import replace

from bot.chat.answer import Answer
from bot.chat.clock import DiscordClock
from bot.chat.connections import Lane, lane
from bot.chat.delivery import Delivery
from bot.chat.failures import MISSING_ACCESS, SEND_FAILURES, code_of
from bot.chat.interactions import Interaction, actor_of, place_of, time_of
from bot.chat.redraw import Redrawer
from bot.chat.replies import Reply, private, record_updated_by
from bot.chat.tidier import Tidier
from bot.core import history
from bot.core.cards.card import MENU_SIZE, Card, Form
from bot.core.cards.text import spaced
from bot.core.context import Context, Place, Stale
from bot.locales import Catalogues
from bot.records import AnyRecord
from bot.records.server import Scope
from bot.store.engine import FAILURES
from bot.store.store import AlreadyHandled, Store, Unavailable, unavailable
from bot.store.unit_of_work import UnitOfWork
from rules.dice import Dice
from rules.language.languages import AUTO, audience, spoken
from rules.language.refusal import Refusal
from rules.language.text import Text, Words, say
from rules.variants.ruleset import Ruleset

log = logging.getLogger(__name__)

T = TypeVar("T")
Action = Callable[[Context], Reply | Form]
Work = Callable[[], Awaitable[Reply | Form]]

# How many actions one person may have under way. Past twice that, even refusing would crowd others.
MAX_AT_ONCE = 250
# How many of those may hold a download, or one of the connections that everyone shares.
_WORKING_AT_ONCE = 8
_CHOICE_LENGTH = 100


class _Person:
    """Someone with interactions under way, and the lines in which their slow work waits."""

    def __init__(self) -> None:
        self.interactions: dict[int, Delivery] = {}

    @cached_property
    def working(self) -> asyncio.Semaphore:
        return asyncio.Semaphore(_WORKING_AT_ONCE)

    @cached_property
    def computing(self) -> asyncio.Lock:
        return asyncio.Lock()


class _Rehearsed(Exception):
    """Ends a job that was only tried out, so that nothing of it is kept."""

    def __init__(self, form: Form | None = None) -> None:
        self.form = form


def _no_dice(_sides: int) -> NoReturn:
    raise _Rehearsed


class Dispatcher:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        rules: Ruleset,
        dice: Dice,
        edit_gap: float,
        clock: DiscordClock,
        catalogues: Catalogues,
        finish: Callable[[Context, Reply], Reply],
    ) -> None:
        """`finish` runs in every action's job, after the action, and may add to its reply."""
        self._finish = finish
        self.store = store
        self.redrawer = Redrawer(client, store, edit_gap, catalogues)
        self._tidier = Tidier(store, self.redrawer)
        self.closing = self.closed = False
        self._default_rules = rules
        self._dice = dice
        self._clock = clock
        self._catalogues = catalogues
        # Each channel's `language` as last read, for an answer that cannot wait for the store.
        self._last_language: LRUCache[int, str] = LRUCache(4096)
        self._people: dict[int, _Person] = {}
        self._changing = 0
        # One thread: more would only take turns with the event loop more often.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="heavy")

    @property
    def busy(self) -> bool:
        return bool(self._people or self._changing) or self.redrawer.busy

    async def respond(
        self,
        interaction: Interaction,
        action: Action,
        writes: bool = True,
        pressed: int = 0,
        reaction: str = "",
    ) -> None:
        """Run one job, and send the reply that it returns.

        `pressed` is the record whose button this was. `reaction` goes on a card that it posts.
        """
        place = place_of(interaction)
        work = partial(self._run, interaction, place, action, writes)
        await self._answer(interaction, place, work, action, pressed, reaction)

    async def answer(self, interaction: Interaction, work: Work, pressed: int = 0) -> None:
        """Send the reply to work that takes more than one job, or more than the store."""

        async def in_turn() -> Reply | Form:
            async with self._people[interaction.user.id].working:
                try:
                    reply = await work()
                except Exception as error:
                    if not isinstance(error, (Unavailable, AlreadyHandled, *FAILURES)):
                        await self._read_language(interaction)
                    raise
                await self._read_language(interaction)
                return reply

        await self._answer(interaction, place_of(interaction), in_turn, None, pressed, "")

    async def fail(self, interaction: Interaction, error: Exception) -> None:
        """Answer for an error from before any work began."""

        async def work() -> NoReturn:
            raise error

        await self.answer(interaction, work)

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
                server_id, lambda db: (job(db), db.redraw(db.changed())), user_id=user_id
            )
        finally:
            self._changing -= 1
        self.redrawer.request_all(server_id, changed)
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
            found, language = await self.run(
                interaction, lambda ctx: (list(options(ctx)), ctx.language), writes=False
            )
        except Refusal:
            return []
        choices = []
        for option in found:
            if isinstance(option, str):
                label = value = option
            else:
                words, value = option
                label = say(words, language)
            if value.strip() and max(len(label), len(value)) <= _CHOICE_LENGTH:
                choices.append(Choice(name=label, value=value))
        return choices[:MENU_SIZE]

    async def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
        await self.store.close()

    def _context(
        self, interaction: Interaction, place: Place, dice: Dice, db: UnitOfWork
    ) -> Context:
        actor = actor_of(interaction)
        now = time_of(interaction)
        db.expect(place.scopes.values(), place.channel_id, actor.id)
        ctx = Context(
            db, actor, place, self._default_rules, dice, interaction.id, now, self._catalogues
        )
        if interaction.message:
            ctx.pressed = interaction.message.id
        self._note_language(ctx)
        return ctx

    def _note_language(self, ctx: Context) -> None:
        setting = ctx.language_setting
        self._last_language[ctx.place.channel_id] = setting
        person = self._people.get(ctx.actor.id)
        delivery = person.interactions.get(ctx.id) if person else None
        if delivery:
            delivery.answer.audience = audience(setting, ctx.place.language, ctx.actor.language)
            delivery.answer.informed = True

    async def _read_language(self, interaction: Interaction) -> None:
        """Read the `language` setting, if the work ran no job that did."""
        delivery = self._people[interaction.user.id].interactions[interaction.id]
        if not delivery.answer.informed:
            with suppress(Refusal):
                await self.run(interaction, lambda _: None, writes=False)

    async def _run(
        self, interaction: Interaction, place: Place, action: Callable[[Context], T], writes: bool
    ) -> T:
        def job(db: UnitOfWork) -> tuple[T, list[int]]:
            ctx = self._context(interaction, place, self._dice, db)
            result: Any = action(ctx)
            if db.has_changed(Scope):
                # The reply to a change of language is in the new one.
                self._note_language(ctx)
            if isinstance(result, Reply):
                result = self._finish(ctx, result)
            return result, db.redraw(db.changed())

        user_id = interaction.user.id
        result, changed = await self.store.run(
            place.server_id, job, writes=writes, user_id=user_id, event=interaction.id
        )
        if changed:
            others = changed
            updated = record_updated_by(result)
            if updated and not updated.has_several_cards:
                # The reply itself brings that record's only card up to date.
                others = [id for id in changed if id != updated.id]
            delivery = self._people[user_id].interactions[interaction.id]
            self.redrawer.request_all(place.server_id, others, delivery.show_anew)
        return result

    async def _answer(
        self,
        interaction: Interaction,
        place: Place,
        work: Work,
        action: Action | None,
        pressed: int,
        reaction: str,
    ) -> None:
        if self.closed:
            return
        person = self._people.setdefault(interaction.user.id, _Person())
        # A copy of an event that is under way must not even defer, or it would use up the answer.
        if interaction.id in person.interactions or len(person.interactions) >= 2 * MAX_AT_ONCE:
            return
        lane.set(Lane(place.server_id, replying=True))
        delivery = self._new_delivery(interaction, place)
        person.interactions[interaction.id] = delivery
        try:
            reply: Reply | Form | None
            card = None
            try:
                self._require_room(person)
                if delivery.answer.overdue:
                    reply = await self._overdue(delivery, work, action)
                else:
                    reply = await work()
                if isinstance(reply, Reply) and reply.post:
                    reply, card = await self._post(delivery, reply, reply.post)
            except AlreadyHandled:
                log.debug("Interaction %s came twice", interaction.id)
                return
            except Exception as error:
                if isinstance(error, Stale) and pressed and interaction.message:
                    # Perhaps an edit was lost, and the card still shows the step that was pressed.
                    self.redrawer.looks.doubt(interaction.message.id)
                    self.redrawer.request(place.server_id, pressed)
                reply = private(Card(lines=[_explained(error)], tone="bad"))
            if reply:
                await delivery.send(reply)
            if card and reaction and not place.cannot_react:
                # This comes last, as discord.py then sits out the limit on reactions. The buttons
                # do it all if it fails, and people can add the reaction themselves.
                with suppress(*SEND_FAILURES):
                    await card.add_reaction(reaction)
        finally:
            delivery.close()
            del person.interactions[interaction.id]
            if not person.interactions:
                del self._people[interaction.user.id]

    def _new_delivery(self, interaction: Interaction, place: Place) -> Delivery:
        age = self._clock.age_of(time_of(interaction))
        setting = self._last_language.get(place.channel_id, AUTO)
        guess = audience(setting, place.language, spoken(interaction.locale.value))
        answer = Answer(interaction, age, guess, self._catalogues)
        return Delivery(answer, place, self.redrawer, self._tidier)

    def _require_room(self, person: _Person) -> None:
        if self.closing:
            raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
        if len(person.interactions) > MAX_AT_ONCE:
            raise Refusal("You have {n} commands under way, which is the limit.", n=MAX_AT_ONCE)

    async def _overdue(
        self, delivery: Delivery, work: Work, action: Action | None
    ) -> Reply | Form | None:
        """Do the work only if Discord agrees to wait for it. If not, its sender will try again.

        A form cannot follow a wait, so the action is first tried out to see if it opens one.
        """
        interaction = delivery.answer.interaction
        place = delivery.place

        def rehearse(db: UnitOfWork) -> NoReturn:
            if db.handled(interaction.id):
                raise AlreadyHandled
            if action is None:
                raise _Rehearsed
            result = action(self._context(interaction, place, _no_dice, db))
            raise _Rehearsed(result if isinstance(result, Form) else None)

        try:
            await self.store.run(
                place.server_id, rehearse, writes=False, user_id=interaction.user.id
            )
        except _Rehearsed as rehearsed:
            if rehearsed.form:
                return rehearsed.form
        if not await delivery.answer.defer():
            log.warning("Interaction %s came too late, so nothing was done", interaction.id)
            return None
        # It came in time, so the clock may be ahead. Discord's next word puts it right.
        self._clock.set(time_of(interaction))
        return await work()

    async def _post(
        self, delivery: Delivery, reply: Reply, record: AnyRecord
    ) -> tuple[Reply, discord.Message | None]:
        place = delivery.place
        try:
            return reply, await delivery.post(record)
        except SEND_FAILURES as error:
            cause = _why_not_posted(delivery.answer.interaction, error)
            if await self.change(place.server_id, lambda db: history.call_off(db, record.id)):
                raise Refusal(spaced(cause, Text("This was called off. Try again."))) from None
            warning = spaced("⚠️", cause, Text("What was done stands, and is in `/log`."))
            card = replace(reply.card, lines=[*reply.card.lines, warning])
            return replace(reply, card=card), None


def _explained(error: Exception) -> Words:
    """What the person who acted is told. This is the one handler of errors."""
    if isinstance(error, Refusal):
        return error.words
    if isinstance(error, FAILURES):
        # From a query across servers, which does not go through the store's queue.
        return unavailable(error, outcome_known=False).words
    log.error("An action failed", exc_info=error)
    return Text("Something went wrong inside the bot, and it is logged. `/log` shows what stands.")


def _why_not_posted(interaction: Interaction, error: Exception) -> Words:
    channel = interaction.channel
    if not isinstance(error, discord.Forbidden):
        return Text("Discord would not take the public card.")
    if not isinstance(channel, discord.Thread):
        if code_of(error) == MISSING_ACCESS:
            return Text("The bot lacks the permission to View Channel here.")
        return Text("The bot lacks the permission to Send Messages here.")
    if channel.is_private() and code_of(error) == MISSING_ACCESS:
        return Text("The bot is not in this private thread: @mention it here to add it.")
    return Text(
        "This thread is locked, or the bot lacks the permission to Send Messages in Threads."
    )
