"""Storing where cards went out, many at a time. Every public roll has one such row."""

import asyncio

from bot.records.server import Post
from bot.store.store import Store, Unavailable
from bot.store.unit_of_work import UnitOfWork


class Posts:
    """A post's row belongs to no server, so one job stores all that come while it waits."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._next: tuple[list[Post], asyncio.Task[bool]] | None = None

    async def save(self, server_id: int, post: Post) -> bool:
        """Whether it was stored. A failure may be due to another's server, so try again alone."""
        if self._next is None:
            posts: list[Post] = []
            self._next = posts, asyncio.create_task(self._save(server_id, posts))
        posts, saving = self._next
        posts.append(post)
        return await saving

    async def _save(self, server_id: int, posts: list[Post]) -> bool:
        def close_batch() -> None:
            if self._next and self._next[0] is posts:
                self._next = None

        def job(db: UnitOfWork) -> None:
            close_batch()
            for post in posts:
                db.save_post(post)

        try:
            await self._store.run(server_id, job)
        except Unavailable:
            return False
        finally:
            close_batch()
        return True
