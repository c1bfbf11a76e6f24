"""Small files in each format, cut down to the fields that matter."""

import json

from bot.sheets import Reading, read_file
from rules.characters.sheet import CHARACTERISTICS, Pool, Sheet, Skill
from rules.combat.weapon import Weapon


def read(file) -> Reading:
    return read_file("greta.json", json.dumps(file).encode())


def item(kind, name, root="system", extra=None, **fields):
    """Foundry wraps most fields in an object with a `value`."""
    fields = {key: v if isinstance(v, dict) else {"value": v} for key, v in fields.items()}
    return {"type": kind, "name": name, root: fields, **(extra or {})}


def effect(name, key, amount, mode=2, **more):
    change = {"key": f"system.characteristics.{key}.initial", "mode": mode, "value": str(amount)}
    return {"name": name, "changes": [change], **more}


def actor(*items, root="system", effects=(), **fields):
    """Every characteristic is 30, but for WS 30 + 5 − 2 and S 42."""
    characteristics = {key.lower(): {"initial": 30, "advances": 0} for key in CHARACTERISTICS}
    characteristics["ws"] = {"initial": "30", "advances": 5, "modifier": -2}
    characteristics["s"] = {"initial": 42, "modifier": None}
    status = {"wounds": {"value": 9, "max": 13}, "fortune": {"value": 1}, "fate": {"value": 3}}
    return {
        "name": "Greta",
        "type": "character",
        root: {"characteristics": characteristics, "status": status, **fields},
        "items": list(items),
        "effects": list(effects),
    }


HAMMERGEN = {
    "name": "Greta",
    "fate": 3,
    "fortune": 2,
    "wounds": 12,
    "baseAttributes": dict.fromkeys(CHARACTERISTICS, 30),
    "attributes": dict.fromkeys(CHARACTERISTICS, 35),
    "basicSkills": [{"name": "Melee - Two-Handed", "attributeName": "WS", "skill": 45}],
    "advancedSkills": [{"name": "Heal", "attributeName": "Int", "skill": 40}],
    "equippedWeapon": [
        {"name": "Sling", "type": "Ranged", "group": "Sling", "dmg": "6"},
        {"name": "Stones", "type": "Ammunition", "group": "Sling", "dmg": "Weapon"},
        {
            "name": "Pick",
            "type": "Melee",
            "group": "Two-handed",
            "dmg": "8",
            "qualitiesFlaws": [{"name": "Impale"}, {"name": "Durable (2)"}],
        },
    ],
    "carried": [{"name": "Knife", "type": "Melee", "group": "Basic", "dmg": "4"}],
    "equippedArmor": [
        {"name": "Jack", "ap": 1, "locations": ["Arms", "Body"]},
        {"name": "Mail", "ap": 2, "locations": ["Body"]},
    ],
}

SHEET = Sheet(
    {"WS": 41, "BS": 0},
    (Skill("Unik", 45, "Ag", "Dodge"), Skill("Wiedza (Żywioły)", 200, alias="Lore (Żywioły)")),
    Pool(0, 12),
    Pool(3, 2),
    (
        Weapon("Łuk", -1, True, "Bow", True, ("Impale", "Reload 1"), "Unik"),
        Weapon("Spit", 4, group="", ranged=True),
        Weapon("Club", 4),
    ),
    {"head": 2},
)
