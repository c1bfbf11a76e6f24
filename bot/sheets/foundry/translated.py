"""Items whose names were translated without Babele, which would have kept their English."""

from bot.sheets.fields import at, entries, text
from bot.sheets.foundry.documents import english_name, scripts, system
from bot.sheets.words import key_of
from rules.language.vocabulary import likeliest, meanings

_KINDS = {"talent": ("talent",), "trait": ("trait", "talent"), "psychology": ("trait",)}
# The scripts of what decides size and Wounds, which are the same in every language.
SCRIPTED = {
    "[Script.PmELrzD3RmF9qKkO]": "Size",
    "[Script.iM4B3IZ4VtpZsl09]": "Small",
    "[Script.GuUCErVbk5hrFzR3]": "Hardy",
    "args.multiplier.tb += 1": "Hardy",
    "[Script.T74FEjfFrh3f6MKv]": "Construct",
    "args.wpb = args.sb;": "Construct",
    "[Script.RJpglw5eVRM1f9t0]": "Swarm",
    "args.wounds *= 5": "Swarm",
}


def name_in_english(items: list[object]) -> None:
    """Give talents and traits what Babele would, and put qualities that are text into English."""
    codes = likeliest(text(item, "name") for item in items)
    for item in items:
        if not isinstance(item, dict):
            continue
        if codes:
            _name(item, codes[0])
            _qualities(item, codes[0])
        _name_by_script(item)


def _name(item: dict[str, object], code: str) -> None:
    general = text(item, "name").partition("(")[0]
    if name := meanings(code, *_KINDS.get(text(item, "type"), ())).get(key_of(general)):
        _call(item, name)


def _name_by_script(item: dict[str, object]) -> None:
    if text(item, "type") not in _KINDS:
        return
    for effect in entries(item, "effects"):
        for _, script in scripts(effect):
            if script in SCRIPTED:
                _call(item, SCRIPTED[script])


def _call(item: dict[str, object], name: str) -> None:
    """Give it this English name, with its own bracket, unless it has one."""
    if english_name(item):
        return
    _, bracket, rest = text(item, "name").partition("(")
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
