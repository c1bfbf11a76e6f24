"""The skills that cannot be rolled untrained, and the characteristic that each rests on."""

from rules.language.names import fold

_BY_CHARACTERISTIC = {
    "BS": ("Ranged",),
    "S": ("Swim",),
    "I": ("Track",),
    "Ag": ("Perform", "Sail"),
    "Dex": ("Pick Lock", "Play", "Set Trap", "Sleight of Hand", "Trade"),
    "Int": (
        "Animal Care", "Animal Training", "Evaluate", "Heal", "Language", "Lore", "Research",
        "Secret Signs",
    ),
    "WP": ("Channelling",),
    "Fel": ("Pray",),
}  # fmt: skip
ADVANCED_SKILLS = {name: key for key, names in _BY_CHARACTERISTIC.items() for name in names}
_FOLDED = {fold(name): key for name, key in ADVANCED_SKILLS.items()}


def rests_on(skill: str) -> str:
    """The characteristic of an advanced skill such as `Lore (Law)`, or nothing for any other."""
    return _FOLDED.get(fold(skill.partition("(")[0]), "")
