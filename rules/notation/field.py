"""The skill field: the one line of text in which a player states a test."""

import re
import unicodedata
from collections.abc import Callable

from msgspec.structs import replace

from rules.characters.sheet import Sheet
from rules.characters.skills import find, is_skill
from rules.combat import circumstances
from rules.dice import digits
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import NAME, Language, Phrase, Term, Text, Words, marked
from rules.language.vocabulary import ENGLISH_ONLY, Languages, language_of
from rules.language.vocabulary.skills import SkillName, typable
from rules.language.vocabulary.wording import to_type, worded
from rules.notation import options
from rules.notation.explanation import without_explanation
from rules.notation.limits import MAX_REPEATS
from rules.notation.lists import MAX_NAME_WORDS, MAX_TEXT, MENTION, require_length
from rules.notation.parts import LOW_TARGET, read_part, vet_label
from rules.notation.parts import Part as Part
from rules.notation.signs import ascii_signs
from rules.notation.suggestions import suggested_word
from rules.notation.talents import take_talents
from rules.notation.translated import with_english_label, with_english_words
from rules.notation.use import Use as Use
from rules.notation.words import read_words, write_words
from rules.rolls.drawing import Faces
from rules.rolls.terms import Terms
from rules.value import Value
from rules.variants.ruleset import Ruleset

MAX_FIELD = MAX_TEXT
MAX_NOTE = 200
MAX_TARGETS = 6
MAX_RESULTS = 60
MAX_SIDES = MAX_REPEATS

_OPTION_NAME = re.compile(r"(?i)^skill ?:")
_AT_NAME = re.compile(r"(?<!\S)@\S+")
# In `hard 45` and `adv 45` the number is too high to be the word's own.
_TARGET_SECOND = re.compile(r"(?i)^(hard|adv|advantage) (2[1-9]|[3-9]\d|\d{3})\b(?!.* \d)")
_BLANK = Sheet()

# Says whether a folded name is a character's.
Names = Callable[[str], bool]


class Field(Value, frozen=True):
    parts: tuple[Part, ...]
    terms: Terms = Terms()
    repeats: int = 1
    dice: Faces = ()
    note: str = ""
    character: str = ""
    secret: bool = False
    fortune: bool = False
    talents: tuple[str, ...] = ()


class NoTarget(Refusal):
    """The field has words such as `+20`, and nothing for them to apply to."""


TEST = Use(
    marked("{word} has no meaning in a test. Leave it out."),
    combined=True,
    repeats=True,
    simple=True,
    need=True,
    secret=True,
)
PARTY = replace(
    TEST,
    meaningless=marked("{word} has no meaning in a party test. Leave it out."),
    repeats=False,
    dice=False,
    fortune=False,
)
OPPOSED = Use(
    marked("{word} has no meaning in an opposed test. Leave it out."), "opposed", secret=True
)
SIDE = Use(OPPOSED.meaningless, OPPOSED.kind, repeats=True, bare=True)
ASSISTED = Use(
    marked("{word} has no meaning in an assisted test. Leave it out."), "assisted", need=True
)
HELPING = Use(marked("{word} has no meaning in a helper's roll. Leave it out."))
EXTENDED = Use(marked("{word} has no meaning in an extended test. Leave it out."), "extended")
STORED = replace(EXTENDED, stored=True)
ATTACK = Use(
    marked("{word} has no meaning in an attack. Leave it out."),
    need=True,
    bare=True,
    armed=True,
    strikes=True,
)
DEFENCE = Use(marked("{word} has no meaning in a defence. Leave it out."), bare=True, armed=True)


def openly(use: Use) -> Use:
    """The same kind of test, in a place where it cannot be made secret."""
    return replace(use, secret=False)


def read_field(
    rules: Ruleset,
    text: str,
    use: Use = TEST,
    names: Names | None = None,
    sheet: Sheet = _BLANK,
    languages: Languages = ENGLISH_ONLY,
) -> Field:
    """`sheet` is the roller's, whose own skills then count as skills."""
    body, note = _body_and_note(text)
    talents, body = take_talents(body, sheet, languages)
    body = with_english_words(rules, body, use, languages, sheet, names)
    note, secret = options.take_secret_option(note)
    if not use.stored:
        options.refuse_options(circumstances.take_words(body)[1] if use.armed else body)
    target_first = body if use.bare else _TARGET_SECOND.sub(r"\2 \1", body)
    words = read_words(rules, target_first, use)
    character, rest, asked_secret = _take_name_and_secret(words.rest, names, use, sheet)
    _refuse_fortune(rest, use, sheet)
    pieces = rest.split("/")
    parts = _read_parts(rules, pieces, use, sheet, languages)
    field = Field(
        parts,
        words.terms,
        words.repeats,
        words.dice,
        note.strip(),
        character,
        secret or asked_secret,
        words.fortune,
        talents,
    )
    _check_use(field, use)
    for part, piece in zip(parts, pieces, strict=False):
        if use.armed and part.label:
            _require_skill(rules, part, use, sheet, languages)
        if "%" not in piece and not use.stored:
            vet_label(rules, part, character, body, use, sheet, languages)
    return field


def _read_parts(
    rules: Ruleset, pieces: list[str], use: Use, sheet: Sheet, languages: Languages
) -> tuple[Part, ...]:
    parts = tuple(
        with_english_label(read_part(rules, piece, use, languages), languages, sheet)
        for piece in pieces
    )
    if parts == (Part(),) and use.bare:
        return ()
    if Part() in parts:
        raise NoTarget(
            "A target is missing. Type a number such as `45`, or a skill such as `dodge`."
        )
    return parts


def read_sides(
    rules: Ruleset, text: str, names: Names | None = None, languages: Languages = ENGLISH_ONLY
) -> list[Field]:
    """A list of sides, such as `Guard 35 x2, Captain 50`. A note at its end goes to the last."""
    body, note = _body_and_note(text)
    pieces = [piece for piece in re.split(r"[,;]|(?<=\d>)\s*(?=<@)", body) if piece.strip()]
    if not pieces:
        raise Refusal("No side is named. Type them like `Guard 35, Captain 50`.")
    if re.search("[,;]", note):
        raise Refusal("What follows `#` is one note, not more sides. Put it last, with no comma.")
    pieces[-1] += f" # {note}"
    sides = [read_field(rules, piece, SIDE, names, languages=languages) for piece in pieces]
    if (count := sum(side.repeats for side in sides)) > MAX_SIDES:
        raise Refusal("That is {n} sides, and the limit is {most}.", n=count, most=MAX_SIDES)
    return sides


def write_field(field: Field, languages: Languages = ENGLISH_ONLY) -> str:
    """Text that reads back as the same field, in the first of these languages."""
    return _written(field, lambda label: typable(label, languages), language_of(languages[0]))


class FieldText(Phrase):
    """A field as a card shows it."""

    __slots__ = ("field",)

    def __init__(self, field: Field) -> None:
        self.field = field

    def say(self, language: Language) -> str:
        return _written(self.field, lambda label: SkillName(label).say(language), language)


def _written(field: Field, spell: Callable[[str], str], language: Language) -> str:
    def target(part: Part) -> str:
        if part.value is None:
            return spell(part.label)
        named = part.label or field.character
        # After a name, a low number needs its `%` to be read back as the target.
        percent = "%" if named and part.value <= LOW_TARGET else ""
        return f"{spell(part.label)} {part.value}{percent}".strip()

    keywords = write_words(field.terms)
    if field.repeats > 1:
        keywords.append(f"x{field.repeats}")
    if field.secret:
        keywords.append("secret")
    if field.dice:
        keywords += ["rolled", *map(digits, field.dice)]
    words = [field.character, "/".join(map(target, field.parts))]
    words += (worded(keyword, language) for keyword in keywords)
    words += (Term(talent, NAME).say(language) for talent in field.talents)
    if field.note:
        words += ["#", field.note]
    return " ".join(filter(None, words))


def advice_for(
    rules: Ruleset, label: str, use: Use = TEST, languages: Languages = ENGLISH_ONLY
) -> Words:
    """What to type in place of a label that has no saved value."""
    *others, last = label.split()
    if others and (slip := suggested_word(rules, last, 0.7, use, languages)):
        return Text(
            "{word} is not a word that the skill field knows.{nearest}",
            word=quoted(last),
            nearest=slip,
        )
    if is_skill(label, _BLANK):
        skill = label
    elif use.armed:
        skill = "Melee"
    else:
        skill = ""
    example = f"{typable(skill, languages)} 45".lstrip()
    return Text(
        "Type the number, as in {example}, or save it with `/char set`.", example=quoted(example)
    )


def _body_and_note(text: str) -> tuple[str, str]:
    require_length(text)
    body, _, note = without_explanation(text).partition("#")
    note = " ".join(note.split())
    if len(note) > MAX_NOTE:
        raise Refusal(
            "A note can have {most} characters, and this has {n}.", most=MAX_NOTE, n=len(note)
        )
    body = ascii_signs(unicodedata.normalize("NFKC", body))
    if not body.isprintable():
        body = "".join(c for c in body if c.isprintable() or c.isspace())
    body = " ".join(body.split()).removesuffix("→")
    if "→" in body:
        raise Refusal(
            "{rest} looks like what is left of a suggestion. Delete the arrow and its explanation.",
            rest=quoted(body[body.index("→") :]),
        )
    return _OPTION_NAME.sub("", body), note


def _take_name_and_secret(
    text: str, names: Names | None, use: Use, sheet: Sheet
) -> tuple[str, str, bool]:
    """The character's name, the rest of the text, and whether it asked for a secret roll."""
    character, rest = _take_name(text, names, use)
    if not options.SECRET.search(text) or use.stored:
        return character, rest, False
    # A name such as Private Hans keeps its word. Any other is looked for again.
    if options.SECRET.search(character) and not options.SECRET.fullmatch(character):
        rest, secret = _take_secret(rest, use, sheet, character)
    else:
        rest, secret = _take_secret(text, use, sheet, character)
        character, rest = _take_name(rest, names, use)
    return character, rest, secret


def _take_name(text: str, names: Names | None, use: Use) -> tuple[str, str]:
    """Split off a mention, or the longest run of words at either end that names a character."""
    if mention := MENTION.search(text):
        rest = text.replace(mention[0], " ", 1)
        if names is None or MENTION.search(rest):
            raise Refusal("That mention has no meaning here. Put it in a note, after `#`.")
        return mention[0], rest
    if names is None:
        return "", text
    words = text.split()
    # Alone, `Cool` is a skill even if it is a name too. The 2 of `Goblin 2` is never a target.
    may_be_all = use.bare or any(map(str.isdigit, text))
    longest = len(words) if may_be_all else len(words) - 1
    for size in range(min(longest, MAX_NAME_WORDS), 0, -1):
        for name, others in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if names(fold(" ".join(name))):
                return " ".join(name), " ".join(others)
    if person := _AT_NAME.search(text):
        return person[0], text.replace(person[0], " ", 1)
    return "", text


def _take_secret(text: str, use: Use, sheet: Sheet, character: str) -> tuple[str, bool]:
    """Split off `secret`, or a word like it, unless that belongs to a label."""
    label = re.split(r"\d", text)[0]
    word = options.SECRET.search(label)
    if not word:
        return options.take_secret(text)
    is_title = not word["sure"] and label.strip() == word[0].title()
    if is_title and text.strip() != label.strip():
        # `Private 45` is a soldier.
        return text, False
    others = options.SECRET.sub(" ", label).replace(character, "")
    if not fold(others):
        return options.take_secret(text)
    # `Lore (Secret Cults)` is a skill, and `Stealth (secret)` is not.
    if not is_skill(label, sheet) or f"({word[0]})" in label:
        if word["sure"] or label == text:
            return options.take_secret(text)
        if all(is_skill(name, sheet) for name in others.split("/")):
            return options.take_secret(text)
        if use.secret:
            raise options.maybe_secret(word[0])
    rest, secret = options.take_secret(text.removeprefix(label))
    return label + rest, secret


def _refuse_fortune(rest: str, use: Use, sheet: Sheet) -> None:
    """Where `fortune` is no keyword it may end a label, but not follow a skill or a target."""
    before, _, last = rest.strip(" ,").rpartition(" ")
    if last.lower() != "fortune" or use.stored or find(sheet, rest.strip()):
        return
    alone = not before and use.bare
    if alone or re.search(r"\d", before) or (before and is_skill(before, sheet)):
        raise Refusal(
            "`fortune` has no meaning here: under these rules Fortune is spent after a roll, with "
            "the buttons on its card."
        )


def _require_skill(
    rules: Ruleset, part: Part, use: Use, sheet: Sheet, languages: Languages
) -> None:
    if not (is_skill(part.label, sheet) or (part.value is None and find(sheet, part.label))):
        options.refuse_option(part.label)
        raise Refusal(
            "{label} is neither a skill nor a word that `modifiers` knows.{nearest} Type its "
            "effect, as in {example}, or put it in a note, after `#`.",
            label=quoted(part.label),
            nearest=suggested_word(rules, part.label, 0.7, use, languages),
            example=to_type({"ladder": "+20", "levels": "sl+1"}.get(rules.difficulty, "adv")),
        )


def _check_use(field: Field, use: Use) -> None:
    if field.secret and not use.secret:
        raise Refusal(
            "This cannot be made secret from here. Leave out `secret`, or use that option of "
            "`/test`, `/opposed` or `/roll`."
        )
    if len(field.parts) > 1:
        use.require(use.combined, Text("A Combined target"))
    if len(field.parts) > MAX_TARGETS:
        raise Refusal(
            "A Combined test can have {most} targets, not {n}.",
            most=MAX_TARGETS,
            n=len(field.parts),
        )
    if (results := len(field.parts) * field.repeats) > MAX_RESULTS:
        raise Refusal(
            "That is {n} results, and a card holds {most}. Repeat less.",
            n=results,
            most=MAX_RESULTS,
        )
