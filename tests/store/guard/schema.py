"""The stored format as plain data, which can be kept, compared and used to read old rows."""

import json
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

from tests.store.guard import internals

_SCALARS = {
    types.IntType: "int",
    types.FloatType: "float",
    types.StrType: "str",
    types.BoolType: "bool",
    types.NoneType: "null",
}


class Part(NamedTuple):
    """A field's value, or one struct in it. A leaf holds no struct."""

    label: str
    field: dict
    value: Any
    is_leaf: bool
    struct: str = ""


def snapshot(roots=internals.ROOTS):
    """Today's format. `words` are the lists whose entries are stored, or sent, as plain text."""
    structs = {}
    return {
        "roots": {name: _type(types.type_info(kind), structs) for name, kind in roots.items()},
        "structs": dict(sorted(structs.values(), key=lambda named: named[0])),
        "words": {name: sorted(words) for name, words in internals.WORDS.items()},
        "export": internals.EXPORT,
        "sql": {
            dialect.name: sorted(_statements(dialect))
            for dialect in (sqlite.dialect(), postgresql.dialect())
        },
    }


def _statements(dialect):
    for table in internals.TABLES:
        for statement in (CreateTable(table), *map(CreateIndex, table.indexes)):
            yield " ".join(str(statement.compile(dialect=dialect)).split())


def _type(kind, structs):
    match kind:
        case types.StructType():
            return {"struct": _struct(kind, structs)}
        case types.UnionType():
            return {"one of": [_type(one, structs) for one in kind.types]}
        case types.LiteralType():
            return {"literal": sorted(kind.values)}
        case types.EnumType():
            return {"literal": sorted(member.value for member in kind.cls)}
        case types.VarTupleType() | types.ListType():
            return {"list": _type(kind.item_type, structs)}
        case types.FrozenSetType() | types.SetType():
            return {"set": _type(kind.item_type, structs)}
        case types.TupleType():
            return {"tuple": [_type(one, structs) for one in kind.item_types]}
        case types.DictType():
            return {"map": [_type(kind.key_type, structs), _type(kind.value_type, structs)]}
    assert type(kind) in _SCALARS, f"Teach {__name__} to describe {kind} before storing one."
    return _SCALARS[type(kind)]


def _struct(kind, structs):
    if kind.cls not in structs:
        name, fields = kind.cls.__name__, {}
        assert not kind.array_like, f"{name} must be stored with the names of its fields."
        assert kind.forbid_unknown_fields, f"{name} would erase the fields that it does not know."
        assert name not in dict(structs.values()), f"Two stored values are called {name}."
        structs[kind.cls] = name, fields
        if kind.tag_field:
            fields[kind.tag_field] = {"type": {"literal": [kind.tag]}, "tag": True}
        for field in kind.fields:
            fields[field.encode_name] = {"type": _type(field.type, structs), **_default(field)}
    return structs[kind.cls][0]


def _default(field):
    if field.required:
        return {}
    default = field.default_factory() if field.default is types.NODEFAULT else field.default
    return {"default": json.loads(msgspec.json.encode(default, order="deterministic"))}


def _tag(schema, name):
    """The field that tells a struct from the others in a union, and its value."""
    tags = (
        (key, field["type"]["literal"][0])
        for key, field in schema["structs"][name].items()
        if field.get("tag")
    )
    return next(tags, None)


def differences(old, new):
    """A line for each thing that differs. The names of classes and the order of fields do not."""
    was, now = _flattened(old), _flattened(new)
    same = {path for path in was.keys() & now.keys() if was[path][1] == now[path][1]}
    changed = (was.keys() | now.keys()) - same
    found = set()
    for path in changed:
        # Whatever lies within a field that is new or gone is part of that one change.
        if any((path[:end] in was) != (path[:end] in now) for end in range(1, len(path))):
            continue
        label = (now.get(path) or was[path])[0]
        if path not in was:
            found.add(f"{label} is new")
        elif path not in now:
            found.add(f"{label} is gone")
        else:
            found.add(f"{label} was {was[path][1]}, and is {now[path][1]}")
    return sorted(found)


def _flattened(schema):
    """Each path into the stored data, with a name for it and what is there."""
    flat = {("export",): ("The export's heading", json.dumps(schema["export"]))}

    def describe(kind, path, within):
        if isinstance(kind, str):
            return kind
        ((shape, inner),) = kind.items()
        if shape == "literal":
            return " | ".join(map(repr, inner))
        if shape == "one of":
            return " | ".join(sorted(describe(one, path, within) for one in inner))
        if shape != "struct":
            parts = enumerate(inner if isinstance(inner, list) else [inner])
            return f"{shape}[{', '.join(describe(one, (*path, n), within) for n, one in parts)}]"
        tag = _tag(schema, inner)
        for key, field in () if inner in within else schema["structs"][inner].items():
            place = (*path, tag, key)
            default = f" = {json.dumps(field['default'])}" if "default" in field else ""
            flat[place] = (
                f"{inner}.{key}",
                describe(field["type"], place, {*within, inner}) + default,
            )
        return f"<{tag[1]}>" if tag else "struct"

    for name, kind in schema["roots"].items():
        flat["root", name] = f"A stored {name}", describe(kind, ("root", name), set())
    for group in ("words", "sql"):
        for name, entries in schema[group].items():
            flat |= {(group, name, entry): (f"{name}: {entry}", "") for entry in entries}
    return flat


def spelled_out(schema, root, data):
    """Every part of a stored value by its path, with that format's defaults filled in."""
    return dict(_leaves(schema, schema["roots"][root], data, (), root, {}))


def _leaves(schema, kind, data, path, label, field):
    ((shape, inner),) = ({kind: None} if isinstance(kind, str) else kind).items()
    if shape == "one of" and data is not None:
        chosen = next(one for one in inner if _fits(schema, one, data))
        yield from _leaves(schema, chosen, data, path, label, field)
        return
    if shape == "struct":
        fields = schema["structs"][inner]
        assert data.keys() <= fields.keys(), f"{inner} has no {data.keys() - fields.keys()}"
        yield path, Part(label, field, data, False, inner)
        for key, own in fields.items():
            value = data[key] if key in data else own["default"]
            yield from _leaves(schema, own["type"], value, (*path, key), f"{inner}.{key}", own)
    elif shape in ("list", "map") and '"struct"' in json.dumps(inner) and data:
        yield path, Part(label, field, data, False)
        items, of = (data.items(), inner[1]) if shape == "map" else (enumerate(data), inner)
        for key, item in items:
            yield from _leaves(schema, of, item, (*path, key), label, field)
    elif shape == "tuple" and '"struct"' in json.dumps(inner):
        for key, (of, item) in enumerate(zip(inner, data, strict=True)):
            yield from _leaves(schema, of, item, (*path, key), label, field)
    else:
        yield path, Part(label, field, sorted(data) if shape == "set" else data, True)


def _fits(schema, kind, data):
    if isinstance(kind, dict) and "struct" in kind:
        tag = _tag(schema, kind["struct"])
        return isinstance(data, dict) and (not tag or data[tag[0]] == tag[1])
    return kind != "null" and (not isinstance(data, dict) or "map" in kind)


def unused(schema, values):
    """The fields that no value sets, and the literals that none holds, given `(root, data)`s."""
    wanted = set()
    for name, fields in schema["structs"].items():
        for key, field in fields.items():
            kind = field["type"]
            choices = kind.get("one of", [kind]) if isinstance(kind, dict) else []
            words = [w for one in choices if isinstance(one, dict) for w in one.get("literal", ())]
            wanted |= {f"{name}.{key}", *(f"{name}.{key} = {word!r}" for word in words)}
    for root, data in values:
        for label, field, value, is_leaf, _ in spelled_out(schema, root, data).values():
            if is_leaf:
                wanted.discard(f"{label} = {value!r}")
            if "default" not in field or value != field["default"]:
                wanted.discard(label)
    return sorted(wanted)
