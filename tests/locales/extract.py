"""`make messages`: write tensdie.pot from the source, and bring each language's .po up to it."""

from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.locales import FOLDER, source_of
from rules.language.languages import LANGUAGES
from rules.language.text import NAME
from rules.language.vocabulary import SHOWN, shown
from tests.locales.source import placeholders, templates

POT = FOLDER / "tensdie.pot"
TRANSLATED = [code for code in LANGUAGES if code != "en"]

# Placeholders that mean the same wherever they are, and whose names do not say enough.
GLOSSES = {
    "nearest": 'nothing, or a space and then the sentence "Did you mean ...?"',
    "who": "a person's or a character's name, which cannot be declined",
    "whom": "a person's, a character's or a role's name, which cannot be declined",
    "rules": "the title of a ruleset, which cannot be declined",
    "typed": "what the user typed, as a code span",
}


def new_catalog(code: str | None = None) -> Catalog:
    # A fixed date, so that the files change only when their messages do.
    date = datetime(2027, 1, 1, tzinfo=UTC)
    return Catalog(
        code,
        header_comment="# Tensdie's messages. See docs/languages.md.",
        project="Tensdie",
        version="1",
        msgid_bugs_address="the project's issue tracker",
        creation_date=date,
        revision_date=date,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def is_term(name: str, context: str) -> bool:
    """Whether the vocabulary translates it, so that no catalogue has to."""
    return name in shown("en", *SHOWN.get(context, ()))


@cache
def extracted() -> Catalog:
    catalog = new_catalog()
    for one in templates():
        if (one.is_name or one.context) and is_term(one.message, one.context or NAME):
            continue
        notes = [one.note, *(f"{what}: at most {most} characters." for what, most in one.uses)]
        names = sorted(placeholders(one.message) & GLOSSES.keys())
        notes += (f"{{{name}}} is {GLOSSES[name]}." for name in names)
        catalog.add(
            (one.message, one.plural) if one.plural else one.message,
            locations=[(one.file, None)] if one.file else [],
            auto_comments=filter(None, notes),
            flags=[NAME] if one.is_name else [],
            context=one.context or None,
        )
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalog: Catalog) -> None:
    for message in catalog:
        # Babel takes a percentage for a `%` placeholder, of which there are none.
        message.flags.discard("python-format")
        # Babel's update adds flags and never drops one.
        if (source := extracted().get(message.id, message.context)) and NAME not in source.flags:
            message.flags.discard(NAME)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    write(POT, extracted())
    for code in TRANSLATED:
        path = source_of(code)
        catalog = read(path) if path.exists() else new_catalog(code)
        # A message that was reworded keeps its translation, marked fuzzy, for someone to check.
        catalog.update(extracted())
        write(path, catalog)
    print(f"{len(extracted())} messages")


if __name__ == "__main__":
    main()
