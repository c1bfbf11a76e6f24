"""A language for tests alone: English in ｗｉｄｅ letters.

Whatever is still in ordinary letters was not translated, even inside a sentence that was. Lengths
stay the same, so cards are cut and paged as they are in English.
"""

import re
from gettext import NullTranslations
from string import ascii_letters

_WIDE = "".join(chr(ord(letter) + 0xFEE0) for letter in ascii_letters)
_MARK, _UNMARK = str.maketrans(ascii_letters, _WIDE), str.maketrans(_WIDE, ascii_letters)
# What a translator leaves as it is: a placeholder or a timestamp.
_VERBATIM = re.compile(r"(\{[^{}]*\}|<t:[^>]*>)")


class Marked(NullTranslations):
    def gettext(self, message):
        parts = _VERBATIM.split(message)
        return "".join(part if n % 2 else part.translate(_MARK) for n, part in enumerate(parts))

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid1 if n == 1 else msgid2)


def in_english(text):
    return text.translate(_UNMARK)
