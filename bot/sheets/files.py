"""Tells which kind of file was sent, and reads it or says why not."""

import json
from pathlib import PurePosixPath

from msgspec.structs import replace

from bot.sheets import export, hammergen
from bot.sheets.draft import Draft, Reading, one_line, storable
from bot.sheets.fields import at, number, text
from bot.sheets.foundry import actor as foundry
from rules.names import MAX_NAME
from rules.refusal import Refusal, quoted

MAX_FILE_BYTES = 5 * 1024 * 1024

_INSTEAD = (
    "Import a Foundry WFRP4e actor, Hammergen's JSON download or a file from `/char export`, "
    "or paste the stats into `/char set`."
)


def check_size(filename: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"{quoted(filename)} is over {MAX_FILE_BYTES >> 20} MB. {_INSTEAD}")


def read_file(filename: str, data: bytes) -> Reading:
    check_size(filename, len(data))
    file = _parsed(filename, data)
    draft = Draft()
    if isinstance(file, dict) and file.get("format") == export.FORMAT:
        if number(file, "version") not in range(1, export.VERSION + 1):
            raise Refusal(
                f"{quoted(filename)} is a version {quoted(text(file, 'version'))} export, and "
                f"this bot reads version {export.VERSION}. Paste the stats into `/char set`."
            )
        export.read_export(file, draft)
    elif hammergen.is_download(file):
        hammergen.read_download(file, draft)
    elif foundry.is_character(file):
        foundry.read_actor(file, draft)
    else:
        raise Refusal(f"{quoted(filename)} {_what_else(file)}. {_INSTEAD}")
    npc = at(file, "npc") is True or text(file, "type") in ("npc", "creature")
    return replace(draft.reading(_name(filename, file, draft)), npc=npc)


def _parsed(filename: str, data: bytes) -> object:
    try:
        return json.loads(data)
    except RecursionError:
        fault = "is JSON that is nested too deeply to be a character"
    except ValueError as error:
        if not filename.lower().endswith(".json"):
            fault = "is not a JSON file"
        elif isinstance(error, json.JSONDecodeError):
            fault = f"is broken JSON, at line {error.lineno}, column {error.colno}"
        elif isinstance(error, UnicodeError):
            fault = "is not saved as UTF-8 text"
        else:
            fault = "is broken JSON"
    raise Refusal(f"{quoted(filename)} {fault}. {_INSTEAD}")


def _what_else(file: object) -> str:
    if hammergen.is_api_form(file):
        return "comes from Hammergen's API, and is not the download from the character's page"
    if not foundry.is_document(file):
        return "is not a character file"
    game, kind = foundry.game_of(file), quoted(text(file, "type"))
    if game not in ("", foundry.GAME):
        return f"comes from Foundry's {quoted(game)} system, not WFRP4e"
    if isinstance(file, dict) and "items" not in file:
        return f"is a Foundry item of type {kind}, not an actor"
    if game:
        return f"is a Foundry actor of type {kind}, which lacks a character's characteristics"
    return "is a Foundry actor from another game system"


def _name(filename: str, file: object, draft: Draft) -> str:
    written = one_line(text(file, "name"))
    if written and not storable(written):
        draft.skip(written)
    stem = PurePosixPath(filename).stem
    return storable(written[:MAX_NAME]) or storable(stem[:MAX_NAME]) or "Unnamed"
