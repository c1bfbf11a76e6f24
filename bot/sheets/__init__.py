"""Characters from typed text and from files, and back to a file. No I/O happens here."""

from bot.sheets.export import write_file
from bot.sheets.files import MAX_FILE_BYTES, check_size, read_file
from bot.sheets.reading import Reading
from bot.sheets.stats import MAX_STATS, read_stats

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_STATS",
    "Reading",
    "check_size",
    "read_file",
    "read_stats",
    "write_file",
]
