"""What is wrong with a language's catalogue: `python -m tests.locales.check pl`."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from gettext import c2py
from string import Formatter

from babel.messages import Catalog, Message

from bot.locales import source_of
from rules.language.text import NAME
from rules.variants.settings import SETTINGS
from tests.locales.extract import TRANSLATED, extracted, read
from tests.locales.source import commands, placeholders, templates

_SPAN = re.compile(r"`([^`]*)`")
_PLACEHOLDER = re.compile(r"\{\w*\}")
_MARKUP = re.compile(r"`|\*\*|~~|\|\||\n|@|<t:[^>]*>|https?://[^\s)]+|\]\(")
_GROUPS = "|".join(one.name for one in commands() if hasattr(one, "commands"))
_COMMAND = re.compile(rf"(?<![^\s`(])/(?:(?:{_GROUPS}) )?[a-z][\w-]*")
_OPTION = re.compile(r"(?<= )[a-z][\w-]*:")
# Settings whose names are not also words of the skill field.
_SETTINGS_ALONE = {name for name in SETTINGS if "-" in name} | {"language"}
# The least that a placeholder is taken to fill.
_VALUE = "...."
# The program reads these back, so they can take only a few forms.
_FORMS = {
    ("{number}%", None): r"\{number\}\s?%",
}


def key(message: Message) -> tuple:
    return message.id, message.context, NAME in message.flags


def stale(catalog: Catalog) -> Iterator[str]:
    """How its messages differ from those of the source."""
    ours, theirs = ({key(one) for one in each if one.id} for each in (extracted(), catalog))
    yield from (f"{one[0]!r}: not extracted yet" for one in sorted(ours - theirs, key=str))
    yield from (f"{one[0]!r}: no longer in the source" for one in sorted(theirs - ours, key=str))


def missing(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        if message.id and not is_translated(message):
            yield f"{message.id!r}: {'fuzzy' if message.fuzzy else 'not translated'}"


def wrong(catalog: Catalog) -> Iterator[str]:
    ours, unicodes = c2py(catalog.plural_expr), catalog.locale.plural_form
    pairs = {(ours(n), unicodes(n)) for n in range(1000)}
    if not len(pairs) == len(dict(pairs)) == len({kind for _, kind in pairs}):
        yield "Plural-Forms in the header does not group counts as this language does"
    for message in catalog:
        if message.id and is_translated(message):
            for fault in faults(message, catalog.num_plurals):
                yield f"{message.id!r}: {fault}"


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(_forms(message.string))


def faults(message: Message, plurals: int) -> Iterator[str]:
    english, said = _forms(message.id), _forms(message.string)
    if len(said) != (plurals if message.pluralizable else 1):
        yield f"has {len(said)} forms"
    most = limits().get((english[0], message.context or ""))
    for number, text in enumerate(said):
        original = english[min(number, len(english) - 1)]
        yield from _placeholder_faults(original, text, message.pluralizable, first=number == 0)
        if differ := _difference(_fixed(original), _fixed(text)):
            yield f"markup, commands and settings stay as they are, but {differ}"
        if form := _FORMS.get((message.id, message.context)):
            if not re.fullmatch(form, text):
                yield f"must match {form}"
        elif _ends(original) != _ends(text):
            yield "the spaces at its ends differ"
        if most and (length := len(_PLACEHOLDER.sub(_VALUE, text))) > most:
            yield f"is {length} characters long, and Discord takes {most}"


@cache
def limits() -> dict[tuple[str, str], int]:
    found = [(most, (one.message, one.context)) for one in templates() for _, most in one.uses]
    return {message: most for most, message in sorted(found, reverse=True)}


def _placeholder_faults(original: str, text: str, counted: bool, first: bool) -> Iterator[str]:
    try:
        fields = list(Formatter().parse(text))
    except ValueError:
        yield "a brace is unmatched"
        return
    if any(spec or conversion for _, _, spec, conversion in fields):
        yield "a placeholder holds more than its name"
    needed, used = placeholders(original), placeholders(text)
    # Any form may show its count. The first may have a word for it.
    if counted and (first or "n" not in needed):
        needed, used = needed - {"n"}, used - {"n"}
    if differ := _difference(Counter(needed), Counter(used)):
        yield f"placeholders stay as they are, but {differ}"


def _fixed(text: str) -> Counter:
    """What must come through translation. Other words in a code span may be translated."""
    found = [*_MARKUP.findall(text), *_COMMAND.findall(text)]
    for span in _SPAN.findall(text):
        found += _OPTION.findall(span) if span.startswith("/") else ()
        found += [f"`{one}`" for one in _PLACEHOLDER.findall(span)]
        if span.startswith("/rules ") or span.partition(":")[0] in _SETTINGS_ALONE:
            found.append(span)
    return Counter(found)


def _difference(expected: Counter, found: Counter) -> str:
    parts = (("it lacks", expected - found), ("it adds", found - expected))
    return " and ".join(f"{verb} {sorted(items)}" for verb, items in parts if items)


def _ends(text: str) -> tuple[bool, bool]:
    return text[:1].isspace(), text[-1:].isspace()


def _forms(text) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text,)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in TRANSLATED:
        sys.exit(f"Name one language: {', '.join(TRANSLATED)}")
    own = read(source_of(sys.argv[1]))
    problems = [*missing(own), *stale(own), *wrong(own)]
    print(*problems, f"{len(problems)} problems", sep="\n")
    sys.exit(bool(problems))
