import json

import pytest

WIZARD = (
    "WP 45, Int 42, T 30, I 50, W 12, Fortune 3, Cool 50, Endurance 40, Language (Magick) 55, "
    "Channelling 50, Pray 52, Sin 3, Spells: Bolt (CN 2, damage 4), Storm (CN 7) Prayers: Luck"
)


@pytest.fixture
async def anna(game):
    await game.rules("wfrp4e")
    await game.anna.plays("Magda", WIZARD)
    return game.anna


@pytest.fixture
async def fight(game, anna):
    stats = "WS 47, S 37, T 37, I 27, W 17, AP 1, Language (Magick) 67, Channelling 67, WP 57"
    await game.gm.plays("Goblin", stats, ("Club", "SB+3"), npc=True)
    await game.gm.do("fight start")
    await game.gm.do("fight add", "Magda, Goblin x2")


async def tracker(game):
    return (await game.gm.do("fight show")).text


async def sheet(person):
    return (await person.do("char show")).text


async def channel(person, die, spell="Storm", **options):
    return await person.do("cast", spell, channelling=True, dice=[die], **options)


async def later(game):
    await game.env.advance_time(5)


async def test_everything_works_from_typed_numbers(game):
    await game.rules("wfrp4e")
    dirk = game.dirk
    cast = await dirk.do("cast", "Bolt cn 0 damage 4 wpb 3", skill="52", dice=[12])
    assert cast.text.startswith("Cast · +4 SL · 2 overcasts\nleft arm · 11 damage")
    pool = await channel(dirk, 12, "Storm cn 7 ingredient", skill="52")
    assert pool.text.startswith("4/7") and {"Channel", "Cast"} <= {*pool.buttons}
    await game.restart()
    full = await dirk.press(pool, "Channel", dice=[21])
    assert full.text.startswith("7/7") and "Cast" not in pool.buttons
    assert (await dirk.fill(full, "Cast", "nonsense")).is_refusal
    failed = await dirk.fill(full, "Cast", "48", dice=[77])
    assert failed.text.startswith("Not cast · −3 SL · Fumble · Minor Miscast")
    prayer = await dirk.do("pray", "52", sin=3, dice=[13])
    assert prayer.text.startswith("Granted · +4 SL · 2 overcasts · Wrath +30")


async def test_miscasts_and_wrath_use_the_servers_tables(game, anna):
    await game.gm.do("table import", "minormis", text="01-50 Sparks 51-00 Smoke")
    await game.gm.do("table import", "wrath", text="1-100 Frown 101-200 Thunder")
    cast = await anna.do("cast", "Storm", dice=[66])
    button = cast.id_of("Miscast")
    assert (await game.bert.press(cast, "Miscast")).is_refusal
    assert "Smoke" in (await anna.press(cast, "Miscast", dice=[51])).text
    assert (await anna.press_late(cast, button)).refuses("already")
    assert (await anna.press(cast, "Fortune reroll")).refuses("only a GM")
    prayer = await anna.do("pray", prayer="lu", dice=[13])
    assert "Thunder" in (await anna.press(prayer, "Wrath", dice=[71])).text


async def test_an_amendment_puts_sin_right(anna):
    prayer = await anna.do("pray", dice=[62])
    assert "Wrath +30" in prayer.text and "Sin 2" in await sheet(anna)
    await anna.press(prayer, "Fortune reroll", dice=[45])
    assert "Wrath" not in prayer.text and "Sin 3" in await sheet(anna)
    await anna.do("pray", sin=8, dice=[15])
    assert "Sin 3" in await sheet(anna)


async def test_an_amendment_puts_the_pool_right(game, anna):
    first = await channel(anna, 78)
    await anna.press(first, "Fortune reroll", dice=[12])
    second = await anna.press(first, "Channel", dice=[31])
    cast = await anna.press(second, "Cast", dice=[41])
    assert second.text.startswith("6/7") and cast.text.startswith("Not cast")
    assert (await anna.press(second, "+1")).refuses("later roll")
    await game.gm.press(first, "+1")
    assert second.text.startswith("7/7") and cast.text.startswith("Cast")
    assert (await channel(anna, 41)).text.startswith("1/7")


async def test_bad_input_and_double_taps_lose_no_levels(game, anna):
    pool = await channel(anna, 12)
    button = pool.id_of("Channel")
    for options in ({"skill": "+20 x3"}, {"target": "Nobody"}, {"skill": "20"}):
        assert (await anna.do("cast", "Storm", **options)).is_refusal
    assert (await anna.do("cast", "Storm", skill="adv 2", channelling=True)).refuses("Advantage")
    assert (await anna.fill(pool, "Fix", "Channelling adv")).refuses("Advantage")
    assert (await game.bert.press(pool, "Cast")).refuses("not your character")
    await anna.do("cast", "Bolt", dice=[41])
    full = await anna.press(pool, "Channel", dice=[21])
    assert (await anna.press_late(pool, button)).refuses("newest card")
    assert (await anna.do("cast", "Storm", channelling=True)).refuses("fully channelled")
    assert "7/7" in (await anna.do("log")).text.partition("Recent")[0]
    await anna.press(full, "Let go")
    assert (await anna.do("cast", "Storm", dice=[12])).text.startswith("Not cast")


async def test_a_missile_lands_on_the_tracker_and_is_amended_and_undone(game, anna, fight):
    cast = await anna.do("cast", "Bolt", target="Goblin 1", dice=[31])
    assert "Magda hits Goblin 1 · left arm · 10 damage" in cast.text
    assert "Goblin 1 · 11/17" in await tracker(game) and "Advantage 1" in await tracker(game)
    await anna.press(cast, "+1")
    assert "Goblin 1 · 10/17" in await tracker(game)
    assert (await anna.press(cast, "Fix")).refuses("only a GM")
    await game.gm.fill(cast, "Fix", "Language (Magick) 30")
    assert "Goblin 1 · 17/17" in await tracker(game) and "Advantage" not in await tracker(game)
    await game.gm.do("fight undo")
    assert cast.text.startswith("Undone")
    cast = await anna.do("cast", "Bolt", target="Goblin 1, Goblin 2", dice=[31])
    assert (await tracker(game)).count("11/17") == 2 and "Advantage 1" in await tracker(game)
    assert "Goblin 1's turn" in (await anna.press(cast, "Next")).text


async def test_a_missile_fells_wounds_critically_and_is_warded(game, anna, fight):
    await game.gm.do("fight set", "Goblin 1", wounds="2")
    cast = await anna.do("cast", "Bolt", target="Goblin 1", dice=[31])
    assert "Goblin 1 is down" in cast.text and "Critical Wound" not in cast.buttons
    critical = await anna.do("cast", "Bolt", target="Goblin 2", dice=[33])
    await anna.press(critical, "Miscast", dice=[5])
    await anna.press(critical, "Add a Critical Wound")
    assert "No dispelling" not in critical.buttons
    await game.gm.press(critical, "Critical Wound", dice=[40])
    assert "1 Critical Wound" in await tracker(game)
    await game.gm.plays("Imp", "T 37, W 17, Traits: Ward 9, Magic Resistance 2", npc=True)
    await game.gm.do("fight add", "Imp")
    await game.gm.do("fight set", "Magda", advantage=0)
    assert (await anna.do("cast", "Bolt", target="Imp", dice=[21])).text.startswith("Not cast")
    assert "Imp wards off" in (await anna.do("cast", "Bolt", target="Imp", dice=[12, 9])).text
    assert "Imp · 17/17" in await tracker(game)


async def test_undo_gives_back_the_pool_and_the_sin(game, anna, fight):
    pool = await channel(anna, 12, "Bolt")
    choice = await anna.press(pool, "Cast")
    assert choice.private
    cast = await anna.press(choice, "Goblin 2", dice=[41])
    assert "hits Goblin 2" in cast.text and "Cast" not in pool.buttons
    await anna.do("pray", dice=[13])
    for _ in range(2):
        await game.gm.do("fight undo")
    assert "Cast" in pool.buttons and "Sin 3" in await sheet(anna)
    await game.gm.do("fight undo")
    assert (await anna.do("cast", "Bolt", dice=[41])).text.startswith("Not cast")


async def test_a_blow_interrupts_until_it_is_undone(game, anna, fight):
    pool = await channel(anna, 12)
    await game.gm.do("cast", "Dart cn 0 damage 0", target="Magda", character="Goblin 1", dice=[51])
    test = game.last()
    assert test.text.startswith("4/7 · Interrupted") and anna.id in game.pings()
    copy = await anna.do("cast", "Storm", secret=True)
    assert copy.private and "Nothing was rolled" in copy.text
    await anna.press(copy, "Cool", dice=[31])
    assert test.text.startswith("0/7 · Broken off") and "Miscast" in test.buttons
    await game.gm.do("fight undo")
    assert test.text.startswith("Undone")
    assert (await anna.press(pool, "Channel", dice=[41])).text.startswith("5/7")


async def test_an_undone_interruption_gives_back_its_fortune(game, anna, fight):
    await channel(anna, 12)
    await game.gm.do("cast", "Dart cn 0 damage 0", target="Magda", character="Goblin 1", dice=[51])
    test = game.last()
    await anna.press(test, "Cool", dice=[31])
    await anna.press(test, "Fortune reroll", dice=[12])
    await game.gm.do("fight undo")
    assert test.text.startswith("Undone") and "Fortune 3/3" in (await anna.do("char show")).text


@pytest.mark.parametrize("undoes_the_hurt", [True, False])
async def test_an_applied_miscast_is_not_the_cause_of_its_own_test(game, anna, undoes_the_hurt):
    await game.gm.do("table import", "minormis", text="1-100 Lose 2 Wounds. Bleeding 2")
    await channel(anna, 12)
    hurt = await anna.do("char adjust", "-1")
    test = game.last()
    await anna.press(test, "Cool", dice=[31])
    await anna.press(test, "Miscast", dice=[5])
    await game.env.advance_time(2)
    applied = await anna.press(test, "Apply")
    await anna.press(hurt if undoes_the_hurt else applied, "Undo")
    now = (await anna.do("char show")).text
    assert ("Wounds 12/12" if undoes_the_hurt else "Wounds 11/12") in now and "Bleeding" not in now
    assert test.text.startswith("Undone") == undoes_the_hurt


async def test_a_defence_stands_once_the_test_that_it_caused_is_rolled(game, anna, fight):
    await anna.plays("Magda", "Dodge 40")
    await channel(anna, 12)
    blow = await game.gm.do("attack", "Magda", character="Goblin 1")
    await anna.press(blow, "Dodge", dice=[32, 61])
    await anna.press(game.last(), "Cool", dice=[81])
    await game.env.advance_time(2)
    (await anna.press(blow, "Fortune reroll")).refuses("A later roll depends")


async def test_undoing_fate_brings_back_the_test_for_the_blow(game, anna, fight):
    await anna.plays("Magda", "Dodge 40, Fate 2, W 3")
    await channel(anna, 12)
    blow = await game.gm.do("attack", "Magda", character="Goblin 1")
    await anna.press(blow, "Dodge", dice=[12, 81])
    await game.env.advance_time(2)
    await anna.press(blow, "Spend Fate")
    assert "Cool" not in (await anna.do("log")).text.partition("Recent")[0]
    await game.gm.do("fight undo")
    assert "Nothing was rolled" in (await anna.do("cast", "Storm")).text
    assert "Cool" in (await anna.do("log")).text.partition("Recent")[0]


async def test_a_pause_goes_with_the_roll_before_it(game, anna):
    await game.rules("wfrp5e", initiative="fixed")
    await game.gm.do("fight add", "Magda")
    pause = await anna.press(await channel(anna, 31), "Pause")
    await anna.press(pause, "Endurance", dice=[91])
    await anna.press(pause, "Fortune reroll", dice=[12])
    await game.gm.do("fight undo")
    assert pause.text.startswith("Undone") and "Fortune 3/3" in (await anna.do("char show")).text


async def test_an_npc_felled_by_a_missile_has_nothing_to_roll(game, anna, fight):
    await game.gm.do("fight set", "Goblin 1", wounds="2")
    await anna.do("cast", "Bolt", target="Goblin 1", dice=[21])
    await game.gm.do("fight set", "Goblin 1", wounds="full")
    assert "to roll" not in await tracker(game)


async def test_a_condition_interrupts_outside_a_fight_too(game, anna):
    await channel(anna, 12)
    await anna.do("condition", "fatigued")
    test = game.last()
    await anna.press(test, "Cool", dice=[21])
    assert test.text.startswith("0/7")
    await anna.press(test, "Fortune reroll", dice=[20])
    more = await anna.press(test, "Channel", dice=[31])
    assert more.text.startswith("5/7") and "50 − 10 Fatigued" in more.text


async def test_damage_in_another_channel_interrupts(game, anna):
    pool = await channel(anna, 12)
    await anna.at(await game.thread()).do("char adjust", wounds="-2")
    assert "Cast" not in pool.buttons
    await anna.press(test := game.last(), "Cool", dice=[30])
    assert test.text.startswith("4/7 · Held") and "Cast" not in pool.buttons


async def test_an_npcs_numbers_stay_hidden_and_each_copy_has_its_own_pool(game, fight):
    await channel(game.gm, 41, "Hex cn 9", character="Goblin 1")
    other = await channel(game.gm, 31, "Hex cn 9", character="Goblin 2")
    assert other.text.startswith("2/9")
    receipt = await game.gm.do(
        "cast", "Dart cn 0 damage 2", target="Magda", character="Goblin 1", dice=[41]
    )
    assert receipt.private and "5 Wounds" in game.last().text
    assert not any("67" in card.text or "Willpower" in card.text for card in game.public())


async def test_secrets(game, anna, fight):
    assert (await anna.do("cast", "Bolt", target="Goblin 1", secret=True)).refuses("tracker")
    pool = await channel(anna, 12, secret=True)
    more = await anna.press(pool, "Channel", dice=[41])
    assert pool.private and more.private and (await anna.do("odds", "Storm")).private
    assert "Storm" not in (await game.bert.do("log")).text
    assert (await anna.press(more, "Reveal")).text.startswith("5/7")
    await later(game)
    last = await anna.press(more, "Channel", dice=[41])
    assert last.private and last.text.startswith("6/7")


async def test_a_secret_pool_is_not_published_by_typing_on(game, anna):
    await channel(anna, 12, secret=True)
    more = await channel(anna, 41)
    assert more.private and more.text.startswith("5/7")


async def test_a_hurt_is_undone_by_someone_who_cannot_read_the_pool(game, anna, fight):
    await channel(anna, 12, secret=True)
    await game.gm.do("char adjust", "-2", character="Magda")
    assert (await game.gm.do("fight undo")).text.startswith("Undone")
    assert "Cool" not in (await anna.do("log")).text.partition("Recent")[0]


async def test_revealing_a_secret_roll_pings_whoever_it_waits_for(game, anna):
    await game.gm.do("gm add", game.gm)
    await channel(game.gm, 12, character="Magda", secret=True)
    await anna.do("char adjust", "-1")
    test = await game.gm.do("cast", "Storm", character="Magda", secret=True)
    assert not any(f"<@{anna.id}>" in (card.stored.content or "") for card in game.public())
    await game.gm.press(test, "Reveal")
    assert f"<@{anna.id}>" in game.last().stored.content


async def test_a_gms_secret_roll_leaves_its_player_nothing_to_see(game, anna):
    await game.gm.do("gm add", who=game.gm)
    await channel(game.gm, 44, character="Magda", secret=True)
    await game.gm.do("pray", prayer="Luck", character="Magda", secret=True, dice=[66])
    await anna.do("char adjust", wounds="-1")
    seen = [(await anna.do("log")).text, *(await anna.hints("cast", "spell", "")).values()]
    seen += [card.text for card in game.public()]
    assert not any(word in text for text in seen for word in ("7/7", "channelled", "Wrath", "Mis"))


async def test_winds_of_magic_pools_by_lore_and_spends_overcasts(game, anna):
    await game.rules(casting="winds-of-magic")
    assert (await channel(anna, 44)).text.startswith("5/7")
    cast = await anna.do("cast", "Bolt", dice=[12])
    assert cast.text.startswith("Cast · +4 SL · 4 overcasts\nleft arm · 8 damage")
    assert (await anna.fill(cast, "Overcast", "damage 5")).refuses("gave 4")
    await anna.fill(cast, "Overcast", "damage 3, range 1")
    assert "11 damage" in cast.text and "range ×2" in cast.text


async def test_the_fifth_editions_pool(game, anna):
    await game.rules("wfrp5e")
    pool = await channel(anna, 33)
    await later(game)
    pool = await anna.press(pool, "Channel", dice=[88, 4])
    assert pool.text.startswith("2/7")
    assert "45 + 40" in (await anna.press(pool, "Miscast", dice=[45])).text
    paused = await anna.press(pool, "Pause")
    await anna.press(paused, "Endurance", dice=[51])
    assert (await anna.do("cast", "Bolt", dice=[51])).text.startswith("Cast · +2 SL")


async def test_in_the_fifth_edition_the_pool_rescues_a_casting(game, anna):
    await game.rules("wfrp5e")
    missed = await anna.do("cast", "Light cn 0", skill="42", dice=[47])
    assert missed.text.startswith("Not cast · −0 SL\n")
    pools = [await channel(anna, die, "Storm cn 6") for die in (24, 71, 33)]
    assert [pool.text[:3] for pool in pools] == ["3/6", "3/6", "9/6"]
    cast = await anna.do("cast", "Storm", skill="48", dice=[52])
    assert cast.text.startswith("Cast · +8 SL · 2 overcasts")
    forced = await anna.do("cast", "Storm cn 5", skill="45", dice=[33])
    assert forced.text.startswith("Cast · +1 SL · Critical · 3 overcasts · Minor Miscast")
    assert (await anna.do("pray", dice=[22])).text.startswith("Granted · +3 SL")


async def test_a_fifth_edition_missile_overcasts_on_the_tracker(game, anna):
    await game.rules("wfrp5e")
    await game.gm.plays("Goblin", "T 37, I 27, W 17, AP 1", npc=True)
    await game.gm.do("fight start")
    await game.gm.do("fight add", "Magda, Goblin", dice=[9, 1])
    await channel(anna, 33, "Bolt")
    cast = await anna.do("cast", "Bolt damage 3 wpb 3", skill="60", target="Goblin", dice=[12])
    assert cast.text.startswith("Cast · +11 SL · 7 overcasts")
    await anna.fill(cast, "Overcast", "damage 5, range 2")
    assert "left arm · 10 damage" in cast.text and "Goblin · 11/17" in await tracker(game)


async def test_a_fifth_edition_interruption_is_a_fumble(game, anna):
    await game.rules("wfrp5e")
    await channel(anna, 33)
    await anna.do("char adjust", wounds="-1")
    test = game.last()
    await anna.press(test, "Cool", dice=[41, 2])
    assert test.text.startswith("4/7 · Broken off · −1 SL · Minor Miscast") and "+20" in test.text


async def test_odds_and_suggestions_give_the_chance_to_cast(game, anna):
    # At 55, 01 to 39 reach +2, and 44 and 55 are Criticals.
    assert (await anna.hints("cast", "spell", ""))["Bolt"].endswith("41.00%")
    assert (await anna.hints("cast", "skill", "+0", spell="Bolt"))["+0"].endswith("41.00%")
    assert (await anna.hints("odds", "skill", "bo"))["Bolt"].endswith("41.00%")
    assert (await anna.hints("pray", "prayer", ""))["Luck"].endswith("52.00%")
    for person, text in ((anna, "Bolt"), (anna, "Zap cn 2"), (game.dirk, "45 +10 cn 2")):
        assert (await person.do("odds", text)).text.startswith("Cast 41.00%")
    assert (await game.dirk.do("odds", "cn 2")).refuses("`52 cn 4`")
    assert (await anna.do("odds", "Bolt", vs="40")).refuses("Ask one thing")


async def test_again_export_and_forget(game, anna, fight):
    cast = await anna.do("cast", "Bolt", target="Goblin 1", dice=[61])
    assert "hits Goblin 1" in (await anna.press(cast, "Again", dice=[31])).text
    assert (await anna.press(cast, "Again")).refuses("double tap")
    await channel(anna, 12)
    records = json.loads((await anna.do("data export")).file)["servers"][0]["records"]
    assert [one["spell"]["spell"]["name"] for one in records if "spell" in one][-1] == "Storm"
    asked = await anna.do("data forget")
    await anna.press(asked, "Forget me")
    log = (await game.gm.do("log")).text
    assert not any(word in log for word in ("Magda", "Bolt", "Storm"))


@pytest.mark.parametrize("preset", ["wfrp4e", "lawhammer", "wfrp5e"])
async def test_only_a_gm_learns_an_npcs_magic_resistance(game, anna, preset):
    await game.rules(preset)
    seen = []
    for rating in (1, 2):
        await game.gm.plays("Imp", f"T 37, W 17, Traits: Magic Resistance {rating}", npc=True)
        await game.gm.do("test", "Imp t", dice=[12])
        cast = await anna.do("cast", "Bolt cn 1", skill="85", target="Imp", dice=[41])
        details = await game.bert.press(cast, "Details")
        logged = (await game.bert.do("log")).text.partition("Bolt")[0]
        seen.append((cast.text, cast.buttons, details.text, logged))
        lost = 3 if preset == "wfrp5e" else rating
        assert f"− {lost} Magic Resistance" in (await game.gm.press(cast, "Details")).text
    assert seen[0] == seen[1] and cast.text.startswith("Cast") and "Only a GM" in cast.text
    assert b"Magic Resistance" not in (await anna.do("data export")).file


async def test_a_players_magic_resistance_is_shown_and_a_caster_knows_their_overcasts(game, anna):
    await game.bert.plays("Grim", "T 40, Talents: Magic Resistance")
    cast = await anna.do("cast", "Bolt", target="Grim", dice=[12])
    assert cast.text.startswith("Cast · +2 SL") and "4 − 2 Magic Resistance = 2" in cast.text
    await game.gm.plays("Imp", "T 37, Traits: Magic Resistance 1", npc=True)
    await game.gm.do("test", "Imp t", dice=[12])
    cast = await anna.do("cast", "Bolt", target="Imp", dice=[1])
    assert "overcast" not in cast.text and "1 overcast" in (await anna.press(cast, "Details")).text


async def test_an_npcs_wrath_keeps_its_sin(game, anna):
    await game.gm.plays("Cultist", "Pray 47, Sin 3", npc=True)
    prayer = await game.gm.do("pray", character="Cultist", dice=[12])
    await game.gm.press(prayer, "Wrath", dice=[31])
    assert "🎲 61" in prayer.text and "30" not in prayer.text and "31" not in prayer.text


async def test_fear_of_a_target_costs_a_spell_a_level(game, anna, fight):
    await game.gm.do("party", "fear 3")
    call = game.last()
    await anna.press(call, "Roll", dice=[51])
    assert (await anna.press(call, "Roll")).refuses("round's end")
    assert "3 − 1 Fear = 2" in (await anna.do("cast", "Bolt", target="Goblin 1", dice=[21])).text


async def test_a_pool_that_is_not_full_warns_that_casting_wastes_it(game, anna):
    pool = await channel(anna, 12)
    assert "before it is full" in pool.text
    assert "4 channelled levels spent, too few" in (await anna.press(pool, "Cast", dice=[61])).text
    assert "before it is full" not in (await channel(anna, 12, "Bolt")).text
    await game.rules(casting="winds-of-magic")
    assert "before it is full" not in (await channel(anna, 41)).text


async def test_an_empty_pool_can_be_let_go_with_its_ingredient(anna):
    await anna.press(await channel(anna, 78, "Storm ingredient"), "Let go")
    assert "ingredient" not in (await anna.do("cast", "Storm", dice=[12])).text


async def test_a_pool_and_again_follow_the_sheet_but_keep_what_was_typed(anna):
    pool = await channel(anna, 12, "Storm damage 1")
    await anna.do("char set", "Magda", stats="WP 55, Spells: Storm (CN 4, damage 9)")
    cast = await anna.press(pool, "Cast", dice=[51])
    assert cast.text.startswith("Cast") and "1 (spell) + 5 Willpower Bonus = 6" in cast.text
    await anna.do("char set", "Magda", stats="Spells: Storm (CN 3)")
    assert "CN 3" in (await anna.press(cast, "Again", dice=[51])).text


async def test_nobody_is_pinged_for_interrupting_themselves(game, anna):
    await channel(anna, 12)
    await anna.do("condition", "fatigued")
    assert "Interrupted" in game.last().text and not game.pings()


async def test_a_critical_wound_that_is_chosen_later_pings_its_victim_once(game, anna, fight):
    spell = "Dart cn 0 damage 0"
    await game.gm.do("cast", spell, target="Magda", character="Goblin 1", dice=[33])
    cast, before = game.last(), game.pings().count(anna.id)
    await game.gm.press(cast, "Add a Critical Wound")
    await game.gm.press(cast, "Miscast", dice=[5])
    assert game.pings().count(anna.id) == before + 1
    assert "a roll is due from Magda" in (await anna.do("log")).text


async def test_the_card_says_what_a_spell_did_to_the_turn(game, anna, fight):
    first = await anna.do("cast", "Bolt", dice=[12])
    assert "⚠️" not in first.text and "no target, so nobody's Wounds change" in first.text
    assert "Magda has already acted" in (await anna.do("pray", dice=[45])).text
    early = await game.gm.do("cast", "Hex cn 9", character="Goblin 2", dice=[41])
    assert "uses this round's turn" in early.text


async def test_words_in_the_wrong_option_are_understood_or_named(game, anna):
    await game.bert.plays("Otto", "T 30")
    await anna.do("char set", "Magda", stats="Prayers: Blessing of Battle")
    assert (await anna.do("cast", "Bolt at Otto")).refuses("`at Otto`", "`target`")
    assert (await anna.do("cast", "Bolt", skill="Channelling")).refuses("`channelling`")
    assert "Blessing of Battle" in (await anna.do("pray", "blessing of battle", dice=[45])).text
    assert (await anna.do("odds", "Blessing of Battle")).text.startswith("Success 52.00%")
    assert "CN 7" in (await anna.do("odds", "Stor")).text
    assert [*await anna.hints("cast", "spell", "Bolt ing")] == ["Bolt ingredient"]
    assert "on Magda, Otto" in (await anna.do("cast", "Storm", target="party", dice=[12])).text


async def test_fortune_cannot_add_a_level_to_a_prayer_that_stays_refused(anna):
    assert "+1" not in (await anna.do("pray", dice=[78])).buttons


@pytest.mark.parametrize("secret", [False, True])
async def test_the_card_that_calls_a_turn_offers_an_open_pool(game, anna, fight, secret):
    await channel(anna, 12, secret=secret)
    for _ in range(3):
        await game.gm.do("fight next")
    call = game.last()
    assert "Magda's turn" in call.text and "Let go" not in call.buttons
    assert ("4/7 · Storm" in call.text) == ("Channel" in call.buttons) == (not secret)
    if not secret:
        more = await anna.press(call, "Channel", dice=[31])
        assert more.text.startswith("6/7") and "Next" in more.buttons
        assert more.message.id == call.message.id


async def test_the_odds_of_a_prayer_give_the_chance_of_wrath(game):
    """A units die of 1 or 2 is 20 rolls, and the Fumbles 55 to 00 are six more."""
    await game.rules("wfrp4e")
    await game.bert.plays("Otto", "Pray 50, Sin 2")
    assert "Wrath 26.00%" in (await game.bert.do("odds", "pray")).text


async def test_a_gms_pause_pings_the_caster(game, anna):
    await game.rules("wfrp5e")
    await game.gm.press(await channel(anna, 33), "Pause")
    assert game.pings()[-1] == anna.id
