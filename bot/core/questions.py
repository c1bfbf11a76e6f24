"""What a service needs to be told before it can go on. It raises these before changing anything."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.core.context import Context, Stale
from bot.records.people import Who
from bot.records.server import Question
from rules.language.text import Words

# The answer to a question that has only one.
YES = "yes"
_KEPT = 10


class Unsure(Exception):
    """The command may be a slip. It is run again with the chosen key as `Context.answer`."""

    def __init__(self, words: Words, choices: Mapping[str, Words]) -> None:
        self.words = words
        self.choices = choices


class NeedsTarget(Exception):
    """Someone's skill is not saved, so a form must ask for it. `place` and `key` say for what."""

    def __init__(self, who: Who, place: int = 0, key: str = "", skill: str = "") -> None:
        self.who = who
        self.place = place
        self.key = key
        self.skill = skill


def require_sure(ctx: Context, words: Words, go_on: Words) -> None:
    if ctx.answer is None:
        raise Unsure(words, {YES: go_on})


def hold(ctx: Context, question: Question) -> None:
    newest = [*ctx.player.questions.items(), (ctx.id, question)][-_KEPT:]
    ctx.db.put(replace(ctx.player, questions=dict(newest)))


def release(ctx: Context, id: int) -> Question:
    """Take back a command that waited for an answer. It can be taken only once."""
    questions = dict(ctx.player.questions)
    question = questions.pop(id, None)
    if question is None:
        raise Stale(
            "That was answered already, or is older than your last {n} such questions.", n=_KEPT
        )
    ctx.db.put(replace(ctx.player, questions=questions))
    return question
