"""Finding every template in the source, with what a translator needs to know about it."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from discord import app_commands

from bot.chat.translator import CHOICE
from bot.client import COGS
from rules.language.text import SCOPES
from rules.variants.presets import PRESETS

ROOT = Path(__file__).parents[2]

# Where Discord limits a text: each argument by its position and name, what it is, and its length.
LIMITS = {
    "Button": [(0, "label", "A button", 80)],
    "Menu": [(0, "placeholder", "A menu's prompt", 150)],
    "Option": [(0, "label", "An entry in a menu", 100), (2, "about", "A line in a menu", 100)],
    "Form": [
        (0, "title", "A form's title", 45),
        (2, "label", "A form's label", 45),
        (4, "example", "A form's example", 100),
    ],
    "Card": [(0, "title", "A card's title", 256)],
}
DESCRIPTION = ("The description of a command or an option", 100)
_NOTE = "Translators:"
# These must have the template in the call. The others may be given one that is `marked` elsewhere.
_LITERAL_ONLY = {"marked", "Plural", "Scoped"}
# A refusal also takes words that are already made, but these calls make a plain string.
_MAKE_STRINGS = {"str", "format", "join", "replace", "quoted", "escape", "clip", "short", "say"}


class Template(NamedTuple):
    """`uses` holds what it is on the screen, with the most characters that Discord takes there."""

    message: str
    plural: str = ""
    context: str = ""
    file: str = ""
    note: str = ""
    uses: tuple[tuple[str, int], ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    is_name: bool = False


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


class Module:
    def __init__(self, file: str, code: str) -> None:
        self.file, self.lines = file, code.splitlines()
        self.nodes = list(ast.walk(ast.parse(code)))

    def calls(self, names) -> list[ast.Call]:
        found = [one for one in self.nodes if _called(one) in names and one.args]
        return sorted(found, key=lambda call: (call.lineno, call.col_offset))

    def templates(self, refusals: set[str]) -> Iterator[Template]:
        uses = self._uses()
        for call in self.calls({"Text", "Term", *_LITERAL_ONLY, *refusals}):
            kind = _called(call)
            second = next(_literals(call.args[1]), "") if call.args[1:] else ""
            for literal in _literals(call.args[0]):
                whole = [literal.replace("{scope}", one) for one in SCOPES]
                for message in whole if kind == "Scoped" else [literal]:
                    yield Template(
                        message,
                        second if kind == "Plural" else "",
                        second if kind in ("Term", "marked") else "",
                        self.file,
                        self._note_above(call.lineno),
                        tuple(uses.get(call, ())),
                        tuple((k.arg, ast.unparse(k.value)) for k in call.keywords if k.arg),
                        is_name=kind == "marked" and not (second or placeholders(message)),
                    )

    def faults(self, refusals: set[str]) -> Iterator[str]:
        """Templates that cannot be extracted, or that cannot be filled in."""
        for call in self.calls({"Text", "Term", *_LITERAL_ONLY, *refusals}):
            kind, where = _called(call), f"{self.file}:{call.lineno}"
            written = call.args[: 2 if kind in ("Plural", "marked") else 1]
            if kind == "Term":
                written = call.args[1:]
            elif not all(_may_be_template(kind, one, kind in refusals) for one in written):
                yield f"{where}: the template of {kind} is not written out"
            given = {one.arg for one in call.keywords}
            given |= {"Plural": {"n"}, "Scoped": {"scope"}}.get(kind, set())
            if kind not in ("marked", "Term") and None not in given:
                for literal in (text for one in written for text in _literals(one)):
                    if missing := placeholders(literal) - given:
                        yield f"{where}: nothing is given for {sorted(missing)}"

    def _note_above(self, line: int) -> str:
        comments = []
        while (line := line - 1) and (text := self.lines[line - 1].strip()).startswith("#"):
            comments.insert(0, text.removeprefix("#").strip())
        return " ".join(comments).partition(_NOTE)[2].strip()

    def _uses(self) -> dict[ast.AST, list[tuple[str, int]]]:
        """What each expression ends up in, directly or by way of a name in this module."""
        assigned: dict[str, list[ast.AST]] = {}
        for node in self.nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in getattr(node, "targets", None) or [node.target]:
                    if isinstance(target, ast.Name):
                        assigned.setdefault(target.id, []).append(node.value)
        uses: dict[ast.AST, list[tuple[str, int]]] = {}
        for call in filter(lambda node: _called(node) in LIMITS, self.nodes):
            for position, name, what, most in LIMITS[_called(call)]:
                named = (one.value for one in call.keywords if one.arg == name)
                for given in (*call.args[position : position + 1], *named):
                    base = given.value if isinstance(given, ast.Subscript) else given
                    sources = assigned.get(base.id, []) if isinstance(base, ast.Name) else [given]
                    for node in (node for source in sources for node in ast.walk(source)):
                        uses.setdefault(node, []).append((what, most))
        return uses


@cache
def modules() -> list[Module]:
    files = (path for folder in ("bot", "rules") for path in (ROOT / folder).rglob("*.py"))
    names = sorted(path.relative_to(ROOT).as_posix() for path in files)
    return [Module(name, (ROOT / name).read_text("utf-8")) for name in names]


@cache
def refusals() -> set[str]:
    """The names of `Refusal` and of everything that derives from it."""
    classes = [node for one in modules() for node in one.nodes if isinstance(node, ast.ClassDef)]
    names, before = {"Refusal"}, 0
    while before != (before := len(names)):
        names |= {one.name for one in classes if names & set(map(ast.unparse, one.bases))}
    return names


def commands() -> list[app_commands.Command | app_commands.Group]:
    return [command for kind in COGS for command in kind(None).get_app_commands()]


def command_texts(command) -> Iterator[Template]:
    """The descriptions and the names of choices in a command, and in all that are under it."""
    file = command.module.replace(".", "/") + ".py"
    yield Template(command.description, uses=(DESCRIPTION,))
    for inner in getattr(command, "commands", ()):
        yield from command_texts(inner)
    for option in getattr(command, "parameters", ()):
        yield Template(option.description, uses=(DESCRIPTION,))
        for choice in option.choices:
            if choice.name not in PRESETS:
                use = (f"A choice for the option `{option.display_name}`", 100)
                yield Template(choice.name, context=CHOICE, file=file, uses=(use,))


@cache
def templates() -> list[Template]:
    """In the order of the source. One that is used twice is here twice."""
    written = [found for one in modules() for found in one.templates(refusals())]
    return written + [found for command in commands() for found in command_texts(command)]


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def _literals(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.IfExp):
        yield from (*_literals(node.body), *_literals(node.orelse))
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value


def _may_be_template(kind: str, node: ast.AST, takes_words: bool) -> bool:
    if isinstance(node, ast.IfExp):
        return all(_may_be_template(kind, one, takes_words) for one in (node.body, node.orelse))
    if isinstance(node, ast.Constant) or kind in _LITERAL_ONLY:
        return isinstance(node, ast.Constant)
    if isinstance(node, ast.Call):
        return _called(node) == "marked" or (takes_words and _called(node) not in _MAKE_STRINGS)
    if isinstance(node, ast.BoolOp):
        return all(_may_be_template(kind, one, takes_words) for one in node.values)
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
