"""Clearing away the messages of a fight that have had their use.

Nothing here is tried twice, since a message that stays only refuses its buttons.
"""

from contextlib import suppress

from msgspec.structs import replace

from bot.chat.failures import SEND_FAILURES
from bot.chat.redraw import Redrawer
from bot.chat.replies import Spent
from bot.records.server import Calling, Channel
from bot.store.store import Store, Unavailable
from bot.store.unit_of_work import UnitOfWork

# A call that is noted after its turn was called again waits here for the next action.
_MOST_CALLS = 20


class Tidier:
    def __init__(self, store: Store, redrawer: Redrawer) -> None:
        self._store = store
        self._redrawer = redrawer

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
        with suppress(*SEND_FAILURES):
            if spent.needless:
                await self._redrawer.delete(spent.channel_id, spent.message_id)
            else:
                await self._redrawer.change(spent.channel_id, spent.message_id, view=None)
