"""Stats that are typed, or pasted from a book."""

from bot.sheets.stats.block import MAX_STATS, read_stats

__all__ = ["MAX_STATS", "read_stats"]
