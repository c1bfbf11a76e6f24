import re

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
