"""Undoes what typesetting and chat formatting do to a stat block."""

import re
import unicodedata

from rules.characters.sheet import SIZES
from rules.notation.signs import MINUS_SIGNS

# Links from wikis, Markdown and Foundry read as the words that they show, and tags as nothing.
_LINKS = (
    (r"\x1b\[[\d;]*m", ""),  # a terminal's colours
    (r"\[\[(?:[^\[\]|\n]*\||[^\[\]|\n]*[/#](?=[^\W\d]))?([^\[\]\n]*)\]\]", r"\1"),
    (r"\[([^\[\]\n]*)\]\((?:https?:|[./#]|[^()\s]*\.md)[^()\s]*\)", r"\1"),
    (r"@\w+\[[^\[\]\n]*\]\{([^{}\n]*)\}", r"\1"),
    (r"(?i)</?(?:b|i|u|em|strong|span)\b[^<>]*>", ""),
    (r"(?i)</?(?:br|p|div|li|ul|tr|table|tbody|thead)\b[^<>]*>", "\n"),
    (r"(?i)</?t[dh]\b[^<>]*>", " "),
    (r"\\(?=[^\w\s])", ""),
)
_MARKS = str.maketrans(
    MINUS_SIGNS
    | dict.fromkeys('*_`"“”„#>', " ")
    | dict.fromkeys("•·●○◦▪■□►▸‣⁃∙✦❖、", ",")
    | {"[": "(", "]": ")", "\u200b": None, "\ufeff": None}
)
_PLACE = r"(?:(?:left|right) )?(?:head|body|arms?|legs?)"
_PLACES = rf"{_PLACE}(?:(?: and | ?/ ?){_PLACE})*"
_REPAIRS = (
    (r"[\x00-\x08\x0e-\x1f\x7f]", " "),
    (r"\xad\s*", ""),
    # A word broken at the end of a line, which a slash option has turned into a space.
    (r"(?<=[^\W\d])-[ \n]+(?=[a-zß-öø-ÿа-я])", ""),
    (r"(?<=[^\W\d])-[ \n]+(?=Handed)", "-"),
    (r"(?:\| *:?-{3,}:? *){2,}", ""),  # the rule under a Markdown table's head
    (r"(?m)^ *[-+] +(?=[^\W\d])", ""),  # a list's bullets
    (r"(\([^()]*[^\W\d]) ?\((\d+)\)", r"\1 \2"),  # a rating within brackets: (Reload (1))
    # A value cannot begin with a letter.
    (r"(?i)(\)|\bWeapon|\bRanged|[^\W\d]\b):? *(?=SB ?\+)", r"\1 +"),
    (r"(?<=\d) ?x(?= [^\W\d]|[A-Z][a-z])", "×"),  # a count, whose `x` is no part of the name
    (r"(?m)^ *[-=]{4,} *$", ""),
    (r" +%", "%"),
    (r"(\+ ?\d+) (?:and|or|&) (?=[^\W\d])", r"\1, "),
    (r"(?i)\bSized(?= ?\()", "Size"),
    (rf"(?i)\b(AP|Armou?r):? (\d+) ({_PLACES})(?= *(?:[,;.\n]|$))", r"\1 \2 (\3)"),
    (rf"(?i)\bSize[ :=-]+({'|'.join(SIZES)})\b", r"Size (\1)"),
    (r"(?<=[\d%]) */ *(?=[^\W\d])", ", "),
)


def normalise(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    for link, words in _LINKS:
        text = re.sub(link, words, text)
    text = text.translate(_MARKS)
    # Symbol fonts keep their bullets in the private use area.
    text = re.sub(r"[\ue000-\uf8ff]", ",", "\n".join(text.splitlines()))
    for fault, repair in _REPAIRS:
        text = re.sub(fault, repair, text)
    return _without_numbering(text)


def _without_numbering(text: str) -> str:
    """Numbers that count up from 1 at the start of lines are a list's, and any other is a value."""
    lines = text.split("\n")
    last = 0
    for index, line in enumerate(lines):
        item = re.match(r" *(\d{1,2})[.)] +(?=[^\W\d])", line)
        if item and int(item[1]) in (1, last + 1):
            lines[index] = line[item.end() :]
            last = int(item[1])
    return "\n".join(lines)
