"""What is known about a character."""

from typing import Literal

from rules.combat.weapon import Weapon
from rules.language.text import marked
from rules.value import Value

MAX_VALUE = 200
MAX_WOUNDS = 9999
MAX_FORTUNE = 99
MAX_ARMOUR = 99
MAX_SKILLS = 500
MAX_WEAPONS = 50
# Of talents, traits, spells and prayers, each.
MAX_LISTED = 200
MAX_RANK = 999
MAX_CN = 99
MAX_DAMAGE = 99
MAX_HARM_DICE = 10
# Of conditions, the copies of one, and Critical Wounds, each.
MAX_COUNT = 99

CHARACTERISTICS = {
    marked("WS"): marked("Weapon Skill"),
    marked("BS"): marked("Ballistic Skill"),
    marked("S"): marked("Strength"),
    marked("T"): marked("Toughness"),
    marked("I"): marked("Initiative"),
    marked("Ag"): marked("Agility"),
    marked("Dex"): marked("Dexterity"),
    marked("Int"): marked("Intelligence"),
    marked("WP"): marked("Willpower"),
    marked("Fel"): marked("Fellowship"),
}
LOCATIONS = (
    marked("head"),
    marked("left arm"),
    marked("right arm"),
    marked("body"),
    marked("left leg"),
    marked("right leg"),
)
SIZES = (
    marked("Tiny", "size"),
    marked("Little", "size"),
    marked("Small", "size"),
    marked("Average", "size"),
    marked("Large", "size"),
    marked("Enormous", "size"),
    marked("Monstrous", "size"),
)

# The kinds of metal armour that hinder their wearer.
Make = Literal["", "mail", "plate"]


class Skill(Value, frozen=True):
    """`alias` is the English name of a translated skill, where its file gave one."""

    name: str
    value: int
    characteristic: str = ""
    alias: str = ""


class Pool(Value, frozen=True):
    """Points that are spent and come back: Wounds or Fortune."""

    left: int
    full: int

    def healed(self, change: int) -> "Pool":
        """After a signed change, which stops at 0 and at full."""
        return Pool(max(0, min(self.left + change, max(self.full, self.left))), self.full)


class Ability(Value, frozen=True):
    """A talent with its ranks, or a trait with its rating. `detail` is what stood in brackets.

    One that the bot does not know may have the `tests` that its file linked it to, where "" is any
    test. It counts for those `always`, or else when it is asked for.
    """

    name: str
    rank: int = 1
    detail: str = ""
    tests: tuple[str, ...] = ()
    always: bool = False


class Layer(Value, frozen=True):
    """A piece of armour whose kind or qualities are known. `metal` is None if its kind is not."""

    points: dict[str, int]
    metal: bool | None = None
    qualities: tuple[str, ...] = ()
    make: Make = ""


class Spell(Value, frozen=True):
    """A magic missile has `damage`, which leaves out the caster's Willpower Bonus."""

    name: str
    cn: int | None = None
    damage: int | None = None
    lore: str = ""
    memorised: bool = True


class Invocation(Value, frozen=True):
    """A Blessing or a Miracle.

    One that harms costs `damage` Wounds, and so many d10 `dice`, and perhaps the roll's level. It
    may inflict a `condition`.
    """

    name: str
    damage: int = 0
    dice: int = 0
    adds_level: bool = False
    condition: str = ""

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.dice or self.adds_level)


class Condition(Value, frozen=True):
    """One of the game's conditions, or a label, which may state an `effect` and last `rounds`.

    `age` counts the rounds that it has lasted, where a rule asks. Fear has a `rating`, and may have
    a `source`, which is a character's id.
    """

    name: str
    count: int = 1
    effect: str = ""
    rounds: int | None = None
    age: int = 0
    rating: int = 0
    source: int = 0


class Sheet(Value, frozen=True):
    """Anything may be missing, and what is missing is unknown, not zero.

    `characteristics` has the keys of `CHARACTERISTICS`, and `armour` those of `LOCATIONS`. Once
    any location's armour is known, the others have none. `layers` describe some or all of that
    armour, and add nothing to it. `size` is one of `SIZES`, or empty for Average.

    `wounds`, and the fields from `conditions` on, are the character's `Health`.
    """

    characteristics: dict[str, int] = {}
    skills: tuple[Skill, ...] = ()
    wounds: Pool | None = None
    fortune: Pool | None = None
    weapons: tuple[Weapon, ...] = ()
    armour: dict[str, int] = {}
    layers: tuple[Layer, ...] = ()
    size: str = ""
    talents: tuple[Ability, ...] = ()
    traits: tuple[Ability, ...] = ()
    spells: tuple[Spell, ...] = ()
    prayers: tuple[Invocation, ...] = ()
    counters: dict[str, int] = {}
    conditions: tuple[Condition, ...] = ()
    critical_wounds: int = 0
    armour_lost: dict[str, int] = {}
    burns: int = 0
    dead: bool = False
    criticals_unrolled: int = 0
    waking: bool = False
