"""A command's options, typed into a text field by mistake. Only `secret` can be honoured."""

import re

from rules.language.refusal import Refusal, listed, quoted, slip_for
from rules.language.vocabulary import Languages, shown
from rules.language.vocabulary.phrases import in_english

_SAID = r"\s*[:=]?\s*(?:(?P<no>false|no|off)|true|yes|on)\b"
# Secret Signs is a skill.
SECRET = re.compile(
    rf"""(?<![^\W\d_])(?<!\w['’-]) (?:(?:in|to|for)\s+)?
    (?: (?P<sure>secret(?:ly)?)(?![\s-]*si(?:gns?|g)?\b) | hidden | private(?:ly)? | whisper | gm )
    (?:[\s-]*(?:only|roll))? (?![^\W\d_]|['’-][^\W\d_]) (?: {_SAID} | \s*: )?""",
    re.IGNORECASE | re.VERBOSE,
)
_SECRET_OPTION = re.compile(rf"\bsecret(?=\s*[:=]){_SAID}", re.IGNORECASE)
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
# A comment cannot have more such words than this.
_MOST_COMPARED = 50

_COMMANDS = {
    "character": ("/test", "/opposed", "/extended roll", "/attack"),
    "compare": ("/odds",),
    "dice": ("/roll",),
    "extended": ("/assist",),
    "goal": ("/extended start", "/odds"),
    "helpers": ("/odds",),
    "limit": ("/extended start",),
    "modifiers": ("/attack",),
    "name": ("/extended",),
    "open": ("/party",),
    "others": ("/assist",),
    "player": ("/opposed",),
    "range": ("/attack",),
    "target": ("/attack",),
    "vs": ("/opposed", "/odds"),
    "weapon": ("/attack",),
}
# `Target: 45` means what it says.
_OPTION = re.compile(
    rf"""(?<![^\W\d_]) (?:
        (?!target\W*\d) (?:{"|".join(_COMMANDS)}) (?=\s*[:=])
      | (?:vs|versus) (?![^\W\d_])
      | (?:goal|helpers|limit|others) (?=\s*\d)
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def take_secret(text: str, pattern: re.Pattern[str] = SECRET) -> tuple[str, bool]:
    """The text without the words that ask for a secret roll, and whether any did."""
    return pattern.sub(" ", text), any(not said["no"] for said in pattern.finditer(text))


def with_english_secret(text: str, languages: Languages) -> str:
    """With any word that asks for a secret roll in English. What follows `#` stays as it is."""
    words, *note = re.split(r"(#(?!\s*\d*[dkw][\d%]))", text, maxsplit=1)
    words = in_english(words, languages, "keyword", only=("secret", "hidden", "gm"))
    _refuse_slip_for_secret(words, languages)
    return words + "".join(note)


def _refuse_slip_for_secret(text: str, languages: Languages) -> None:
    """`d100 secert` would be rolled in the open, which cannot be taken back."""
    spellings = [
        shown(code, "keyword")[name] for code in languages for name in ("secret", "hidden")
    ]
    for word in _LONG_WORD.findall(text)[:_MOST_COMPARED]:
        if slip_for(word, spellings) and not SECRET.fullmatch(word):
            raise maybe_secret(word)


def take_secret_option(note: str) -> tuple[str, bool]:
    """In a note `secret` is only a word, but `secret: True` is still the option."""
    return take_secret(note, _SECRET_OPTION)


def maybe_secret(word: str) -> Refusal:
    return Refusal(
        "{word} could be asking for a secret roll. Type `secret` for one, or put the word in a "
        "note, after `#`.",
        word=quoted(word),
    )


def refuse_options(text: str) -> None:
    if typed := _OPTION.search(text):
        refuse_option(typed[0])


def refuse_option(word: str) -> None:
    """Point to the option of this name, if there is one."""
    option = word.casefold().replace("versus", "vs")
    if option in _COMMANDS:
        raise Refusal(
            "{option} is an option of {commands}, and cannot be typed inside another. Take it "
            "out of this text, then pick it from the command's options.",
            option=quoted(option),
            commands=listed(_COMMANDS[option], "and"),
        )
