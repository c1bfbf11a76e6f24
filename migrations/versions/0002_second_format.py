"""Rolls store their modifiers, and a player's sheet owns their Wounds."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

_PAGE = 1000
_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
# What each quality did in format 0001, in the order that cards gave them.
_ON_THE_ROLL = {
    "accurate": (10, "target"),
    "precise": (1, "level on a success"),
    "imprecise": (-1, "level after floors"),
    "defensive": (1, "level after floors"),
    "impale": (1, "critical on tens"),
    "dangerous": (1, "fumble on nines"),
}
_ON_A_HIT = {
    "damaging": (1, "units for margin"),
    "impact": (1, "units added"),
    "undamaging": (1, "armour twice"),
}

_records = sa.table(
    "records",
    *(sa.column(name, sa.BigInteger) for name in ("id", "parent_id", "position", "channel_id")),
    sa.column("body", sa.Text),
)
_steps = sa.table(
    "steps",
    sa.column("fight_id", sa.BigInteger),
    sa.column("number", sa.BigInteger),
    sa.column("body", sa.Text),
)
_documents = sa.table(
    "documents",
    sa.column("server_id", sa.BigInteger),
    sa.column("id", sa.BigInteger),
    sa.column("kind", sa.Text),
    sa.column("body", sa.Text),
)


def upgrade() -> None:
    _create_random_tables()
    # What each character is to be told: the fights that hold it, and where it has played.
    fights: dict[int, set[int]] = defaultdict(set)
    seen_in: dict[int, set[int]] = defaultdict(set)
    waiting: dict[int, list[Json]] = defaultdict(list)
    categories: dict[int, int] = {}
    running, named = [], _take_named()
    for record in _every_record():
        for who in _people(record) if not record.get("secret") else ():
            seen_in[who.get("character_id", 0)].add(record["channel_id"])
        _note_category(record.get("scopes", ()), categories)
        if link := record.get("link"):
            character_id = record["rolls"][0]["who"].get("character_id")
            if (record["who"]["user_id"], link["test_id"], character_id) in named:
                _save(record | {"link": link | {"named": True}})
        if record["kind"] == "attack":
            _save(_attack(record))
            if record.get("fight_id") and any(map(_waits, record["strikes"])):
                waiting[record["fight_id"]].append(record)
        elif record["kind"] == "fight" and not record.get("ended"):
            running.append(record)
        elif record["kind"] == "fight":
            _fight(record, [], {})
        elif record.get("link", {}).get("undone"):
            _update(_records, record["id"], parent_id=record["link"]["test_id"], position=0)

    wounds = {}
    for fight in running:
        for key, one in _everyone(fight.get("battle", {})):
            member = fight["roster"][key]
            character_id = member["who"].get("character_id", 0)
            fights[character_id].add(fight["id"])
            if not (one.get("npc") or member.get("moved_on")) and (pool := _pool(one, member)):
                wounds[character_id] = pool
    sheets = _characters(wounds, fights, seen_in, categories)
    for fight in running:
        _fight(fight, waiting[fight["id"]], sheets)
    _create_redraws()
    _create_listings()


def _create_redraws() -> None:
    op.create_table(
        "redraws",
        sa.Column("record_id", _ID, primary_key=True, autoincrement=False),
        sa.Column("server_id", _ID, nullable=False),
    )


def _create_listings() -> None:
    listings = op.create_table(
        "listings",
        sa.Column("server_id", _ID, primary_key=True, autoincrement=False),
        sa.Column("id", _ID, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "body")),
        sqlite_with_rowid=False,
    )
    fields, rows = ("id", "owner_id", "owner_name", "name", "home", "seen_in"), []
    characters = sa.select(_documents).where(_documents.c.kind == "character")
    for server_id, id, _, body in op.get_bind().execute(characters):
        listing = {name: value for name, value in json.loads(body).items() if name in fields}
        key = {"server_id": server_id, "id": id}
        rows.append(key | {"name": _folded(listing["name"]), "body": _text(listing)})
    if rows:
        op.get_bind().execute(sa.insert(listings), rows)


def _folded(name: str) -> str:
    def tells_apart(letter: str) -> bool:
        if (kind := unicodedata.category(letter))[0] == "M":
            return not ("\u0300" <= letter <= "\u036f" or "\ufe00" <= letter <= "\ufe0f")
        return letter.isalnum() or kind == "So"

    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(tells_apart, letters.translate(str.maketrans("łøđıħ", "lodih"))))


def _create_random_tables() -> None:
    op.create_table(
        "random_tables",
        sa.Column("server_id", _ID, primary_key=True, autoincrement=False),
        sa.Column("id", _ID, primary_key=True, autoincrement=False),
        sa.Column("scope_id", _ID, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("key", "name", "die")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("length", "size")),
        sa.Column("gms_only", sa.Boolean, nullable=False),
        sa.Column("replaced_by", _ID, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )


def _take_named() -> set[tuple[int, int, int]]:
    """Who rolled in which extended test for a character that they named. The rolls now say so."""
    connection, columns, named = op.get_bind(), _documents.c, set()
    query = sa.select(_documents).where(columns.kind == "player", columns.body.contains('"usual"'))
    for server_id, id, kind, body in connection.execute(query).all():
        player = json.loads(body)
        named |= {(id, int(test), last[1]) for test, last in player.pop("usual", {}).items()}
        own = columns.server_id == server_id, columns.kind == kind, columns.id == id
        connection.execute(sa.update(_documents).where(*own).values(body=_text(player)))
    return named


def _every_record() -> Iterator[Json]:
    """Those that name a character or hold something to convert."""
    body, last = _records.c.body, -1
    wanted = sa.or_(
        *(
            body.contains(mark)
            for mark in ('"character_id"', '"undone"', '"fight"', '"attack"', '"scopes"')
        )
    )
    query = sa.select(_records.c.id, body).where(wanted).order_by(_records.c.id).limit(_PAGE)
    while rows := op.get_bind().execute(query.where(_records.c.id > last)).all():
        yield from (json.loads(row.body) for row in rows)
        last = rows[-1].id


def _people(record: Json) -> list[Json]:
    return [one["who"] for one in (*record.get("rolls", ()), *record.get("roster", {}).values())]


def _note_category(scopes: list[int], categories: dict[int, int]) -> None:
    """`scopes` runs from the server to a channel. One that is in no category gets 0."""
    if len(scopes) > 1:
        categories[scopes[-1]] = scopes[1] if scopes[2:] else 0


def _waits(strike: Json) -> bool:
    return not (strike.get("rolls") or strike.get("withdrawn"))


def _attack(record: Json) -> Json:
    for strike in record["strikes"]:
        typed = strike["attacker"]["ask"].get("terms", {}).get("advantage", 0)
        _modifiers(strike["attacker"]["ask"], strike["stance"])
        sides = zip(
            strike.get("rolls", ()),
            (strike["stance"], strike.get("guard", {})),
            (typed, 0),
            strict=False,
        )
        for index, stance, own in sides:
            roll = record["rolls"][index]
            versions = [*roll.get("earlier", ()), roll["now"]]
            points = {one["ask"].get("terms", {}).get("advantage", 0) for one in versions}
            for attempt in versions:
                _modifiers(attempt["ask"], stance)
                if record.get("fight_id") and len(points) == 1 and max(points) > own:
                    _track(attempt["ask"], own)
    if record.get("on_reloader") and record.get("steps_before"):
        record["steps_before"] -= 1
    return record


def _modifiers(ask: Json, stance: Json) -> None:
    on_roll = ask.pop("qualities", ())
    on_hit = {
        "".join(filter(str.isalnum, name.lower()))
        for name in stance.get("weapon", {}).get("qualities", ())
    }
    found = [(name, _ON_THE_ROLL[name]) for name in _ON_THE_ROLL if name in on_roll]
    found += [(name, _ON_A_HIT[name]) for name in _ON_A_HIT if name in on_hit]
    if found:
        ask["modifiers"] = [
            {"source": name.title(), "amount": amount, "moves": moves}
            for name, (amount, moves) in found
        ]


def _track(ask: Json, typed: int) -> None:
    """Advantage above what was typed came from the tracker."""
    points = ask["terms"].pop("advantage")
    ask["terms"] |= {"advantage": typed} if typed else {}
    if not ask["terms"]:
        del ask["terms"]
    tracked = {"source": "Advantage", "amount": points, "moves": "advantage", "tracked": True}
    ask["modifiers"] = [*ask.get("modifiers", ()), tracked]


def _everyone(battle: Json) -> list[tuple[str, Json]]:
    return [*battle.get("combatants", {}).items(), *battle.get("departed", {}).items()]


def _pool(combatant: Json, member: Json) -> Json | None:
    if combatant.get("wounds") is None or not member.get("wounds"):
        return None
    return {"left": combatant["wounds"], "full": member["wounds"]["full"]}


def _characters(
    wounds: dict[int, Json],
    fights: dict[int, set[int]],
    seen_in: dict[int, set[int]],
    categories: dict[int, int],
) -> dict[int, Json]:
    """Convert each character, and give the health of those who are in a fight."""
    connection, columns, health = op.get_bind(), _documents.c, {}
    characters, scopes = [], defaultdict[int, set[int]](set)
    for server_id, id, kind, body in connection.execute(sa.select(_documents)).all():
        document = json.loads(body)
        for scope, character_id in document.get("active", {}).items():
            seen_in[character_id].add(int(scope))
        _note_category(document.get("home", ()), categories)
        if kind == "scope":
            scopes[server_id].add(id)
        if kind == "character":
            characters.append((server_id, document))
    channels = set(connection.scalars(sa.select(_records.c.channel_id).distinct()))
    for server_id, character in characters:
        id, sheet = character["id"], character["sheet"]
        if id in wounds and not character.get("home"):
            sheet["wounds"] = wounds[id] | {"full": sheet.get("wounds", wounds[id])["full"]}
        if fights.get(id):
            character["fights"] = sorted(fights[id])
            health[id] = {"wounds": sheet["wounds"]} if "wounds" in sheet else {}
        # A player of whom no category is known stays in the party of every one.
        known = {categories[channel] for channel in seen_in[id] if channel in categories}
        wider = character.get("home") or known or scopes[server_id] - channels
        character["seen_in"] = sorted(seen_in[id].union(wider, [server_id]) - {0})
        own = columns.server_id == server_id, columns.kind == "character", columns.id == id
        connection.execute(sa.update(_documents).where(*own).values(body=_text(character)))
    return health


def _fight(fight: Json, waiting: list[Json], sheets: dict[int, Json]) -> None:
    connection, roster = op.get_bind(), fight.get("roster", {})
    battle, mob = fight.get("battle", {}), fight.pop("mob", [])

    def convert(combatants: list[tuple[str, Json]]) -> None:
        for key, one in combatants:
            one |= {"health": {"wounds": pool}} if (pool := _pool(one, roster[key])) else {}
            one.pop("wounds", None)

    own = _steps.c.fight_id == fight["id"]
    steps = [
        json.loads(body)
        for (body,) in connection.execute(
            sa.select(_steps.c.body).where(own).order_by(_steps.c.number)
        ).all()
    ]
    for step in steps:
        event = step["event"]
        convert([*_everyone(step["before"]), *event.get("combatants", {}).items()])
        if shared := event.pop("mob", None):
            step["before"]["mob"] = shared
        if "attack_id" in event:
            event["record_id"] = event.pop("attack_id")
    convert(_everyone(battle))
    steps = _with_forced_passes(fight, steps, waiting)

    def append(event: Json) -> None:
        fight["steps"] = fight.get("steps", 0) + 1
        before = json.loads(_text(battle))
        steps.append(
            {"fight_id": fight["id"], "number": fight["steps"], "before": before, "event": event}
        )

    # A player who went on to another fight had Wounds here that were out of date.
    for key, one in _everyone(battle):
        now = sheets.get(roster[key]["who"].get("character_id", 0))
        if now and not one.get("npc") and now != (was := one.get("health", {})):
            append({"type": "carried", "key": int(key), "before": was, "after": now})
            one["health"] = now
    # An attack that waits is now a step, so that calling it off gives the turn back.
    pending = [one for one in waiting if not one.get("on_reloader")]
    keys = {
        s["attacker"]["who"]["key"] for one in pending for s in one["strikes"] if not s.get("extra")
    }
    battle |= {"mob": rest} if (rest := sorted(set(mob) - keys)) else {}
    for attack in pending:
        _save(attack | {"steps_before": fight.get("steps", 0)})
        append({"type": "declared", "record_id": attack["id"]})
    battle |= {"mob": mob} if mob else {}

    latest = {name: fight.pop(name) for name in ("last_roll", "last_roll_since") if name in fight}
    for _, one in _everyone(battle):
        one |= {name: value for name, value in latest.items() if value}
    if roster:
        fight["roster"] = {key: _numbered(member["who"], roster) for key, member in roster.items()}
    connection.execute(sa.delete(_steps).where(own))
    if steps:
        rows = [{"fight_id": fight["id"], "number": s["number"], "body": _text(s)} for s in steps]
        connection.execute(sa.insert(_steps), rows)
    _save(fight)


def _with_forced_passes(fight: Json, steps: list[Json], waiting: list[Json]) -> list[Json]:
    """Removing whoever was acting passed the turn too, which is now a step of its own."""
    states, new, numbers = (
        [*(step["before"] for step in steps), fight.get("battle", {})],
        list[Json](),
        [0],
    )
    for step, after in zip(steps, states[1:], strict=True):
        before, event = step["before"], step["event"]
        new.append(step | {"number": len(new) + 1})
        numbers.append(len(new))
        if (
            event["type"] == "removed"
            and before.get("current") in event["keys"]
            and "current" in after
        ):
            staying = dict(before["combatants"])
            gone = {str(key): staying.pop(str(key)) for key in event["keys"]}
            left = before | {"combatants": staying, "departed": before.get("departed", {}) | gone}
            to = {"round": after.get("round", 1), "key": after["current"]}
            passed: Json = {"type": "passed", "to": to, "forced": True}
            new.append(step | {"number": len(new) + 1, "before": left, "event": passed})
    if len(new) > len(steps):
        ids = {step["event"].get("record_id", 0) for step in steps} | {one["id"] for one in waiting}
        found = (
            op.get_bind().scalars(sa.select(_records.c.body).where(_records.c.id.in_(ids))).all()
        )
        for attack in (*map(json.loads, found), *waiting):
            for owner, name in (
                (attack, "steps_before"),
                *((s, "step") for s in attack["strikes"]),
            ):
                owner |= (
                    {name: numbers[owner[name]]} if 0 < owner.get(name, 0) < len(numbers) else {}
                )
            _save(attack)
        since = fight.get("last_roll_since", 0)
        fight |= {"steps": len(new), "last_roll_since": numbers[min(since, len(steps))]}
    return new


def _numbered(who: Json, roster: Json) -> Json:
    """The bare name of an NPC means every copy, so the first of several needs its number."""
    names = {member["who"]["name"] for member in roster.values()}
    first = who.get("home") and f"{who['name']} 2" in names and f"{who['name']} 1" not in names
    return who | {"name": f"{who['name']} 1"} if first else who


def _text(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _save(record: Json) -> None:
    _update(_records, record["id"], body=_text(record))


def _update(table: sa.TableClause, id: int, **values: object) -> None:
    op.get_bind().execute(sa.update(table).where(table.c.id == id).values(**values))
