"""The languages that the bot speaks, and who is answered in which."""

from typing import NamedTuple

# By Discord's code, without its region. Each has its own name for itself, in every language.
LANGUAGES = {"en": "English", "pl": "Polski", "de": "Deutsch", "fr": "Français"}
AUTO = "auto"


class Audience(NamedTuple):
    """The codes of the languages for what the channel sees, and for what one person sees."""

    public: str
    private: str


def audience(setting: str, server: str, client: str) -> Audience:
    """From the `language` setting, and the languages of the server and of that person's Discord."""
    return Audience(server, client) if setting == AUTO else Audience(setting, setting)


def spoken(locale: str) -> str:
    """Our code for a locale such as `en-GB`. One that the bot does not speak gets English."""
    code = locale.partition("-")[0]
    return code if code in LANGUAGES else "en"
