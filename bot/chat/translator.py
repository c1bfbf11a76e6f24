"""Commands as each language's Discord shows them. Names stay English, so one manual serves all."""

import hashlib

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.locales import catalogue, source_of
from rules.language.languages import LANGUAGES, spoken
from rules.language.text import Term, Text

CHOICE = "choice"

# discord.py asks about every text in each of its thirty-odd locales.
_CODES = {locale.name: spoken(locale.value) for locale in discord.Locale}
_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code = _CODES[locale.name]
        if code == "en" or context.location not in (*_DESCRIPTIONS, Location.choice_name):
            return None
        english = string.message
        words = Text(english) if context.location in _DESCRIPTIONS else Term(english, CHOICE)
        said = words.say(catalogue(code))
        return None if said == english else said


def catalogues_digest() -> str:
    """Changes with any translation, and needs none of them loaded."""
    sources = (source_of(code).read_bytes() for code in LANGUAGES if code != "en")
    return hashlib.sha256(b"".join(sources)).hexdigest()
