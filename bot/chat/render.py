"""Cards and forms as discord.py's objects.

Every view is stopped before it is sent, so discord.py holds on to nothing. Presses and forms come
back through `bot.chat.router`, by id, however much later.
"""

from io import BytesIO
from typing import Any

import discord

from bot.cards.card import Button, Card, Form, Menu
from bot.cards.text import SMALL, bold, clip, dotted, fitted, grouped
from rules.notation.field import MAX_FIELD
from rules.text import Language, Text, say

_EMBED_ROOM = 4096
_ALL_EMBEDS_ROOM = 6000
_CONTENT_ROOM = 2000
_COLOURS = {"plain": 0x8A8F98, "good": 0x2E9E5B, "bad": 0xD64545, "waiting": 0xE0A526}
_TYPES = discord.ComponentType
_ROW = 5
_NOBODY = discord.AllowedMentions.none()


def for_sending(card: Card, no_embeds: bool, language: Language) -> dict[str, Any]:
    """The arguments that send a card. `plain` is for a channel that allows no embeds."""
    arguments = {
        name: value for name, value in for_editing(card, no_embeds, language).items() if value
    }
    if card.ping:
        users = [discord.Object(id) for id in card.ping]
        arguments["allowed_mentions"] = _NOBODY.merge(discord.AllowedMentions(users=users))
    if card.file:
        data = BytesIO(card.file.data)
        arguments["file"] = discord.File(
            data, card.file.name, description=say(card.file.alt, language) or None
        )
    return arguments


def for_editing(card: Card, no_embeds: bool, language: Language) -> dict[str, Any]:
    """The arguments that turn a message into this card. An edit never notifies anyone."""
    mentions = " ".join(f"<@{id}>" for id in card.ping)
    content, embeds = (
        (_as_text(card, mentions, language), [])
        if no_embeds
        else (mentions, _as_embeds(card, language))
    )
    view = _Controls(card.controls, language) if card.controls else None
    return {"content": content or None, "embeds": embeds, "view": view, "allowed_mentions": _NOBODY}


def modal(form: Form, language: Language) -> discord.ui.Modal:
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.long if form.longest else discord.TextStyle.short,
        default=form.text or None,
        placeholder=say(form.example, language) or None,
        required=form.required,
        max_length=form.longest or MAX_FIELD,
    )
    shown = discord.ui.Modal(
        title=clip(say(form.title, language), 45), custom_id=form.press.custom_id
    )
    shown.add_item(discord.ui.Label(text=clip(say(form.label, language), 45), component=field))
    shown.stop()
    return shown


def _as_embeds(card: Card, language: Language) -> list[discord.Embed]:
    """One embed, or two for the few cards that are too long for one."""
    title, footer, *lines = (say(one, language) for one in (card.title, card.footer, *card.lines))
    lines = fitted(lines, _ALL_EMBEDS_ROOM - len(title) - len(footer), language)
    embeds = [
        discord.Embed(description="\n".join(part), colour=_COLOURS[card.tone])
        for part in grouped(lines, _EMBED_ROOM) or [[]]
    ]
    embeds[0].title = title or None
    if card.footer:
        embeds[-1].set_footer(text=footer)
    if card.file and card.file.alt:
        embeds[-1].set_image(url=f"attachment://{card.file.name}")
    return embeds


def _as_text(card: Card, mentions: str, language: Language) -> str:
    head = [say(bold(card.title), language)] if card.title else []
    footer = dotted(card.footer, Text("plain for lack of Embed Links"))
    tail = [*filter(None, [mentions]), SMALL + say(footer, language)]
    room = _CONTENT_ROOM - sum(len(line) + 1 for line in (*head, *tail))
    return "\n".join(
        [*head, *fitted([say(line, language) for line in card.lines], room, language), *tail]
    )


class _Controls(discord.ui.View):
    """Buttons and menus that are only drawn.

    discord.py's own items are made to wait for presses, and building them slows every roll.
    """

    def __init__(self, controls: list[Button | Menu], language: Language) -> None:
        super().__init__(timeout=None)
        self._controls = controls
        self._language = language
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        rows: list[list[dict[str, Any]]] = []
        room = 0
        for control in self._controls:
            width = 1 if isinstance(control, Button) else _ROW
            if width > room:
                rows.append([])
                room = _ROW
            rows[-1].append(_component(control, self._language))
            room -= width
        return [{"type": _TYPES.action_row.value, "components": row} for row in rows]


def _component(control: Button | Menu, language: Language) -> dict[str, Any]:
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.style].value
        own: dict[str, Any] = {
            "type": _TYPES.button.value,
            "label": clip(say(control.label, language), 80),
            "style": style,
            "disabled": control.disabled,
        }
    else:
        options = [
            discord.SelectOption(
                label=clip(say(one.label, language), 100),
                value=one.value,
                description=clip(say(one.about, language), 100) or None,
            )
            for one in control.options
        ]
        own = {
            "type": _TYPES.select.value,
            "placeholder": clip(say(control.placeholder, language), 150),
            "options": [option.to_dict() for option in options],
        }
    return own | {"custom_id": control.press.custom_id}
