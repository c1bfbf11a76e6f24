"""The translations: one gettext catalogue for each language but English."""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from rules.text import ENGLISH, Language

FOLDER = Path(__file__).parent

# Gives the language that has a code.
Catalogues = Callable[[str], Language]


def source_of(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / "tensdie.po"


@cache
def catalogue(code: str) -> Language:
    """A wheel holds compiled catalogues. A checkout compiles its own, so none is ever stale."""
    if code == "en":
        return ENGLISH
    source = source_of(code)
    built = source.with_suffix(".mo")
    if built.exists():
        return GNUTranslations(BytesIO(built.read_bytes()))
    from bot.locales.compiling import compiled

    return GNUTranslations(BytesIO(compiled(source)))
