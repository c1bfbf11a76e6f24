"""Steps belong to actions and hold what they changed, and a player is in one fight at most.

The outcomes of old blows need the rules, so `bot.store.completion` works them out afterwards.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]
Patch = list[list[Any]]

_PAGE = 500
_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_GROUPS = ("combatants", "departed")
_WITH_DUES = ("attack", "casting", "channelling", "prayer", "round", "struggle")
_NOT_LABELS = {
    "Ablaze", "Besmirched", "Bleeding", "Blinded", "Broken", "Deafened", "Entangled", "Fatigued",
    "Fear", "Poisoned", "Prone", "Stunned", "Surprised", "Unconscious", "none", "Dead",
    "Critical Wounds",
}  # fmt: skip

_records = sa.table(
    "records",
    *(sa.column(name, sa.BigInteger) for name in ("id", "server_id")),
    sa.column("body", sa.Text),
)
_documents = sa.table(
    "documents",
    sa.column("server_id", sa.BigInteger),
    sa.column("id", sa.BigInteger),
    sa.column("kind", sa.Text),
    sa.column("body", sa.Text),
)
_old_steps = sa.table(
    "steps",
    sa.column("fight_id", sa.BigInteger),
    sa.column("number", sa.BigInteger),
    sa.column("body", sa.Text),
)
_redraws = sa.table(
    "redraws", sa.column("record_id", sa.BigInteger), sa.column("server_id", sa.BigInteger)
)


def upgrade() -> None:
    _convert_saved_prayers()
    conversion = _Conversion()
    for record in _every_record():
        conversion.convert_record(record)
    for fight in conversion.fights.values():
        conversion.convert_fight(fight)
    conversion.keep_each_in_one_fight()
    conversion.store()
    context.config.attributes["attacks without injuries"] = conversion.without_injuries


class _Conversion:
    def __init__(self) -> None:
        self.characters = {one["id"]: one for one in _characters()}
        self.fights = {one["id"]: one for one in _fights() if not one.get("ended")}
        self.steps: dict[int, list[Json]] = defaultdict(list)
        self.patches: dict[tuple[int, int], Patch] = defaultdict(list)
        self.without_injuries: set[int] = set()
        # The newest record of each running fight, and its records that still wait for an answer.
        self.last_played = {id: id for id in self.fights}
        self.waiting: dict[int, list[int]] = defaultdict(list)
        self.changed_fights: set[int] = set()
        # An old action has no id of its own, and no id of Discord's is below 0.
        self._new_actions = count(-1, -1)

    def convert_record(self, record: Json) -> None:
        was, kind, fight_id = _text(record), record["kind"], record.get("fight_id", 0)
        if record.get("link", {}).pop("undone", False):
            record["withdrawn"] = True
        if kind == "struggle" and not record.get("answers"):
            record["withdrawn"] = True
        if kind == "attack":
            record.pop("steps_before", None)
            if not record.pop("injures", False):
                self.without_injuries.add(record["id"])
            _limit_ripostes(record)
        if fight_id in self.fights:
            self.last_played[fight_id] = max(self.last_played[fight_id], record["id"])
            if kind in ("attack", "reload"):
                self.waiting[fight_id].append(record["id"])
        elif fight_id and kind in _WITH_DUES:
            record["fight_is_over"] = True
        if kind == "prayer":
            self._convert_prayer(record)
        elif kind == "call":
            self._convert_call(record)
        elif "0" in record.get("marks", {}) and not self._is_in_fight(record["marks"]["0"]):
            action = record["treatment"]["action"] = next(self._new_actions)
            self.patches[action, record["id"]].append([["marks", "0"]])
            self._add_mark_step(record, "0", action)
        if _text(record) != was:
            _save(record)

    def _convert_prayer(self, prayer: Json) -> None:
        lifted, sin = prayer.pop("atoned", 0), prayer.get("sin", 0)
        id = prayer["caster"].get("character_id", 0)
        if id in self.characters and sin and not (prayer.get("typed") or prayer.get("withdrawn")):
            change = [{"counters": {"Sin": sin}}, {"counters": {"Sin": sin - lifted}}]
            event = {"type": "atoned", "record_id": prayer["id"]}
            self._add_own_step(id, prayer, prayer["id"], event, points={id: change})

    def _convert_call(self, call: Json) -> None:
        for part, row in enumerate(call.get("rows", ())):
            mark = call.get("marks", {}).get(str(part))
            if mark and self._is_in_fight(mark):
                continue
            for place, index in enumerate(row.get("rolls", ())):
                action = call["rolls"][index]["action"] = next(self._new_actions)
                patch = self.patches[action, call["id"]]
                patch.append([["rows", part, "rolls"], row["rolls"][:place]])
                if mark and place == 0:
                    patch.append([["marks", str(part)]])
                    self._add_mark_step(call, str(part), action)

    def _is_in_fight(self, mark: Json) -> bool:
        return mark.get("fight_id") in self.fights

    def _add_mark_step(self, record: Json, part: str, action: int) -> None:
        mark = record["marks"][part]
        id = mark["who"].get("character_id", 0)
        is_copy = mark["who"].get("home") and mark["who"].get("key")
        if id in self.characters and not is_copy:
            event = {"type": "applied", "record_id": record["id"], "part": int(part)}
            change = [mark.get("before", {}), mark.get("after", {})]
            self._add_own_step(id, record, action, event, health={id: change})

    def _add_own_step(self, id: int, record: Json, action: int, event: Json, **sheets: Any) -> None:
        step = {"action": action, "event": event, "subject": 1, "rules": record["rules"]}
        self.steps[id].append(step | sheets)

    def convert_fight(self, fight: Json) -> None:
        for key, who in fight.get("roster", {}).items():
            character = self.characters.get(who.get("character_id", 0))
            if not who.get("home") and (character is None or character.get("home")):
                fight["roster"][key] = {name: who[name] for name in who if name != "character_id"}
        own = _old_steps.c.fight_id == fight["id"]
        query = sa.select(_old_steps.c.body).where(own).order_by(_old_steps.c.number)
        old_steps = [json.loads(body) for body in op.get_bind().scalars(query)]
        changes, after = [], fight.get("battle", {})
        for old in reversed(old_steps):
            before = _rewound(old, after)
            changes.append(_what_changed(fight, before, after))
            after = before
        for old, changed in zip(old_steps, reversed(changes), strict=True):
            self._convert_step(fight, old["event"], *changed)

    def _convert_step(self, fight: Json, event: Json, changed: Json, unchanged: Json) -> None:
        """An event about several people becomes a step for each. The first holds all changes."""
        steps = self.steps[fight["id"]]
        last = steps[-1] if steps else {"event": {}}
        begins_round = event["type"] == "passed" and last["event"].get("type") == "ended"
        role = "forced" if event.pop("forced", False) else "main"
        if event.pop("follows", False) or begins_round:
            action, role = last["action"], last["role"]
        else:
            action = self._action_of(event)
        if event["type"] == "carried":
            role = "aside"
        for place, step in enumerate(self._steps_of(fight, event, action)):
            steps.append(
                {"action": action, "role": role} | step | (unchanged if place else changed)
            )

    def _action_of(self, event: Json) -> int:
        """An action that made a record has that record's id."""
        if event["type"] in ("declared", "seized", "worked", "reloaded", "ended"):
            return int(event["record_id"])
        if event["type"] == "answered" and event["key"] == "own":
            return int(event["record_id"])
        return next(self._new_actions)

    def _steps_of(self, fight: Json, event: Json, action: int) -> list[Json]:
        match event["type"]:
            case "adjusted":
                return _adjusted(event)
            case "afflicted":
                return [self._afflicted(fight, event, key) for key in event["keys"]]
            case "carried":
                event.pop("in_play", None)
                return [{"subject": event.pop("key"), "event": event | {"type": "resaved"}}]
            case "joined":
                for key, name in event.pop("renamed", {}).items():
                    self.patches[action, fight["id"]].append([["roster", key, "name"], name])
                joined = event["combatants"]
                event["combatants"] = {key: _apart_from_sheet(joined[key]) for key in joined}
            case "removed":
                for id, parts in event.pop("called_off", {}).items():
                    self._note_called_off(action, _load(int(id)), parts)
            case "ended":
                if previous := _load(event["record_id"]).get("previous"):
                    self.patches[action, previous].append([["lapsed"], False])
                    self.patches[action, fight["id"]].append([["round_end"], previous])
            case "fought" | "answered" | "applied":
                return [{"event": event, "subject": self._note_part(event, action)}]
        return [{"event": event}]

    def _afflicted(self, fight: Json, event: Json, key: int) -> Json:
        changes = event["changes"]
        if key in event.get("unlabelled", ()):
            changes = [change for change in changes if change["to"]["name"] in _NOT_LABELS]
        step: Json = {"subject": key, "event": _changed({"conditions": changes})}
        id = fight["roster"][str(key)].get("character_id", 0)
        if event.get("bought") and self.characters.get(id, {}).get("sheet", {}).get("fortune"):
            # What they had then is not known, and only the difference matters.
            cost = len(event["changes"])
            step["event"]["change"]["fortune"] = {"number": -cost}
            step["points"] = {id: [{"fortune": {"left": left, "full": cost}} for left in (cost, 0)]}
        return step

    def _note_called_off(self, action: int, record: Json, parts: list[int]) -> None:
        if record.get("kind") == "attack":
            patch = [[["strikes", place, "withdrawn"], False] for place in parts]
            self.patches[action, record["id"]] += patch
        elif record.get("kind") == "reload":
            self.patches[action, record["id"]].append([["answer"], ""])

    def _note_part(self, event: Json, action: int) -> int:
        """Note how a part of a record is undone, and give the combatant that it is about."""
        record = _load(event["record_id"])
        patch, rolls, subject = list[list[Any]](), list[int](), 0
        if not record:
            return subject
        if event["type"] == "fought":
            for place in event["strikes"]:
                patch.append([["strikes", place, "withdrawn"], True])
                if not record["strikes"][place].get("stray"):
                    rolls += record["strikes"][place].get("rolls", ())
        elif event["type"] == "answered":
            patch.append([["answers", event["key"]]])
            rolls += record.get("answers", {}).get(event["key"], {}).get("rolls", ())
            owing = record["rolls"][rolls[0]]["who"] if rolls else _owing(record, event["key"])
            subject = owing.get("key", 0)
        else:
            part = event.get("part", 0)
            patch.append([["marks", str(part)]])
            subject = record["marks"][str(part)]["who"].get("key", 0)
            if record["kind"] == "call":
                patch.append([["rows", part, "rolls"], []])
                rolls += record["rows"][part].get("rolls", ())
        for index in rolls:
            record["rolls"][index]["action"] = action
        _save(record)
        self.patches[action, record["id"]] += patch
        return subject

    def keep_each_in_one_fight(self) -> None:
        """A player stays in the fight that was played last."""
        placed: set[int] = set()
        newest_first = sorted(self.fights, key=self.last_played.__getitem__, reverse=True)
        fights = [self.fights[id] for id in newest_first]
        for group in _GROUPS:
            for fight in fights:
                for key in list(fight.get("battle", {}).get(group, {})):
                    who = fight["roster"][key]
                    id = 0 if who.get("home") else who.get("character_id", 0)
                    if id in placed:
                        self._remove(fight, key)
                    elif id and group == "combatants":
                        placed.add(id)

    def _remove(self, fight: Json, key: str) -> None:
        """Even from a fight that they have left, so that no undo there puts them back."""
        before = fight["battle"]
        after = before | {group: dict(before.get(group, {})) for group in _GROUPS}
        if key in after["combatants"]:
            after["departed"][key] = after["combatants"].pop(key)
            self.changed_fights.add(fight["id"])
            for id in self.waiting[fight["id"]]:
                _save(_called_off_for(_load(id), int(key)))
        fight["battle"] = after
        event = {"type": "removed", "keys": [int(key)]}
        step = {"action": next(self._new_actions), "role": "aside", "event": event}
        self.steps[fight["id"]].append(step | _what_changed(fight, before, after)[0])

    def store(self) -> None:
        connection = op.get_bind()
        op.drop_table("steps")
        steps, patches = _create_tables()
        for timeline, own in self.steps.items():
            if own:
                rows = [_step_row(timeline, number, step) for number, step in enumerate(own, 1)]
                connection.execute(sa.insert(steps), rows)
        for (action, record_id), patch in self.patches.items():
            if patch:
                row = {"action": action, "record_id": record_id, "body": _text(patch)}
                connection.execute(sa.insert(patches), row)
        for id, fight in self.fights.items():
            _save(fight | {"steps": len(self.steps[id])})
        for id in self.changed_fights:
            connection.execute(sa.delete(_redraws).where(_redraws.c.record_id == id))
            place = sa.select(_records.c.id, _records.c.server_id).where(_records.c.id == id)
            connection.execute(sa.insert(_redraws).from_select(["record_id", "server_id"], place))
        for character in self.characters.values():
            self._store_character(character)

    def _store_character(self, character: Json) -> None:
        server_id, was = character.pop("server_id"), _text(character)
        if "fights" in character:
            character["fights"] = [id for id in character["fights"] if id in self.fights]
        if steps := len(self.steps[character["id"]]):
            character["steps"] = steps
        sheet = character["sheet"]
        held = {condition["name"] for condition in sheet.get("conditions", ())}
        if {"Unconscious", "Bleeding"} <= held and sheet.get("wounds", {}).get("left"):
            sheet["waking"] = True
        if _text(character) != was:
            columns = _documents.c
            own = columns.server_id == server_id, columns.id == character["id"]
            update = sa.update(_documents).where(*own, columns.kind == "character")
            op.get_bind().execute(update.values(body=_text(character)))


def _create_tables() -> tuple[sa.Table, sa.Table]:
    def key(name: str) -> sa.Column[int]:
        return sa.Column(name, _ID, primary_key=True, autoincrement=False)

    steps = op.create_table(
        "steps",
        key("timeline"),
        key("number"),
        sa.Column("action", _ID, nullable=False),
        sa.Column("record_id", _ID),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("steps_by_action", "steps", ["action"])
    op.create_index("steps_by_record", "steps", ["record_id"])
    patches = op.create_table(
        "patches", key("action"), key("record_id"), sa.Column("body", sa.Text, nullable=False)
    )
    op.create_index("patches_by_record", "patches", ["record_id"])
    return steps, patches


def _step_row(timeline: int, number: int, step: Json) -> Json:
    place = {"timeline": timeline, "number": number}
    record_id = step["event"].get("record_id")
    return place | {"action": step["action"], "record_id": record_id, "body": _text(place | step)}


def _rewound(step: Json, after: Json) -> Json:
    """The fight before an old step. One from format 0001 has no `keys`, and holds it whole."""
    before: Json = dict(step["before"])
    if step.get("keys") is None:
        return before
    for group in _GROUPS:
        now, changed = after.get(group, {}), before.get(group, {})
        kept = step["keys"].get(group, len(now))
        order = list(now)[:kept] if isinstance(kept, int) else [str(key) for key in kept]
        before[group] = {key: changed[key] if key in changed else now[key] for key in order}
    return before


def _what_changed(fight: Json, before: Json, after: Json) -> tuple[Json, Json]:
    """What a step holds of these two states, and what a step after it that changes nothing does."""
    image, keys, health = dict(before), {}, {}
    for group in _GROUPS:
        old, new = before.get(group, {}), after.get(group, {})
        image[group] = {key: _apart_from_sheet(old[key]) for key in old if old[key] != new.get(key)}
        if list(old) != list(new):
            keys[group] = [int(key) for key in old]
    everyone = after.get("departed", {}) | after.get("combatants", {})
    for key, was in (before.get("departed", {}) | before.get("combatants", {})).items():
        change = [was.get("health", {}), everyone.get(key, was).get("health", {})]
        if change[0] != change[1] and not was.get("npc"):
            health[fight["roster"][key].get("character_id") or -int(key)] = change
    nobody = {name: value for name, value in after.items() if name not in _GROUPS}
    return {"before": image, "keys": keys, "health": health}, {"before": nobody}


def _apart_from_sheet(combatant: Json) -> Json:
    if combatant.get("npc"):
        return combatant
    return {name: value for name, value in combatant.items() if name != "health"}


def _changed(change: Json) -> Json:
    return {"type": "changed", "change": change}


def _adjusted(event: Json) -> list[Json]:
    event.pop("in_play", None)
    wounds, healed = event.pop("wounds", None), event.pop("healed", None)
    steps: list[Json] = []
    if wounds is not None or healed is not None:
        amount = {"number": healed} if wounds is None else {"number": wounds, "signed": False}
        steps += [{"subject": key, "event": _changed({"wounds": amount})} for key in event["keys"]]
    if not steps or event.keys() - {"type", "keys"}:
        steps.append({"event": event})
    return steps


def _limit_ripostes(attack: Json) -> None:
    """The limit went by the talent's name, and is now a modifier of its own."""
    for roll in attack.get("rolls", ()):
        modifiers = roll["now"]["ask"].get("modifiers", [])
        ripostes = [one for one in modifiers if one["source"] == "Riposte"]
        for riposte in ripostes:
            if riposte["moves"] == "strikes back":
                modifiers.append(riposte | {"moves": "strikes back in a round"})


def _owing(record: Json, key: str) -> Json:
    """Who had to roll a table's die. A blow's key is its place and a name that ends in a side."""
    place, _, name = key.partition(" ")
    if record["kind"] == "attack":
        strike = record["strikes"][int(place)]
        who: Json = strike["attacker"]["who"] if name.endswith("0") else strike["defender"]
    elif record["kind"] == "casting" and name:
        who = record["aims"][int(place)]["who"]
    else:
        who = record.get("caster", {})
    return who


def _called_off_for(record: Json, key: int) -> Json:
    for strike in record.get("strikes", ()):
        keys = strike["attacker"]["who"].get("key"), strike["defender"].get("key")
        if key in keys and not strike.get("rolls"):
            strike["withdrawn"] = True
    is_open = record.get("opponent") and not record.get("answer")
    if is_open and key in (record["opponent"].get("key"), record["reloader"].get("key")):
        record["answer"] = "declined"
    return record


def _convert_saved_prayers() -> None:
    """A prayer was only a name. Sheets are in characters, and in saves that are kept."""

    def with_named_prayers(value: Json) -> Json:
        if isinstance(value.get("prayers"), list):
            value["prayers"] = [{"name": name} for name in value["prayers"]]
        return value

    columns = _documents.c
    having = sa.select(_documents).where(columns.body.contains('"prayers":['))
    for row in op.get_bind().execute(having).all():
        own = columns.server_id == row.server_id, columns.id == row.id, columns.kind == row.kind
        body = _text(json.loads(row.body, object_hook=with_named_prayers))
        op.get_bind().execute(sa.update(_documents).where(*own).values(body=body))


def _characters() -> Iterator[Json]:
    query = sa.select(_documents.c.server_id, _documents.c.body)
    for server_id, body in op.get_bind().execute(query.where(_documents.c.kind == "character")):
        yield json.loads(body) | {"server_id": server_id}


def _fights() -> Iterator[Json]:
    is_fight = _records.c.body.contains('"kind":"fight"')
    return (record for record in _paged(is_fight) if record["kind"] == "fight")


def _every_record() -> Iterator[Json]:
    """Those that may hold something to convert, which most tests do not."""
    marks = ('"undone"', '"marks"', '"fight_id"', '"attack"', '"prayer"', '"call"')
    return _paged(sa.or_(*(_records.c.body.contains(mark) for mark in marks)))


def _paged(wanted: sa.ColumnElement[bool]) -> Iterator[Json]:
    query = sa.select(_records.c.id, _records.c.body).where(wanted).order_by(_records.c.id)
    last = -1
    while rows := op.get_bind().execute(query.where(_records.c.id > last).limit(_PAGE)).all():
        yield from (json.loads(row.body) for row in rows)
        last = rows[-1].id


def _load(id: int) -> Json:
    body = op.get_bind().scalar(sa.select(_records.c.body).where(_records.c.id == id))
    record: Json = json.loads(body or "{}")
    return record


def _save(record: Json) -> None:
    update = sa.update(_records).where(_records.c.id == record["id"])
    op.get_bind().execute(update.values(body=_text(record)))


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
