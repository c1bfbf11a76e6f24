"""Reading a command that was typed or pasted as one line, such as `/opposed 55 vs: Guard 38`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import simcord
from simcord.enums import OptionType
from simcord.interactions import command_leaves, validate_option_value

# A command or one of its options, as Discord describes it.
Spec = dict[str, Any]

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Unreadable(Exception):
    """The line is not a command that Discord would send. The text says what to type."""


class CommandReader:
    """Does what Discord's own message box does, so it knows nothing of Tensdie's commands."""

    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        people: Iterable[simcord.MemberActor],
    ) -> None:
        self._env = env
        self._channel = channel
        self._people = {person.name: person for person in people}

    def read(self, line: str, person: simcord.MemberActor) -> tuple[str, dict[str, Any]]:
        """The command's name, and the values of its options."""
        name, spec, rest = self._command(line, person)
        options = {option["name"]: option for option in spec.get("options") or []}
        required = [key for key, option in options.items() if option.get("required")]
        given = _split(rest, list(options), required)
        for key in required:
            if key not in given:
                raise Unreadable(
                    f"`/{name}` needs `{key}`. Type `{key}:` before it, or pick the command from "
                    "the list to be asked for it."
                )
        return name, {key: self._value(name, options[key], text) for key, text in given.items()}

    def _command(self, line: str, person: simcord.MemberActor) -> tuple[str, Spec, str]:
        visible = self._env.backend.visible_commands(user_id=person.id, channel_id=self._channel.id)
        specs = {
            " ".join(path): spec for command in visible for path, spec in command_leaves(command)
        }
        for name, spec in specs.items():
            words = r"\s+".join(name.split())
            if found := re.match(rf"\s*/{words}(?!\S)", line, re.IGNORECASE):
                return name, spec, line[found.end() :]
        first = "".join(line.lower().split()[:1]).lstrip("/")
        near = [name for name in specs if name.split()[0] == first]
        if not near:
            near = get_close_matches(first, specs) or ["help"]
        raise Unreadable(
            f"{person.name} has no such command. Try {', '.join(f'`/{name}`' for name in near)}."
        )

    def _value(self, command: str, option: Spec, text: str) -> Any:
        name, kind = option["name"], option["type"]
        if kind == OptionType.ATTACHMENT:
            raise Unreadable(f"To attach a file, type only `/{command}` and pick it from the list.")
        if menu := self._menu(option):
            # A choice goes by its label or by the value behind it.
            for label, value in menu.items():
                if text.lstrip("@#").lower() in (label.lstrip("@").lower(), str(value).lower()):
                    return value
            raise Unreadable(f"`{name}` is one of: {', '.join(f'`{label}`' for label in menu)}.")
        try:
            if kind == OptionType.STRING:
                value = re.sub(r"@(\w+)", self._mention, text)
            elif kind == OptionType.INTEGER:
                value = int(text.replace("−", "-"))
            else:
                value = float(text.replace("−", "-"))
            return validate_option_value(command, option, value)
        except simcord.OptionError as error:
            raise Unreadable(str(error)) from None
        except ValueError:
            raise Unreadable(f"`{name}` takes a number, as in `{name}: 3`.") from None

    def _menu(self, option: Spec) -> dict[str, Any]:
        """All that the option can be, by label. It is empty where the option is free text."""
        server = self._channel.guild
        assert server
        menus: dict[int, dict[str, Any]] = {
            OptionType.BOOLEAN: _TRUTHS,
            OptionType.USER: self._people,
            OptionType.ROLE: server.roles,
            OptionType.MENTIONABLE: {**self._people, **server.roles},
            OptionType.CHANNEL: server.channels,
        }
        choices = {choice["name"]: choice["value"] for choice in option.get("choices") or []}
        return menus.get(option["type"], choices)

    def _mention(self, typed: re.Match[str]) -> str:
        for name, person in self._people.items():
            if name.lower() == typed[1].lower():
                return person.mention
        return typed[0]


def _split(text: str, names: list[str], required: list[str]) -> dict[str, str]:
    """The text of each option.

    What comes before any `name:` belongs to the first, unless it is one word for each required
    option that is not named.
    """
    if not names:
        if text.strip():
            raise Unreadable("That command takes nothing after its name.")
        return {}
    unnamed, *pieces = re.split(rf"(?<!\S)({'|'.join(names)}):", text, flags=re.IGNORECASE)
    named = [name.lower() for name in pieces[::2]]
    missing = [name for name in required if name not in named]
    leading = [(names[0], unnamed)]
    if len(unnamed.split()) == len(missing):
        leading = list(zip(missing, unnamed.split(), strict=True))
    given: dict[str, str] = {}
    for name, value in [*leading, *zip(named, pieces[1::2], strict=True)]:
        if value.strip():
            if name in given:
                raise Unreadable(f"`{name}` is given twice. Give it once.")
            given[name] = value.strip()
    return given
