"""A spell as one caster attempts it, and the lore that it belongs to."""

from typing import TypeVar

from msgspec.structs import replace

from rules.characters import characteristics
from rules.characters.sheet import Sheet, Spell
from rules.characters.talents import rank_of
from rules.language.names import fold
from rules.language.vocabulary import in_any_language
from rules.value import Value

T = TypeVar("T")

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
WITCHCRAFT, HEDGECRAFT = "witchcraft", "hedgecraft"
# The lores whose wizards channel Dhar.
DARK = ("necromancy", "daemonology", "dark", "chaos", "nurgle", "slaanesh", "tzeentch", "undivided")
_LORES = {name: lore for lore, wind in WINDS.items() for name in (lore, wind)} | {
    "shadow": "shadows",
    "heaven": "heavens",
    "dhar": "dark",
    "darkmagic": "dark",
    "demonology": "daemonology",
}
# Any wizard's spells, which draw on whatever lore they have.
_COMMON = ("arcane", "petty")


class Incantation(Value, frozen=True):
    """A spell, and all else that bears on casting it except the roll.

    `willpower` and `intelligence` are bonuses, if they are known. `diction` and `attuned` are the
    talents that keep a Critical from miscasting. `typed` names what did not come from the sheet.
    `own_lore` is the caster's, or None for a casting from before lores had effects. An unmemorised
    spell `doubles` its Casting Number, or else cannot be overcast.
    """

    spell: Spell
    ingredient: bool = False
    near_corruption: bool = False
    willpower: int | None = None
    intelligence: int | None = None
    diction: bool = False
    attuned: bool = False
    typed: tuple[str, ...] = ()
    own_lore: str | None = None
    doubles: bool = True

    @property
    def cn(self) -> int:
        return (self.spell.cn or 0) * (2 if self.doubles and not self.spell.memorised else 1)

    @property
    def petty(self) -> bool:
        return not self.cn or fold(self.spell.lore) == "petty"

    @property
    def lore(self) -> str:
        """The lore whose effect it has. An Arcane spell takes its caster's."""
        if self.own_lore is None:
            return ""
        return lore_of(self.spell.lore) or ("" if self.petty else self.own_lore)


def incantation(sheet: Sheet, spell: Spell) -> Incantation:
    return Incantation(
        spell,
        willpower=characteristics.bonus(sheet, "WP"),
        intelligence=characteristics.bonus(sheet, "Int"),
        diction=bool(rank_of(sheet, "Instinctive Diction")),
        attuned=bool(rank_of(sheet, "Aethyric Attunement")),
        own_lore=_only_lore(sheet),
    )


def as_saved(sheet: Sheet, old: Incantation) -> Incantation:
    """With today's numbers from the sheet, wherever none were typed."""
    saved = (spell for spell in sheet.spells if fold(spell.name) == fold(old.spell.name))
    new = incantation(sheet, next(saved, old.spell))

    def own(key: str, was: T, now: T) -> T:
        return was if key in old.typed or now is None else now

    spell = replace(
        new.spell,
        cn=own("cn", old.spell.cn, new.spell.cn),
        damage=own("damage", old.spell.damage, new.spell.damage),
        lore=own("lore", old.spell.lore, new.spell.lore),
        memorised=own("unmemorised", old.spell.memorised, new.spell.memorised),
    )
    return replace(
        old,
        spell=spell,
        willpower=own("wpb", old.willpower, new.willpower),
        intelligence=own("intb", old.intelligence, new.intelligence),
        diction=new.diction,
        attuned=new.attuned,
        own_lore=new.own_lore,
    )


def lore_of(name: str) -> str:
    """One folded name for a lore and its Wind, or nothing for those that all wizards share."""
    key = fold(name).removeprefix("the").removeprefix("loreofthe").removeprefix("loreof")
    key = in_any_language("lore").get(key, key)
    return "" if key in _COMMON else _LORES.get(key, key)


def lores_of(sheet: Sheet, spell: Spell) -> set[str]:
    """The spell's lore or, if it has none, those that the caster's talents and skills name."""
    if lore := lore_of(spell.lore):
        return {lore}
    return known_lores(sheet)


def known_lores(sheet: Sheet) -> set[str]:
    return _by_talents(sheet) | _by_skills(sheet)


def _only_lore(sheet: Sheet) -> str:
    """Talents say it better than Channelling, which any dark wizard has for Dhar."""
    lores = _by_talents(sheet) or _by_skills(sheet)
    return lores.pop() if len(lores) == 1 else ""


def _by_talents(sheet: Sheet) -> set[str]:
    magical = ("arcanemagic", "chaosmagic", "spellcaster")
    abilities = (*sheet.talents, *sheet.traits)
    return {lore_of(ability.detail) for ability in abilities if fold(ability.name) in magical} - {
        ""
    }


def _by_skills(sheet: Sheet) -> set[str]:
    kinds = ((skill.alias or skill.name).partition("(") for skill in sheet.skills)
    channelling = ("channelling", "channeling")
    return {lore_of(kind) for general, _, kind in kinds if fold(general) in channelling} - {""}
