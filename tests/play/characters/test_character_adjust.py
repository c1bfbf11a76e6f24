"""Counters, dice and the party in `/char adjust`, and the rest of a sheet on its card."""

import pytest

MAGDA = "Dodge 45, S 35, W 12, Fortune 2, Fate 2, XP 50"


async def shown(person, name=None):
    return (await person.do("char show", name)).text


async def test_the_card_shows_it_all_and_names_once_what_is_not_applied(game):
    await game.anna.plays(
        "Magda",
        "W 12, Size (Large), AP 3 (metal, Weakpoints), Critical Wounds 1, Sin 1, Bleeding 2 "
        "Talents: Robust 2, Whistler, Savvy, Alley Cat (stealth sl+1), Rover (stelth sl+1) "
        "Traits: Ward 9 Spells: Bolt (CN 4, damage 4) Prayers: Luck",
    )
    assert (await shown(game.anna)).splitlines()[1:] == [
        "Size (Large)",
        "Wounds 12/12",
        "Sin 1, Critical Wounds 1",
        "Conditions: Bleeding 2",
        "Armour 3",
        "↳ metal, Weakpoints",
        "Talents: Robust 2, Savvy, Alley Cat (stealth sl+1)",
        "Traits: Ward 9",
        "Spells: Bolt (CN 4, damage 4)",
        "Prayers: Luck",
        "Kept as text, not applied: Whistler, Rover (stelth sl+1)",
    ]


async def test_talents_and_spells_are_removed_and_put_back(game):
    await game.anna.plays(
        "Magda", "Dodge 45 Talents: Luck, Hatred (Orcs) Spells: Bolt Prayers: Luck"
    )
    before = await shown(game.anna)
    assert (await game.anna.do("char set", "Magda", remove="luck")).refuses("`talent Luck`")
    saved = await game.anna.do("char set", "Magda", remove="talent luck, prayer luck, hatred, bolt")
    assert await shown(game.anna) == "Magda\nDodge 45"
    await game.anna.press(saved, "Undo")
    assert await shown(game.anna) == before


async def test_range_and_reach(game):
    await game.anna.plays("Magda", MAGDA)

    async def arm(name, **options):
        return await game.anna.do("char weapon", name, damage="SB+3", **options)

    assert "Throwing · ranged · 9 yards" in (await arm("Spear", range="SBx3")).text
    assert "Very Long reach" in (await arm("Pike", reach="very long")).text
    assert "Very Long reach · Shield 2" in (await arm("Pike", qualities="shield 2")).text
    assert (await arm("Pike", reach="far")).refuses("`Massive`")
    assert (await arm("Bow", range="far")).refuses("not a range")
    assert (await arm("Pike", range="50")).refuses("Polearm")


@pytest.mark.parametrize(
    "typed",
    ["xp +100, sin 1, fate -1", "XP+100 Sin: 1 fate −1", "+100 exp; 1 sin; -1 Fate Point,"],
)
async def test_counters_change_in_public_and_say_by_whom(game, typed):
    await game.anna.plays("Magda", MAGDA)
    card = await game.gm.do("char adjust", counters=typed, character="Magda")
    assert not card.private and "Fate 2 → 1, XP 50 → 150, Sin 1" in card.text
    assert "Changed by" in card.text
    assert "Fate 1, Sin 1, XP 150" in await shown(game.anna)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("xp +1, coruption 1", "`Corruption`"),
        ("fate -3", "from 2 to -1"),
        ("xp +1,000", "`000`"),
        ("xp", "an amount"),
        ("xp +1, exp +2", "twice"),
        ("sin 100", "99"),
        ("wounds -1", "option"),
        ("xp d10", "gained or lost"),
        ("xp -d10+3", "gained or lost"),
    ],
)
async def test_bad_counters_change_nothing(game, typed, cause):
    await game.anna.plays("Magda", MAGDA)
    before = await shown(game.anna)
    assert (await game.anna.do("char adjust", wounds="-2", counters=typed)).refuses(cause)
    assert await shown(game.anna) == before


async def test_a_tables_own_counter(game):
    await game.anna.plays("Magda", MAGDA)
    assert (await game.anna.do("char adjust", counters="fame 1")).refuses("`Fate`", "quotes")
    await game.anna.do("char adjust", counters='"fame" 1, gold +d10', dice=[7])
    await game.anna.do("char adjust", counters="FAME +2, critical wounds 2")
    await game.anna.do("char adjust", counters="critical wounds -1")
    assert "Fame 3, Gold 7, Critical Wounds 1" in await shown(game.anna)


async def test_a_gm_changes_the_party_with_a_die_each(game):
    await game.anna.plays("Magda", "W 2/12")
    await game.bert.plays("Otto", "W 1/14")
    assert (await game.anna.do("char adjust", counters="xp +9", character="party")).refuses("GM")
    card = await game.gm.do(
        "char adjust", wounds="+d10", counters="xp +50", character="Party", dice=[3, 8]
    )
    assert card.text.splitlines()[:4] == [
        "Magda · Wounds 5/12 · XP 50",
        "↳ ~~Wounds 2/12~~ · 🎲 1d10: [3]",
        "Otto · Wounds 9/14 · XP 50",
        "↳ ~~Wounds 1/14~~ · 🎲 1d10: [8]",
    ]
    await game.bert.do("char adjust", counters="xp 0")
    assert (await game.gm.do("char adjust", counters="xp -10", character="party")).refuses("Otto")
    assert "XP 50" in await shown(game.anna)


async def test_defence_is_chosen_and_shown(game):
    await game.anna.plays("Magda", MAGDA)
    await game.anna.do("char adjust", defence="automatic")
    assert "defends automatically" in await shown(game.anna)
    await game.anna.do("char adjust", defence="ask")
    assert "automatically" not in await shown(game.anna)


async def test_a_saved_change_to_a_counter_is_public(game):
    await game.anna.plays("Magda", MAGDA)
    await game.anna.do("char set", "Magda", stats="Fate 3")
    assert "Fate 2 → 3" in game.last().text


async def test_one_copy_of_an_npc_has_its_own_critical_wounds(game):
    await game.gm.plays("Goblin", "WS 25, I 20, W 11", npc=True)
    await game.gm.do("fight start")
    await game.gm.do("fight add", "Goblin x2")
    card = await game.gm.do("char adjust", counters="crits +1", character="Goblin 2")
    assert card.private and "Critical Wounds 1" in await shown(game.gm, "Goblin 2")
    assert "Critical" not in await shown(game.gm, "Goblin 1")


async def test_falling_to_no_wounds_says_that_they_are_prone(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", "I 30, W 12")
    assert "Prone" in (await game.anna.do("char adjust", wounds="0")).text
    await game.bert.plays("Otto", "I 20, W 14")
    await game.gm.do("fight start")
    await game.gm.do("fight add", "party")
    assert "Prone" in (await game.gm.do("fight set", "Otto", wounds="0")).text
