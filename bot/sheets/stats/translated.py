"""Stats in another language, put into English with that language's terms alone."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from bot.sheets.reading import Reading
from bot.sheets.stats.paste import normalise
from bot.sheets.words import key_of
from rules.characters.sheet import CHARACTERISTICS
from rules.characters.stated import effect_in_english
from rules.language.languages import LANGUAGES
from rules.language.names import MAX_NAME
from rules.language.refusal import Refusal, quoted
from rules.language.vocabulary import (
    Languages,
    evidence,
    likeliest,
    looks_english,
    meanings,
    shown,
    two_meanings,
)
from rules.language.vocabulary.phrases import in_english, phrases
from rules.language.vocabulary.skills import typable

_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_NAME = re.compile(rf"{_WORD}(?:\.? +{_WORD})*")
_PIECE = re.compile(rf"(?P<bracket>\([^()]*\))|{_NAME.pattern}")
_GAP = r"[\s,;|.]+"
# Sources differ on the first and the last of the twelve headings.
_OUTER = re.compile(
    rf"{_WORD}{_GAP}({_GAP.join(CHARACTERISTICS)}){_GAP}{_WORD}\.?"
    rf"(?=(?:[\s,;|]+(?:\d+|-)){{12}})"
)
_SHORTEST_ROW = 3
_LONGEST_HEADING = 3
_STATS = ("skill", "characteristic", "abbreviation", "bonus", "counter", "word", "trait")
_UNHEADED = (*_STATS, "condition", "talent", "location")
# What a name is under each heading, unless a number makes it a stat.
_LISTS = {
    "Talents": ("talent",),
    "Traits": ("trait", "talent"),
    "Conditions": ("condition",),
    "Spells": (),
    "Prayers": (),
    "Trappings": (),
    "Optional": (),
}
_NOT_SAVED = ("range", "duration", "targets", "area", "ingredient", "wpb")
# What follows a weapon's name. `{sb}` is the language's letters for Strength Bonus.
_RATING = r"(?i)[ :]*(?:\([^()]*\) *)?\(?\+? ?(?:{sb} ?)?\+ ?\d"
# Polish abbreviations, with the two things that each stands for before a small number.
_TWOFOLD = {"pp": ("Pancerz", "Przeznaczenie"), "pd": ("Doświadczenie", "Determinacja")}
_ARMOUR = ("Armour", "AP", *meanings("en", "location").values())


class Translation:
    """`text` is in English. `terms` has each name that was changed, and what it became."""

    def __init__(self, text: str, code: str, keep_english: bool = False) -> None:
        self.code = code
        self.terms: dict[str, str] = {}
        self._keep_english = keep_english
        self._section = self._head = ""
        self._head_is_rated = False
        self._strength_bonus = shown(code, "bonus")["SB"]
        self._skills: dict[str, str] = {}
        self.text = text if code == "en" else self._in_english(text)

    def as_written(self, reading: Reading) -> Reading:
        """Skills and weapons get their own names back, and so does what was not read."""
        if not self.terms:
            return reading
        written = {name: typed for typed, name in reversed(self.terms.items())}
        # A heading row may have had any word over Movement.
        written.setdefault("M", shown(self.code, "abbreviation")["M"])
        non_skills = {
            name: typed
            for typed, name in reversed(self.terms.items())
            if typed not in self._skills.values()
        }
        others = written | non_skills
        sheet = reading.sheet
        skills = []
        for skill in sheet.skills:
            name = _put_back(skill.name, written | self._skills)[:MAX_NAME]
            if name != skill.name:
                skill = replace(skill, name=name, alias=skill.name)
            skills.append(skill)
        weapons = (
            replace(weapon, name=_weapon_name(weapon.name, others)) for weapon in sheet.weapons
        )
        return replace(
            reading,
            sheet=replace(sheet, skills=tuple(skills), weapons=tuple(weapons)),
            unread=tuple(_put_back(piece, others) for piece in reading.unread),
            passed_over=tuple(_put_back(piece, others) for piece in reading.passed_over),
            ungrouped=tuple(_weapon_name(name, others) for name in reading.ungrouped),
            grouped=frozenset(_weapon_name(name, others) for name in reading.grouped),
        )

    def _in_english(self, text: str) -> str:
        text = self._unwrapped(_with_toughness(text.replace("\t", " "), self.code))
        pieces = []
        position = 0
        for row in _rows(text, self.code):
            pieces.append(self._pieces(text[position : row[0].start()]))
            pieces.append(self._row(row))
            position = row[-1].end()
        pieces.append(self._pieces(text[position:]))
        return normalise(_OUTER.sub(r"M \1 W", "".join(pieces)))

    def _unwrapped(self, text: str) -> str:
        """With each term that a line break cuts put on one line."""
        known = meanings(self.code, "skill", "talent", "trait")
        for start, end, key in phrases(text):
            if key in known and "\n" in text[start:end]:
                text = text[:start] + text[start:end].replace("\n", " ") + text[end:]
        return text

    def _row(self, row: list[re.Match[str]]) -> str:
        return " ".join(self._term(word[0], "abbreviation", "characteristic") for word in row)

    def _pieces(self, text: str) -> str:
        def piece(found: re.Match[str]) -> str:
            if found["bracket"]:
                return self._bracket(found[0])
            after = text[found.end() : found.end() + MAX_NAME]
            if self._is_fortune(found[0], text[: found.start()], after):
                return self._term(found[0], "counter")
            name, _, last = found[0].rpartition(" ")
            if name and last.upper() == self._strength_bonus and re.match(r" ?\+", after):
                return f"{self._name(name, f' {last}{after}')} {self._term(last, 'bonus')}"
            return self._name(found[0], after)

        return _PIECE.sub(piece, text)

    def _is_fortune(self, name: str, before: str, after: str) -> bool:
        """`Szczęście 2` is Luck within a list of talents, and Fortune after a list."""
        number = re.match(r"[ :=]*\d+(?: ?/ ?\d+)?[\s,;.]*", after)
        if not number or meanings(self.code, "counter").get(key_of(name)) != "Fortune":
            return False
        if self._section != "Talents" or "/" in number[0]:
            return True
        if before.rstrip().endswith(":"):
            return False
        following = _NAME.match(after, number.end())
        if not following:
            return True
        key = key_of(following[0])
        if key in meanings(self.code, "heading"):
            return bool(re.search(r"[^,\s] *\n\s*$", before))
        return key in meanings(self.code, *_STATS) and key not in meanings(self.code, "talent")

    def _name(self, name: str, after: str) -> str:
        """Words in a row. A heading may have run into either end of them."""
        words = name.split()
        name = " ".join(words)
        if key_of(name) in meanings(self.code, *_UNHEADED):
            return self._entry(name, after)
        headings = meanings(self.code, "heading")
        if after.lstrip().startswith(":"):
            for cut in range(len(words))[-_LONGEST_HEADING:]:
                if key_of("".join(words[cut:])) in headings:
                    first = self._entry(" ".join(words[:cut]), "")
                    return f"{first} {self._heading(words[cut:])}".lstrip()
        if name[0].isupper():
            for cut in range(_LONGEST_HEADING, 0, -1):
                if key_of("".join(words[:cut])) in headings:
                    heading = self._heading(words[:cut])
                    return f"{heading} {self._entry(' '.join(words[cut:]), after)}".rstrip()
        return self._entry(name, after)

    def _heading(self, words: list[str]) -> str:
        self._section = self._term(" ".join(words), "heading") or " ".join(words)
        return self._section

    def _entry(self, name: str, after: str) -> str:
        kinds = self._possible_kinds(after)
        self._head_is_rated = bool(re.match(_RATING.format(sb=self._strength_bonus), after))
        if self._head_is_rated and looks_english(name):
            # Any other weapon is known by its own name.
            kinds.append("weapon")
        english = self._term(name, *kinds) or self._each_term(name, kinds)
        self._head = english
        if meanings(self.code, "skill").get(key_of(name)) == english:
            self._skills[english] = name
        if self._section == "Spells" and english == name:
            return self._magic(name + after[:5]).removesuffix(after[:5])
        return english

    def _possible_kinds(self, after: str) -> list[str]:
        """What a name may be, going by its section and by the number that follows it."""
        number = re.match(r"\s*(?:\([^()]*\))?[\s:=+]*(\d*)", after)
        digits = len(number[1]) if number else 0
        if self._section not in _LISTS:
            kinds: list[str] = list(_UNHEADED)
        elif digits:
            kinds = [*_LISTS[self._section], *_STATS]
        else:
            kinds = [*_LISTS[self._section], "word"]
        # A skill has two digits, and a bonus has one: `Odporność 2` is a talent, `BS 40` English.
        if digits > 1:
            return [kind for kind in kinds if kind not in ("bonus", "talent")]
        if self._section in _LISTS:
            return [kind for kind in kinds if kind != "skill"]
        return kinds

    def _each_term(self, name: str, kinds: list[str]) -> str:
        """A name that is all terms, such as `PP lewa ręka` or `Rozmiar Duży`."""
        every = ("word", *kinds, "location", "size", "weapon group", "specialisation")
        known = meanings(self.code, *every)
        spans = []
        position = 0
        for start, end, key in phrases(name):
            if key in known and start >= position and not name[position:start].strip():
                spans.append(name[start:end])
                position = end
        if (
            position < len(name)
            or len(spans) < 2
            or known[key_of(spans[0])] in ("and", "metal", "mail", "plate")
        ):
            return name
        return " ".join(self._term(span, *every) for span in spans)

    def _bracket(self, text: str) -> str:
        head = self._head
        if self._section == "Spells":
            return self._magic(text)
        if head == "Size":
            kinds: tuple[str, ...] = ("size",)
        elif head.startswith(_ARMOUR) and re.fullmatch(r"\(\w+ \d+\)", text):
            # The word in `Rüstung (Leicht 2)` is a kind, and not the quality Lightweight.
            kinds = ("location", "word")
        elif head.startswith(_ARMOUR):
            kinds = ("location", "quality", "word")
        elif head in self._skills and (head != "Ranged" or self._section != "Traits"):
            kinds = ("specialisation", "weapon group", "abbreviation")
        elif self._head_is_rated or head in ("Shield", *meanings("en", "trait").values()):
            kinds = ("weapon", "quality", "weapon group", "reach", "bonus", "word")
        else:
            return f"({effect_in_english(text[1:-1], (self.code,))})"
        return _NAME.sub(lambda name: self._term(name[0], *kinds) or name[0], text)

    def _magic(self, text: str) -> str:
        return re.sub(
            r"[^(),]+",
            lambda note: in_english(note[0], (self.code,), "magic", but=_NOT_SAVED),
            text,
        )

    def _term(self, typed: str, *kinds: str) -> str:
        name = meanings(self.code, *kinds).get(key_of(typed), "")
        if name and self._keep_english and _english_meaning(typed):
            return typed
        if name and key_of(name) != key_of(typed):
            self.terms[typed] = name
        return name


def translated(text: str, spoken: Languages) -> Translation:
    translation = _likeliest_translation(text, spoken)
    if translation.code == "pl":
        _require_spelt_out(text)
    return translation


def _likeliest_translation(text: str, spoken: Languages) -> Translation:
    """The language is that of the whole heading row or, with none, that of most of the names."""
    lengths = {code: sum(map(len, _rows(text, code))) for code in LANGUAGES}
    if any(lengths.values()):
        return Translation(text, max(lengths, key=lengths.__getitem__))
    names = _names(text)
    likely = likeliest(names, spoken)
    has_english = evidence(names)["en"] > 0
    codes = likely or [code for code in spoken if code != "en"] or ["en"]
    tried = [Translation(text, code, keep_english=has_english and not likely) for code in codes]
    best = max(tried, key=lambda translation: len(translation.terms))
    _require_one_meaning(best, tried, may_be_english=has_english or not likely)
    return best


def _with_toughness(text: str, code: str) -> str:
    """Beside another word for Wounds, `W` is short for Widerstand or Wytrzymałość."""
    toughness = shown(code, "abbreviation")["T"]
    known = meanings(code, "abbreviation", "characteristic")
    names = (known.get(key_of(word)) for word in re.findall(_WORD, text))
    if toughness.startswith("W") and {"W", "Wounds"} & set(names):
        return re.sub(r"\bW\b(?![^()]*\))", toughness, text)
    return text


def _require_spelt_out(text: str) -> None:
    """Refuse a Polish `PP 2`, unless a location or a kind shows that it is armour."""
    for found in re.finditer(r"(?i)\b(P[PD])[ :=]*([1-9])\b(?! ?\()(?![^()]*\))", text):
        usual, other = _TWOFOLD[found[1].lower()]
        if other.lower() not in text.lower():
            raise Refusal(
                "{typed} has two meanings. Type {this} or {that}.",
                typed=quoted(found[0]),
                this=quoted(f"{usual} {found[2]}"),
                that=quoted(f"{other} {found[2]}"),
            )


def _names(text: str) -> list[str]:
    """The names outside brackets, which show what language the text is in."""
    names = _NAME.findall(re.sub(r"\([^()]*\)", ",", text))
    # Two headings, as in `WW US`, are too few for a row.
    pairs = [name for name in names if re.fullmatch(r"\w{1,3} \w{1,3}", name)]
    return names + [heading for pair in pairs for heading in pair.split()]


def _require_one_meaning(best: Translation, tried: list[Translation], may_be_english: bool) -> None:
    """Refuse a term that means something else in a language that fits the text as well."""
    rivals = [rival for rival in tried if len(rival.terms) == len(best.terms)]
    for typed, name in best.terms.items():
        found = {rival.code: rival.terms.get(typed, name) for rival in rivals}
        if may_be_english and typed.isascii():
            found["en"] = _english_meaning(typed) or name
        if len(set(found.values())) > 1:
            raise two_meanings(typed, found, lambda meaning: typable(meaning, (best.code, "en")))


def _english_meaning(typed: str) -> str:
    return meanings("en", "skill", "abbreviation", "quality").get(key_of(typed), "")


def _rows(text: str, code: str) -> Iterator[list[re.Match[str]]]:
    """Each row of that language's headings that has numbers under it."""
    known = meanings(code, "abbreviation", "characteristic")
    words = re.finditer(r"[^\s,;|.]+", text)
    for is_heading, run in groupby(
        words, lambda word: word[0].isalpha() and key_of(word[0]) in known
    ):
        row = list(run)
        numbers = is_heading and re.match(rf"{_GAP}(?:{_WORD}{_GAP})?[\d-]", text[row[-1].end() :])
        if numbers and len(row) >= _SHORTEST_ROW:
            yield row


def _weapon_name(name: str, written: dict[str, str]) -> str:
    head, bracket, kind = name.partition(" (")
    return written.get(head, head) + bracket + kind


def _put_back(text: str, written: dict[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(written, key=len, reverse=True)))
    return re.sub(rf"(?<![^\W\d])(?:{names})(?![^\W\d])", lambda name: written[name[0]], text)
