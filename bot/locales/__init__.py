"""The translations: one gettext catalogue for each language but English."""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from rules.language.text import ENGLISH, Language
from rules.language.vocabulary import language_of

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
        messages = built.read_bytes()
    else:
        from bot.locales.compiling import compiled

        messages = compiled(source)
    language = GNUTranslations(BytesIO(messages))
    language.add_fallback(language_of(code))
    return language
