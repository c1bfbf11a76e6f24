"""Cuts text into entries: a name, and whatever stands where its number should."""

import re
from collections.abc import Iterator

from bot.sheets.stats.vocabulary import GROUPED_SKILLS, KNOWN, SKILLS, split_name
from bot.sheets.words import CHARACTERISTIC_KEYS, key_of
from rules.value import Value

_LETTER = r"[^\W\d_]"
_WORD = rf"{_LETTER}(?:[^\s\d,;|:=()+%?.-]|[-.](?={_LETTER}))*+"
_KIND = rf"(?:(?:{'|'.join(sorted(GROUPED_SKILLS))}): *)?"
_NAME = rf"{_KIND}{_WORD}(?:(?: [-&] |[ \n]++){_WORD})*+(?:\s*+\([^()]*+\))*+"
_GAP = r"(?:[\s:=]|\.{2,}|[.-](?=\s))*+"
_MARK = r"(?:\([^()]*+\)|[^\s,;|]|,(?=\d))++"
# A further number spoils the entry, since in `Dodge 35 10 45` any of them may be the skill.
_MORE = rf"\s*+(?=[(/]|[+-] ?\d|\d)|[\s,;|]*+(?=\d++(?!\s*{_LETTER}))"
_VALUE = rf"(?!{_LETTER}){_MARK}(?:(?:{_MORE}){_MARK})*+"
_CELL = rf"[\s,;|]*+(?=\d++(?! *{_LETTER}))"
# `Wounds 8 of 12`, in each language.
_OUT_OF = re.compile(r"(?<=\d) (?:of|out of|z|na|von|sur) (?=\d)")
_ENTRY = re.compile(
    rf"(?P<name>{_NAME}){_GAP}(?:(?:{_CELL})?(?P<value>{_VALUE}))?"
    # In `45 Dodge 51 Cool` every number would go to the wrong name.
    r"|\d[^,;|\n]*+|[^\s,;|]++",
    re.IGNORECASE,
)


class Entry(Value, frozen=True):
    """`name` is empty for text that does not begin with one.

    `adrift` says that other words ran into the name, and were cut off.
    """

    source: str
    name: str = ""
    value: str = ""
    adrift: bool = False

    @property
    def head(self) -> str:
        """The name, without its brackets."""
        return self.name.partition("(")[0].strip()

    @property
    def key(self) -> str:
        return key_of(self.head)

    @property
    def bracket(self) -> str:
        return self.name.partition("(")[2].removesuffix(")").strip()


def entries(text: str) -> Iterator[Entry]:
    text = _OUT_OF.sub("/", text)
    for match in _ENTRY.finditer(text):
        if not match["name"]:
            if match[0].strip("-+.:=/"):
                yield Entry(match[0])
            continue
        lines = match["name"].split("\n")
        begins_line = not text[: match.start()].rpartition("\n")[2].strip()
        if begins_line:
            # Words with a line to themselves are not the start of a wrapped name.
            while len(lines) > 1 and _stands_alone(lines):
                line = lines.pop(0)
                yield Entry(line, line.strip())
        whole = " ".join(" ".join(lines).split())
        value = " ".join((match["value"] or "").split()).removesuffix(".")
        tail = text[match.end("name") : match.end()].rstrip() if value else ""
        stray, name = split_name(whole)
        if key_of(stray) in SKILLS and key_of(name) in CHARACTERISTIC_KEYS:
            # `Dodge Ag 45` may be a line of a character sheet, and not a value for Agility.
            yield Entry(whole + tail)
            continue
        if stray:
            yield Entry(stray.rstrip(" -&"), stray)
        yield Entry(name + tail, name, value, bool(stray))


def _stands_alone(lines: list[str]) -> bool:
    rest = " ".join(lines[1:]).strip()
    wrapped = "(" in lines[0] or rest.startswith("(") or key_of(lines[0]) in GROUPED_SKILLS
    return not wrapped and key_of(f"{lines[0]} {rest}".partition("(")[0]) not in KNOWN
