"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, ID, primary_key=True, autoincrement=False)


def _body() -> sa.Column[str]:
    return sa.Column("body", sa.Text, nullable=False)


def upgrade() -> None:
    op.create_table(
        "servers",
        _key("id"),
        sa.Column("revision", ID, nullable=False),
        sa.Column("installed", sa.Boolean),
        sa.Column("left_at", ID),
    )
    op.create_table(
        "documents",
        _key("server_id"),
        sa.Column("kind", sa.Text, primary_key=True),
        _key("id"),
        sa.Column("owner_id", ID),
        _body(),
    )
    op.create_index("documents_by_owner", "documents", ["owner_id"])
    op.create_table(
        "records",
        _key("id"),
        sa.Column("server_id", ID, nullable=False),
        sa.Column("channel_id", ID, nullable=False),
        sa.Column("hidden_by", ID),
        sa.Column("waits_in", ID),
        sa.Column("parent_id", ID),
        sa.Column("position", sa.Integer),
        _body(),
    )
    op.create_index("records_by_channel", "records", ["server_id", "channel_id", "id"])
    for name, columns in (
        ("records_waiting", ["waits_in", "id"]),
        ("records_linked", ["parent_id", "position"]),
    ):
        known = sa.text(f"{columns[0]} IS NOT NULL")
        op.create_index(name, "records", columns, sqlite_where=known, postgresql_where=known)
    op.create_table(
        "people",
        *map(_key, ("user_id", "server_id", "channel_id", "record_id")),
        sqlite_with_rowid=False,
    )
    op.create_table("steps", _key("fight_id"), _key("number"), _body())
    op.create_table(
        "posts",
        _key("message_id"),
        sa.Column("record_id", ID, nullable=False),
        sa.Column("plain", sa.Boolean, nullable=False),
    )
    op.create_index("posts_by_record", "posts", ["record_id"])
    op.create_table("receipts", _key("id"))
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
