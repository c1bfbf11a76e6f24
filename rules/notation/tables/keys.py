"""The tables that cards ask for, and the names that people give them."""

import re

from rules.language.names import fold
from rules.language.text import marked

# Each key, which is Foundry's too, and what its table is for.
PURPOSES = {
    "crithead": marked("Critical Wounds to the head"),
    "critarm": marked("Critical Wounds to an arm"),
    "critbody": marked("Critical Wounds to the body"),
    "critleg": marked("Critical Wounds to a leg"),
    "oops": marked("Fumbles"),
    "misfire": marked("Misfires"),
    "minormis": marked("Minor Miscasts"),
    "majormis": marked("Major Miscasts"),
    "wrath": marked("the Wrath of the Gods"),
}

_CRITICAL = "crit(?:ical)?s?(?:wounds?|hits?|injury|injuries)?"
_PARTS = {"crithead": "head", "critarm": "arms?", "critbody": "(?:body|torso)", "critleg": "legs?"}
_MISCAST = "mis(?:casts?)?"
_NAMES = {
    **{
        key: f"{part}{_CRITICAL}|{_CRITICAL}(?:to|on)?(?:the|an?)?{part}"
        for key, part in _PARTS.items()
    },
    "oops": "oops|(?:oops)?fumbles?",
    "misfire": "misfires?",
    "minormis": f"minor{_MISCAST}|{_MISCAST}minor",
    "majormis": f"major{_MISCAST}|{_MISCAST}major",
    "wrath": "wrath(?:of(?:the)?gods)?",
}


def key_of(name: str) -> str:
    """What finds a table: one of `PURPOSES` if the whole name means it, or else the name."""
    folded = fold(name)
    meant = (
        key for key, said in _NAMES.items() if re.fullmatch(f"(?:the)?(?:{said})(?:table)?", folded)
    )
    return next(meant, folded)
