"""Bookkeeping across servers: who has data where, where the bot is, and what it last synced."""

import time
from collections.abc import Iterable

from sqlalchemy import bindparam, delete, select, union, update
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.engine import insert_into
from bot.store.tables import documents, facts, people, receipts, records, redraws, servers


async def fact(engine: AsyncEngine, name: str) -> str | None:
    async with engine.connect() as connection:
        value: str | None = await connection.scalar(select(facts.c.value).filter_by(name=name))
        return value


async def set_fact(engine: AsyncEngine, name: str, value: str) -> None:
    insert = insert_into(engine.dialect.name, facts).values(name=name, value=value)
    async with engine.begin() as connection:
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["name"], set_={"value": value})
        )


async def servers_of(engine: AsyncEngine, user_id: int) -> list[int]:
    """The servers that hold anything about this user."""
    query = union(
        select(people.c.server_id).where(people.c.user_id == user_id),
        select(documents.c.server_id).where(documents.c.owner_id == user_id),
    )
    async with engine.connect() as connection:
        return sorted(await connection.scalars(query))


async def waiting_channels(engine: AsyncEngine) -> list[tuple[int, int]]:
    """Each server and channel in which something waits."""
    # Given IS NOT NULL, SQLite passes over the index of waiting records and reads them all.
    query = select(records.c.server_id, records.c.waits_in).where(records.c.waits_in > 0)
    async with engine.connect() as connection:
        return [(server, channel) for server, channel in await connection.execute(query.distinct())]


async def undrawn(engine: AsyncEngine) -> dict[int, list[int]]:
    """For each server, the records whose cards may be out of date, the newest first."""
    found: dict[int, list[int]] = {}
    query = select(redraws).order_by(redraws.c.record_id.desc())
    async with engine.connect() as connection:
        for record_id, server_id in await connection.execute(query):
            found.setdefault(server_id, []).append(record_id)
    return found


async def installed(engine: AsyncEngine) -> set[int]:
    """The servers that the bot was in when it last looked."""
    async with engine.connect() as connection:
        return set(await connection.scalars(select(servers.c.id).where(servers.c.installed)))


async def mark_present(engine: AsyncEngine, ids: Iterable[int]) -> None:
    present = {"installed": True, "left_at": None}
    rows = [{"id": id, "revision": time.time_ns()} | present for id in sorted(ids)]
    if rows:
        insert = insert_into(engine.dialect.name, servers)
        async with engine.begin() as connection:
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["id"], set_=present), rows
            )


async def mark_left(engine: AsyncEngine, ids: Iterable[int], at: int) -> None:
    rows = [{"server": id} for id in sorted(ids)]
    if rows:
        left = update(servers).where(servers.c.id == bindparam("server"))
        async with engine.begin() as connection:
            await connection.execute(left.values(installed=False, left_at=at), rows)


async def left_before(engine: AsyncEngine, at: int) -> list[int]:
    async with engine.connect() as connection:
        return list(await connection.scalars(select(servers.c.id).where(servers.c.left_at < at)))


async def drop_server(engine: AsyncEngine, server_id: int) -> None:
    gone = delete(servers).where(servers.c.id == server_id, servers.c.left_at.is_not(None))
    async with engine.begin() as connection:
        await connection.execute(gone)


async def drop_receipts(engine: AsyncEngine, before: int, most: int) -> int:
    """Forget some of the events whose ids are below `before`, and say how many."""
    oldest = select(receipts.c.id).where(receipts.c.id < before).limit(most)
    async with engine.begin() as connection:
        result = await connection.execute(delete(receipts).where(receipts.c.id.in_(oldest)))
        return result.rowcount
