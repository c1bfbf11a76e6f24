import pytest

from rules.characters.sheet import LOCATIONS, Pool, Skill
from rules.combat.weapon import Weapon
from tests.sheets.samples import actor, effect, item, read

ATTACK = {"value": True, "damage": True, "rollCharacteristic": "ws", "bonusCharacteristic": "s"}


def talent(*effects, **fields):
    return item("talent", "Gift", extra={"_id": "t1", "effects": list(effects)}, **fields)


@pytest.mark.parametrize("root", ["system", "data"])
def test_totals_are_worked_out(root):
    babele = {"flags": {"babele": {"originalName": "Melee (Basic)"}}}
    melee = item("skill", "Nahkampf", root, babele, characteristic="ws", advances="10", modifier=1)
    reading = read(actor(melee, item("skill", "Rudern", root, characteristic="s"), root=root))
    sheet = reading.sheet
    assert (reading.name, reading.unread) == ("Greta", ())
    assert [sheet.characteristics[key] for key in ("WS", "S", "Fel")] == [33, 42, 30]
    assert sheet.skills == (
        Skill("Nahkampf", 44, "WS", "Melee (Basic)"),
        Skill("Rudern", 42, "S", "Row"),
    )
    assert (sheet.wounds, sheet.fortune) == (Pool(9, 13), Pool(1, 3))
    assert sheet.armour == dict.fromkeys(LOCATIONS, 0)


def bonus(name="Clever", **more):
    return effect(name, "int", 5, **more)


def transfer(**how):
    return bonus(system={"transferData": how})


@pytest.mark.parametrize(
    ("items", "effects", "value"),
    [
        ([talent(bonus())], [], 35),
        ([], [bonus()], 35),
        ([talent(bonus())], [bonus()], 35),
        ([talent(bonus())], [bonus("Klug", origin="Actor.a.Item.t1")], 35),
        ([talent(bonus())], [bonus("Potion")], 40),
        ([talent(bonus())], [bonus(disabled=True)], 30),
        ([talent(bonus(disabled=True))], [], 30),
        ([talent(bonus(transfer=False))], [], 30),
        ([talent(transfer(type="target"))], [], 30),
        ([talent(transfer(equipTransfer=True), equipped=False)], [], 30),
        ([talent(transfer(equipTransfer=True), equipped=True)], [], 35),
        ([item("template", "Elite", characteristics={"int": 15, "ws": None})], [], 45),
    ],
)
def test_each_bonus_counts_once(items, effects, value):
    lore = item("skill", "Lore", characteristic="int", advances=3)
    sheet = read(actor(lore, *items, effects=effects)).sheet
    assert (sheet.characteristics["Int"], sheet.skills[0].value) == (value, value + 3)


def copy(application="actor", origin="t1"):
    flags = {"wfrp4e": {"effectApplication": application}}
    return bonus(origin=f"Actor.a.OwnedItem.{origin}", transfer=False, flags=flags)


@pytest.mark.parametrize(
    ("kind", "fields", "excluded", "copied", "value"),
    [
        ("trait", {}, [], copy(), 35),
        ("trait", {}, ["t1"], copy(), 30),
        ("trait", {}, ["t1"], copy(origin="lost"), 30),
        ("trait", {"disabled": True}, [], copy(), 30),
        ("trait", {"disabled": False}, ["t1"], copy(), 35),
        ("trait", {}, [], copy("apply"), 30),
        ("spell", {}, [], copy(), 30),
        ("disease", {"duration": {"active": False}}, [], copy(), 30),
        ("disease", {"duration": {"active": True}}, [], copy(), 35),
        ("trapping", {"worn": False}, [], copy("equipped"), 30),
        ("trapping", {"worn": True}, [], copy("equipped"), 35),
    ],
)
def test_a_copied_effect_acts_only_while_its_item_does(kind, fields, excluded, copied, value):
    source = {"_id": "t1", "type": kind, "name": "Clever", "data": fields, "effects": [bonus()]}
    file = actor(source, root="data", effects=[copied], excludedTraits=excluded)
    assert read(file).sheet.characteristics["Int"] == value


def scripted(name, trigger, script, **fields):
    scripts = {"scriptData": [{"trigger": trigger, "script": script}]}
    return item("trait", name, extra={"effects": [{"system": scripts}]}, **fields)


def calculated(*items, left=8, automatic=True, **fields):
    """SB 4, TB 3 and WPB 3, with 8 Wounds stored."""
    file = actor(*items, settings={"autoCalc": {"wounds": automatic}}, **fields)
    file["system"]["status"]["wounds"] = {"value": left, "max": 8}
    return read(file)


@pytest.mark.parametrize(
    ("items", "wounds"),
    [
        ([], 13),
        ([item("talent", "Hardy", advances=2)], 19),
        ([item("talent", "Small")], 9),
        ([item("trait", "Size", specification="Tiny")], 1),
        ([item("trait", "Size", specification="Large"), item("trait", "Hardy")], 32),
        ([item("trait", "Construct")], 14),
        ([scripted("Sciame", "woundCalc", "[Script.RJpglw5eVRM1f9t0]")], 65),
        ([scripted("Bloated", "woundCalc", "args.wounds += 4;")], 8),
        ([item("trait", "Size", specification="Vast")], 8),
    ],
)
def test_stale_wounds_are_worked_out_again(items, wounds):
    assert calculated(*items).sheet.wounds == Pool(wounds, wounds)


def test_stale_wounds_are_named_and_those_set_by_hand_stand():
    hurt = calculated(left=5)
    assert (hurt.sheet.wounds, hurt.passed_over) == (Pool(5, 13), ("Wounds 8",))
    assert calculated(automatic=False).sheet.wounds == Pool(8, 8)


def test_a_blessing_raises_toughness_but_not_wounds():
    blessing = effect("Blessing", "t", 10)
    key = "system.characteristics.t.calculationBonusModifier"
    blessing["changes"].append({"key": key, "mode": 2, "value": "-1"})
    sheet = calculated(effects=[blessing]).sheet
    assert (sheet.characteristics["T"], sheet.wounds.full) == (40, 13)


def test_a_size_in_an_unknown_language_is_the_stored_one():
    size = scripted("Taglia", "immediate", "[Script.PmELrzD3RmF9qKkO]", specification="Mostruosa")
    sheet = calculated(size, details={"size": {"value": "mnst"}}).sheet
    assert (sheet.size, sheet.wounds.full) == ("Monstrous", 104)


def test_the_best_copy_of_a_skill_counts_however_it_is_spelt():
    untrained = item("skill", "Lore (law)", characteristic="int")
    reading = read(actor(untrained, item("skill", "Lore (Law)", characteristic="int", advances=9)))
    assert ([skill.value for skill in reading.sheet.skills], reading.unread) == ([39], ())


def test_an_effect_with_a_custom_mode_is_named():
    reading = read(actor(effects=[effect("Curse", "int", 2, mode=0)]))
    assert (reading.sheet.characteristics["Int"], reading.unread) == (30, ("Curse (INT 2)",))


def test_weapons_in_hand_come_first_and_melee_before_ranged():
    flaws = [{"name": "reload", "value": 1.0}]
    sheet = read(
        actor(
            item("weapon", "Pique", damage="SB+4", weaponGroup="polearm", equipped=False),
            item("weapon", "Arme", damage="+9", weaponGroup="crossbow", equipped=True, flaws=flaws),
            item("weapon", "Pic", damage="SB + 5", weaponGroup="twohanded", equipped=True),
        )
    ).sheet
    assert sheet.weapons == (
        Weapon("Pic", 5, True, "Two-Handed"),
        Weapon("Arme", 9, False, "Crossbow", True, ("Reload 1",)),
        Weapon("Pique", 4, True, "Polearm"),
    )


def test_an_old_weapon():
    damage = {"meleeValue": "SB+3"}
    old = item("weapon", "Axe", "data", damage=damage, qualities="impale, Trap Blade, Barbed")
    assert read(actor(old, root="data")).sheet.weapons == (
        Weapon("Axe", 3, True, qualities=("Impale", "Trap Blade", "Barbed")),
    )


def test_layers_of_armour_add_up():
    old = {"maxAP": {"body": 1, "lArm": 2}, "currentAP": {"body": -1, "lArm": 1}}
    durable = [{"name": "durable", "value": 1}]
    sheet = read(
        actor(
            item("armour", "Jack", worn=True, **old),
            item("armour", "Mail", AP={"body": 2, "rLeg": 2}, APdamage={"rLeg": 1}, equipped=True),
            item(
                "armour", "Helm", AP={"head": 2}, APdamage={"head": 1}, worn=True, qualities=durable
            ),
            item("armour", "Spare", AP={"body": 2}, equipped=False),
        )
    ).sheet
    worn = {"head": 2, "left arm": 1, "body": 3, "right leg": 1}
    assert sheet.armour == dict.fromkeys(LOCATIONS, 0) | worn


def test_a_creature_in_another_language():
    scripted = {"effects": [{"system": {"scriptData": [{"trigger": "APCalc"}]}}]}
    off = item("trait", "Sarvet", rollable=ATTACK, specification="6")
    off["system"]["disabled"] = True
    shot = {"value": True, "rollCharacteristic": "bs"}
    reading = read(
        actor(
            item("trait", "Panssari", extra=scripted, specification="2"),
            item("trait", "Pelko", specification="3"),
            item("trait", "Sylky", rollable=shot, specification="8 (50)"),
            item("trait", "Ase", rollable=ATTACK, specification="4"),
            item("trait", "Purema", rollable=ATTACK, specification="#"),
            item("trait", "Häntä", extra={"_id": "x"}, rollable=ATTACK, specification="2"),
            off,
            excludedTraits=["x"],
        )
    )
    assert reading.sheet.armour == dict.fromkeys(LOCATIONS, 2)
    assert reading.sheet.weapons == (
        Weapon("Ase", 4, True),
        Weapon("Sylky", 8, False, "", True, range=50),
    )
    assert reading.unread == ("Purema #",)


def test_odd_fields_are_named_and_the_rest_is_read():
    file = actor(
        item("skill", "Dodge", characteristic="ag", advances=5),
        item("skill", "Dodge", characteristic="ag", advances=10),
        item("skill", "Cool", characteristic="wp", advances="lots"),
        item("skill", "Charm", characteristic="fel"),
        item("skill", "Row", characteristic="s", advances=500),
        item("weapon", "Net", damage="Special"),
    )
    file["system"]["characteristics"]["fel"]["initial"] = "?"
    reading = read(file)
    assert reading.sheet.skills == (Skill("Dodge", 40, "Ag"),)
    assert set(reading.unread) == {"Fel", "Cool", "Charm", "Row 542", "Net Special"}


FOR_ACTOR = {"transferData": {"type": "document", "documentType": "Actor"}}
FOR_ITEM = {"transferData": {"type": "document", "documentType": "Item"}}


def typed_change(kind, amount):
    change = {"key": "system.characteristics.int.modifier", "type": kind, "value": amount}
    return {"name": "Clever", "system": {"changes": [change], **FOR_ACTOR}}


@pytest.mark.parametrize(
    ("items", "effects", "value"),
    [
        ([talent(typed_change("add", 5))], [], 35),
        ([], [typed_change("add", "5")], 35),
        ([], [bonus(mode=2.0)], 35),
        ([], [typed_change("subtract", 10)], 20),
        ([talent(bonus(transfer=False, system=FOR_ACTOR))], [], 35),
        ([talent(bonus(transfer=True, system=FOR_ITEM))], [], 30),
        ([], [bonus(system=FOR_ITEM)], 30),
        ([talent(bonus(system=FOR_ACTOR))], [{"name": "Clever", "origin": "Item.t1"}], 35),
        ([talent(bonus())], [{"label": "Clever", "changes": []}], 30),
        ([talent(bonus())], [{"label": "Klug", "changes": [], "origin": "Actor.a.Item.t1"}], 30),
        ([talent(bonus())], [effect("Clever", "int", 2)], 32),
    ],
)
def test_effects_count_as_each_version_counts_them(items, effects, value):
    reading = read(actor(*items, effects=effects))
    assert (reading.sheet.characteristics["Int"], reading.unread) == (value, ())


@pytest.mark.parametrize(("active", "value"), [(True, 35), (False, 30)])
def test_a_disease_counts_once_it_breaks_out(active, value):
    effects = {"effects": [bonus(system=FOR_ACTOR)]}
    disease = item("disease", "Pox", extra=effects, duration={"active": active})
    assert read(actor(disease)).sheet.characteristics["Int"] == value


def test_a_long_name_is_not_worked_through_for_each_change():
    curse = effect("x " * 250_000, "int", 2, mode=0)
    curse["changes"] *= 7000
    assert len(read(actor(effects=[curse])).unread) == 1


@pytest.mark.parametrize(
    "fields", [{"offhand": True}, {"qualities": [{"name": "shield", "value": 2}]}]
)
def test_the_main_hand_holds_the_default_weapon(fields):
    held = {"damage": "SB+2", "weaponGroup": "basic", "equipped": True}
    file = actor(item("weapon", "Schild", **held, **fields), item("weapon", "Mace", **held))
    assert [weapon.name for weapon in read(file).sheet.weapons] == ["Mace", "Schild"]


def test_the_chosen_ammunition_counts():
    impale = [{"name": "impale"}, {"name": "hack", "group": 1, "active": False}]
    arrow = item("ammunition", "Arrow", extra={"_id": "a1"}, damage="+1", qualities=impale)
    bow = item("weapon", "Bow", damage="SB+3", weaponGroup="bow", currentAmmo="a1")
    assert read(actor(arrow, bow)).sheet.weapons == (
        Weapon("Bow", 4, True, "Bow", True, ("Impale",)),
    )


def test_a_weapon_without_a_group():
    reading = read(actor(*(item("weapon", name, damage="SB+4") for name in ("Pike", "Gizmo"))))
    assert (reading.sheet.weapons[0].group, reading.ungrouped) == ("Polearm", ("Gizmo",))


@pytest.mark.parametrize(("kind", "npc"), [("character", False), ("npc", True), ("creature", True)])
def test_who_is_an_npc(kind, npc):
    assert read(actor() | {"type": kind}).npc is npc
