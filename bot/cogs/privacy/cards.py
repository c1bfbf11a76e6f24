"""What `/data` hands back."""

from gzip import GzipFile
from io import BytesIO

from bot.core.cards.card import Card, File, notice
from bot.core.cards.text import small
from bot.store.backups import Backup
from rules.language.refusal import Refusal
from rules.language.text import Text

_MOST_BYTES = 20 << 20


def forgotten_card(backups: list[Backup]) -> Card:
    done = Text("Done. Your characters and rolls are gone, and so is your name.")
    kept = [
        Text(
            "The backup `{name}`, from before an upgrade, still holds your data. The bot deletes "
            "it on {date}, or its host can do so sooner.",
            name=backup.file.name,
            date=f"<t:{backup.expires}:D>",
        )
        for backup in backups
    ]
    own = small(Text("Any backup that the bot's host has made keeps it until they delete that."))
    return notice(done, *kept, own)


class Download:
    """A file that is written piece by piece, and never takes more memory than Discord would accept.

    It is compressed if it outgrows the limit, and refused if it does so again.
    """

    def __init__(self, limit: int) -> None:
        self._limit = min(limit, _MOST_BYTES)
        self._data = BytesIO()
        self._packer: GzipFile | None = None

    def write(self, piece: bytes) -> None:
        if not self._packer and self._data.tell() + len(piece) > self._limit:
            plain = self._data
            self._data = BytesIO()
            self._packer = GzipFile(fileobj=self._data, mode="wb", compresslevel=6)
            self._packer.write(plain.getbuffer())
        if self._packer:
            self._packer.write(piece)
        else:
            self._data.write(piece)
        self._check()

    def file(self, name: str) -> File:
        if self._packer:
            self._packer.close()
            self._check()
        return File(f"{name}.gz" if self._packer else name, self._data.getvalue())

    def _check(self) -> None:
        if self._data.tell() > self._limit:
            raise Refusal(
                "Your data is over Discord's limit of {n} MB. Ask the bot's host for it.",
                n=self._limit >> 20,
            )
