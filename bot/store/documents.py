"""One job's view of a server's documents, each of which is read when it is first asked for."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, ValuesView
from typing import Any, TypeVar

from sqlalchemy import bindparam, func, select

from bot.records.server import Character, Document, Listing
from bot.store import rows
from bot.store.batch import Batch
from bot.store.cache import MOST_STORED, NAMES, Server
from bot.store.reading import Reading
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

    def __init__(self, batch: Batch, server: Server, reading: Reading) -> None:
        self.near: Collection[tuple[type, int]] = ()
        self._batch = batch
        self._server = server
        self._reading = reading
        self._old: dict[tuple[type[Document], int], Document | None] = {}

    def get(self, kind: type[D], id: int) -> D | None:
        key = (kind, id)
        if id and key not in self._server.documents:
            self.read(self.near if key in self.near else [key])
        return self._server.documents.get(key)

    def read(self, keys: Iterable[tuple[type, int]]) -> None:
        """Read these ahead of their use, in a few queries."""
        server = self._server
        unread = [key for key in keys if key not in server.documents]
        if unread and server.documents:
            unread = self._rule_out_missing(unread)
        for start in range(0, len(unread), _IDS_AT_ONCE):
            self._read_page(unread[start : start + _IDS_AT_ONCE])

    def ids(self, kind: type) -> list[int]:
        names = [rows.KIND_NAMES[kind]]
        stored = self._batch.read(documents, _OF_KIND, server=self._server.id, kinds=names)
        ids = {id for _, id in stored}.union(self._changed_ids(kind))
        return sorted(id for id in ids if not self._known_missing((kind, id)))

    def listed(self, name: str) -> Sequence[Listing]:
        names = self._names()
        if name in names and names[name] is None:
            self._list(self._batch.read(listings, _NAMESAKES, server=self._server.id, name=name))
        return names.get(name) or ()

    def listings(self) -> list[Listing]:
        names = self._names()
        if None in names.values():
            self._list(self._batch.read(listings, _LISTINGS, server=self._server.id))
        found: list[Listing] = []
        for namesakes in names.values():
            found += namesakes or ()
        return sorted(found, key=_id_of)

    def change(self, kind: type[Document], id: int, new: Document | None) -> None:
        old = self.get(kind, id)
        self._old.setdefault((kind, id), old)
        self._relist(id, _listing(old), _listing(new))
        self._server.documents[kind, id] = new
        if old is None and self._server.stored is not None:
            self._server.note_stored([(kind, id)])

    def has_changed(self, kind: type[Document]) -> bool:
        return any(its_kind is kind for its_kind, _ in self._old)

    def changed(self, kind: type[D]) -> list[D]:
        now = (self.get(kind, id) for id in self._changed_ids(kind))
        return [document for document in now if document]

    def clear(self) -> list[rows.Write]:
        """The rows that delete every document, unread. The job must use none after this."""
        server = self._server
        server.evict(NAMES)
        for key in list(server.documents):
            server.evict(key)
        keys = self._batch.read(documents, _KEYS, server=server.id)
        writes = [rows.document_write(server.id, rows.KINDS[kind], id, None) for kind, id in keys]
        writes += [rows.listing_write(server.id, id, None) for _, id in keys]
        return writes

    def writes(self) -> Iterator[rows.Write]:
        server = self._server
        for (kind, id), old in self._old.items():
            new = server.documents[kind, id]
            if new == old:
                continue
            write = rows.document_write(server.id, kind, id, new)
            yield write
            server.weigh((kind, id), write.body)
            listing = _listing(new)
            if listing != _listing(old):
                write = rows.listing_write(server.id, id, listing)
                yield write
                server.weigh_more(NAMES, len(write.body))

    def roll_back(self) -> None:
        for key, old in self._old.items():
            if _listing(old) != _listing(self._server.documents.get(key)):
                self._server.evict(NAMES)
            self._server.evict(key)

    def _changed_ids(self, kind: type) -> list[int]:
        return [id for its_kind, id in self._old if its_kind is kind]

    def _known_missing(self, key: tuple[type, int]) -> bool:
        known = self._server.documents
        return key in known and known[key] is None

    def _note_missing(self, key: tuple[type, int]) -> None:
        self._server.documents[key] = None
        self._server.weigh(key, "")

    def _rule_out_missing(self, keys: list[tuple[type, int]]) -> list[tuple[type, int]]:
        """Note the keys that are known to have no document, and give the rest."""
        existing = self._stored()
        if existing is None:
            return keys
        for key in set(keys) - existing:
            self._note_missing(key)
        return [key for key in keys if key in existing]

    def _read_page(self, keys: list[tuple[type, int]]) -> None:
        """Read these documents into the cache, in one query."""
        server = self._server
        kinds = list({rows.KIND_NAMES[kind] for kind, _ in keys})
        ids = list({id for _, id in keys})
        found = self._batch.read(documents, _BODIES, server=server.id, kinds=kinds, ids=ids)
        bodies = {(kind_name, id): body for kind_name, id, body in found}
        for kind, id in dict.fromkeys(keys):
            kind_name = rows.KIND_NAMES[kind]
            body = bodies.get((kind_name, id))
            if body is None:
                self._note_missing((kind, id))
            else:
                server.documents[kind, id] = self._reading.document(kind_name, id, body)
                server.weigh((kind, id), body)

    def _relist(self, id: int, old: Listing | None, new: Listing | None) -> None:
        """Take a character's old listing from under its name, and put the new under its own."""
        if old == new:
            return
        for name in {fold(listing.name) for listing in (old, new) if listing}:
            namesakes = [listing for listing in self.listed(name) if listing.id != id]
            if new and fold(new.name) == name:
                namesakes.append(new)
            self._names()[name] = tuple(sorted(namesakes, key=_id_of))

    def _stored(self) -> set[tuple[type, int]] | None:
        """The keys of all the server's documents, or None if it has too many.

        Most people and channels have no document, and this saves asking after each.
        """
        server = self._server
        if server.stored is None and not server.too_many:
            found = self._batch.read(documents, _SOME_KEYS, server=server.id)
            known = [(rows.KINDS[kind], id) for kind, id in found]
            server.note_stored([*known, *self._old])
        return server.stored

    def _names(self) -> dict[str, tuple[Listing, ...] | None]:
        server = self._server
        if server.names is None:
            (row,) = self._batch.read(listings, _NAMES, server=server.id)
            names = row[0] or ""
            server.names = dict.fromkeys(names.split())
            server.weigh_more(NAMES, len(names) // 2 + 12 * len(server.names))
        return server.names

    def _list(self, stored: Iterable[Any]) -> None:
        """Cache the listings in these rows, for each name whose listings are still unread."""
        names = self._names()
        found: dict[str, list[Listing]] = {}
        length = 0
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
