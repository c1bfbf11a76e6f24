"""Tells which kind of file was sent, and reads it or says why not."""

import json
from pathlib import PurePosixPath

from msgspec.structs import replace

from bot.sheets import export, hammergen
from bot.sheets.draft import Draft, one_line, storable
from bot.sheets.fields import number, text
from bot.sheets.foundry import actor as foundry
from bot.sheets.reading import Reading
from rules.language.names import MAX_NAME
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, joined

MAX_FILE_BYTES = 5 * 1024 * 1024
# Parsing costs memory by the value, not the byte. A real character has some thousands.
MAX_FILE_VALUES = 300_000


def check_size(filename: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        megabytes = MAX_FILE_BYTES >> 20
        raise _refusal(Text("{file} is over {n} MB.", file=quoted(filename), n=megabytes))


def read_file(filename: str, data: bytes) -> Reading:
    check_size(filename, len(data))
    file = _parsed(filename, data)
    draft = Draft()
    npc = False
    if isinstance(file, dict) and file.get("format") == export.FORMAT:
        if number(file, "version") not in range(1, export.VERSION + 1):
            raise Refusal(
                "{file} is a version {version} export, and this bot reads up to version {newest}. "
                "Paste the stats into `/char set`.",
                file=quoted(filename),
                version=quoted(text(file, "version")),
                newest=export.VERSION,
            )
        export.read_export(file, draft)
        # In an edited file, anything but a plain no keeps the numbers secret.
        npc = file.get("npc") not in (None, False, "", "false")
    elif hammergen.is_download(file):
        hammergen.read_download(file, draft)
    elif foundry.is_character(file):
        foundry.read_actor(file, draft)
        npc = text(file, "type") in ("npc", "creature")
    else:
        raise _refusal(_what_else(quoted(filename), file))
    return replace(draft.reading(_name(filename, file, draft)), npc=npc)


def _refusal(cause: Text) -> Refusal:
    instead = Text(
        "Import a Foundry WFRP4e actor, Hammergen's JSON download or a file from `/char export`, "
        "or paste the stats into `/char set`."
    )
    return Refusal(joined(" ", [cause, instead]))


def _parsed(filename: str, data: bytes) -> object:
    name = quoted(filename)
    if sum(map(data.count, b"[{,")) > MAX_FILE_VALUES:
        raise _refusal(Text("{file} holds too many values to be a character.", file=name))
    try:
        return json.loads(data)
    except RecursionError:
        cause = Text("{file} is JSON that is nested too deeply to be a character.", file=name)
    except ValueError as error:
        if not filename.lower().endswith(".json"):
            cause = Text("{file} is not a JSON file.", file=name)
        elif isinstance(error, json.JSONDecodeError):
            cause = Text(
                "{file} is broken JSON, at line {line}, column {column}.",
                file=name,
                line=error.lineno,
                column=error.colno,
            )
        elif isinstance(error, UnicodeError):
            cause = Text("{file} is not saved as UTF-8 text.", file=name)
        else:
            cause = Text("{file} is broken JSON.", file=name)
    raise _refusal(cause)


def _what_else(name: str, file: object) -> Text:
    if hammergen.is_api_form(file):
        return Text(
            "{file} comes from Hammergen's API, and is not the download from the character's page.",
            file=name,
        )
    if not foundry.is_document(file):
        return Text("{file} is not a character file.", file=name)
    game = foundry.game_of(file)
    kind = quoted(text(file, "type"))
    if game not in ("", foundry.GAME):
        return Text(
            "{file} comes from Foundry's {game} system, not WFRP4e.", file=name, game=quoted(game)
        )
    if isinstance(file, dict) and "items" not in file:
        return Text("{file} is a Foundry item of type {kind}, not an actor.", file=name, kind=kind)
    if game:
        return Text(
            "{file} is a Foundry actor of type {kind}, which lacks a character's characteristics.",
            file=name,
            kind=kind,
        )
    return Text("{file} is a Foundry actor from another game system.", file=name)


def _name(filename: str, file: object, draft: Draft) -> str:
    written = one_line(text(file, "name"))
    if written and not storable(written):
        draft.skip(written)
    stem = PurePosixPath(filename).stem
    return storable(written[:MAX_NAME]) or storable(stem[:MAX_NAME]) or "Unnamed"
