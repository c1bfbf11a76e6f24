"""Counting reactions afresh, since the events that report them can be missed."""

import logging
from functools import partial

import discord

from bot.cards.assist import EMOJI
from bot.chat.dispatcher import Dispatcher
from bot.chat.redraw import SEND_FAILURES, lose
from bot.records.contests import Assist
from bot.records.people import Who
from bot.records.server import Post
from bot.services import assist
from bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

_TRIES = 3


async def recount(
    client: discord.Client, dispatcher: Dispatcher, server_id: int, record_id: int
) -> None:
    """Match an assisted test's helpers to its card's reactions, as far as those can be read."""
    for _ in range(_TRIES):
        record, posts = await dispatcher.redrawer.cards_of(server_id, record_id)
        if not (isinstance(record, Assist) and record.waiting and posts):
            return
        if "Read Message History" in record.missing_permissions:
            return
        newest = max(posts, key=lambda post: post.message_id)
        try:
            reactors = await _reactors(client, record.channel_id, newest)
        except discord.NotFound:
            await dispatcher.change(server_id, partial(lose, newest))
            continue
        except SEND_FAILURES as error:
            log.warning("Could not list the reactions of record %s: %s", record_id, error)
            return
        if await dispatcher.change(server_id, partial(_apply, record, reactors)):
            return


def adopt(card: Post, db: UnitOfWork) -> None:
    """Note a card that went out just before a crash, so that its reactions can be counted."""
    record = db.record(card.record_id)
    if isinstance(record, Assist) and record.waiting and not db.posts(record.id):
        db.save_post(card)


def _apply(before: Assist, reactors: list[Who], db: UnitOfWork) -> bool:
    """Use the list, unless someone came or went while it was being fetched."""
    now = db.record(before.id)
    if not (isinstance(now, Assist) and now.waiting and now.changes == before.changes):
        return False
    assist.recount(db, now, reactors)
    return True


async def _reactors(client: discord.Client, channel_id: int, post: Post) -> list[Who]:
    message = await client.get_partial_messageable(channel_id).fetch_message(post.message_id)
    found: dict[int, Who] = {}
    for reaction in message.reactions:
        if reaction.emoji != EMOJI:
            continue
        # Discord lists super reactions apart from ordinary ones.
        kinds = [discord.ReactionType.normal] + [discord.ReactionType.burst] * bool(
            reaction.burst_count
        )
        for kind in kinds:
            async for user in reaction.users(type=kind):
                if not user.bot:
                    found[user.id] = Who(user.id, user.display_name)
    return list(found.values())
