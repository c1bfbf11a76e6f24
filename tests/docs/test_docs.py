import re

from docs import first_evening
from docs.generate import DOCS, pages

PAGES = [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def test_generated_tables_are_current():
    for path, text in pages():
        assert path.read_text(encoding="utf-8") == text, "run: python -m docs.generate"


async def test_every_command_is_listed_with_its_options(game):
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for command in game.env.bot.tree.walk_commands():
        if hasattr(command, "parameters"):
            options = ", ".join(f"`{o.display_name}`{'*' * o.required}" for o in command.parameters)
            assert f"| `/{command.qualified_name}` | {options} |".replace("  ", " ") in text


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                assert anchor in map(anchor_of, headings), f"{page.name} links to {file}#{anchor}"


async def test_the_first_evening_goes_as_its_page_says(game):
    shown = {
        name: "\n".join(card.text for card in cards)
        async for name, cards in first_evening.play(game)
    }
    page = first_evening.PAGE.read_text(encoding="utf-8")
    assert re.findall(r'src="pictures/(\w+)\.png"', page) == [*shown]
    assert all((DOCS / f"pictures/{name}.png").exists() for name in shown)
    # A sword of 3 + 4 and a margin of 4. Then the goblin's 7 and a margin of 3, less 4 and 1.
    assert "Magda hits Goblin 1 · right arm · 11 damage" in shown["blow"]
    assert "Goblin 3 hits Otto · body · 5 Wounds" in shown["fight"]
    assert "Goblin 1 · down" in shown["fight"]
    assert "Otto · Wounds 10/15 · Fortune 3/3" in game.last().text
