"""Nothing that is stored changes without a new revision, and no released file changes at all."""

import copy
import json
from functools import partial
from typing import Literal

import msgspec
import pytest

from tests.store import make_format
from tests.store.databases import HEAD
from tests.store.guard import files, internals, schema

each_release = pytest.mark.parametrize("revision", files.released())


def saved_schema(revision):
    return json.loads(files.read(revision, files.SCHEMA))


def test_the_code_stores_what_the_newest_revision_says():
    advice = "Run `python -m tests.store.make_format`."
    if HEAD in files.released():
        advice = f"Format {HEAD} is released, so add a revision in migrations/versions. {advice}"
    assert HEAD in files.revisions(), f"Revision {HEAD} has no saved format. {advice}"
    if changes := schema.differences(saved_schema(HEAD), schema.snapshot()):
        pytest.fail("\n  ".join([f"The stored format has changed. {advice}", *changes]))


def test_every_revision_but_the_newest_is_released():
    assert {"0001", *files.revisions()} - {HEAD} <= set(files.released())


@pytest.mark.parametrize(("name", "digest"), files.pins().items(), ids=files.pins())
def test_a_released_file_is_as_it_was(name, digest):
    assert files.digest(name) == digest, f"{name} is released. Restore it, and mend the code."


@each_release
def test_no_released_word_is_dropped(revision):
    """Buttons that were sent, and settings that were saved, hold these as text."""
    today = internals.WORDS | {"button": internals.BUTTONS}
    for kind, words in saved_schema(revision)["words"].items():
        assert set(words) <= set(today[kind])
    messages = json.loads(files.read(revision, files.GAME))["messages"]
    sent = {control.split(":")[0] for message in messages for control in message["controls"]}
    assert sent <= set(internals.BUTTONS)


async def test_a_released_format_is_not_made_again(monkeypatch):
    monkeypatch.setattr(make_format, "HEAD", "0001")
    with pytest.raises(SystemExit, match="0001 is released"):
        await make_format.main()


def stored(*fields, name="Inner", **options):
    struct = partial(msgspec.defstruct, kw_only=True, forbid_unknown_fields=True)
    inner = struct(name, fields, **{"tag": "inner"} | options)
    return schema.snapshot({"record": struct("Outer", [("all", dict[int, inner])])})


NEED, SIDE = ("need", int, 0), ("side", Literal["a", "b"])


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        (stored(NEED, SIDE, ("luck", bool, False)), "Inner.luck is new"),
        (stored(SIDE), "Inner.need is gone"),
        (stored(("need", int, 1), SIDE), "Inner.need was int = 0, and is int = 1"),
        (stored(("need", int), SIDE), "Inner.need was int = 0, and is int"),
        (stored(("need", int | None, 0), SIDE), "Inner.need was int = 0, and is int | null = 0"),
        (stored(NEED, ("side", Literal["a"])), "Inner.side was 'a' | 'b', and is 'a'"),
        (stored(NEED, SIDE, rename={"need": "hard"}), "Inner.need is gone"),
        (stored(NEED, SIDE, tag="x"), "Outer.all was map[int, <inner>], and is map[int, <x>]"),
        (stored(NEED, SIDE, tag_field="kind"), "Inner.kind is new"),
    ],
)
def test_each_kind_of_change_is_named(changed, said):
    assert said in schema.differences(stored(NEED, SIDE), changed)


def test_a_value_that_takes_unknown_fields_cannot_be_stored():
    with pytest.raises(AssertionError, match="Inner would erase"):
        stored(NEED, forbid_unknown_fields=False)


def test_renaming_a_class_or_moving_a_field_changes_nothing():
    assert schema.differences(stored(NEED, SIDE), stored(SIDE, NEED, name="Other")) == []


def test_a_new_field_in_any_stored_value_is_a_change():
    today = schema.snapshot()
    for name in today["structs"]:
        later = copy.deepcopy(today)
        later["structs"][name]["novelty"] = {"type": "int", "default": 0}
        assert schema.differences(today, later) == [f"{name}.novelty is new"]


def test_so_is_a_change_of_table_setting_or_export():
    today, later = schema.snapshot(), schema.snapshot()
    later["sql"]["sqlite"].append("CREATE TABLE novelty")
    later["words"]["preset"].remove("wfrp4e")
    later["export"] = {"version": 99}
    assert len(schema.differences(today, later)) == 3


def test_a_new_button_is_no_new_format():
    assert "button" not in schema.snapshot()["words"]
