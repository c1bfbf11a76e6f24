"""Alembic's scripts. The bot applies them when it starts."""
