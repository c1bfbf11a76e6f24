"""Deciding who sees an answer, and how it reaches them."""

from typing import Literal

from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.fight import released_card, turn_card, won_card
from bot.cards.magic.casting import due_card
from bot.cards.magic.pools import with_pool
from bot.cards.records import card_of
from bot.chat.interactions import NOT_INSTALLED, Tap
from bot.records import AnyRecord
from bot.records.fights import Fight
from bot.records.people import PUBLIC
from bot.services.combat import fights, timeline
from bot.services.context import Context
from bot.services.magic import upkeep
from rules.combat import turns
from rules.refusal import Refusal
from rules.text import Text, joined
from rules.value import Value


class Reply(Value, frozen=True):
    """An answer: a new public or private message, or an update of the one that was pressed.

    `shows` is the record of which this is a public card. `post` is one whose public card goes out
    first, as an ordinary message. The public cards of `sequels` follow, and then the messages in
    `announce`. A card that `calls_turn` says whose turn it is.
    """

    card: Card
    way: Literal["public", "private", "update"]
    shows: AnyRecord | None = None
    post: AnyRecord | None = None
    announce: tuple[Card, ...] = ()
    calls_turn: bool = False
    sequels: tuple[AnyRecord, ...] = ()


def public(card: Card) -> Reply:
    return Reply(card, "public")


def private(card: Card) -> Reply:
    return Reply(card, "private")


def update(card: Card) -> Reply:
    return Reply(card, "update")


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
    return Reply(receipt, "private", post=record)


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
    merged = replace(call, title=card.title, lines=[*card.lines, *call.lines])
    return Reply(merged, "public", calls_turn=True)


def finish(ctx: Context, reply: Reply) -> Reply:
    """See to what follows from any action, and add what the table must be told of it."""
    upkeep.settle(ctx)
    reply = _with_fight_news(ctx, reply)
    if due := upkeep.newly_due(ctx):
        reply = replace(reply, announce=(*reply.announce, due_card(due, ctx.actor.id)))
    interrupted = upkeep.interruptions(ctx)
    return replace(reply, sequels=(*reply.sequels, *interrupted)) if interrupted else reply


def _with_fight_news(ctx: Context, reply: Reply) -> Reply:
    """Whatever moved the turn or felled the last foe, the table is told, once.

    So is whoever has the turn, when it stops waiting for others or they become able to use it.
    """
    # The fight is not read for an action that changed no earlier record, such as a plain test.
    before = ctx.db.before(ctx.channel.fight_id) or (ctx.db.changed() and ctx.fight)
    if not isinstance(before, Fight) or (fight := ctx.fight) is None:
        return reply
    ended = None
    if turns.is_stuck(fight.battle):
        ended, fight = fights.unstick(ctx, fight), timeline.current(ctx)
        reply = replace(reply, calls_turn=False)
        if ended and (reply.post or ctx.place.cannot_post):
            reply = replace(reply, sequels=(*reply.sequels, ended))
        elif ended:
            reply = replace(reply, post=ended)
    reply = replace(reply, sequels=(*reply.sequels, *fights.newly_eventful(ctx)))
    if reply.calls_turn and reply.announce:
        call = with_pool(reply.announce[-1], upkeep.pool_in_turn(ctx))
        return replace(reply, announce=(*reply.announce[:-1], call))
    if reply.calls_turn:
        return replace(reply, card=with_pool(reply.card, upkeep.pool_in_turn(ctx)))
    turn = fight.turn
    if turn and turn != before.turn:
        call = with_pool(turn_card(fight, ctx.actor.id, ended), upkeep.pool_in_turn(ctx))
    elif turn and not ctx.is_mine(fight.roster[turn.key]) and fights.was_released(ctx, fight):
        call, won = released_card(fight, turn, ctx.actor.id), won_card(fight)
        call = replace(call, lines=call.lines + won.lines, controls=call.controls + won.controls)
    elif fight.battle.won and not before.battle.won:
        call = won_card(fight)
    elif turn and turns.is_freed(fight.rules, before.battle, fight.battle, turn.key):
        call = replace(turn_card(fight, ctx.actor.id), ping=())
    else:
        return reply
    alone = not (
        reply.shows or reply.post or reply.card.controls or reply.announce or reply.sequels
    )
    if reply.way == "public" and alone:
        return with_turn(reply.card, call)
    return replace(reply, announce=(*reply.announce, call))
