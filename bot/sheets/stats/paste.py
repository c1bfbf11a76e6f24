"""Undoes what typesetting and chat formatting do to a stat block."""

import re
import unicodedata

from rules.signs import MINUS_SIGNS

_MARKS = str.maketrans(
    MINUS_SIGNS
    | dict.fromkeys('*_`"“”„#>', " ")
    | dict.fromkeys("•·●○◦▪■□►▸‣⁃∙✦❖、", ",")
    | {"[": "(", "]": ")", "\u200b": None, "\ufeff": None}
)
_REPAIRS = (
    (r"[\x00-\x08\x0e-\x1f\x7f]", " "),
    (r"\xad\s*", ""),
    # A word broken at the end of a line, which a slash option has turned into a space.
    (r"(?<=[^\W\d])-[ \n]+(?=[a-zß-öø-ÿа-я])", ""),
    (r"(?<=[^\W\d])-[ \n]+(?=Handed)", "-"),
    (r"(?:\| *:?-{3,}:? *){2,}", ""),  # the rule under a Markdown table's head
    (r"(?m)^ *(?:[-+]|\d{1,2}[.)]) +(?=[^\W\d])", ""),  # a list's bullets and numbers
    (r"(?m)^ *[-=]{4,} *$", ""),
    (r" +%", "%"),
    (r"(?<=[\d%]) */ *(?=[^\W\d])", ", "),
)


def normalise(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_MARKS)
    # Symbol fonts keep their bullets in the private use area.
    text = re.sub(r"[\ue000-\uf8ff]", ",", "\n".join(text.splitlines()))
    for fault, repair in _REPAIRS:
        text = re.sub(fault, repair, text)
    return text
