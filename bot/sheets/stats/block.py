"""The parts of a stat block: a title, the profile, and sections under headings."""

import re
from collections.abc import Iterator

from bot.sheets.reading import Reading
from bot.sheets.stats.armour import armour_in
from bot.sheets.stats.attacks import is_weapon
from bot.sheets.stats.entries import Entry, entries
from bot.sheets.stats.fifth import is_fifth
from bot.sheets.stats.lists import PIECE, read_list
from bot.sheets.stats.meaning import Stats
from bot.sheets.stats.paste import normalise
from bot.sheets.stats.profile import rows
from bot.sheets.stats.translated import translated
from bot.sheets.stats.vocabulary import COUNTERS, KNOWN, POOLS, SHIELDS, SIZE
from rules.characters.sheet import Sheet
from rules.language.refusal import Refusal, listed
from rules.language.text import Text, joined
from rules.language.vocabulary import ENGLISH_ONLY, Languages

MAX_STATS = 4000

# Each kind of section, and its headings. Those that are common words need their colon.
_COLON = r"(?= *(?:\([^()]*\))? *:)"
_SECTIONS = {
    "stats": "(?:Basic |Advanced )?Skills|Characteristics|Attributes|Stats",
    "optional": "Optional(?: Traits)?",
    "mixed": "Traits (?:and|&) Talents|Talents (?:and|&) Traits",
    "traits": "(?:Creature )?Traits(?: Continued)?",
    "talents": "Talents",
    "spells": f"(?:(?:Petty|Arcane|Lore)(?: Magic)? )?Spells{_COLON}|^Spells$"
    "|Spells(?= (?:Petty|Arcane|Lore of)[ :])",
    "prayers": f"(?:Blessings|Miracles|Prayers){_COLON}|^(?:Blessings|Miracles|Prayers)$",
    "conditions": f"Conditions{_COLON}",
    "counters": f"Counters{_COLON}",
    "weapons": f"(?:(?:Melee |Ranged )?Weapons|Attacks){_COLON}|^Weapons$"
    r"|Weapon(?=: *[^\W\d][^\d,.:\n]*\+)",
    "prose": f"Trappings|Possessions|(?:Mutations|Equipment|Gear|Inventory|Notes){_COLON}",
}
_FIFTH_SECTIONS = _SECTIONS | {
    "stats": "Skills",
    "optional": "Optional (?:Traits|Talents|Skills)",
    "weapons": f"^Weapons{_COLON}",
    "attacks": r"^Attacks|Attacks(?=:?\s[^.,()]{1,50}\(\d+ ?/)",
    "armour": r"^Armou?r$|Armou?r(?=:?\s*Toughness Bonus|:(?!\s*\+? ?\d))",
}


def _headings(sections: dict[str, str], before: str = "") -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{headings})" for kind, headings in sections.items())
    return re.compile(rf"{before}\b(?:{kinds})\b(?![^(),]*\)) *:?", re.IGNORECASE | re.MULTILINE)


_HEADING = _headings(_SECTIONS)
# These blocks explain their traits, in sentences that may hold any heading's word.
_FIFTH_HEADING = _headings(_FIFTH_SECTIONS, r"(?-i:(?=[A-Z])(?!\w+(?:[.,]| (?!and T)[a-z])))")
_STATUS = re.compile(r"(?i)\b(?:brass|silver|gold) \d\b")
# How many there are, as in "8×Tentacles" and "Bow with 12 Arrows".
_COUNT = re.compile(r"(?i)(^|[,;]|\b(?:and|with)\b)\s*+(\d++ ?(?:[x×] ?)?)(?=([^\W\d]+))")


def read_stats(text: str, languages: Languages = ENGLISH_ONLY) -> Reading:
    if len(text) > MAX_STATS:
        raise Refusal(
            "Stats can have {most} characters, and these have {n}.", most=MAX_STATS, n=len(text)
        )
    stats = Stats()
    translation = translated(normalise(text), languages)
    text = re.sub(r"(?m)^ +| +$", "", translation.text)
    headings = _FIFTH_HEADING if is_fifth(text) else _HEADING
    for section, part in _sections(_without_profile(text, headings, stats), headings):
        _read_section(section, part, stats)
    reading = translation.as_written(stats.reading())
    if reading.sheet == Sheet() and not reading.slashed:
        cause = Text("No stats could be read.")
        if reading.unread:
            cause = Text("No stats could be read in {text}.", text=listed(reading.unread, most=3))
        advice = Text(
            "Type names and values, as in `Dodge 45, WS 38, W 12`, or paste a stat block with one "
            "number or dash for each of `M WS BS S T I Ag Dex Int WP Fel W`."
        )
        raise Refusal(joined(" ", [cause, advice]))
    return reading


def _without_profile(text: str, headings: re.Pattern[str], stats: Stats) -> str:
    """Read the profile, and give back the text around it."""
    around: list[str] = []
    seen: set[str] = set()
    position = 0
    for row in rows(text):
        before = text[position : row.start]
        around.append(before if position else _without_title(before, headings, stats))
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


def _without_title(text: str, headings: re.Pattern[str], stats: Stats) -> str:
    """Above a profile, `Goblin 2` is no skill, so only known names are read there."""
    heading = headings.search(text)
    end = heading.start() if heading else len(text)
    for status in _STATUS.findall(text[:end]):
        stats.draft.pass_over(status)
    for entry in entries(_STATUS.sub("", text[:end])):
        if (entry.key in KNOWN and entry.value) or _is_size(entry):
            stats.read(entry)
        elif re.search(r"\d", entry.source):
            stats.draft.skip(entry.source)
    return text[end:]


def _sections(text: str, headings: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    section = "stats"
    position = 0
    lead = ""
    for heading in headings.finditer(text):
        yield section, lead + text[position : heading.start()]
        section = heading.lastgroup or "stats"
        position = heading.start() if section == "optional" else heading.end()
        lead = "Petty:" if heading[0].lower().startswith("petty") else ""
    yield section, lead + text[position:]


def _read_section(section: str, text: str, stats: Stats) -> None:
    match section:
        case "optional":
            stats.draft.skip(text)
        case "attacks":
            stats.arms.read_attacks(text)
        case "armour":
            stats.arms.read_armour(text)
        case "stats":
            for entry in entries(text):
                stats.read(entry)
        case "weapons":
            for entry in entries(_without_counts(text, stats)):
                stats.read(entry, headed=True)
        case "prose":
            for piece in PIECE.findall(text):
                _read_aside(piece, stats)
        case "traits":
            if ":" not in text:
                text = _without_counts(text, stats)
            read_list(section, text, stats)
        case _:
            read_list(section, text, stats)


def _without_counts(text: str, stats: Stats) -> str:
    for count in _COUNT.finditer(text):
        stats.draft.pass_over(count[2] + count[3])
    return _COUNT.sub(r"\1 ", text)


def _read_aside(piece: str, stats: Stats) -> None:
    """Among trappings, a number is a count, not a skill.

    People do add `Fortune 2` after a pasted block, though.
    """
    found = list(entries(_COUNT.sub(r"\1 ", piece)))
    counted = [count[3] for count in _COUNT.finditer(piece)]
    only_stats = all(is_weapon(entry) or _is_added_stat(entry) for entry in found)
    if armour := armour_in(piece.strip(" .")):
        stats.read(armour)
    elif any(map(is_weapon, found)) and only_stats:
        # No other word may follow a rating, since `Bow + 12 Arrows` has none.
        for entry in entries(_without_counts(piece, stats)):
            stats.read(entry)
    elif any(map(_is_added_stat, found)):
        for entry in entries(_without_counts(piece, stats)):
            if _is_added_stat(entry):
                stats.read(entry)
            elif entry.source not in counted:
                _leave(entry.source, [entry], stats)
    elif re.search(r"\w", piece):
        _leave(piece.strip(" ."), found, stats)


def _is_added_stat(entry: Entry) -> bool:
    # `Helmet AP 2` is not armour on every location.
    if entry.adrift and entry.key not in COUNTERS.union(POOLS, SIZE):
        return False
    return bool(entry.key in KNOWN | SHIELDS and entry.value) or _is_size(entry)


def _leave(text: str, found: list[Entry], stats: Stats) -> None:
    """Name what is not kept, with a warning if it may have been meant as a stat."""
    ends_like_skill = any(re.match(r"\d\d", entry.value) for entry in found[-1:])
    stats.left_gear = True
    if ends_like_skill or any(map(_looks_like_stat, found)):
        stats.draft.skip(text)
    else:
        stats.draft.pass_over(text)


def _is_size(entry: Entry) -> bool:
    return entry.key in SIZE and bool(entry.bracket)


def _looks_like_stat(entry: Entry) -> bool:
    """Whether it has damage, armour points, or a known name and a number."""
    damage_or_armour = re.search(r"\+ ?\d|\bAP\b|\bArmou?r(?:ed)?\b.*\d", entry.source)
    known = entry.key in KNOWN | SHIELDS and entry.value
    return bool(damage_or_armour or known)
