"""`/table`: importing, rolling, reading and deleting a group's own tables."""

import json

import pytest

from bot.cogs.privacy.actions.purge import purge
from bot.store.transfer import copy_database
from tests.store.databases import contents, opened

CUTS = "01-10 Gash\n11-95 Torn ear\n96-00 Dead"


async def save(person, name="Cuts", text=CUTS):
    card = await person.do("table import", name, text=text)
    assert card.private and card.text.startswith("Saved"), card
    return card


async def row(person, name="Cuts", die=5):
    return (await person.do("table roll", name, dice=[die])).text.split("\n")[1]


async def test_a_roll_gives_the_die_and_its_row_and_keeps_them(game):
    await save(game.gm)
    card = await game.anna.do("table roll", "cut", modifier=10, dice=[4])
    assert not card.private
    assert card.text == "Total 14\nTorn ear\nAnna · Cuts · `1d100` [4] +10"
    (await game.bert.press(card, "Again")).refuses("Only the person")
    past = await game.anna.press(card, "Again", dice=[97])
    assert past.text.startswith("Total 107\nDead") and "Read as 100" in past.text
    secret = await game.anna.do("table roll", "Cuts", secret=True, dice=[3])
    assert secret.private and "Gash" not in (await game.bert.do("log")).text
    await game.gm.press(await game.gm.do("table delete", "Cuts"), "Delete")
    await game.restart()
    assert (await game.anna.press(secret, "Reveal")).text.startswith("Total 3\nGash")
    assert "Total 14 · Torn ear · Cuts" in (await game.bert.do("log")).text
    (await game.anna.press(past, "Again")).refuses("no table called `Cuts`")


async def test_the_form_and_a_file_with_its_own_die_and_key(game):
    form = await game.gm.do("table import", "W" * 80)
    assert "3 rows" in (await form.send(CUTS)).text
    results = [{"text": "<b>Ow</b> [[/r 1d10]]", "range": [2, 20]}]
    file = {"formula": "2d10", "results": results, "flags": {"wfrp4e": {"key": "critarm"}}}
    file = ("arm.json", json.dumps(file).encode())
    await save(game.gm, "Ouch")
    await game.gm.press(await game.gm.do("table import", "Ouch", file=file), "Undo")
    (await game.anna.do("table roll", "critarm")).refuses("no table")
    assert "Critical Wounds to an arm" in (await game.gm.do("table import", "Ouch", file=file)).text
    card = await game.anna.do("table roll", "Arm Critical Wounds", dice=[3, 4])
    assert card.text.startswith("Total 7\nOw 1d10")
    second = await game.gm.do("table import", "Spare", file=file)
    assert "import it as `critarm`" in second.text and "Undo" not in second.buttons
    assert list(await game.anna.hints("table roll", "name", "crit")) == ["Ouch"]
    (await game.gm.do("table import", "Both", file=file, text=CUTS)).refuses("not both")


async def test_flaws_are_named_and_a_gap_gives_no_row(game):
    card = await save(game.gm, text="01-10 A\nsee over\n21-40 B\n35-90 C")
    for named in ("no row: 11–20", "each row: 35–40", "nearest row: 91–100", "`see over`"):
        assert named in card.text
    assert await row(game.anna, die=15) == "The table has no row for 15."


async def test_no_single_step_loses_a_table(game):
    first = await save(game.gm)
    (await game.gm.do("table import", "Cuts", text="nonsense")).refuses("nonsense")
    asked = await game.gm.do("table delete", "Cuts")
    assert await row(game.anna) == "Gash"
    second = await save(game.gm, "cuts", "1-100 New")
    assert await row(game.anna) == "New"
    (await game.gm.press(asked, "Delete")).refuses("replaced")
    undo = second.id_of("Undo")
    assert b"New" in (await game.gm.press(second, "Undo")).file
    (await game.gm.press_late(second, undo)).refuses("replaced")
    assert "Torn ear" in (await game.gm.press(first, "Show")).text
    await game.gm.do("table import", "Copy", file=("table.txt", asked.file))
    assert await row(game.anna, "Copy", 100) == "Dead"


async def test_only_a_gm_changes_tables_and_can_hide_one(game):
    card = await save(game.gm)
    for command in ("table import", "table delete"):
        (await game.anna.do(command, "Cuts")).refuses("Only a GM")
    (await game.anna.do("table import", "Cuts", text=CUTS)).refuses("Only a GM")
    shown = await game.anna.do("table show", "Cuts")
    assert shown.private and "Torn ear" in shown.text and shown.buttons == ["Save a copy"]
    assert b"Torn ear" in (await game.anna.press(shown, "Save a copy")).file
    await game.gm.press(card, "Hide from players")
    (await game.anna.press(shown, "Save a copy")).refuses()
    await save(game.gm)
    for command in ("table roll", "table show"):
        (await game.anna.do(command, "Cuts")).refuses("no table")
    assert not await game.anna.hints("table show", "name", "")
    assert "Cuts" not in (await game.anna.do("table show")).text
    await game.gm.press(await game.gm.do("table show", "Cuts"), "Let players use it")
    assert await row(game.anna) == "Gash"


async def test_a_channels_gm_leaves_the_servers_table_alone(game):
    other = game.server.create_text_channel("other")
    await save(game.gm)
    await game.gm.do("gm add", game.cora, scope="channel")
    (await game.cora.do("table delete", "Cuts")).refuses("Only a GM of everywhere")
    assert "this channel only" in (await save(game.cora, text="1-100 Ours")).text
    assert (await row(game.anna), await row(game.anna.at(other))) == ("Ours", "Gash")
    await game.cora.press(await game.cora.do("table delete", "Cuts"), "Delete")
    assert await row(game.anna) == "Gash"
    await save(game.cora, "Plots")
    assert "Plots" not in (await game.anna.at(other).do("table show")).text
    gm = game.gm.at(other)
    assert "Deleted" in (await gm.press(await gm.do("table delete", "Plots"), "Delete")).text


async def test_a_rows_text_stays_text(game):
    text = f"1-100 @everyone <@{game.bert.id}> [a](https://example.com) ||b||"
    cards = [await save(game.gm, "**@here**", text), await game.anna.do("table show")]
    cards += [await game.anna.do("table roll", "here", dice=[1]), await game.anna.do("log")]
    for card in cards:
        assert not any(mark in card.raw for mark in ("@everyone", "@here", "<@1", "//ex", "||"))
    assert not game.pings()


async def test_a_long_table_turns_its_pages(game):
    lines = "\n".join(f"{n},Thing {n}" for n in range(1, 5001))
    await game.gm.do("table import", "Things", file=("things.csv", lines.encode()))
    assert await row(game.anna, "Things", 4321) == "Thing 4321"
    card = await game.anna.do("table show", "Things")
    assert "Thing 26\n" in (await game.anna.press(card, "Next")).text
    await game.anna.press(card, "Previous")
    assert "Thing 5000\n" in (await game.anna.press(card, "Previous")).text


async def test_a_server_has_only_so_much_room(game):
    file = ("full.txt", "\n".join(f"{n} {'x' * 2000}" for n in range(1, 251)).encode())
    for name in "ABCDEFGHIJA":
        assert (await game.gm.do("table import", name, file=file)).text.startswith("Saved")
    (await game.gm.do("table import", "K", text=CUTS)).refuses("5,000,000")
    assert await row(game.anna, "A") == "x" * 2000


async def test_tables_are_the_servers_and_rolls_are_the_rollers(game):
    await save(game.gm)
    await row(game.gm)
    assert b"Gash" in (await game.gm.do("data export")).file
    await game.gm.press(await game.gm.do("data forget"), "Forget me")
    assert "Gash" not in (await game.anna.do("log")).text
    assert await row(game.anna) == "Gash"

    away = game.env.create_guild()
    visitor = type(game.anna)(
        game, away.add_member(game.env.create_user("Eva")), away.create_text_channel("hall")
    )
    (await visitor.do("table roll", "Cuts")).refuses("no table")

    await purge(game.env.bot.dispatcher.store, game.server.id, lambda _: True)
    assert "no tables" in (await game.anna.do("table show")).text


async def test_a_copy_of_the_database_has_the_tables(game, tmp_path):
    await save(game.gm)
    url = f"sqlite:///{tmp_path}/copy.db"
    async with opened(url) as copy:
        await copy_database(game.env.bot.dispatcher.store.engine, copy, lambda *_: None)
    assert "Torn ear" in str(await contents(url))


@pytest.mark.parametrize("title", ["Omens (d66)\n", ""])
async def test_a_d66_is_two_dice_read_as_tens_and_units(game, title):
    rows = title + "11-26 Crows\n31-46 Comet\n51-66 Calm"
    saved = await (await game.gm.do("table import", "Omens")).send(rows)
    assert "Gaps" not in saved.text
    card = await game.anna.do("table roll", "Omens", dice=[4, 2])
    assert "42" in card.text and "Comet" in card.text
