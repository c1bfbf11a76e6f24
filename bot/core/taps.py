"""Guards against a button that is pressed twice by accident."""

from msgspec.structs import replace

from bot.core.context import Context
from rules.language.refusal import Refusal

_DOUBLE_TAP_S = 3
# Nobody reads a result and means to press again as soon as this.
_REFLEX_S = 1
# A button can come to lie under a finger that has just pressed something else.
_SLIP_S = 0.8


def once(ctx: Context, button: str) -> None:
    """Guard a button that makes a new roll, and so has no step of its own to use up."""
    if _seconds_since(ctx, button) < _DOUBLE_TAP_S:
        raise _double_tap()
    note(ctx, button)


def once_for_all(ctx: Context, button: str) -> None:
    """As `once`, for a button that a player and a GM may both reach for."""
    last, at = ctx.channel.last_tap
    if last == button and abs(ctx.now - at) < _DOUBLE_TAP_S:
        raise _double_tap()
    ctx.db.put(replace(ctx.channel, last_tap=(button, ctx.now)))


def in_series(ctx: Context, series: str, step: int) -> None:
    """Guard a button whose press puts its successor, with the next step, under the finger."""
    last = ctx.player.last_tap[0]
    if last.startswith(f"{series} ") and _seconds_since(ctx, last) < _REFLEX_S:
        raise _double_tap()
    once(ctx, f"{series} {step}")


def refuse_slip(ctx: Context, button: str) -> None:
    """Guard a button that comes up on a new card just after a press that was noted by that name.

    It covers any name that adds words to this.
    """
    last, at = ctx.player.last_tap
    if f"{last} ".startswith(f"{button} ") and 0 < abs(ctx.now - at) < _SLIP_S:
        raise _double_tap()


def note_turned(ctx: Context) -> None:
    """The pressed message has changed, so another button may lie under the finger."""
    ctx.db.put(replace(ctx.player, turned=(ctx.pressed, ctx.now)))


def refuse_if_just_turned(ctx: Context) -> None:
    message_id, at = ctx.player.turned
    if message_id == ctx.pressed and 0 < abs(ctx.now - at) < _SLIP_S:
        raise _double_tap()


def note(ctx: Context, button: str) -> None:
    ctx.db.put(replace(ctx.player, last_tap=(button, ctx.now)))


def _seconds_since(ctx: Context, button: str) -> float:
    last, at = ctx.player.last_tap
    return abs(ctx.now - at) if last == button else float("inf")


def _double_tap() -> Refusal:
    return Refusal("That was a double tap, so it counted once.")
