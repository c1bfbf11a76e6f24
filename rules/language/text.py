"""What users read, kept as templates and values until the reader's language is known."""

from collections.abc import Callable, Iterable
from gettext import NullTranslations
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_decimal

Language = NullTranslations
ENGLISH = NullTranslations()

# The context under which every name that is `marked` with no other can also be found.
NAME = "name"
SCOPES = ("server", "category", "channel")


class Phrase:
    """Words that are yet to be put into a language."""

    __slots__ = ()

    def say(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.say(ENGLISH)

    def __repr__(self) -> str:
        return f"<{self}>"


# A plain string is the same in every language: a number, a symbol, or what a user typed.
Words = str | Phrase


class Text(Phrase):
    """A whole sentence or label. The template is written out in the call, or else `marked`.

    A comment above it that begins `Translators:` goes into the catalogues.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: Words | int) -> None:
        self.template = template
        self.values = values

    def say(self, language: Language) -> str:
        if not self.template:
            # A catalogue keeps its own header under the empty template.
            return ""
        return _filled(language.gettext(self.template), self.values, language)


class Scoped(Text):
    """A sentence about a `{scope}`. Translators get it whole, once for each of the `SCOPES`."""

    __slots__ = ()

    def __init__(self, template: str, scope: str, /, **values: Words | int) -> None:
        super().__init__(template.replace("{scope}", scope), **values)


class Term(Phrase):
    """A name with a context, which tells it from others that English spells alike.

    It is never filled in, and a name that was not `marked` with that context stays as it is.
    """

    __slots__ = ("context", "name")

    def __init__(self, name: str, context: str, /) -> None:
        self.name, self.context = name, context

    def say(self, language: Language) -> str:
        return language.pgettext(self.context, self.name)


class Number(Phrase):
    """A number as the reader writes it, such as 10,000 or 2.5. A `signed` one shows its plus."""

    __slots__ = ("decimals", "signed", "value")

    def __init__(self, value: float, decimals: int = 0, signed: bool = False) -> None:
        self.value, self.decimals, self.signed = value, decimals, signed

    def say(self, language: Language) -> str:
        digits = "#,##0." + "0" * self.decimals if self.decimals else "#,##0"
        pattern = f"+{digits};-{digits}" if self.signed else digits
        written = format_decimal(self.value, pattern, locale=locale_of(language))
        return written.replace("-", "−")


class Series(Phrase):
    """Items as a sentence lists them: a, b and c. `last` is the word before the last one."""

    __slots__ = ("items", "last")

    def __init__(self, items: Iterable[Words], last: Literal["and", "or"]) -> None:
        self.items, self.last = list(items), last

    def say(self, language: Language) -> str:
        said = [say(item, language) for item in self.items]
        style: Literal["or", "standard"] = "or" if self.last == "or" else "standard"
        return format_list(said, style, locale_of(language))


class Plural(Phrase):
    """A template that depends on a count, which it holds as `{n}`."""

    __slots__ = ("many", "n", "one", "values")

    def __init__(self, one: str, many: str, n: int, /, **values: Words | int) -> None:
        self.one, self.many, self.n = one, many, n
        self.values = {"n": n, **values}

    def say(self, language: Language) -> str:
        return _filled(language.ngettext(self.one, self.many, self.n), self.values, language)


class Styled(Phrase):
    """Words that a function lays out or marks up, once they are in the reader's language."""

    __slots__ = ("parts", "style")

    def __init__(self, style: Callable[[list[str]], str], parts: list[Words]) -> None:
        self.style = style
        self.parts = parts

    def say(self, language: Language) -> str:
        return self.style(
            [part if isinstance(part, str) else part.say(language) for part in self.parts]
        )


def say(words: Words, language: Language) -> str:
    return words if isinstance(words, str) else words.say(language)


def locale_of(language: Language) -> str:
    """The manual's English is British, which puts no comma before "and"."""
    return language.info().get("language", "en_GB")


def styled(style: Callable[[str], str], words: Words) -> Words:
    return style(words) if isinstance(words, str) else Styled(lambda said: style(*said), [words])


def joined(separator: str, parts: Iterable[Words | None]) -> Words:
    """The parts that are not empty, one after another."""
    kept = list(filter(None, parts))
    if len(kept) > 1:
        return Styled(separator.join, kept)
    return kept[0] if kept else ""


def labelled(label: Words, value: Words) -> Words:
    """The two with a colon between, spaced as the language has it, or the label alone."""
    return Text("{label}: {value}", label=label, value=value) if value else label


def percent(chance: float, decimals: int = 2) -> Words:
    # Translators: a percentage. Keep the sign last, after a no-break space if one is usual.
    return Text("{number}%", number=Number(100 * chance, decimals))


def marked(name: str, context: str = "", /) -> str:
    """Put a name that is stored or registered in English into the catalogues.

    `Text(name)` translates it or, if it has a context, `Term(name, context)`.
    """
    return name


def _filled(template: str, values: dict[str, Words | int], language: Language) -> str:
    if not values:
        return template
    return template.format_map(
        {
            key: value.say(language) if isinstance(value, Phrase) else value
            for key, value in values.items()
        }
    )
