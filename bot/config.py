"""The host's settings, from the environment or from `.env`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from dotenv import dotenv_values

from bot.errors import CannotStart
from rules.language.names import fold
from rules.variants.presets import LAWHAMMER, PRESETS
from rules.variants.ruleset import Ruleset

DEFAULT_DATABASE = "sqlite:///tensdie.db"
_MAX_SHARDS = 10_000


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    database_url: str = field(default=DEFAULT_DATABASE, repr=False)
    default_rules: Ruleset = LAWHAMMER
    shard_count: int = 1
    shard_ids: tuple[int, ...] | None = None
    health_port: int | None = None


def load_config() -> Config:
    """Read the settings. The environment comes before `.env`, and a blank one is not set."""
    try:
        from_file = dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise CannotStart(f"Could not read .env as UTF-8 text: {error}") from None
    settings = {}
    for key, value in (*from_file.items(), *os.environ.items()):
        if text := _bare(value or ""):
            settings[key] = text
    return read_config(settings)


def _bare(value: str) -> str:
    """`docker run --env-file` and Windows's `set` pass a value's quotes on as part of it."""
    quoted = re.fullmatch(r"""\s*(["'])(.*)\1\s*""", value)
    return (quoted[2] if quoted else value).strip()


def read_config(settings: Mapping[str, str]) -> Config:
    preset = settings.get("DEFAULT_RULESET", LAWHAMMER.preset)
    rules = next((rules for name, rules in PRESETS.items() if fold(name) == fold(preset)), None)
    if rules is None:
        raise CannotStart(f"DEFAULT_RULESET is {preset!r}. Choose one of: {', '.join(PRESETS)}.")
    count = _number(settings, "SHARD_COUNT", _MAX_SHARDS) or 1
    return Config(
        token=settings.get("DISCORD_TOKEN", "").removeprefix("Bot "),
        database_url=settings.get("DATABASE_URL", DEFAULT_DATABASE),
        default_rules=rules,
        shard_count=count,
        shard_ids=_shard_ids(settings["SHARD_IDS"], count) if "SHARD_IDS" in settings else None,
        health_port=_number(settings, "HEALTH_PORT", 65535),
    )


def _number(settings: Mapping[str, str], name: str, most: int) -> int | None:
    text = settings.get(name)
    if text is None:
        return None
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise CannotStart(f"{name} is {text!r}. Give a whole number from 1 to {most}.")
    return int(text)


def _shard_ids(text: str, count: int) -> tuple[int, ...]:
    ids: set[int] = set()
    for piece in filter(None, re.split(r"[\s,;]+", text)):
        span = _shard_span(piece, count)
        if span is None:
            raise _bad_shard_ids(text, count)
        ids.update(span)
    if not ids:
        raise _bad_shard_ids(text, count)
    return tuple(sorted(ids))


def _shard_span(piece: str, count: int) -> range | None:
    """The shards that `2` or `0-3` names. None if it is unreadable or out of range."""
    found = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", piece)
    if not found:
        return None
    first = int(found[1])
    last = int(found[2] or found[1])
    return range(first, last + 1) if first <= last < count else None


def _bad_shard_ids(text: str, count: int) -> CannotStart:
    return CannotStart(
        f"SHARD_IDS is {text!r}. List shards below SHARD_COUNT ({count}), as in 0,1 or 0-3."
    )
