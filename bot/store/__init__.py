"""Storage, on SQLite or PostgreSQL. Nothing outside this package knows SQL."""
