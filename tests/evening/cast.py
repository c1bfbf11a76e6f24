"""Who comes to the evening, and the tell-tales by which a leak is seen.

Each of an NPC's numbers ends in 7. No other number does, no die shows a 7, and modifiers come in
tens, so a number such as 47 in any text is an NPC's. Secrets and notes are words that occur once.
"""

import re
from random import Random

from tests.evening.actions import Command, Mention

CHANNELS = ("north", "south")
# Gil has Manage Server. Dirk has no character, and Hugo is the one member of the role Deputies.
GMS = ("Gil", "Gwen")
PLAYERS = ("Anna", "Bert", "Cora", "Dirk")
PEOPLE = (*GMS, *PLAYERS, "Hugo")
# Where each channel is a campaign of its own, these never go to the other.
HOMES = {"Anna": "north", "Cora": "south"}

_POINTS = "Fortune 4, Fate 2, Resolve 2"
# Characteristics come in fives, so that no skill which moves with one comes to end in 7.
CHARACTERS = {
    "Anna": (
        "Magda",
        "WS 50, BS 45, S 40, T 35, I 40, Ag 35, Dodge 45, Climb 55, W 14, AP 1, Shield 2, "
        "Dagger SB+2, Talents: Grip (climb, dodge sl+1 when barefoot), Dual Wielder, Frenzy",
    ),
    "Bert": ("Brother Otto", "WS 45, S 45, T 40, I 20, Ag 30, Dodge 45, Pick Lock 62, W 15, AP 0"),
    "Cora": (
        "Ilse",
        "WS 45, BS 50, S 30, T 30, I 55, Stealth (Urban) 48, Perception 51, W 12, WP 45, Sin 1, "
        "Language (Magick) 58, Channelling 63, Pray 54, "
        "Spells: Bolt (CN 4, damage 4) Prayers: Luck, Smite (damage 4)",
    ),
}
NPCS = {
    "Gil": (
        "Goblin",
        "WS 37, S 37, T 37, I 37, Ag 47, Dodge 47, Stealth 57, W 17, AP 1, WP 47, "
        "Language (Magick) 57, Channelling 67, Pray 47, Spells: Bolt (CN 4, damage 4)",
    ),
    "Gwen": (
        "Ogre",
        "WS 57, S 57, T 47, I 47, Dodge 37, Climb 67, W 47, AP 0, Fortune 1, "
        "Size (Large), Traits: Ward 9, Regenerate, Bite +9, Fear 1",
    ),
}
# A GM's own character, who is sometimes an NPC with other numbers.
TURNCOAT = "Hilde"
AS_PLAYER = "WS 45, S 35, T 35, I 35, Dodge 41, W 13/13, Weapon +6"
AS_NPC = "WS 67, Dodge 67"

_NPC_NUMBER = re.compile(r"(?<![\d.,])(?:[3-9]|1\d)7(?![.,]?\d)|(?<=/)17\b")
# Mentions, links, times, the counts of rolls in a forecast, an Initiative of 55 with a die, and
# the number of a round.
_NOT_FIGURES = re.compile(
    r"<[^<>\s]+>|https://\S+|\d\d:\d\d:\d\d|percentile \d+|\d+:\xa0|Ilse 57"
    r"|(?i:round|rund[aeyz]\w*|ｒｏｕｎｄ) \d+"
)
_WORD = re.compile(r"\b(?:hush|note)q[a-j]+\b", re.IGNORECASE)


def npc_numbers(text):
    return _NPC_NUMBER.findall(_NOT_FIGURES.sub("", text))


def word(kind, number):
    """A word for this action alone. `kind` is `hush` for a secret, or `note`."""
    return f"{kind}q" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def words(text, kind=""):
    return {found.lower() for found in _WORD.findall(text) if found.lower().startswith(kind)}


class Dice:
    """Dice with no 7 on them. For some actions they all fall alike, so that there are draws."""

    # The face of every d100, for a scene that compares rolls.
    always = None

    def shake(self, seed):
        self._random = Random(seed)
        self._stuck = self._random.choice([None] * 12 + [23, 34, 85])

    def __call__(self, sides):
        if sides == 100 and (stuck := self.always or self._stuck):
            return stuck
        while "7" in str(face := self._random.randint(1, sides)):
            pass
        return face


def locales(seed):
    """The language of each person's Discord, and of the server."""
    random = Random(seed)
    readers = random.sample(["pl", "de", "fr", "pl", "de", "fr", "en-GB"], len(PEOPLE))
    return dict(zip(PEOPLE, readers, strict=True), server=random.choice(["pl", "de", "fr"]))


def arrival(apart, preset, variants):
    """What is done before play. The GMs share the server, or have a channel each if `apart`."""
    for gm, where in zip(GMS, CHANNELS, strict=True):
        scope = "channel" if apart else "server"
        yield Command("Gil", where, "gm add", {"who": Mention(gm), "scope": scope})
        name, stats = NPCS[gm]
        yield Command(gm, where, "char set", {"name": name, "stats": stats, "npc": True})
        yield Command(
            gm, where, "char weapon", {"name": "Club", "damage": "SB+3", "character": name}
        )
    yield Command("Gil", "north", "rules set", {"ruleset": preset})
    for name, value in variants.items():
        yield Command("Gil", "north", "rules variant", {"name": name, "value": value})
    for player, (name, stats) in CHARACTERS.items():
        where = HOMES.get(player, "north")
        yield Command(player, where, "char set", {"name": name, "stats": f"{_POINTS}, {stats}"})
        yield Command(player, where, "char weapon", {"name": "Sword", "damage": "SB+4"})
