"""Whatever a release stored means the same today, on both databases.

The expected figures are those that the release itself gave. They are never made again: where
today's code differs, mend the code or the migration. guard/intended.py has the few exceptions.
"""

import json
import re
from fnmatch import fnmatch
from functools import partial

import msgspec
import pytest

from bot.store.migrate import migrate
from tests.store import campaign, make_format
from tests.store.databases import HEAD, opened, playing
from tests.store.guard import files, internals, schema
from tests.store.guard.intended import CONVERTED, as_exported_today, corrected
from tests.store.guard.saved_game import bodies, refused, renumbered, restore, resumed, seat

# A smaller game in format 0001. Its first line gives the ids of its people and places.
SMALL_GAME = "0001.sql"

each_release = pytest.mark.parametrize("revision", files.released())
each_sequel = pytest.mark.parametrize(
    ("revision", "sequel"),
    [
        (revision, sequel)
        for revision in files.released()
        for sequel in json.loads(files.read(revision, files.GAME))["sheets after"]
    ],
)


def assert_kept(then, now, what):
    """Today may have more to say, but all that was said then still holds."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            assert_kept(value, now.get(key), f"{what}: {key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, (old, new) in enumerate(zip(then, now, strict=True)):
            assert_kept(old, new, f"{what}: {index}")
    else:
        assert now == then, f"{what} was {then!r}, and is {now!r}"


def assert_same_sheets(then, now):
    versions = {name: {"version": now[name]["version"]} for name in then}
    assert_kept(
        {name: as_exported_today(then[name]) | versions[name] for name in then}, now, "sheets"
    )


def numbers(text):
    """Those that a reader sees, but not the 4 of WFRP4e or the ids in mentions and times."""
    return {int(digits) for digits in re.findall(r"\b\d+\b", re.sub(r"<[@#t][^>]*>", "", text))}


@each_release
async def test_a_saved_game_uses_every_field_of_its_format(revision, sqlite_url):
    await restore(files.read(revision, files.DUMP), sqlite_url)
    values = [(root, json.loads(body)) for (root, *_), body in (await bodies(sqlite_url)).items()]
    unused = schema.unused(json.loads(files.read(revision, files.SCHEMA)), values)
    assert unused == sorted(json.loads(files.read(revision, files.GAME))["unreachable"])


async def test_todays_game_can_be_saved(tmp_path):
    """The scenes fail on any move that is refused, so this keeps `make_format` working."""
    dump, notes, sequels, _ = await make_format.played(tmp_path)
    assert f"VALUES('{HEAD}')" in dump and notes["messages"] and sequels


@pytest.mark.parametrize(
    ("revision", "dump"),
    [("0001", SMALL_GAME), *((one, f"{one}/{files.DUMP}") for one in files.released())],
)
async def test_every_value_is_read_as_it_was_meant(revision, dump, database_url):
    """Defaults are not stored, so each side's are filled in before they are compared."""
    old, new = json.loads(files.read(revision, files.SCHEMA)), schema.snapshot()
    await restore((files.FORMATS / dump).read_text(encoding="utf-8"), database_url)
    before = await bodies(database_url)
    async with opened(database_url) as engine:
        await migrate(engine)
    after = await bodies(database_url)
    assert before.keys() <= after.keys()
    changed = {}
    for key, body in before.items():
        root = key[0]
        written_again = json.loads(msgspec.json.encode(internals.decoded(root, after[key])))
        now = schema.spelled_out(new, root, written_again)
        for path, was in schema.spelled_out(old, root, json.loads(body)).items():
            if was.is_leaf and (path not in now or now[path].value != was.value):
                name = ".".join([root, *("N" if str(p).isdigit() else p for p in path)])
                changed[name] = was.value, now[path].value if path in now else "gone"
    lost = [f"{k}: {v}" for k, v in changed.items() if not any(map(partial(fnmatch, k), CONVERTED))]
    assert not lost, "\n".join(["Unless guard/intended.py lists them, these must stay:", *lost])


@each_release
async def test_every_figure_is_as_it_was(revision, database_url):
    async with resumed(revision, database_url) as saved:
        notes = corrected(revision, saved.notes)
        assert_kept(notes["figures"], await saved.figures(), "record")
        for channel, tracker in notes["trackers"].items():
            assert_kept(tracker, await saved.tracker(channel), f"the fight in {channel}")
        assert_same_sheets(notes["sheets"], await saved.sheets())


@each_release
async def test_no_card_gains_a_number_and_a_gm_loses_no_figure(revision, sqlite_url):
    async with resumed(revision, sqlite_url) as saved:
        cards = await saved.cards()
    notes, faults = corrected(revision, saved.notes), []
    for id, old in notes["cards"].items():
        new = cards[id]
        assert new.keys() == old.keys()
        for reader in old:
            if gained := numbers(new[reader]) - numbers(old[reader]):
                faults.append(f"{gained} is new to {reader}:\n{old[reader]}\n\n{new[reader]}")
        figures = numbers(json.dumps([*notes["figures"][id].values()]))
        if lost := (numbers(old["gm"]) & figures) - numbers(new["gm"]):
            faults.append(f"{lost} is lost:\n{old['gm']}\n\n{new['gm']}")
    assert not faults, "\n\n-----\n".join(faults)


@each_sequel
async def test_play_goes_on_as_it_would_have(revision, sequel, database_url):
    async with resumed(revision, database_url) as saved:
        notes = corrected(revision, saved.notes)
        for number, (move, then) in enumerate(zip(notes["moves"], notes["outcomes"], strict=True)):
            if move["sequel"] == sequel:
                now, what = await saved.outcome(move), move.get("label") or move["command"]
                assert_kept(then, now, f"after move {number}, {what}")
                assert now["changed"].keys() == then["changed"].keys(), f"move {number}, {what}"
        assert_same_sheets(notes["sheets"] | notes["sheets after"][sequel], await saved.sheets())


async def press_everything(saved, order):
    """Each control's action, and whether it was carried out."""
    names = {id: name for name, id in saved.notes["seats"].items()}
    for message in saved.notes["messages"][::order]:
        who = names[message["private to"]] if message["private to"] else "gm"
        place = {"who": who, "in": names[message["channel"]], "message": message["id"]}
        for control, choice in [*message["controls"].items()][::order]:
            move = place | {"control": control, "dice": []} | ({"choice": choice} if choice else {})
            if not saved.still_has(move):
                # The tracker's old copy goes when a new round begins.
                break
            seen = await saved.make(move)
            action, record_id, *_ = control.split(":")
            assert "does not belong" not in seen.text, move
            assert "no longer stored" not in seen.text or record_id not in saved.notes["figures"]
            yield action, not refused(seen)


@each_release
async def test_every_button_and_menu_is_answered(revision, tmp_path):
    """One press makes others too late, so they are tried in both orders. None may fail."""
    presses = set()
    for order in (1, -1):
        async with resumed(revision, f"sqlite:///{tmp_path}/{order}.db") as saved:
            presses |= {press async for press in press_everything(saved, order)}
    worked = {action for action, done in presses if done}
    in_sequels = {move.get("control", "").split(":")[0] for move in saved.notes["moves"]}
    assert {action for action, _ in presses} - worked <= in_sequels


@each_release
async def test_an_exported_character_is_imported_whole(revision, game):
    for name, file in json.loads(files.read(revision, files.GAME))["sheets"].items():
        await game.gm.do("char import", ("saved.json", json.dumps(file).encode()))
        again = json.loads((await game.gm.do("char export", name)).file)
        assert_same_sheets({name: file}, {name: again})


async def test_the_small_game_goes_on(database_url, tmp_path):
    dump = (files.FORMATS / SMALL_GAME).read_text(encoding="utf-8")
    then = json.loads(dump.splitlines()[0].removeprefix("--"))
    async with playing(f"sqlite:///{tmp_path}/seats.db") as game:
        seats = seat(game, (), ())
    await restore(renumbered(dump, {id: seats[name].id for name, id in then.items()}), database_url)
    async with playing(database_url, later=True) as game:
        # The category has a GM, so it is one campaign, even in a channel where nobody has played.
        sibling = game.server.create_text_channel("sibling", category=game.category)
        party = await game.gm.at(sibling).do("party", "dodge", dice=[21, 61])
        assert "Magda" in party.text and "Otto" in party.text
        await campaign.play_on(game)
