"""The schema. A `body` is a value from `bot.records` as JSON; other columns are for finding it."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

# On SQLite only a key declared INTEGER is the row's own id, which saves an index.
Id = BigInteger().with_variant(Integer, "sqlite")


def _key(name: str) -> Column[int]:
    return Column(name, Id, primary_key=True, autoincrement=False)


# A server, or a DM channel. Every write locks its row and raises its revision.
servers = Table(
    "servers",
    metadata,
    _key("id"),
    Column("revision", Id, nullable=False),
    Column("installed", Boolean),
    Column("left_at", Id),
)

documents = Table(
    "documents",
    metadata,
    _key("server_id"),
    Column("kind", Text, primary_key=True),
    _key("id"),
    Column("owner_id", Id),
    Column("body", Text, nullable=False),
    Index("documents_by_owner", "owner_id"),
)

# What a search needs of each character, apart from its long row. `name` is folded.
listings = Table(
    "listings",
    metadata,
    _key("server_id"),
    _key("id"),
    Column("name", Text, nullable=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# Both are null in most rows, which their indexes then leave out.
_WAITS = text("waits_in IS NOT NULL")
_LINKED = text("parent_id IS NOT NULL")

records = Table(
    "records",
    metadata,
    _key("id"),
    Column("server_id", Id, nullable=False),
    Column("channel_id", Id, nullable=False),
    Column("hidden_by", Id),
    Column("waits_in", Id),
    Column("parent_id", Id),
    Column("position", Integer),
    Column("body", Text, nullable=False),
    Index("records_by_channel", "server_id", "channel_id", "id"),
    Index("records_waiting", "waits_in", "id", sqlite_where=_WAITS, postgresql_where=_WAITS),
    Index(
        "records_linked", "parent_id", "position", sqlite_where=_LINKED, postgresql_where=_LINKED
    ),
)

# Everyone who is named in a record.
people = Table(
    "people",
    metadata,
    _key("user_id"),
    _key("server_id"),
    _key("channel_id"),
    _key("record_id"),
    sqlite_with_rowid=False,
)

# A timeline's id is that of its fight or its character. `record_id` is the record that it plays.
steps = Table(
    "steps",
    metadata,
    _key("timeline"),
    _key("number"),
    Column("action", Id, nullable=False),
    Column("record_id", Id),
    Column("body", Text, nullable=False),
    Index("steps_by_action", "action"),
    Index("steps_by_record", "record_id"),
)

# What each action that can be undone changed in each record that was there before it.
patches = Table(
    "patches",
    metadata,
    _key("action"),
    _key("record_id"),
    Column("body", Text, nullable=False),
    Index("patches_by_record", "record_id"),
)

posts = Table(
    "posts",
    metadata,
    _key("message_id"),
    Column("record_id", Id, nullable=False),
    Column("plain", Boolean, nullable=False),
    Index("posts_by_record", "record_id"),
)

# A group's own tables. The columns between the key and the body are those of an `Entry`.
random_tables = Table(
    "random_tables",
    metadata,
    _key("server_id"),
    _key("id"),
    Column("scope_id", Id, nullable=False),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("die", Text, nullable=False),
    Column("length", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("gms_only", Boolean, nullable=False),
    Column("replaced_by", Id, nullable=False),
    Column("body", Text, nullable=False),
)

# The records that have changed since their cards were last drawn.
redraws = Table("redraws", metadata, _key("record_id"), Column("server_id", Id, nullable=False))

# The events that were handled lately, so that one delivered twice acts once.
receipts = Table("receipts", metadata, _key("id"))

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
