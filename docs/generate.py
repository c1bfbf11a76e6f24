"""Make the docs' tables and pictures from the product: `python -m docs.generate`.

The cards' pictures are taken in simcord, and need `chromium` on the PATH.
"""

import asyncio
import re
from pathlib import Path

from bot.cogs.odds.cards.odds import odds_card
from docs.photographs import photograph_the_first_evening
from rules.characters.ability_file import ROWS
from rules.language.text import ENGLISH, percent
from rules.odds.forecast import Question, forecast
from rules.odds.samples import at
from rules.rolls.terms import Terms
from rules.variants.presets import PRESETS
from rules.variants.settings import VARIANTS

DOCS = Path(__file__).parent
DUEL = {"request": at(69, opposed=True), "others": (at(54, opposed=True),)}
AT_45 = {"request": at(45)}

FIGURES = {
    "45 succeeds": (AT_45, lambda f: str(percent(f.once.passed))),
    "45 is a Critical": (AT_45, lambda f: str(percent(f.once.critical))),
    "45 succeeds when Easy": (
        {"request": at(45, Terms("easy"))},
        lambda f: str(percent(f.once.passed)),
    ),
    "45 succeeds with two helpers at 45": (
        AT_45 | {"helpers": (at(45),) * 2},
        lambda f: str(percent(f.once.passed)),
    ),
    "69 beats 54": (DUEL, lambda f: str(percent(f.once.win))),
    "69 draws with 54": (DUEL, lambda f: str(percent(f.once.draw))),
    "Mean rolls for 45 to reach 10": (AT_45 | {"goal": 10}, lambda f: f"{f.extended.mean:.1f}"),
}


def table(heading, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows))


def variants_table():
    def users(variant, value):
        names = [name for name, rules in PRESETS.items() if rules.value_of(variant) == value]
        return "all" if len(names) == len(PRESETS) else ", ".join(names)

    rows = [
        (f"`{variant}`", f"`{value}`", str(meaning), users(variant, value))
        for variant, values in VARIANTS.items()
        for value, meaning in values.items()
    ]
    return table(["Variant", "Value", "Meaning", "In presets"], rows)


def odds_table():
    rows = [
        (name, *(figure(forecast(Question(rules, **asked))) for rules in PRESETS.values()))
        for name, (asked, figure) in FIGURES.items()
    ]
    return table(["Skill", *(f"`{name}`" for name in PRESETS)], rows)


def talents_table():
    def said(cell):
        entries = [entry for entry in cell.split("; ") if entry not in ("", "played", "rest")]
        notes = {"played": "see above", "rest": "the rest is yours" if entries else "yours"}
        marks = [note for mark, note in notes.items() if mark in cell.split("; ")]
        return "; ".join([*(f"`{entry}`" for entry in entries), *marks])

    rows = [
        (row["name"], said(row["fourth"]), said(row["fifth"]), row["when"])
        for row in sorted(ROWS, key=lambda row: row["name"])
        if {row["fourth"], row["fifth"]} - {"", "rest"}
    ]
    return table(["Name", "Fourth edition", "Fifth", "`may`: when"], rows)


def pages():
    """Each page that holds a table, as it should read."""
    for page, mark, text in (
        ("rules.md", "variants", variants_table()),
        ("talents.md", "talents", talents_table()),
        ("odds.md", "odds", odds_table()),
    ):
        between = rf"(?s)(?<=<!-- {mark} -->\n).*(?=<!-- /{mark} -->)"
        yield DOCS / page, re.sub(between, text, (DOCS / page).read_text(encoding="utf-8"))


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, encoding="utf-8")
    duels = [forecast(Question(rules, **DUEL)) for rules in PRESETS.values()]
    (DOCS / "pictures/presets.png").write_bytes(odds_card(duels, ENGLISH).file.data)
    asyncio.run(photograph_the_first_evening())
