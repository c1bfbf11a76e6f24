"""The things that are done in an evening, as values that can be printed and done again.

An action names a card or a form by the number of the action that made it. If that is not there,
as in a shortened evening, it does nothing.
"""

from dataclasses import dataclass, field

from simcord.actors import _component_interaction
from simcord.results import ResponseMessage

_BUTTON, _MENU = 2, 3


@dataclass(frozen=True)
class Mention:
    """A person or a role, as the value of an option."""

    name: str

    def __str__(self):
        return f"@{self.name}"


@dataclass
class Action:
    who: str
    where: str
    number: int = field(default=0, kw_only=True)

    @property
    def name(self):
        """A command as `/fight add`, or a button as its `Act`."""
        return type(self).__name__.lower()

    @property
    def typed(self):
        return ""


def _written(options):
    shown = {key: value[0] if isinstance(value, tuple) else value for key, value in options.items()}
    return "".join(f" {key}: {value}" for key, value in shown.items())


@dataclass
class Command(Action):
    command: str
    options: dict

    @property
    def name(self):
        return f"/{self.command}"

    @property
    def typed(self):
        return _written(self.options)

    async def do(self, stage):
        options = {
            key: stage.mentionable[value.name] if isinstance(value, Mention) else value
            for key, value in self.options.items()
        }
        actor, channel = stage.people[self.who], stage.channels[self.where]
        await stage.step(self, actor.slash(channel, self.command, **options))

    def __str__(self):
        return self.name + self.typed


@dataclass
class Suggest(Action):
    command: str
    option: str
    text: str
    filled: dict

    @property
    def typed(self):
        return f" {self.option}: {self.text}{_written(self.filled)}"

    async def do(self, stage):
        actor, channel = stage.people[self.who], stage.channels[self.where]
        asked = actor.autocomplete(channel, self.command, self.option, self.text, **self.filled)
        await stage.step(self, asked)

    def __str__(self):
        return f"waits for suggestions in /{self.command}{self.typed}"


@dataclass
class OnCard(Action):
    """`card` is the number of the action that made the message, and which of its messages."""

    card: tuple[int, int]

    async def do(self, stage):
        if message := stage.card(self.card, self.who):
            await self.do_on(stage, message, stage.env.backend.get_message(*message.address))

    @property
    def on(self):
        return f"card {self.card[0]}" + (f".{self.card[1]}" if self.card[1] else "")


@dataclass
class Tap(OnCard):
    """A press, or a choice from a menu. A `late` one is of a control as it first was.

    The `second` tap of a double tap is on the `same` button, or on what is now in its `place`.
    """

    act: str
    label: str
    value: str | None = None
    late: bool = False
    second: str = ""

    @property
    def name(self):
        return self.act

    async def do_on(self, stage, message, stored):
        versions = stage.versions[message.id] if self.late else [message]
        controls = (one for version in versions for one in version.live)
        control = next((one for one in controls if one.is_for(self)), None)
        if control is None:
            return
        await self._press(stage, stored, control)
        now = stage.messages.get(message.id)
        if self.second == "place" and now:
            control = next((one for one in now.live if one.place == control.place), None)
        if self.second and now and control and not control.values:
            await self._press(stage, stored, control, again=True)

    async def _press(self, stage, stored, control, again=False):
        data = {"custom_id": control.custom_id, "component_type": _BUTTON}
        if control.values:
            data |= {"component_type": _MENU, "values": [self.value]}
        pressing = _component_interaction(stage.people[self.who], stored, data)
        await stage.step(self, pressing, stage.messages[stored.id], control, again)

    def __str__(self):
        deed = f"picks {self.value!r}" if self.value else f"presses [{self.label}]"
        second = f", and at once the same {self.second.replace('same', 'button')}"
        return f"{deed} on {self.on}{', late' * self.late}{second * bool(self.second)}"


@dataclass
class React(OnCard):
    """Adds a reaction, or takes it back if it is there."""

    emoji: str

    async def do_on(self, stage, message, stored):
        actor, reaction = stage.people[self.who], stored.reaction_for(self.emoji)
        toggle = actor.unreact if reaction and actor.id in reaction.user_ids else actor.react
        await stage.step(self, toggle(ResponseMessage(stage.env, stored), self.emoji), message)

    def __str__(self):
        return f"toggles {self.emoji} on {self.on}"


@dataclass
class Delete(OnCard):
    async def do_on(self, stage, message, stored):
        deleting = stage.people[self.who].delete(ResponseMessage(stage.env, stored))
        await stage.step(self, deleting, message)

    def __str__(self):
        return f"deletes {self.on}"


@dataclass
class Submit(Action):
    """Sends a form back. With no `text`, it goes as it was filled in."""

    form: int
    text: str | None

    @property
    def typed(self):
        return self.text or ""

    async def do(self, stage):
        form = stage.forms.pop(self.form, None)
        # simcord cannot send a form whose card has gone. The tests over the wire do.
        if form and (form.card is None or form.card.id in stage.messages):
            values = {form.field: form.text if self.text is None else self.text}
            sending = stage.people[self.who].submit_modal(form.result, values)
            await stage.step(self, sending, form.card, form.control)

    def __str__(self):
        return f"sends form {self.form} " + ("as it is" if self.text is None else repr(self.text))


@dataclass
class FailPosts(Action):
    """Discord refuses the bot's new messages during the next step: so many `times`, or all.

    With `replies`, it refuses the answer to the interaction too.
    """

    times: int | None
    replies: bool

    async def do(self, stage):
        stage.failing = self
        stage.diary.append(f"{self.number:4} {self}")

    def __str__(self):
        what = "replies and posts" if self.replies else "posts"
        return f"Discord fails the next step's {what}" + " once" * (self.times == 1)


@dataclass
class Restart(Action):
    async def do(self, stage):
        await stage.step(self, stage.restart())

    def __str__(self):
        return "restarts the bot"
