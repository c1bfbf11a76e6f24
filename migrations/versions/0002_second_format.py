"""The second stored format."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """The tables stay as they are."""
