"""A file that is written piece by piece, and never takes more memory than Discord would accept."""

from gzip import GzipFile
from io import BytesIO

from bot.core.cards.card import File
from rules.language.refusal import Refusal

_MOST_BYTES = 20 << 20


class Download:
    """It is compressed if it outgrows the limit, and refused if it does so again."""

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
