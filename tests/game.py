"""A server to play on: the real bot in simcord, with scripted dice and a real database."""

import re
from collections import deque

import discord
from simcord.actors import _component_interaction
from simcord.results import ResponseMessage

from bot.client import Tensdie
from bot.config import Config

RED = 0xD64545
UPDATE_MESSAGE = 7


class Script:
    """Dice that fall as they are told. Any other die is an error, unless `otherwise` rolls it."""

    def __init__(self):
        self.faces = deque()
        self.otherwise = None

    def __call__(self, sides):
        if self.otherwise and not self.faces:
            return self.otherwise(sides)
        assert self.faces, "a die was drawn that the test did not script"
        return self.faces.popleft()


def components(rows):
    return [item for row in rows for item in row.get("components", [row])]


def as_typed(markdown):
    """With each command that can be tapped, and what follows it, as one piece of code."""
    markdown = re.sub(r"<(/[\w ]+):\d+> `", r"`\1 ", markdown)
    return re.sub(r"<(/[\w ]+):\d+>", r"`\1`", markdown)


class Seen:
    """A message as it stands now, and the interaction that made or changed it."""

    def __init__(self, game, message, result=None):
        self.game, self.message, self.result = game, message, result

    @property
    def stored(self):
        return self.game.env.backend.get_message(self.message.channel_id, self.message.id)

    @property
    def raw(self):
        parts = [self.stored.content]
        for embed in self.stored.embeds:
            parts += [embed.get("title"), embed.get("description")]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        """What a person reads. Struck-out text keeps its tildes."""
        unmarked = re.sub(r"\*\*|^<@\d+>( <@\d+>)*\n", "", as_typed(self.raw), flags=re.MULTILINE)
        return re.sub(r"\\(.)", r"\1", unmarked)

    @property
    def private(self):
        return bool(self.stored.flags & 64)

    @property
    def controls(self):
        return components(self.stored.components)

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [
            item["label"] for item in self.controls if "label" in item and not item.get("disabled")
        ]

    def id_of(self, label):
        return next(item["custom_id"] for item in self.controls if item.get("label") == label)

    def menu(self, placeholder=""):
        return next(i for i in self.controls if "options" in i and placeholder in i["placeholder"])

    @property
    def file(self):
        return self.game.env.backend.cdn.get(self.stored.attachments[0]["url"])

    @property
    def is_refusal(self):
        """A refusal is private and red, and unlike a secret failure it shows no die."""
        return self.private and self.stored.embeds[0]["color"] == RED and "🎲" not in self.raw

    def refuses(self, *words):
        assert self.is_refusal, f"not a private refusal: {self.text}"
        for word in words:
            assert word in self.text
        return True

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>"


class Tracker(Seen):
    """A fight's tracker, which comes down to the newest messages each round."""

    def __init__(self, game, channel):
        super().__init__(game, game.last(channel).message)
        self.channel = channel

    @property
    def stored(self):
        left = self.game.public(self.channel)
        if not any(card.message.id == self.message.id for card in left):
            trackers = [card for card in left if card.text.startswith(("Round ", "Fight over"))]
            self.message = trackers[-1].message
        return super().stored


class OpenForm:
    def __init__(self, person, result):
        self.person, self.result = person, result
        self.field = result.modal["components"][0]["component"]
        self.text = self.field.get("value") or ""

    async def send(self, text=None, dice=()):
        self.person.game.dice.faces.extend(dice)
        values = {self.field["custom_id"]: self.text if text is None else text}
        return self.person.seen(await self.person.actor.submit_modal(self.result, values))


class Person:
    def __init__(self, game, actor, channel):
        self.game, self.actor, self.channel, self.id = game, actor, channel, actor.id

    def at(self, channel):
        return Person(self.game, self.actor, channel)

    def seen(self, result):
        assert not self.game.dice.faces, f"dice were not drawn: {self.game.dice.faces}"
        if result.modal:
            return OpenForm(self, result)
        seen = Seen(self.game, result.response or result.followups[0], result)
        assert "went wrong" not in seen.text
        return seen

    async def do(self, command, first=None, /, dice=(), **options):
        """Run a command. `first` fills its first option, and `dice` are the faces to fall."""
        if command in ("roll", "r"):
            options["dice"] = first
        elif first is not None:
            options[self.game.first_option(command)] = first
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        self.game.dice.faces.extend(dice)
        return self.seen(await self.actor.slash(self.channel, command, **options))

    async def press(self, card, label, dice=()):
        self.game.dice.faces.extend(dice)
        return self.seen(await self.actor.click(card.message, custom_id=card.id_of(label)))

    async def details(self, card):
        return (await self.press(card, "Details")).text

    async def press_late(self, card, custom_id, dice=()):
        """Press a button that the card had a moment ago, as the second tap of a double tap does."""
        self.game.dice.faces.extend(dice)
        data = {"custom_id": custom_id, "component_type": 2}
        return self.seen(await _component_interaction(self.actor, card.stored, data))

    async def fill(self, card, label, text=None, dice=()):
        form = await self.press(card, label)
        assert isinstance(form, OpenForm), form
        return await form.send(text, dice)

    async def choose(self, card, label, menu="", dice=()):
        self.game.dice.faces.extend(dice)
        found = card.menu(menu)
        value = next(one["value"] for one in found["options"] if label in one["label"])
        return self.seen(
            await self.actor.select(card.message, [value], custom_id=found["custom_id"])
        )

    async def hints(self, command, option, typed, **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices)
        return {choice["value"]: choice["name"] for choice in choices}

    async def react(self, card, emoji="🤝"):
        await self.actor.react(card.message, emoji)

    async def unreact(self, card):
        await self.actor.unreact(card.message, "🤝")

    async def plays(self, name, stats, weapon=None, npc=None, **about):
        """Save a character, with a weapon given as a name and a damage rating."""
        extra = {} if npc is None else {"npc": npc}
        saved = await self.do("char set", name, stats=stats, **extra)
        assert saved.text.startswith("Saved") and "Not read" not in saved.text, saved
        if weapon:
            armed = await self.do(
                "char weapon", weapon[0], damage=weapon[1], character=name, **about
            )
            assert armed.text.startswith("Saved"), armed


class Game:
    """`gm` has Manage Server, and so counts as GM until one is named. The rest are players."""

    def __init__(self, database_url):
        self.dice = Script()
        self.database_url = database_url
        self.bots = []

    def new_bot(self):
        self.bots.append(Tensdie(Config(database_url=self.database_url), self.dice, edit_gap=0))
        return self.bots[-1]

    def sit_down(self, env):
        self.env = env
        self.server = env.create_guild()
        self.category = self.server.create_category("campaign")
        self.channel = self.server.create_text_channel("table", category=self.category)
        self.admins = self.server.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm = self.person("Gil", roles=[self.admins])
        self.anna, self.bert, self.cora, self.dirk = map(
            self.person, ["Anna", "Bert", "Cora", "Dirk"]
        )

    def person(self, name, roles=()):
        return Person(
            self, self.server.add_member(self.env.create_user(name), roles=roles), self.channel
        )

    def channel_without(self, *permissions):
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return self.server.create_text_channel("narrow", overwrites={self.env.bot.user: denied})

    async def thread(self, channel=None):
        """A new thread in a text channel, or a new post in a forum."""
        channel = channel or self.channel
        parent = self.env.bot.get_channel(channel.id)
        if isinstance(parent, discord.ForumChannel):
            await parent.create_thread(name="scene", content="A scene")
        else:
            await parent.create_thread(name="scene", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return channel.threads[-1]

    def first_option(self, command):
        found = self.env.bot.tree
        for word in command.split():
            found = found.get_command(word)
        return found.parameters[0].display_name

    async def rules(self, preset=None, **variants):
        if preset:
            await self.gm.do("rules set", preset)
        for name, value in variants.items():
            await self.gm.do("rules variant", name.replace("_", "-"), value=value)

    async def restart(self):
        await self.env.restart_bot(self.new_bot())

    def public(self, channel=None):
        """Every public message of the bot's in a channel, oldest first."""
        channel = channel or self.channel
        stored = [self.env.backend.get_message(channel.id, m.id) for m in channel.history()]
        cards = [Seen(self, ResponseMessage(self.env, message)) for message in stored]
        return [card for card in cards if not card.private]

    def private_follow_up(self, answer):
        messages = (Seen(self, message) for message in answer.result.followups)
        return next(message for message in messages if message.private)

    def last(self, channel=None):
        return self.public(channel)[-1]

    def follow_tracker(self, channel=None):
        """That of the fight which has just been started."""
        return Tracker(self, channel)

    def pings(self):
        """Each user whom a request let Discord notify. No request may allow more than that."""
        pinged = []
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            is_edit = request.method == "PATCH" or body.get("type") == UPDATE_MESSAGE
            body = body.get("data") or body
            if body.get("content") or body.get("embeds"):
                assert body["allowed_mentions"]["parse"] == []
                # An edit keeps a mention's highlight, and notifies nobody.
                if not is_edit:
                    pinged += map(int, body["allowed_mentions"].get("users", ()))
        return pinged
