"""A language for tests alone: English in ｗｉｄｅ letters.

Whatever is still in ordinary letters was not translated, even inside a sentence that was. Lengths
stay the same, so cards are cut and paged as they are in English.
"""

import re
from gettext import NullTranslations
from string import ascii_letters

from rules.language.text import NAME
from tests.locales.extract import extracted, is_term

_WIDE = "".join(chr(ord(letter) + 0xFEE0) for letter in ascii_letters)
_MARK, _UNMARK = str.maketrans(ascii_letters, _WIDE), str.maketrans(_WIDE, ascii_letters)
# What a translator leaves as it is: a placeholder or a timestamp.
_VERBATIM = re.compile(r"(\{[^{}]*\}|<t:[^>]*>)")


class Marked(NullTranslations):
    """`strays` are the templates that it was asked for and that no catalogue would have."""

    def __init__(self):
        super().__init__()
        self.strays = []

    def info(self):
        """Japanese writes numbers as English does, and joins a list with no ordinary letters."""
        return {"language": "ja"}

    def gettext(self, message):
        if message not in extracted() and not is_term(message, NAME):
            self.strays.append(message)
        return self._marked(message)

    def _marked(self, message):
        parts = _VERBATIM.split(message)
        return "".join(part if n % 2 else part.translate(_MARK) for n, part in enumerate(parts))

    def pgettext(self, context, message):
        entry = extracted().get(message, None if context == NAME else context)
        known = entry and (context != NAME or NAME in entry.flags)
        return self._marked(message) if known or is_term(message, context) else message

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid1) if n == 1 else self._marked(msgid2)


def in_english(text):
    return text.translate(_UNMARK)
