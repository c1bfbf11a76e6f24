"""The server on which an evening is played. It does each action, and has each step checked."""

import inspect
import logging
import sqlite3
import traceback
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from textwrap import shorten
from typing import NamedTuple

import discord
import simcord
from simcord.results import InteractionResult

from tests.evening import cast, internals, invariants
from tests.evening.actions import Command, Suggest
from tests.evening.language import Marked, in_english
from tests.evening.onlooker import Onlooker
from tests.evening.steps import Control, Face, Form, Message, Step, Stored

_BETWEEN_ACTIONS_S = 10
_BETWEEN_TAPS_S = 0.3
_POSTS = ("/channels/*/messages", "/webhooks/*")
_REPLIES = "/interactions/*/callback"


class Plan(NamedTuple):
    """What is settled beforehand. `seed` decides the dice.

    The `language` is "english", "marked", or "mixed" for the real ones, where each person's Discord
    has its own. `only` names the invariants to check, if not all.
    """

    seed: str
    apart: bool
    preset: str
    language: str
    only: tuple[str, ...] = ()

    @property
    def variants(self):
        """Half of all evenings are played under a mix of rules."""
        random = Random(self.seed)
        names = random.sample(internals.RULES, random.choice([0, 10]))
        return {name: random.choice(internals.VARIANTS[name]) for name in names}


class Broken(AssertionError):
    """An invariant does not hold."""

    def __init__(self, invariant, detail):
        super().__init__(f"{invariant}: {detail}")
        self.invariant = invariant


class _Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class Stage:
    def __init__(self, plan):
        self.plan = plan
        self.marked = Marked()
        self.locales = cast.locales(plan.seed) if plan.language == "mixed" else {}
        self.dice = cast.Dice()
        self.arrival = list(cast.arrival(plan.apart, plan.preset, plan.variants))
        self.actions = []
        self.diary = []
        # How often each command, option, suggestion and button was used without a refusal.
        self.used = Counter()
        self.messages = {}
        self.versions = defaultdict(list)
        self.cards = {}
        self.forms = {}
        self.last = None
        self.failing = None
        self.onlooker = Onlooker(self)
        self._questions = {}
        self._looking = False
        self._seen = {}
        self._shown = []
        self._reader = None
        self._exits = AsyncExitStack()
        self._complaints = _Complaints()
        self._invariants = invariants.fresh(plan.only)

    async def __aenter__(self):
        exits = self._exits
        self.database = Path(exits.enter_context(TemporaryDirectory())) / "evening.db"
        logging.getLogger("bot").addHandler(self._complaints)
        exits.callback(logging.getLogger("bot").removeHandler, self._complaints)
        running = simcord.run(self._new_bot(), check_errors=False, settle_timeout=60)
        self.env = await exits.enter_async_context(running)
        self._build_server()
        # simcord looks every 50 ms for the end of an action, which is most of an evening's time.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.003)
        await self.env.settle()
        self.env.backend.subscribers.insert(0, self._on_event)
        self._connection = exits.enter_context(closing(sqlite3.connect(self.database)))
        self.stored = Stored(self._connection)
        return self

    async def __aexit__(self, *_):
        await self._exits.aclose()

    @property
    def next_number(self):
        return self.actions[-1].number + 1 if self.actions else 1

    @property
    def story(self):
        return in_english("\n".join([str(self.plan), *self.diary]))

    async def arrive(self):
        for action in self.arrival:
            await self.do(action)
            assert not self.last.refused, self.story

    async def do(self, action):
        action = replace(action, number=action.number or self.next_number)
        self.actions.append(action)
        self.dice.shake(f"{self.plan.seed} {action.number}")
        await self.env.advance_time(_BETWEEN_ACTIONS_S)
        await action.do(self)

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(self._new_bot())
        await internals.close(old)

    def catalogues(self, code):
        if self.plan.language == "marked":
            return self.marked
        return internals.real_catalogues(code if self.locales else "en")

    def card(self, name, who):
        """A message, if it is still there and this person can see it."""
        message = self.messages.get(self.cards.get(name))
        return message if message and message.reader in (None, who) else None

    def name_of(self, user_id):
        return next(name for name, person in self.people.items() if person.id == user_id)

    async def look(self, who, channel_id, command, **options):
        """The private answer to a command, asked in English between steps and then dismissed."""
        backend, self._looking = self.env.backend, True
        channel = next(one for one in self.channels.values() if one.id == channel_id)
        result = await self.people[who].slash(channel, command, **options)
        self._looking = False
        answer = result.response or result.followups[0]
        stored = backend.messages[channel_id].pop(answer.id)
        return self._read(stored, who)

    def scopes(self, channel_id):
        return self.server.id, self.category.id, channel_id

    def gm_of(self, who, channel_id, stored):
        """Those of a channel's scopes in which this person is a named GM."""
        roles = {self.server.id, *([self.mentionable["Deputies"].id] * (who == "Hugo"))}
        scopes = filter(None, map(stored.scopes.get, self.scopes(channel_id)))
        user_id = self.people[who].id
        return {one.id for one in scopes if user_id in one.gm_users or roles & one.gm_roles}

    def reads(self, who, npc, channel_id, stored):
        """Whether this person may know an NPC's numbers."""
        theirs = npc.owner_id == self.people[who].id
        return theirs or bool(self.gm_of(who, channel_id, stored) & set(npc.home))

    async def step(self, action, happening, card=None, control=None, again=False):
        """Let something happen, and check what came of it."""
        env, self._reader, self._shown = self.env, action.who, []
        if again:
            await env.advance_time(_BETWEEN_TAPS_S)
        known, asked, failed = set(self.messages), len(env.http_requests), env.error_cursor
        failures = self._fail_posts()
        result = await happening
        posts_failed = self._mend_posts(failures, env.http_requests[asked:])
        interaction = result if isinstance(result, InteractionResult) else None
        self._look_around()
        before, self.stored = self.stored, Stored(self._connection)
        sent = [message for id, message in self.messages.items() if id not in known]
        made = sum(number == action.number for number, _ in self.cards)
        self.cards |= {(action.number, n): one.id for n, one in enumerate(sent, made)}
        replies = [interaction.response, *interaction.followups] if interaction else []
        errors = ["".join(traceback.format_exception(one)) for one in env.errors_since(failed)]
        self.last = step = Step(
            action,
            self.people[action.who].id,
            self.channels[action.where].id,
            card,
            control,
            again,
            before,
            self.stored,
            self._shown,
            sent,
            reply=next((self.messages[one.id] for one in replies if one), None),
            answered=interaction is None or interaction.acknowledged,
            form=self._form(action, card, interaction),
            suggestions=result if isinstance(action, Suggest) else [],
            requests=env.http_requests[asked:],
            errors=errors + self._complaints.lines,
            posts_failed=posts_failed,
            asked=self._questions.get(card.id) if control and control.act == "go_on" else None,
        )
        self._complaints.lines = []
        if step.asks_first:
            self._questions[step.reply.id] = step
        self._note(step)
        await self.onlooker.catch_up()
        for invariant in self._invariants:
            found = invariant(self, step)
            for detail in [one async for one in found] if inspect.isasyncgen(found) else found:
                self.broken(Broken(invariants.name_of(invariant), detail))

    def broken(self, fault):
        raise fault

    def _fail_posts(self):
        """Have Discord fail as was announced for this step, and give the paths that will."""
        failing, self.failing = self.failing, None
        if not failing:
            return []
        paths = [*_POSTS, _REPLIES] if failing.replies else _POSTS
        for path in paths:
            self.env.inject_error("POST", path, status=503, times=failing.times)
        return paths

    def _mend_posts(self, paths, requests):
        """Have Discord work again, and say whether any request met a failure."""
        self.env.backend.faults.clear()
        posts = [one.path for one in requests if one.method == "POST"]
        return any(fnmatch(post, path) for post in posts for path in paths)

    def _new_bot(self):
        bot = internals.new_bot(self.database, self.dice, self.catalogues)
        self._exits.push_async_callback(internals.close, bot)
        return bot

    def _build_server(self):
        self.server = server = self.env.create_guild()
        self.category = server.create_category("games")
        self.channels = {
            name: server.create_text_channel(name, category=self.category) for name in cast.CHANNELS
        }
        managing = discord.Permissions(manage_guild=True, manage_messages=True)
        roles = {
            "Gil": [server.create_role("Admins", permissions=managing)],
            "Hugo": [server.create_role("Deputies")],
        }
        self.people = {
            name: server.add_member(self.env.create_user(name), roles=roles.get(name, ()))
            for name in cast.PEOPLE
        }
        self.mentionable = self.people | {
            "Deputies": roles["Hugo"][0],
            "everyone": server.default_role,
        }

    def _on_event(self, event, payload):
        if self._looking:
            return
        if event == "INTERACTION_CREATE" and self.locales:
            # simcord has one locale for everyone, so these are written in before the bot reads it.
            payload["locale"] = self.locales[self._reader]
            payload["guild_locale"] = self.locales["server"]
        # Look at once, since a leak that the next edit covers up is still a leak.
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            self._look_at(
                self.env.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            )

    def _look_around(self):
        there = {
            id: message
            for channel in self.channels.values()
            for id, message in self.env.backend.messages[channel.id].items()
        }
        for id in sorted(there):
            self._look_at(there[id])
        self.messages = {id: self.versions[id][-1] for id in sorted(there)}

    def _look_at(self, stored):
        raw = stored.content, stored.embeds, stored.components
        if self._seen.get(stored.id) == raw:
            return
        self._seen[stored.id] = raw
        versions = self.versions[stored.id]
        reader = versions[0].reader if versions else self._reader if stored.is_ephemeral else None
        versions.append(self._read(stored, reader))
        self._shown.append(versions[-1])

    def _read(self, stored, reader):
        files = (one["url"] for one in stored.attachments if one["filename"].endswith(".json"))
        file = "".join(self.env.backend.cdn.get(url).decode() for url in files)
        face = Face.of(stored.embeds, stored.components)
        return Message(stored.id, stored.channel_id, reader, stored.content or "", face, file)

    def _form(self, action, card, interaction):
        if not (modal := interaction and interaction.modal):
            return None
        (row,) = modal["components"]
        field = row["component"]
        self.forms[action.number] = Form(
            interaction,
            action.who,
            action.where,
            card,
            Control(modal["custom_id"]),
            field["custom_id"],
            field.get("value") or "",
            (modal["title"], row["label"], field.get("placeholder") or ""),
        )
        return self.forms[action.number]

    def _note(self, step):
        action = step.action
        if isinstance(action, Suggest):
            self.used[f"/{action.command} {action.option}: suggestions"] += bool(step.suggestions)
        elif step.asked and not step.refused:
            self.used["go_on"] += 1
        elif not step.refused:
            options = action.options if isinstance(action, Command) else ()
            self.used.update([step.name, *(f"{step.name} {option}:" for option in options)])
        deed = f"second tap, on [{step.control.label}]" if step.again else action
        self.diary.append(f"{action.number:4} {action.who} in #{action.where}: {deed}")
        answers = [
            f"{'private' if one.reader else 'public'}{' edit' * (one not in step.sent)}: {one.face}"
            for one in {one.id: one for one in step.shown}.values()
        ]
        answers += [f"form: {step.form.words[0]}: {step.form.text}"] if step.form else []
        answers += [" | ".join(one["name"] for one in step.suggestions)] * bool(step.suggestions)
        self.diary += [f"{'':9}{shorten(answer, 220)}" for answer in answers]
