"""Asking before a command that may be a slip, and carrying it out once that is answered."""

from collections.abc import Callable
from typing import Protocol

from bot.chat import replies
from bot.chat.interactions import Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.core import questions
from bot.core.cards.card import MOST_CONTROLS, Act, Button, Card, Menu, Press, notice
from bot.core.context import Context
from bot.records.server import Question
from rules.language.text import Text


class Command(Protocol):
    def __call__(self, ctx: Context, /, **options: str | int | bool | None) -> Reply: ...


_COMMANDS: dict[str, Callable[..., Reply]] = {}


def may_ask(name: str) -> Callable[[Callable[..., Reply]], Command]:
    """Mark a command that can raise `Unsure`. Its name and options are stored with the question."""

    def mark(command: Callable[..., Reply]) -> Command:
        def run(ctx: Context, /, **options: str | int | bool | None) -> Reply:
            try:
                return command(ctx, **options)
            except questions.Unsure as unsure:
                questions.hold(ctx, Question(name, options))
                return replies.private(_card(unsure, ctx.id))

        _COMMANDS[name] = run
        return run

    return mark


class Questions(BaseCog):
    @pressed(Act.GO_ON)
    def go_on(self, ctx: Context, tap: Tap) -> Reply:
        question = questions.release(ctx, tap.press.step)
        if not tap.press.word:
            return replies.update(notice(Text("Nothing was changed.")))
        ctx.answer = tap.press.word
        return _COMMANDS[question.command](ctx, **question.options)


def _card(unsure: questions.Unsure, id: int) -> Card:
    controls: list[Button | Menu] = [
        Button(label, Press(Act.GO_ON, step=id, word=answer), "primary")
        for answer, label in unsure.choices.items()
    ]
    cancel = Button(Text("Cancel"), Press(Act.GO_ON, step=id))
    return Card(lines=[unsure.words], controls=[*controls[: MOST_CONTROLS - 1], cancel])
