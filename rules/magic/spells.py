"""A spell as one caster attempts it, and the lore that it belongs to."""

from rules.dice import tens
from rules.names import fold
from rules.sheet import Sheet, Spell
from rules.talents import rank_of
from rules.value import Value

# Each colour lore, and the Wind that its wizards channel.
WINDS = {
    "beasts": "ghur",
    "death": "shyish",
    "fire": "aqshy",
    "heavens": "azyr",
    "life": "ghyran",
    "light": "hysh",
    "metal": "chamon",
    "shadows": "ulgu",
}
_LORES = {name: lore for lore, wind in WINDS.items() for name in (lore, wind)} | {
    "shadow": "shadows"
}
# Any wizard's spells, which draw on whatever lore they have.
_COMMON = ("arcane", "petty")


class Incantation(Value, frozen=True):
    """A spell, and all else that bears on casting it except the roll.

    `willpower` and `intelligence` are bonuses, if they are known. `diction` and `attuned` are the
    talents that keep a Critical from miscasting.
    """

    spell: Spell
    ingredient: bool = False
    near_corruption: bool = False
    willpower: int | None = None
    intelligence: int | None = None
    diction: bool = False
    attuned: bool = False

    @property
    def cn(self) -> int:
        return (self.spell.cn or 0) * (1 if self.spell.memorised else 2)

    @property
    def petty(self) -> bool:
        return not self.cn or fold(self.spell.lore) == "petty"


def incantation(sheet: Sheet, spell: Spell) -> Incantation:
    known = {key: tens(value) for key, value in sheet.characteristics.items()}
    return Incantation(
        spell,
        willpower=known.get("WP"),
        intelligence=known.get("Int"),
        diction=bool(rank_of(sheet, "Instinctive Diction")),
        attuned=bool(rank_of(sheet, "Aethyric Attunement")),
    )


def lore_of(name: str) -> str:
    """One folded name for a lore and its Wind, or nothing for those that all wizards share."""
    key = fold(name).removeprefix("the").removeprefix("loreofthe").removeprefix("loreof")
    return "" if key in _COMMON else _LORES.get(key, key)


def lores_of(sheet: Sheet, spell: Spell) -> set[str]:
    """The spell's lore or, if it has none, those that the caster's talents and skills name."""
    if lore := lore_of(spell.lore):
        return {lore}
    named = [
        *(f"{one.name} ({one.detail})" for one in (*sheet.talents, *sheet.traits)),
        *(skill.alias or skill.name for skill in sheet.skills),
    ]
    kinds = (name.partition("(") for name in named)
    magical = ("arcanemagic", "spellcaster", "channelling", "channeling")
    return {lore_of(kind) for general, _, kind in kinds if fold(general) in magical} - {""}
