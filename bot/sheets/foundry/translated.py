"""Items whose names were translated without Babele, which would have kept their English."""

from bot.sheets.fields import at, entries, text
from bot.sheets.foundry.documents import english_name, system
from bot.sheets.words import key_of
from rules.language.vocabulary import likeliest, meanings

_KINDS = {"talent": ("talent",), "trait": ("trait", "talent"), "psychology": ("trait",)}


def name_in_english(items: list[object]) -> None:
    """Give talents and traits what Babele would, and put qualities that are text into English."""
    codes = likeliest(text(item, "name") for item in items)
    if not codes:
        return
    for item in items:
        if isinstance(item, dict):
            _name(item, codes[0])
            _qualities(item, codes[0])


def _name(item: dict[str, object], code: str) -> None:
    general, bracket, rest = text(item, "name").partition("(")
    name = meanings(code, *_KINDS.get(text(item, "type"), ())).get(key_of(general))
    if name and not english_name(item):
        flags = item.get("flags")
        babele = {"babele": {"originalName": f"{name} {bracket}{rest}".strip()}}
        item["flags"] = flags | babele if isinstance(flags, dict) else babele


def _qualities(item: object, code: str) -> None:
    """Old files hold them as they were typed. New ones hold keys, which are English."""
    for field in (system(item, "qualities"), system(item, "flaws")):
        if isinstance(field, dict) and isinstance(at(field, "value"), str):
            written = (name for entry in entries(field, "value") for name in text(entry).split(","))
            field["value"] = ",".join(_quality(name, code) for name in written)


def _quality(written: str, code: str) -> str:
    word = written.rstrip("0123456789() ")
    return meanings(code, "quality").get(key_of(word), word) + written[len(word) :]
