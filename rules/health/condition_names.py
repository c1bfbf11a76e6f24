"""The game's conditions, under the English names by which they are stored."""

from enum import StrEnum

from rules.language.text import marked

# It is held among a sheet's conditions, though the game does not count it as one.
FRENZY = "Frenzy"


class ConditionName(StrEnum):
    ABLAZE = marked("Ablaze")
    BESMIRCHED = marked("Besmirched")
    BLEEDING = marked("Bleeding")
    BLINDED = marked("Blinded")
    BROKEN = marked("Broken")
    DEAFENED = marked("Deafened")
    ENTANGLED = marked("Entangled")
    FATIGUED = marked("Fatigued")
    POISONED = marked("Poisoned")
    PRONE = marked("Prone")
    STUNNED = marked("Stunned")
    SURPRISED = marked("Surprised")
    UNCONSCIOUS = marked("Unconscious")
