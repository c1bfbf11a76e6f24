"""Every number in typed text is saved, or is listed for the card."""

import re
from random import Random

import msgspec
import pytest

from bot.sheets import read_stats

PIECES = [
    "Dodge #", "Cool #%", "Percepton #", "Lore (Law #, Herbs #)", "Melee (Basic, Flail) #",
    "Melee (Basic) (WS) #", "Stealth (#) #", "Heal +#", "Row # #", "# Swim", "#", "(#)",
    "#. Pray #", "WS #", "S # (#)", "M #", "Movement (#) #", "W #", "W #/#", "Fortune #", "Fate #",
    "M WS BS # # #", "T I Ag # #", "SILVER #", "Goblin #", "AP #", "AP head #", "Armour # (#)",
    "Armoured #", "Armour (Leather #)", "Armour (Head #, Body #)", "Armour (#) #", "Helmet AP #",
    "Weapon +#", "Weapon #", "Weapon (#)", "Weapon (Axe) +# (Hack, Reload #)", "Weapon (Axe #) +#",
    "Weapon (Knife +#, Mace +#)", "Weapon (Club +#) +#", "Weapon (Pike) +# (Impale #)",
    "Weapon (Sword) SB+#", "Weapon (Bow #) +# (Reload (#))", "Ranged +# (#)", "Ranged (Bow) +#",
    "Ranged (Sling) (#) +#", "Ranged (Bow) #", "Ranged (#, Dart +#)", "Bite +# (Venom #)",
    "#×Tentacles +#", "Horns #", "Breath +# (Fire)", "Fear #", "Ward (#+)", "Hardy #", "# Candles",
    "Bow with # Arrows", "Rope (# yards)", "[[Gossip]] #", "[[notes/Armour|Armour]] #",
    "[Charm](charm.md) #", "Night Vision", "Size (Large)", "(", ")", "Skills:", "Talents:",
    "Traits:", "Trappings:", "Spells (#):", "Optional:",
    "AP # (metal #)", "Shield #", "Shield (#) #", "Sin #", "Bleeding #", "Conditions:", "Prayers:",
    "Bolt (CN #, damage #)", "Bolt (CN #, CN #)", "Spells:", "Robust # (#)", "Cat (sl+#)", "Size #",
    "Attacks:", "Pike: (#/+#)", "# yards", "Jack: +# AP", "Armour: Toughness Bonus: #", "Counters:",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(10))
def test_every_number_is_saved_or_listed(seed):
    random = Random(seed)
    for _ in range(200):
        pieces = random.choices(PIECES, k=random.randint(1, 5))
        parts = "".join(p + random.choice([", ", " ", "\n", "; "]) for p in pieces).split("#")
        numbers = list(map(str, random.sample(range(2, 100), len(parts) - 1)))
        text = "".join(part + number for part, number in zip(parts, [*numbers, ""], strict=True))
        reading = read_stats(f"Climb 100 Skills:\n{text}")
        shown = str(msgspec.to_builtins([reading.sheet, reading.unread, reading.passed_over]))
        # A long piece is listed by its beginning.
        assert "…" in shown or set(numbers) <= set(re.findall(r"\d+", shown)), text
