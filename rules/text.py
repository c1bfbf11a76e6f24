"""What users read, kept as templates and values until the reader's language is known."""

from collections.abc import Callable, Iterable
from gettext import NullTranslations

Language = NullTranslations
ENGLISH = NullTranslations()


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
    """A whole sentence or label. Babel extracts the template, so write it out in the call."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: Words | int) -> None:
        self.template = template
        self.values = values

    def say(self, language: Language) -> str:
        return _filled(language.gettext(self.template), self.values, language)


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
            [one if isinstance(one, str) else one.say(language) for one in self.parts]
        )


def say(words: Words, language: Language) -> str:
    return words if isinstance(words, str) else words.say(language)


def styled(style: Callable[[str], str], words: Words) -> Words:
    return style(words) if isinstance(words, str) else Styled(lambda said: style(*said), [words])


def joined(separator: str, parts: Iterable[Words | None]) -> Words:
    """The parts that are not empty, one after another."""
    kept = [part for part in parts if part]
    return Styled(separator.join, kept) if len(kept) > 1 else kept[0] if kept else ""


def marked(name: str) -> str:
    """Have Babel extract a name that is stored or registered in English. `Text` translates it."""
    return name


def _filled(template: str, values: dict[str, Words | int], language: Language) -> str:
    if not values:
        return template
    return template.format_map(
        {key: one.say(language) if isinstance(one, Phrase) else one for key, one in values.items()}
    )
