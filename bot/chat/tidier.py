"""Clearing away the messages of a fight that have had their use.

Nothing here is tried twice. A call that keeps its buttons refuses them, and a tracker that stays
is kept up to date.
"""

from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.failures import SEND_FAILURES
from bot.chat.replies import Spent
from bot.records import AnyRecord
from bot.records.server import Calling, Channel
from bot.store.store import Store, Unavailable
from bot.store.unit_of_work import UnitOfWork

# Each `/fight add` before the first turn calls that turn again.
_MOST_CALLS = 20


class Tidier:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store

    async def note_call(
        self, server_id: int, channel_id: int, message_id: int, calling: Calling
    ) -> None:
        """If its turn has passed meanwhile, the next action there finds it spent."""

        def note(db: UnitOfWork) -> None:
            channel = db.get(Channel, channel_id)
            newest = [*channel.calls.items(), (message_id, calling)][-_MOST_CALLS:]
            db.put(replace(channel, calls=dict(newest)))

        with suppress(Unavailable):
            await self._store.run(server_id, note)

    async def retire(self, spent: Spent) -> None:
        message = self._message(spent.channel_id, spent.message_id)
        with suppress(*SEND_FAILURES):
            if spent.needless:
                await message.delete()
            else:
                await message.edit(view=None)

    async def delete_older_cards(self, server_id: int, record: AnyRecord) -> None:
        with suppress(*SEND_FAILURES, Unavailable):
            posts = await self._store.run(server_id, lambda db: db.posts(record.id), writes=False)
            for message_id in sorted(post.message_id for post in posts)[:-1]:
                with suppress(discord.NotFound):
                    await self._message(record.channel_id, message_id).delete()
                await self._store.run(
                    server_id, partial(UnitOfWork.drop_post, message_id=message_id)
                )

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
