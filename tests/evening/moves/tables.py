"""A group's own tables."""

from tests.evening.moves.moment import command, move

NAMES = ("Weather", "Weather", "Oops", "Crithead", "Critarm", "Critbody", "Critleg")
# Rows have no words, so that any on a card are the bot's own.
ROWS = ("01-50 ☀ 51-00 ☂", "1-3 ☀ 6-8 ☂ 8+ ❄", "1-100 **☀** <#1>", "☀ ☂")


@command("table import", "settings", 1.5, "table_paste", "table_page", "table_access")
def import_a_table(now):
    file = ("table.csv", "d10;☁\n1-5;☀\n6-9;☂\n".encode())
    source = now.pick({"text": now.pick(*ROWS)}, {"text": ROWS[0]}, {"file": file}, {})
    return now.gm(), {"name": now.pick(*NAMES)} | source


@command("table roll", "settings", 1.5)
def roll_on_a_table(now):
    options = {"modifier": now.maybe(0.4, 1000, -1000), "secret": now.maybe(0.3, True)}
    return now.anyone(), {"name": now.pick(*NAMES)} | options


@command("table show", "settings", 0.5)
def show_a_table(now):
    return now.anyone(), {"name": now.maybe(0.7, *NAMES)}


@command("table delete", "settings", 0.4, "table_delete")
def delete_a_table(now):
    return now.gm(), {"name": now.maybe(0.9, *NAMES)}


@move("settings", 0.4, "table_undo", "table_copy", "table_again")
async def revise_a_table(now):
    gm, name = now.gm(), {"name": now.pick(*NAMES)}
    for rows in ROWS[:2]:
        await now.type("table import", gm, name | {"text": rows})
    await now.type("table roll", gm, name)
    await now.type("table show", gm, name)
