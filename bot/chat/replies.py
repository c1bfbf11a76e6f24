"""Deciding who sees an answer, and how it reaches them."""

from typing import Literal

from msgspec.structs import replace

from bot.chat.interactions import NOT_INSTALLED, Tap
from bot.core.cards.card import Card, calling_too
from bot.core.cards.records import card_of
from bot.core.context import Context
from bot.records import AnyRecord
from bot.records.people import PUBLIC
from rules.language.refusal import Refusal
from rules.language.text import Text, joined
from rules.value import Value


class Notice(Value, frozen=True):
    """An ordinary message, in any channel. `shows` is the record of which it is a card."""

    channel_id: int
    card: Card
    no_embeds: bool = False
    shows: AnyRecord | None = None


class Spent(Value, frozen=True):
    """A past turn's call or a past round's tracker. It loses its buttons, or goes if `needless`."""

    channel_id: int
    message_id: int
    needless: bool = False


class Reply(Value, frozen=True):
    """An answer: a new public or private message, or an update of the one that was pressed.

    `shows` is the record of which this is a public card. `post` is one whose public card goes out
    first, as an ordinary message. The public cards of `sequels` follow, and then the messages in
    `announce`, and the `notices`. The `aside` is for the actor alone. A card that `calls_turn`
    says whose turn it is. Last of all, the `spent` messages are tidied away.
    """

    card: Card
    way: Literal["public", "private", "update"]
    shows: AnyRecord | None = None
    post: AnyRecord | None = None
    announce: tuple[Card, ...] = ()
    calls_turn: bool = False
    sequels: tuple[AnyRecord, ...] = ()
    notices: tuple[Notice, ...] = ()
    aside: Card | None = None
    spent: tuple[Spent, ...] = ()


def public(card: Card) -> Reply:
    return Reply(card, "public")


def private(card: Card) -> Reply:
    return Reply(card, "private")


def update(card: Card) -> Reply:
    return Reply(card, "update")


def privately(card: Card, tap: Tap) -> Reply:
    """A further question, which takes the place of a private card that led to it."""
    return update(card) if tap.private else private(card)


def record_updated_by(reply: object) -> AnyRecord | None:
    """The record whose pressed card this brings up to date, if it is such a reply."""
    if isinstance(reply, Reply) and reply.way == "update":
        return reply.shows
    return None


def show(ctx: Context, record: AnyRecord) -> Reply:
    """A record on a new card.

    Anyone can see the arguments behind a public reply. So where they hold a secret, the reply is
    private and the public card is a message of its own.
    """
    if record.hidden:
        return private(card_of(record, ctx.viewer))
    if ctx.typed_secret or not record.open_to(PUBLIC):
        return posted(ctx, record, replace(card_of(record, ctx.viewer), controls=[], ping=()))
    return Reply(card_of(record, PUBLIC), "public", shows=record)


def posted(ctx: Context, record: AnyRecord, receipt: Card) -> Reply:
    """A record on an ordinary message, which can be edited for as long as it lives."""
    require_may_post(ctx)
    return Reply(receipt, "private", post=record)


def require_may_post(ctx: Context) -> None:
    if ctx.place.invite:
        raise Refusal(
            "This takes a message of the bot's own, and for that it needs to be added to this "
            "server as a member. Someone with Manage Server can [invite it]({link}).",
            link=ctx.place.invite,
        )
    if NOT_INSTALLED in ctx.place.cannot_post:
        raise Refusal(
            "This takes a message of the bot's own, and for that it needs to be added to this "
            "server or chat."
        )
    if lacks := ctx.place.cannot_post:
        raise Refusal(
            "This takes a message of the bot's own, and for that it needs the permission {names} "
            "here.",
            names=joined(", ", map(Text, lacks)),
        )


def refresh(ctx: Context, record: AnyRecord, tap: Tap, copy: Card | None = None) -> Reply:
    """The pressed card, brought up to date. `copy` is what a private one should become."""
    if not tap.private:
        return Reply(card_of(record, PUBLIC), "update", shows=record)
    if ctx.place.cannot_edit and not record.hidden:
        # The public card is out of reach, and the table must still see what changed.
        return public(replace(card_of(record, PUBLIC), ping=()))
    return update(copy or card_of(record, ctx.viewer))


def with_turn(card: Card, call: Card) -> Reply:
    """One public card that says what was done, and then whose turn it is."""
    if card.title or card.lines:
        call = calling_too(call)
    merged = replace(call, title=card.title, lines=[*card.lines, *call.lines])
    return Reply(merged, "public", calls_turn=True)
