"""Whatever is sent gives a refusal, or a character within the limits that can be exported."""

import json

from hypothesis import given
from hypothesis import strategies as st

from bot.sheets import Reading, read_file, read_stats, write_file
from rules.characters import sheet as limits
from rules.language.names import tidy
from rules.language.refusal import Refusal
from tests.sheets.samples import HAMMERGEN, SHEET, actor, effect, item, read

FOUNDRY = actor(
    item("skill", "Dodge", characteristic="ag", advances=5),
    item("weapon", "Axe", damage="SB+4", weaponGroup="basic", qualities=[{"name": "hack"}]),
    item("armour", "Mail", AP={"body": 2}, APdamage={"body": 1}, equipped=True),
    item("trait", "Armour", specification="1"),
    item("trait", "Bite", specification="3", rollable={"value": True, "damage": True}),
    item("talent", "Clever", extra={"effects": [effect("Clever", "int", 5)]}),
    item("trait", "Ward", specification="9"),
    item("spell", "Bolt", cn=4, damage="+4", magicMissile=True, lore=["fire"]),
    effects=[
        effect("Potion", "s", 10),
        {"statuses": ["bleeding"], "flags": {"wfrp4e": {"value": 2}}},
    ],
)
FULL = read_stats(
    "AP 2 (metal), Size (Large), Sin 1, Prone, Talents: Cat (sl+1) Spells: Dart (CN 0) Prayers: Joy"
).sheet
FILES = [
    json.dumps(FOUNDRY),
    json.dumps(HAMMERGEN),
    write_file("Greta", SHEET),
    write_file("Greta", FULL),
]
ODD = [
    None,
    True,
    -1,
    10**30,
    1.5,
    float("nan"),
    "",
    "²",
    "\0\ud800",
    "x" * 500,
    [],
    [[]],
    {"a": {}},
]
WORDS = ["M", "WS", "W", "AP", "head", "Melee", "Weapon", "Ranged", "Traits:", "4", "999", "٣"]
WORDS += ["Spells:", "Talents:", "Attacks:", "Armour:", "(40/+8)", "Shield", "Ward", "CN", "Fate"]


def assert_sound_or_refused(reader, *arguments) -> None:
    try:
        reading = reader(*arguments)
    except Refusal:
        return
    sheet = reading.sheet
    values = [*sheet.characteristics.values(), *(skill.value for skill in sheet.skills)]
    assert all(0 <= value <= limits.MAX_VALUE for value in values)
    assert all(0 <= points <= limits.MAX_ARMOUR for points in sheet.armour.values())
    for pool, most in ((sheet.wounds, limits.MAX_WOUNDS), (sheet.fortune, limits.MAX_FORTUNE)):
        assert pool is None or (0 <= pool.left <= most and 0 <= pool.full <= most)
    name = reading.name or "Typed"
    assert all(tidy(n) == n for n in (name, *(e.name for e in (*sheet.skills, *sheet.weapons))))
    assert all(0 < len(piece) <= 100 and piece.encode() for piece in reading.unread)
    assert read_file("x.json", write_file(name, sheet)) == Reading(name, sheet)


def fields(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from fields(data[key])


@given(st.sampled_from(FILES), st.data())
def test_files_with_odd_fields(text, data):
    file = json.loads(text)
    for parent, key in data.draw(st.lists(st.sampled_from(list(fields(file))), max_size=8)):
        parent[key] = data.draw(st.sampled_from(ODD))
    assert_sound_or_refused(read, file)


@given(st.binary())
def test_any_bytes(data):
    assert_sound_or_refused(read_file, "x.json", data)


@given(st.lists(st.sampled_from([*WORDS, *" \n,:()+-/"]) | st.text(max_size=3), max_size=30))
def test_any_text(words):
    for gap in ("", " "):
        assert_sound_or_refused(read_stats, "Row 30, " + gap.join(words))
