"""The parts of a stat block: a title, the profile, and sections under headings."""

import re
from collections.abc import Iterator

from bot.sheets.draft import Reading
from bot.sheets.stats.entries import Entry, entries
from bot.sheets.stats.meaning import Stats
from bot.sheets.stats.paste import normalise
from bot.sheets.stats.profile import rows
from bot.sheets.stats.vocabulary import ARMOUR, ATTACKS, KNOWN, POOLS
from bot.sheets.words import quality_named
from rules.refusal import Refusal, listed
from rules.sheet import Sheet
from rules.text import Text, joined

MAX_STATS = 4000

_HEADING = re.compile(
    r"\b(?:(?P<stats>(?:basic |advanced )?skills|characteristics|attributes|stats)"
    r"|(?P<optional>optional(?: traits)?)"
    r"|(?P<traits>(?:creature )?traits)"
    r"|(?P<prose>talents|trappings|possessions"
    r"|(?:spells|blessings|miracles|prayers|mutations|equipment|notes)(?= *(?:\([^()]*\))? *:)))"
    r"\b(?![^(),]*\)) *:?",
    re.IGNORECASE,
)
_STATUS = re.compile(r"(?i)\b(?:brass|silver|gold) \d\b")
# How many there are, as in "8×Tentacles" and "Bow with 12 Arrows".
_COUNT = re.compile(r"(?i)(^|[,;]|\b(?:and|with)\b)\s*+(\d++ ?(?:[x×] ?)?)(?=([^\W\d]+))")


def read_stats(text: str) -> Reading:
    if len(text) > MAX_STATS:
        raise Refusal(
            "Stats can have {most} characters, and these have {n}.", most=MAX_STATS, n=len(text)
        )
    stats = Stats()
    for section, part in _sections(_without_profile(normalise(text), stats)):
        _read_section(section, part, stats)
    reading = stats.reading()
    if reading.sheet == Sheet():
        cause = Text("No stats could be read.")
        if reading.unread:
            cause = Text("No stats could be read in {text}.", text=listed(reading.unread, most=3))
        advice = Text(
            "Type names and values, as in `Dodge 45, WS 38, W 12`, or paste a stat block with one "
            "number or dash for each of `M WS BS S T I Ag Dex Int WP Fel W`."
        )
        raise Refusal(joined(" ", [cause, advice]))
    return reading


def _without_profile(text: str, stats: Stats) -> str:
    """Read the profile, and give back the text around it."""
    around: list[str] = []
    seen: set[str] = set()
    position = 0
    for row in rows(text):
        before = text[position : row.start]
        around.append(before if position else _without_title(before, stats))
        names = {entry.key for entry in row.entries if entry.name}
        if names & seen:
            # A second creature, whose skills are not the first one's.
            stats.draft.skip(text[row.start :])
            return "\n".join(around)
        seen |= names
        for entry in row.entries:
            stats.read(entry)
        position = row.end
    return "\n".join([*around, text[position:]])


def _without_title(text: str, stats: Stats) -> str:
    """Above a profile, `Goblin 2` is no skill, so only known names are read there."""
    heading = _HEADING.search(text)
    end = heading.start() if heading else len(text)
    for status in _STATUS.findall(text[:end]):
        stats.draft.pass_over(status)
    for entry in entries(_STATUS.sub("", text[:end])):
        if entry.key in KNOWN and entry.value:
            stats.read(entry)
        elif re.search(r"\d", entry.source):
            stats.draft.skip(entry.source)
    return text[end:]


def _sections(text: str) -> Iterator[tuple[str, str]]:
    section, position = "stats", 0
    for heading in _HEADING.finditer(text):
        yield section, text[position : heading.start()]
        section = heading.lastgroup or "stats"
        position = heading.start() if section == "optional" else heading.end()
    yield section, text[position:]


def _read_section(section: str, text: str, stats: Stats) -> None:
    if section == "optional":
        stats.draft.skip(text)
        return
    if section != "stats":
        for count in _COUNT.finditer(text):
            stats.draft.pass_over(count[2] + count[3])
        text = _COUNT.sub(r"\1 ", text)
    for entry in entries(text):
        if section == "stats" or (section == "traits" and entry.key in ARMOUR | ATTACKS):
            stats.read(entry, trait=section == "traits")
        else:
            _read_aside(entry, stats)


def _read_aside(entry: Entry, stats: Stats) -> None:
    """Among talents, trappings and other traits, a number is a rank or a count, not a skill.

    People do add `Fortune 2` after a pasted block, though.
    """
    if entry.key in KNOWN and entry.value:
        # `Helmet AP 2` is not armour on every location.
        if entry.adrift and entry.key not in POOLS:
            stats.draft.skip(entry.source)
        else:
            stats.read(entry)
    elif re.search(r"\+ ?\d|\bAP\b|\bArmou?r(?:ed)?\b.*\d", entry.source) or re.match(
        r"\d\d", entry.value
    ):
        stats.draft.skip(entry.source)
    elif re.search(r"\d", entry.source) or quality_named(entry.source):
        stats.draft.pass_over(entry.source)
