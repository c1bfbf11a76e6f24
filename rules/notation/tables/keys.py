"""The tables that cards ask for, and the names that people give them."""

import re

from rules.language.names import fold
from rules.language.text import marked
from rules.notation.tables.dice import DIE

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

# The patterns match folded names. Their parts run English, Polish, German, French.
_CRITICAL = (
    "crit(?:ical)?s?(?:wounds?|hits?|injury|injuries)?"
    "|(?:ran[ay]?|trafieni[ae]|obrazenia)?krytyczn(?:[ae]|ych)(?:ran[ay]|trafieni[ae])?|krytyki"
    "|kritischen?r?(?:verletzung(?:en)?|wunden?|treffer)?"
    "|(?:blessures?|coups?)?critiques?"
)
_TO_THE = "(?:to|on)?(?:the|an?)?|w|na|am|anden|an|de[rs]|ala|aux?|dela|du"
_PARTS = {
    "crithead": "head|glow[aey]|kopf(?:es)?|tete",
    "critarm": "arms?|re(?:k[aei]|ce)|rak|rami(?:e|enia|ona?)|arm(?:e[ns]?)|bras",
    "critbody": "body|torso|korpusu?|tulow(?:ia)?|koe?rpers?|rumpf|corps|torse",
    "critleg": "legs?|nog[aei]?|bein(?:e[ns]?)?|jambes?",
}
_MISCAST = "mis(?:casts?)?|manifestacj[aei](?:chaosu)?|kontrollverluste?|incantations?imparfaites?"
_DEGREES = {
    "minormis": "minor|(?:po)?mniejsz(?:[ae]|ych)|leichte[nr]?|mineures?",
    "majormis": "major|(?:powazn|wieksz)(?:[ae]|ych)|schwere[nr]?|majeures?",
}
_NAMES = {
    **{
        key: f"(?:{part})(?:{_CRITICAL})|(?:{_CRITICAL})(?:{_TO_THE})(?:{part})"
        f"|kritische(?:{part})(?:verletzungen|wunden|treffer)"
        for key, part in _PARTS.items()
    },
    **{
        key: f"(?:{degree})(?:{_MISCAST})|(?:{_MISCAST})(?:{degree})"
        for key, degree in _DEGREES.items()
    },
    "oops": "oops|(?:oops)?fumbles?|pech(?:a|y|ow)?|ups|patzer|hoppla|maladresses?|oups"
    "|echecs?critiques?",
    "misfire": "misfires?|niewypal(?:y|ow)?|fehlzue?ndung(?:en)?|incidents?detir",
    "wrath": "wrath(?:of(?:the)?gods)?|gniewu?(?:bogow)?|zorn(?:dergoe?tter)?|colere(?:desdieux)?",
}
_BEFORE = "the|tabela|tabelle(?:der|fue?r)?|table(?:au)?(?:des?|dela)?|l[ae]s?|der|die"
_AFTER = "table|tabela|tabelle"


def key_of(name: str) -> str:
    """What finds a table: one of `PURPOSES` if the whole name means it, or else the name."""
    without_die = fold(DIE.sub("", name))
    for key, said in _NAMES.items():
        if re.fullmatch(f"(?:{_BEFORE})?(?:{said})(?:{_AFTER})?", without_die):
            return key
    return fold(name)
