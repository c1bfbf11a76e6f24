"""Sections that list names: talents, traits, spells, prayers, conditions and counters."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from bot.sheets.draft import Draft
from bot.sheets.stats.attacks import is_weapon
from bot.sheets.stats.entries import Entry, entries
from bot.sheets.stats.explained import explained
from bot.sheets.stats.meaning import MAX_TALENT_RANK, Stats
from bot.sheets.stats.vocabulary import ARMOUR, ATTACKS, KNOWN, SHIELDS, SIZE
from bot.sheets.words import CONDITIONS, PLACES, ability_named, is_known_talent, key_of
from rules.characters.sheet import Condition, Spell
from rules.magic import miracles

PIECE = re.compile(r"(?:\([^()]*\)|[^,;|\n])+")
# Names run together where only a number or a bracket ends each, as in `Fear 2 Ward 9`.
_RUN_ON = re.compile(r"(?<=[\d)+]) (?=[^\W\d]{2})(?![^()]*\))")
_EXPLAINS = re.compile(r":(?![^()]*\))(?=\s*(?:[^\W\d]|[+-]?\d+ [^\W\d]))")
_LORE = re.compile(
    r"(?i)\A *\((?P<first>[^()\d]*)\) *:"
    r"|\b(?P<petty>petty|arcane)(?: magic)? *:"
    r"|\blore (?:of (?:the )?|\()(?P<lore>[^\d,:()\n]+)\)? *:"
)
_SPELL = re.compile(
    r"(?i)(?P<name>[^\W\d][^\d()]*?)(?P<notes>(?: ?\(|[ :-]+(?:cn|damage|dmg)(?![a-z])).*)?"
)
_SPELL_NOTE = re.compile(
    r"(?i)\b(?:(?:cn|casting number)[ :=]*(?P<cn>\d{1,9})\b"
    r"|(?:damage|dmg)[ :=]*(?P<damage>[+-]?\d{1,9})\b(?! ?[+-])"
    r"|(?P<book>unmemori[sz]ed|not memori[sz]ed|grimoire)"
    r"|lore(?: of)?[ :]+(?P<lore>[^\W\d]+)|magic missile)"
)
_PROSE = re.compile(r"(?<![^ ])(?!(?:and|for|of|the|to)\b)[a-z]+\b(?![^()]*\))")
_WITH_TRAITS = ("traits", "mixed")
_MAGIC = ("spells", "prayers")
_MOST_WORDS = 6
_EXPLANATION_SHOWN = 20


def read_list(section: str, text: str, stats: Stats) -> None:
    draft = stats.draft
    if section == "spells":
        for lore, part in _by_lore(text):
            _read(part, stats, partial(_spell, draft, lore), section)
    elif section == "prayers":
        _read(_LORE.sub(",", text), stats, partial(_prayer, draft), section)
    elif section in ("conditions", "counters"):
        _read(text, stats, partial(_counted, draft, section), section)
    else:
        _read(text, stats, partial(_ability, draft, section), section)


def _read(text: str, stats: Stats, keep: Callable[[str], None], section: str) -> None:
    """People add `Fortune 2` and the like after a list, and books put attacks among traits."""
    for piece in _pieces(text, stats.draft):
        found = list(entries(piece))
        if not any(_is_stat(entry, section) for entry in found):
            names = [piece] if section in _MAGIC else _RUN_ON.split(piece)
            found = [Entry(name) for name in names]
        for entry in found:
            name = entry.source.strip(" .")
            if _is_stat(entry, section):
                stats.read(entry, headed=section in _WITH_TRAITS)
            elif len(re.split(r"[(\d]", name)[0].split()) > _MOST_WORDS:
                stats.draft.skip(name)
            elif key_of(name) not in ("", "none"):
                keep(name)


def _is_stat(entry: Entry, section: str = "") -> bool:
    traits = section in _WITH_TRAITS
    # Many a spell is named for a weapon.
    if section not in _MAGIC and is_weapon(entry, any_name=traits):
        return True
    if traits and entry.key in ARMOUR | ATTACKS:
        return not entry.adrift or bool(entry.value) or bool(re.search(r"\d", entry.bracket))
    if entry.key in SIZE:
        return bool(entry.bracket)
    # `Strong Legs 2` is a talent.
    is_talent = entry.adrift and entry.key in PLACES
    return entry.key in KNOWN | SHIELDS and bool(entry.value) and not is_talent


def _pieces(text: str, draft: Draft) -> Iterator[str]:
    """The names in a list, without the explanation that a colon may add to each."""
    for name, _, rest in explained(text, _EXPLAINS):
        if name and key_of(name) in KNOWN | {"cn"} and key_of(name) not in ARMOUR | ATTACKS:
            rest = f"{name}: {rest}"
        elif name and _lists_gear(rest):
            # An unknown heading, which may as well mean Optional as Traits.
            draft.skip(f"{name}: {rest}")
            continue
        elif name:
            yield name
            draft.pass_over(f"{name}: {rest[:_EXPLANATION_SHOWN]}…")
            rest = _after_explanation(rest)
        for piece in PIECE.findall(_unwrapped(rest)):
            yield " ".join(piece.split())


def _lists_gear(text: str) -> bool:
    """Whether it is no explanation, but a list with a rated attack or armour in it."""
    rated = (entry.key in ARMOUR | ATTACKS and entry.value for entry in entries(text))
    return not _PROSE.search(text) and any(rated)


def _after_explanation(text: str) -> str:
    """An explanation ends before a line or a sentence of bare names or of stats."""
    lines = re.split(r"\n|(?<=\.) +", text)
    for index, line in enumerate(lines[1:], 1):
        names = line[:1].isupper() and not _PROSE.search(line)
        stat = any(_is_stat(entry) for entry in entries(line))
        if names and (stat or "," in line or lines[index - 1].endswith(".")):
            return "\n".join(lines[index:])
    return ""


def _unwrapped(text: str) -> str:
    """In a list with commas, a line may break within a name."""
    if "," not in re.sub(r"\([^()]*\)", "", text):
        return text
    lines: list[str] = []
    for line in text.split("\n"):
        if lines and _continues(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return "\n".join(lines)


def _continues(previous: str, line: str) -> bool:
    """Whether a line carries on the name with which the previous line ends."""
    if not (previous and line):
        return False
    if _is_stat(next(entries(line), Entry(""))):
        return False
    broken_in_name = "," in previous and previous[-1].isalpha()
    return broken_in_name or bool(re.match(r"[(\da-z]", line))


def _ability(draft: Draft, section: str, written: str) -> None:
    ability = ability_named(written)
    trait = section == "traits"
    if ability and section == "mixed":
        trait = not is_known_talent(ability.name)
    if ability and not trait and ability.rank > MAX_TALENT_RANK:
        ability = None
    draft.ability(ability, written, trait=trait)


def _counted(draft: Draft, section: str, written: str) -> None:
    counter = re.fullmatch(r"([^\W\d][^\d+:=-]*?)[ :=]*(\d{1,9})", written)
    condition = ability_named(written)
    if section == "counters" and counter:
        draft.counter(counter[1], int(counter[2]), written)
    elif condition and key_of(condition.name) in CONDITIONS and not condition.detail:
        draft.condition(Condition(condition.name, condition.rank or 1), written)
    else:
        draft.skip(written)


def _by_lore(text: str) -> Iterator[tuple[str, str]]:
    lore, position = "", 0
    for label in _LORE.finditer(text):
        yield lore, text[position : label.start()]
        named = re.sub(r"(?i)^lore of (?:the )?|(?<=petty) magic", "", label[label.lastgroup or 0])
        lore = named.strip().capitalize()
        position = label.end()
    yield lore, text[position:]


def _spell(draft: Draft, lore: str, written: str) -> None:
    match = _SPELL.fullmatch(written)
    if not match:
        draft.skip(written)
        return
    notes = match["notes"] or ""
    given = _spell_notes(notes)
    if given is None:
        draft.skip(written)
        return
    lore = given.get("lore", lore)
    cn = int(given["cn"]) if "cn" in given else None
    # Every Petty spell has a casting number of 0.
    if cn is None and lore == "Petty":
        cn = 0
    damage = int(given["damage"]) if "damage" in given else None
    spell = Spell(match["name"].strip(), cn, damage, lore, memorised="book" not in given)
    draft.spell(spell, written)
    if rest := _SPELL_NOTE.sub("", notes).strip(" (),;:-"):
        draft.skip(f"{spell.name} ({rest})")


def _spell_notes(notes: str) -> dict[str, str] | None:
    """What the notes give, such as `{"cn": "4"}`, or None if two of them disagree."""
    given: dict[str, str] = {}
    for note in _SPELL_NOTE.finditer(notes):
        kind = note.lastgroup
        if not kind:
            continue
        if kind in given and given[kind] != note[kind]:
            return None
        given[kind] = note[kind]
    return given


def _prayer(draft: Draft, written: str) -> None:
    draft.prayer(miracles.read(written), written)
