"""`/test`, and what holds for every card."""

import pytest

from bot.client import system_dice


@pytest.mark.parametrize(
    ("preset", "skill", "dice", "begins", "shows"),
    [
        ("lawhammer", "45", [42], "Success · 4 Successes\n", "42 vs 45"),
        ("lawhammer", "45", [51], "Failure · 1 Fail\n", "LAWhammer"),
        ("lawhammer", "45", [47], "Failure · 0 Fails\n", "47"),
        ("lawhammer", "45 hard 3", [21], "Failure · 2 Successes, needed 3\n", "21"),
        ("lawhammer", "95 adv", [42], "Success · 5 Successes\n", "4 + 1 over 100 = 5"),
        ("lawhammer", "50 easy", [50], "Success · 5 Successes\n", "50 vs 50"),
        ("lawhammer", "45", [33, 55, 27], "Success · 10 Successes · Critical\n", "3 + 5 + 2 = 10"),
        ("lawhammer", "110", [100], "Failure · 0 Fails · Fumble\n", "00 vs 110"),
        ("lawhammer", "45 simple", [33], "Success · Critical\n", "33"),
        ("lawhammer", "45 simple", [60], "Failure\n", "60"),
        ("lawhammer", "45 sl+1", [47], "Failure · level +1\n", "0 + 1 bonus = 1"),
        ("wfrp4e", "45", [3], "Success · +4 SL · Impressive\n", "03"),
        ("wfrp4e", "45", [47], "Failure · −0 SL · Marginal\n", "WFRP4e"),
        ("wfrp4e", "45 rev", [41], "Success · +0 SL", "41 vs 45"),
        ("wfrp4e", "45 rev", [72], "Success · +2 SL\n", "72 reversed to 27"),
        ("wfrp4e", "45 hard adv 3", [100], "Failure · −5 SL", "55 (45 − 20 Hard + 30 Advantage)"),
        ("high-roll", "45", [2], "Success · +4 SL · Critical", "High-roll"),
        ("high-roll", "45", [22], "Success · +2 SL\n", "22"),
    ],
)
async def test_a_card_begins_with_its_verdict(game, preset, skill, dice, begins, shows):
    await game.rules(preset)
    card = await game.anna.do("test", skill, dice=dice)
    assert card.text.startswith(begins)
    assert shows in card.text
    assert not card.private


async def test_an_ordinary_test_is_three_lines_and_one_call(game):
    before = len(game.env.http_requests)
    card = await game.anna.do("test", "Dodge 45", dice=[42])
    assert card.text == "Success · 4 Successes\nAnna · Dodge · 🎲 42 vs 45\nLAWhammer"
    assert card.buttons == ["+1", "Fix", "Again"]
    assert len(game.env.http_requests) == before + 1


async def test_combined_and_repeated_tests_give_each_verdict_in_order(game):
    card = await game.anna.do("test", "Stealth 45/Climb 30 x2", dice=[44, 21, 12])
    verdicts = [line.split(" · 🎲")[0] for line in card.text.splitlines() if "🎲" in line]
    assert verdicts == [
        "Success · 6 Successes · Critical · Stealth",
        "Failure · 1 Fail · Fumble · Climb",
        "Success · 1 Success · Stealth",
        "Success · 1 Success · Climb",
    ]
    assert card.buttons == ["Amend", "Again"]


async def test_the_largest_test_shows_every_result(game):
    skill = f"{'a' * 80} 120/{'b' * 80} 130 adv easy need 2 x30 # {'_' * 200}"
    card = await game.anna.do("test", skill, dice=[11, 95] * 30)
    assert card.text.count("Critical") == 60


@pytest.mark.parametrize(
    ("skill", "cause"),
    [("45 esay", "esay"), ("455", "455"), ("45 rolled 101", "101"), ("dodge", "/char set")],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(game, skill, cause):
    assert (await game.gm.do("test", skill)).refuses(cause)
    assert "Nothing has been rolled" in (await game.gm.do("log")).text


async def test_dice_by_hand_are_for_whoever_the_table_trusts(game):
    assert (await game.anna.do("test", "45 rolled 42")).refuses("Only a GM", "hand-dice")
    card = await game.gm.do("test", "45 rolled 33 55", dice=[27])
    assert card.text.startswith("Success · 10 Successes") and "by hand" in card.text
    assert (await game.gm.do("test", "45 rolled 42 17")).refuses("left over")
    await game.rules(hand_dice="everyone")
    assert "by hand" in (await game.anna.do("test", "45 rolled 42")).text
    await game.rules(hand_dice="off")
    assert (await game.gm.do("test", "45 rolled 42")).refuses("Nobody")


HOSTILE = "@everyone <@&5> `a` [b](https://c.example) **d** ||e|| <t:1:R> discord.gg/f"
LIVE = ("@everyone", "@here", "<@&", "](", "`a`", "`y`", "**d**", "||", "<t:1:", "://", "gg/")


async def test_users_text_stays_text(game):
    await game.anna.plays(HOSTILE[:39], "Dodge 45")
    cards = [
        await game.anna.do("test", f"@everyone [b](c) `y` 45 # {HOSTILE}", dice=[42]),
        await game.anna.do("roll", f"d6 # {HOSTILE}", dice=[1]),
        await game.anna.do("extended start", 5, name=HOSTILE),
        await game.anna.do("opposed", "@here [b](c) 45", vs="30", dice=[42, 90]),
        await game.anna.do("char show"),
        await game.anna.do("log"),
    ]
    for card in cards:
        theirs = card.raw.replace("](https://discord.com/channels", "").replace("\\]", "")
        assert [markup for markup in LIVE if markup in theirs] == []
    refusal = await game.anna.do("test", "45 ``@everyone[a](b)")
    assert refusal.raw.startswith("`''@\u200beveryone[a](b`")
    assert game.pings() == []


async def test_without_embed_links_a_reply_is_a_card_all_the_same(game):
    card = await game.anna.at(game.channel_without("embed_links")).do("test", "45", dice=[42])
    assert card.stored.embeds
    assert card.text.startswith("Success · 4 Successes") and "Embed Links" not in card.text


async def test_autocomplete_explains_and_its_labels_read_back(game):
    hints = await game.anna.hints("test", "skill", "45 adv")
    assert hints["45 adv"] == "45 adv → 65 (45 + 20 Advantage) · 65.00%"
    assert "45 adv hard 2" in hints and "45 adv average" not in hints
    noted = await game.anna.hints("test", "skill", "45 adv # a")
    for label in (hints["45 adv"], noted["45 adv # a"]):
        card = await game.anna.do("test", label, dice=[61])
        assert "61 vs 65" in card.text and "→" not in card.text
    assert "0 to 200" in (await game.anna.hints("test", "skill", "455"))["455"]
    assert next(iter(await game.anna.hints("test", "skill", "45 ea"))) == "45 easy"
    assert "45 x3" not in await game.anna.hints("opposed", "skill", "45")


async def test_it_works_in_a_dm(game):
    game.dice.faces.append(42)
    card = game.anna.seen(await game.anna.actor.user.slash("test", skill="45"))
    assert card.text.startswith("Success · 4 Successes") and card.stored.embeds


def test_the_real_dice_reach_every_face_and_no_other():
    # A fair die misses some face in this many rolls less than once in 10^40 runs.
    assert {system_dice(100) for _ in range(10_000)} == set(range(1, 101))


async def test_in_a_dm_no_advice_leads_to_a_command_that_is_not_there(game):
    user = game.anna.actor.user
    refused = game.anna.seen(await user.slash("test", skill="dodge"))
    assert refused.refuses("need a server", "`dodge 45`") and "/char" not in refused.text
    assert "need a server" in game.anna.seen(await user.slash("help")).text
    assert "need a server" not in (await game.anna.do("help")).text
