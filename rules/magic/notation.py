"""Reading a spell, such as `Bolt cn 4 damage 4 ingredient`, a prayer's name, and overcasts."""

import re
import unicodedata
from typing import NamedTuple

from msgspec.structs import replace

from rules.characters.sheet import MAX_CN, MAX_DAMAGE, Invocation, Sheet, Spell
from rules.language.names import fold, only, tidy
from rules.language.refusal import Refusal, closest, listed, nearest, quoted
from rules.language.text import Text, marked, styled
from rules.language.vocabulary import ENGLISH_ONLY, Languages, meaning
from rules.language.vocabulary.phrases import in_english, phrases
from rules.magic import miracles, overcasting
from rules.magic.spells import (
    DARK,
    HEDGECRAFT,
    WINDS,
    WITCHCRAFT,
    Incantation,
    as_saved,
    incantation,
)
from rules.notation.explanation import without_explanation
from rules.notation.lists import require_length
from rules.notation.signs import ascii_signs
from rules.notation.use import Use
from rules.variants.ruleset import Ruleset

CASTING = Use(
    marked("{word} has no meaning in a casting. Leave it out."), need=True, secret=True, bare=True
)
CHANNELLING = Use(
    marked("{word} has no meaning in channelling. Leave it out."), secret=True, bare=True
)
PRAYER = replace(CASTING, meaningless=marked("{word} has no meaning in a prayer. Leave it out."))

_LORES = (*WINDS, *DARK, WITCHCRAFT, HEDGECRAFT, "petty", "arcane")
_WORD = re.compile(
    rf"""(?<![^\W\d_]) (?:
        (?P<key>cn|casting\s+number|damage|dmg|wpb|intb) [\s:=]* (?P<number>[+-]?\s*[0-9]+)
            (?![.,]?[0-9])
      | (?P<ingredient>(?:with\s+(?:an?\s+)?|\+\s*)?ingredients?)
      | (?P<unmemorised>(?:un|not\s+)memori[sz]ed|(?:from\s+(?:an?\s+)?)?grimoire)
      | (?P<corruption>near\s+corruption)
      | lore (?:\s+of)? (?:\s+the)? [\s:=]+ (?P<lore>{"|".join(_LORES)})
    ) (?![^\W\d_])""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_A_LORE = re.compile(r"(?i)\blore[\s:=]+$")
_PRAYER_DAMAGE = re.compile(r"(?i),? ((?:damage|dmg)[ :=]+(?:\+?\d|d\d|sl\b).*)")
_TRANSLATED = ("cn", "damage", "wpb", "ingredient", "grimoire")
_KEYS = {"castingnumber": "cn", "dmg": "damage"}
_RANGES = {"cn": (0, MAX_CN), "damage": (-MAX_DAMAGE, MAX_DAMAGE), "wpb": (0, 20), "intb": (0, 20)}
_FILLER = " ,;:.()[]"
# At the end of a name, these are more likely a word that went astray.
_STRAYS = ("ingredient", "unmemorised", "damage", "cn", "secret", "channelling")
_SPENT = re.compile(r"([^\W\d_]+)[\s:=]*([0-9]{1,3})|([0-9]{1,3})\s*(?:on\s+)?([^\W\d_]+)")


class Said(NamedTuple):
    """What a spell's words said, and the pieces of text between them."""

    numbers: dict[str, int]
    flags: set[str]
    lore: str
    rest: list[str]


def clean(text: str) -> str:
    require_length(text)
    plain = ascii_signs(unicodedata.normalize("NFKC", without_explanation(text)))
    return " ".join("".join(c for c in plain if c.isprintable() or c.isspace()).split())


def _with_english_lore(text: str, languages: Languages) -> str:
    """`Lehre des Feuers`, or `lore Feuer`. A lore's bare name may be a word of the spell's own."""
    if languages == ENGLISH_ONLY:
        return text
    for start, end, _ in phrases(text):
        before, typed = text[:start], text[start:end]
        is_marked = _BEFORE_A_LORE.search(before)
        if (is_marked or " " in typed) and (lore := meaning(typed, languages, "lore")):
            return f"{_BEFORE_A_LORE.sub('', before)} lore {lore}{text[end:]}"
    return text


def take_words(text: str, languages: Languages = ENGLISH_ONLY) -> Said:
    text = in_english(_with_english_lore(text, languages), languages, "magic", only=_TRANSLATED)
    numbers: dict[str, int] = {}
    flags: set[str] = set()
    lore = ""
    rest = []
    start = 0
    for word in _WORD.finditer(text):
        rest.append(text[start : word.start()])
        start = word.end()
        lore = word["lore"] or lore
        if not word["key"]:
            flags.add(word.lastgroup or "")
            continue
        key = _KEYS.get(fold(word["key"]), fold(word["key"]))
        number = word["number"]
        value = int(number.replace(" ", ""))
        low, high = _RANGES[key]
        if not low <= value <= high:
            raise Refusal(
                "{word} runs from {low} to {high}, and {typed} is outside that.",
                word=quoted(key),
                low=low,
                high=high,
                typed=quoted(number),
            )
        if numbers.setdefault(key, value) != value:
            raise Refusal(
                "{word} repeats or contradicts another word. Keep one.", word=quoted(word[0])
            )
    pieces = [piece for piece in (*rest, text[start:]) if piece.strip(_FILLER)]
    return Said(numbers, flags, lore, pieces)


def read_spell(
    rules: Ruleset,
    text: str,
    sheet: Sheet,
    channelled: tuple[Incantation, ...] = (),
    languages: Languages = ENGLISH_ONLY,
) -> tuple[Incantation, Said]:
    """A spell that is saved, typed out, or among those being `channelled`, and what was typed."""
    text = clean(text)
    spells = [*sheet.spells, *(attempt.spell for attempt in channelled)]
    known = {fold(spell.name): spell for spell in spells}
    spell, text = split_name(text, known)
    said = take_words(text, languages)
    # Unless a known spell began the text, its first piece is the name.
    strays = said.rest[1:] if spell is None else said.rest
    if strays:
        raise _not_understood(strays[0].strip(_FILLER))
    if spell is None:
        spell = _spell_named(said, known)
    for earlier in channelled:
        if fold(earlier.spell.name) == fold(spell.name):
            return as_said(rules, as_saved(sheet, earlier), said), said
    return as_said(rules, incantation(sheet, spell), said), said


def _spell_named(said: Said, known: dict[str, Spell]) -> Spell:
    """The known spell that the name points to or, if it has a Casting Number, a new one."""
    name = said.rest[0].strip(" ,;:.([") if said.rest else ""
    if "(" not in name:
        name = name.strip(" )]")
    if "cn" not in said.numbers:
        saved = only(name, known.values(), lambda spell: spell.name)
        if saved:
            return saved
    return _typed(name, said, [spell.name for spell in known.values()])


def split_name(text: str, known: dict[str, Spell]) -> tuple[Spell | None, str]:
    """The known spell whose whole name begins the text, with no more of a name after it."""
    words = text.split()
    for size in range(len(words), 0, -1):
        spell = known.get(fold(" ".join(words[:size])))
        rest = " ".join(words[size:])
        if spell and fold(spell.name) and (not rest[:1].isalpha() or _WORD.match(rest)):
            return spell, rest
    return None, text


def as_said(rules: Ruleset, what: Incantation, said: Said) -> Incantation:
    """With whatever was typed in place of what was saved."""
    old = what.spell
    numbers = said.numbers
    spell = replace(
        old,
        cn=numbers.get("cn", old.cn),
        damage=numbers.get("damage", old.damage),
        lore=said.lore.capitalize() or old.lore,
        memorised=old.memorised and "unmemorised" not in said.flags,
    )
    if spell.cn is None:
        raise Refusal(
            "No Casting Number is saved for {spell}. Type it, as in {example}, or save it with "
            "`/char set`.",
            spell=quoted(spell.name),
            example=quoted(f"{spell.name} cn 4"),
        )
    return replace(
        what,
        spell=spell,
        ingredient=what.ingredient or "ingredient" in said.flags,
        near_corruption=what.near_corruption or "corruption" in said.flags,
        willpower=numbers.get("wpb", what.willpower),
        intelligence=numbers.get("intb", what.intelligence),
        doubles=spell.memorised or rules.casting != "fifth",
        typed=tuple(sorted({*what.typed, *numbers, *said.flags})),
    )


def read_prayer(text: str, sheet: Sheet) -> Invocation:
    """It need not be saved. One that harms is typed like `Comet damage d10+SL`."""
    text = clean(text)
    saved = (prayer for prayer in sheet.prayers if prayer.name == text)
    if found := next(saved, None):
        return found
    bracketed = _PRAYER_DAMAGE.sub(r" (\1)", text) if "(" not in text else text
    typed = miracles.read(bracketed)
    if typed and typed.harms:
        named = only(typed.name, sheet.prayers, lambda prayer: prayer.name)
        return replace(typed, name=named.name if named else tidy(typed.name))
    if bracketed != text or re.search(r"(?i)(?:^|\s)(?:sin[\s:=]*|[+-])?[0-9]+$", text):
        raise Refusal(
            "`prayer` takes a name, and any damage as in `Comet damage d10+SL`, so {typed} is not "
            "understood. Other numbers go in `skill` or `sin`.",
            typed=quoted(text),
        )
    if not text:
        return Invocation("")
    return only(text, sheet.prayers, lambda prayer: prayer.name) or Invocation(tidy(text))


def read_overcasts(rules: Ruleset, text: str, missile: bool, overcasts: int) -> dict[str, int]:
    """The levels to spend on each thing, as in `damage 5, range 2`."""
    text = re.sub(r"\band\b", ",", clean(text).casefold())
    costs = overcasting.costs(rules, missile)
    if fold(text) == "none":
        return {}
    if _SPENT.sub("", text).strip(_FILLER) or not _SPENT.search(text):
        raise Refusal("Give each thing its levels, as in `range 1, duration 2`, or type `none`.")
    spent = _levels_spent(text, costs)
    if (asked := sum(spent.values())) > overcasts:
        raise Refusal("That spends {n}, and the roll gave {most}.", n=asked, most=overcasts)
    return {what: levels for what, levels in spent.items() if levels}


def _levels_spent(text: str, costs: dict[str, tuple[int, ...]]) -> dict[str, int]:
    spent: dict[str, int] = {}
    for found in _SPENT.finditer(text):
        word = found[1] or found[4]
        levels = int(found[2] or found[3])
        what = only(word.replace("dmg", "damage"), costs, str)
        if what is None:
            raise Refusal(
                "Overcasts cannot buy {word} here. Choose {things}.",
                word=quoted(word),
                things=listed(map(Text, costs)),
            )
        if what in spent:
            raise Refusal("{name} is given twice. Give it once.", name=styled(quoted, Text(what)))
        if 0 < levels < costs[what][0]:
            raise Refusal(
                "{word} costs at least {least}.",
                word=styled(quoted, Text(what)),
                least=costs[what][0],
            )
        spent[what] = levels
    return spent


def _typed(name: str, said: Said, saved: list[str]) -> Spell:
    if number := re.search(r"(?:^|\s)([+-]\s*)?[0-9].*|[#+].*", name):
        raise _not_understood(number[0])
    last = name.split()[-1] if name else ""
    if " " in name and closest(last, _STRAYS, 0.85):
        raise _not_understood(last)
    if "cn" in said.numbers:
        return Spell(tidy(name) if name else "")
    if not name:
        raise Refusal("Name a saved spell, or type one out, as in `Bolt cn 4 damage 4`.")
    words = name.split()
    for size in range(len(words) - 1, 0, -1):
        known = " ".join(words[:size])
        if fold(known) in map(fold, saved):
            raise Refusal(
                "{word} is not understood after {spell}. Name a target in `target`, or give "
                "another spell its Casting Number, as in {example}.",
                word=quoted(" ".join(words[size:])),
                spell=quoted(known),
                example=quoted(f"{name} cn 4"),
            )
    raise Refusal(
        "No spell {name} is saved.{nearest} Type its Casting Number too, as in {example}.",
        name=quoted(name),
        nearest=nearest(name, saved),
        example=quoted(f"{name} cn 4"),
    )


def _not_understood(word: str) -> Refusal:
    return Refusal(
        "{word} is not understood in `spell`, which reads like `Bolt cn 4 damage 4 ingredient`. "
        "The skill's value, its modifiers and a note go in `skill`. `channelling` and `secret` "
        "are options of their own.",
        word=quoted(word),
    )
