"""The files that are kept for each revision, and which of them are released."""

import json
from hashlib import sha256
from pathlib import Path

FORMATS = Path(__file__).parents[1] / "formats"
# In the form that `sha256sum --check` reads. A revision is released once its files are listed.
PINS = FORMATS / "released.sha256"
NAMES = SCHEMA, DUMP, GAME = "schema.json", "database.sql", "game.json"


def pins():
    lines = PINS.read_text(encoding="utf-8").splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


def released():
    return sorted({name.split("/")[0] for name in pins() if "/" in name})


def revisions():
    return sorted(file.parent.name for file in FORMATS.glob(f"*/{SCHEMA}"))


def digest(name):
    """Read as text, so that a checkout with other line endings gives the same."""
    return sha256((FORMATS / name).read_text(encoding="utf-8").encode()).hexdigest()


def release(revision):
    with PINS.open("a", encoding="utf-8") as file:
        file.writelines(f"{digest(f'{revision}/{name}')}  {revision}/{name}\n" for name in NAMES)


def read(revision, name):
    return (FORMATS / revision / name).read_text(encoding="utf-8")


def write(revision, name, text):
    (FORMATS / revision).mkdir(exist_ok=True)
    (FORMATS / revision / name).write_text(text + "\n", encoding="utf-8")


def as_json(data, depth, margin=""):
    """JSON that is unfolded only so deep, so that a diff has a line for each field or record."""
    if not (depth and data and isinstance(data, dict | list)):
        return json.dumps(data, ensure_ascii=False)
    inner, is_dict = margin + " ", isinstance(data, dict)
    items = (
        [f"{json.dumps(key)}: {as_json(one, depth - 1, inner)}" for key, one in data.items()]
        if is_dict
        else [as_json(one, depth - 1, inner) for one in data]
    )
    first, last = "{}" if is_dict else "[]"
    return f"{first}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{last}"
