"""What lores and Miracles do to their targets, and what they risk."""

import pytest

from tests.play.fighting import begin, state

WIZARD = "WP 45, Int 45, Language (Magick) 55, Channelling 50, AP 0"
LAYERED = "AP 1 (leather), AP 2 (mail)"


async def cast(game, spell, orc="", magda="", preset="wfrp4e", dice=(31,)):
    await begin(game, preset, f"{WIZARD}, {magda}", orc, initiative="fixed")
    return await game.anna.do("cast", spell, target="Orc", dice=dice)


@pytest.mark.parametrize(
    ("lore", "lost"), [("arcane", 4), ("heavens", 6), ("metal", 8), ("shadows", 7)]
)
async def test_one_missile_against_leather_and_mail(game, lore, lost):
    card = await cast(game, f"Bolt cn 2 damage 4 lore {lore}", LAYERED)
    assert "10 damage" in card.text and (await state(game))["Orc"] == str(12 - lost)


async def test_an_arcane_spell_takes_its_casters_lore_and_a_petty_one_none(game):
    await cast(game, "Bolt cn 2 damage 4", "W 30, AP 3", "Talents: Arcane Magic (Shadows)")
    assert (await state(game))["Orc"] == "23"
    await game.gm.do("fight undo")
    await game.anna.do("cast", "Dart cn 0 damage 4", target="Orc", dice=[31])
    assert (await state(game))["Orc"] == "26"


async def test_light_sears_the_undead_and_blinds(game):
    card = await cast(game, "Bolt cn 2 damage 3 lore light", "Traits: Undead")
    assert (await state(game))["Orc"] == "3 · Blinded" and "Intelligence" not in card.text


async def test_a_lores_condition_is_optional(game):
    card = await cast(game, "Bolt cn 2 damage 0 lore fire")
    assert (await state(game))["Orc"] == "10 · Ablaze"
    await game.anna.press(card, "No Ablaze")
    assert (await state(game))["Orc"] == "10" and "Give Ablaze" in card.buttons


@pytest.mark.parametrize(
    ("lore", "orc"), [("fire", "Traits: Spellcaster (Fire)"), ("death", "Traits: Undead")]
)
async def test_some_targets_are_spared_the_condition(game, lore, orc):
    await cast(game, f"Bolt cn 2 damage 0 lore {lore}", orc)
    assert (await state(game))["Orc"] == "10"


async def test_a_spell_that_is_no_missile_gives_no_condition_unasked(game):
    card = await cast(game, "Ward cn 2 lore fire")
    assert (await state(game))["Orc"] == "12"
    await game.anna.press(card, "Give Ablaze")
    assert "Orc is now Ablaze" in card.text


async def test_life_staunches_the_living(game):
    await begin(game, magda=WIZARD)
    await game.gm.do("condition", "bleeding 2", who="Orc")
    await game.anna.do("cast", "Mend cn 2 lore life", target="Orc", dice=[31])
    assert (await state(game))["Orc"] == "12"


@pytest.mark.parametrize(
    ("words", "die", "miscast"),
    [
        ("lore witchcraft", 27, "Minor"),
        ("lore witchcraft ingredient", 27, ""),
        ("lore witchcraft ingredient", 66, "Minor"),
        ("lore witchcraft", 66, "Major"),
        ("near corruption", 28, "Minor"),
        ("near corruption", 27, ""),
    ],
)
async def test_witchcraft_and_corruption_add_a_miscast(game, words, die, miscast):
    await game.rules("wfrp4e")
    card = await game.anna.do("cast", f"Hex cn 0 {words}", skill="50", dice=[die])
    title = card.text.splitlines()[0]
    assert title.endswith(f"{miscast} Miscast") if miscast else "Miscast" not in title


async def test_necromancy_is_channelled_with_dhar(game):
    await game.anna.plays("Magda", "Channelling (Hysh) 70, Channelling (Dhar) 50")
    card = await game.anna.do("cast", "Raise cn 8 lore necromancy", channelling=True, dice=[31])
    assert "31 vs 50" in card.text


async def test_winds_of_magic_offers_total_power_to_a_spell_that_is_cast(game):
    await game.rules("wfrp4e", casting="winds-of-magic")
    card = await game.anna.do("cast", "Bolt cn 2", skill="55", dice=[33])
    assert "3 overcasts" in (await game.anna.press(card, "Total power")).text


async def test_in_the_fifth_edition_a_spell_from_a_book_is_not_overcast(game):
    await game.rules("wfrp5e")
    await game.anna.plays("Magda", "Language (Magick) 55, AP 2 (metal)")
    card = await game.anna.do("cast", "Bolt cn 2 unmemorised lore metal", dice=[12])
    assert card.text.startswith("Cast · +4 SL\n") and "CN 2" in card.text


@pytest.mark.parametrize(("preset", "left"), [("wfrp4e", 3), ("wfrp5e", 2)])
async def test_a_miracle_ignores_toughness_and_armour(game, preset, left):
    priest = "Pray 54, Talents: Holy Hatred Miracles: Comet (damage d10+SL, Ablaze)"
    await begin(game, preset, priest.replace(" Miracles", "\nMiracles"), initiative="fixed")
    card = await game.anna.do("pray", prayer="Comet", target="Orc", dice=[32, 6])
    assert "Magda hits Orc" in card.text and (await state(game))["Orc"] == f"{left} · Ablaze"
    await game.gm.do("fight undo")
    assert (await state(game))["Orc"] == "12"


async def test_a_miracles_damage_is_saved_or_typed(game):
    await game.anna.plays("Magda", "Pray 54, Miracles: Sunlance (damage 4)")
    assert "Sunlance (damage 4)" in (await game.anna.do("char show")).text
    assert "4 damage" in (await game.anna.do("pray", prayer="sun", dice=[32])).text
    typed = await game.bert.do("pray", "50", prayer="Smite damage d10+2", dice=[32, 5])
    assert "7 damage" in typed.text
    (await game.bert.do("pray", "50", prayer="Smite damage 3d6")).refuses("not understood")


async def test_fate_avoids_a_missile_that_fells(game):
    await begin(game, magda="W 3, Fate 1", orc=WIZARD)
    await game.gm.do("cast", "Bolt cn 2 damage 4", target="Magda", character="Orc", dice=[31])
    card = next(one for one in game.public() if "Spend Fate" in one.buttons)
    await game.anna.press(card, "Spend Fate")
    assert (await state(game))["Magda"] == "3"
