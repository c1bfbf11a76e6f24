"""The rows of `abilities.csv`, which lies beside this file. docs/contributing.md describes it."""

import csv
from importlib.resources import files

_TEXT = files("rules.characters").joinpath("abilities.csv").read_text(encoding="utf-8-sig")

ROWS: list[dict[str, str]] = list(csv.DictReader(_TEXT.splitlines()))
