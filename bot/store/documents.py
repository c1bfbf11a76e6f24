"""One job's view of a server's documents, each of which is read when it is first asked for."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, ValuesView
from typing import Any, TypeVar

from sqlalchemy import bindparam, func, select

from bot.records.server import Character, Document, Listing
from bot.store import rows
from bot.store.batch import Batch
from bot.store.cache import MOST_STORED, NAMES, Server
from bot.store.tables import documents, listings
from rules.language.names import fold

D = TypeVar("D", bound=Document)

_IDS_AT_ONCE = 500

_KEYS = select(documents.c.kind, documents.c.id).where(documents.c.server_id == bindparam("server"))
_SOME_KEYS = _KEYS.limit(MOST_STORED + 1)
_OF_KIND = _KEYS.where(documents.c.kind.in_(bindparam("kinds", expanding=True)))
_BODIES = _OF_KIND.add_columns(documents.c.body).where(
    documents.c.id.in_(bindparam("ids", expanding=True))
)
_LISTED_HERE = listings.c.server_id == bindparam("server")
# As one row, which takes a tenth of the time. No folded name holds a space.
_NAMES = select(func.aggregate_strings(listings.c.name, " ")).where(_LISTED_HERE)
_LISTINGS = select(listings.c.name, listings.c.body).where(_LISTED_HERE).order_by(listings.c.id)
_NAMESAKES = _LISTINGS.where(listings.c.name == bindparam("name"))


class Documents:
    """`near` are the kinds and ids of those that the job is likely to need, read together."""

    def __init__(self, batch: Batch, server: Server) -> None:
        self.near: Collection[tuple[type, int]] = ()
        self._batch = batch
        self._server = server
        self._old: dict[tuple[type[Document], int], Document | None] = {}

    def get(self, kind: type[D], id: int) -> D | None:
        if (key := (kind, id)) not in self._server.documents and id:
            self.read(self.near if key in self.near else [key])
        return self._server.documents.get(key)

    def read(self, keys: Iterable[tuple[type, int]]) -> None:
        """Read these ahead of their use, in a few queries."""
        server = self._server
        unread = [key for key in keys if key not in server.documents]
        if unread and server.documents and (existing := self._stored()) is not None:
            for key in set(unread) - existing:
                server.documents[key] = None
                server.weigh(key, "")
            unread = [key for key in unread if key in existing]
        for start in range(0, len(unread), _IDS_AT_ONCE):
            page = {(rows.KIND_NAMES[key[0]], key[1]): key for key in unread[start:][:_IDS_AT_ONCE]}
            kinds, ids = (list(set(column)) for column in zip(*page, strict=True))
            found = self._batch.read(documents, _BODIES, server=server.id, kinds=kinds, ids=ids)
            bodies = {(kind, id): body for kind, id, body in found}
            for stored, key in page.items():
                body = bodies.get(stored)
                server.documents[key] = (
                    None if body is None else rows.read_document(stored[0], body)
                )
                server.weigh(key, body or "")

    def ids(self, kind: type) -> list[int]:
        names, known = [rows.KIND_NAMES[kind]], self._server.documents
        stored = self._batch.read(documents, _OF_KIND, server=self._server.id, kinds=names)
        ids = {id for _, id in stored}.union(id for of, id in self._old if of is kind)
        return sorted(id for id in ids if known.get((kind, id), True))

    def listed(self, name: str) -> Sequence[Listing]:
        names = self._names()
        if name in names and names[name] is None:
            self._list(self._batch.read(listings, _NAMESAKES, server=self._server.id, name=name))
        return names.get(name) or ()

    def listings(self) -> list[Listing]:
        names = self._names()
        if None in names.values():
            self._list(self._batch.read(listings, _LISTINGS, server=self._server.id))
        return sorted((one for some in names.values() for one in some or ()), key=_id_of)

    def change(self, kind: type[Document], id: int, new: Document | None) -> None:
        old = self.get(kind, id)
        self._old.setdefault((kind, id), old)
        if (was := _listing(old)) != (now := _listing(new)):
            for name in {fold(one.name) for one in (was, now) if one}:
                namesakes = [one for one in self.listed(name) if one.id != id]
                namesakes += [now] if now and fold(now.name) == name else []
                self._names()[name] = tuple(sorted(namesakes, key=_id_of))
        self._server.documents[kind, id] = new
        if old is None and self._server.stored is not None:
            self._server.note_stored([(kind, id)])

    def has_changed(self, kind: type[Document]) -> bool:
        return any(of is kind for of, _ in self._old)

    def changed(self, kind: type[D]) -> list[D]:
        now = (self.get(kind, id) for of, id in list(self._old) if of is kind)
        return [document for document in now if document]

    def clear(self) -> list[rows.Write]:
        """The rows that delete every document, unread. The job must use none after this."""
        server = self._server
        server.evict(NAMES)
        for key in list(server.documents):
            server.evict(key)
        keys = self._batch.read(documents, _KEYS, server=server.id)
        return [
            *(rows.document_write(server.id, rows.KINDS[kind], id, None) for kind, id in keys),
            *(rows.listing_write(server.id, id, None) for _, id in keys),
        ]

    def writes(self) -> Iterator[rows.Write]:
        server = self._server
        for (kind, id), old in self._old.items():
            if (new := server.documents[kind, id]) != old:
                yield (write := rows.document_write(server.id, kind, id, new))
                server.weigh((kind, id), write.body)
                if (listing := _listing(new)) != _listing(old):
                    yield (write := rows.listing_write(server.id, id, listing))
                    server.weigh_more(NAMES, len(write.body))

    def roll_back(self) -> None:
        for key, old in self._old.items():
            if _listing(old) != _listing(self._server.documents.get(key)):
                self._server.evict(NAMES)
            self._server.evict(key)

    def _stored(self) -> set[tuple[type, int]] | None:
        """Most people and channels have no document, and this saves asking after each."""
        server = self._server
        if server.stored is None and not server.too_many:
            found = self._batch.read(documents, _SOME_KEYS, server=server.id)
            known = [(rows.KINDS[kind], id) for kind, id in found]
            server.note_stored([*known, *self._old])
        return server.stored

    def _names(self) -> dict[str, tuple[Listing, ...] | None]:
        server = self._server
        if server.names is None:
            ((names,),) = self._batch.read(listings, _NAMES, server=server.id)
            server.names = dict.fromkeys((names or "").split())
            server.weigh_more(NAMES, len(names or "") // 2 + 12 * len(server.names))
        return server.names

    def _list(self, stored: Iterable[Any]) -> None:
        names, found, length = self._names(), dict[str, list[Listing]](), 0
        for name, body in stored:
            if names[name] is None:
                found.setdefault(name, []).append(rows.read_listing(body))
                length += len(body)
        names |= {name: tuple(namesakes) for name, namesakes in found.items()}
        self._server.weigh_more(NAMES, length)


class OfKind(Mapping[int, D]):
    """The documents of one kind, by id. Going through them reads them all."""

    def __init__(self, every: Documents, kind: type[D]) -> None:
        self._every = every
        self._kind = kind

    def __getitem__(self, id: int) -> D:
        if (document := self._every.get(self._kind, id)) is None:
            raise KeyError(id)
        return document

    def __iter__(self) -> Iterator[int]:
        return iter(self._every.ids(self._kind))

    def __len__(self) -> int:
        return len(self._every.ids(self._kind))

    def values(self) -> ValuesView[D]:
        return self.among(self).values()

    def among(self, ids: Iterable[int]) -> dict[int, D]:
        """Those that have one of these ids, in that order."""
        wanted = list(ids)
        self._every.read((self._kind, id) for id in wanted)
        return {id: document for id in wanted if (document := self.get(id))}


def _listing(document: Document | None) -> Listing | None:
    return document.listing if isinstance(document, Character) else None


def _id_of(listing: Listing) -> int:
    return listing.id
