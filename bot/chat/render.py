"""Cards and forms as discord.py's objects.

Every view is stopped before it is sent, so discord.py holds on to nothing. Presses and forms come
back through `bot.chat.router`, by id, however much later.
"""

from io import BytesIO
from typing import Any

import discord

from bot.chat.interactions import form_id
from bot.chat.internals import DrawnEmbed, DrawnView
from bot.core.cards.card import Button, Card, File, Form, Menu
from bot.core.cards.text import SMALL, bold, clip, dotted, fitted, grouped
from rules.language.text import Language, Text, say
from rules.notation.field import MAX_FIELD

_EMBED_ROOM = 4096
_ALL_EMBEDS_ROOM = 6000
_CONTENT_ROOM = 2000
_COLOURS = {"plain": 0x8A8F98, "good": 0x2E9E5B, "bad": 0xD64545, "waiting": 0xE0A526}
_TYPES = discord.ComponentType
_ROW = 5
_NOBODY = discord.AllowedMentions.none()


def for_sending(card: Card, language: Language, no_embeds: bool = False) -> dict[str, Any]:
    """The arguments that send a card. Only an ordinary message needs Embed Links."""
    arguments = {
        name: value for name, value in for_editing(card, language, no_embeds).items() if value
    }
    if "attachments" in arguments:
        arguments["files"] = arguments.pop("attachments")
    return arguments


def for_editing(card: Card, language: Language, no_embeds: bool = False) -> dict[str, Any]:
    """The arguments that turn a message into this card. An edit never notifies anyone."""
    mentions = " ".join(f"<@{id}>" for id in card.ping)
    if no_embeds:
        content: str | None = _as_text(card, mentions, language)
        embeds = []
    else:
        content = mentions or None
        embeds = _as_embeds(card, language)
    arguments: dict[str, Any] = {
        "content": content,
        "embeds": embeds,
        "view": DrawnView(_rows(card.controls, language)) if card.controls else None,
        "allowed_mentions": _NOBODY,
    }
    if card.ping:
        # Discord reads an edit's mentions anew, and takes the highlight from any not allowed.
        users = [discord.Object(id) for id in card.ping]
        arguments["allowed_mentions"] = _NOBODY.merge(discord.AllowedMentions(users=users))
    if files := files_of(card):
        arguments["attachments"] = [_attachment(file, language) for file in files]
    return arguments


def files_of(card: Card) -> list[File]:
    return [file for file in (card.file, *card.files) if file]


def look_of(card: Card, language: Language, no_embeds: bool = False) -> int:
    """A number that two cards share if they would make the same message."""
    arguments = for_editing(card, language, no_embeds)
    embeds = [embed.to_dict() for embed in arguments["embeds"]]
    drawn = repr((arguments["content"], embeds, _rows(card.controls, language)))
    return hash((drawn, *(file.data for file in files_of(card))))


def modal(form: Form, language: Language) -> discord.ui.Modal:
    title = say(form.title, language)
    label = say(form.label, language)
    example = say(form.example, language)
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.long if form.longest else discord.TextStyle.short,
        default=form.text or None,
        placeholder=clip(example, 100) or None,
        required=form.required,
        max_length=form.longest or MAX_FIELD,
    )
    custom_id = form_id(form.press, repr((title, label, example, form.text)))
    shown = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id)
    shown.add_item(discord.ui.Label(text=clip(label, 45), component=field))
    shown.stop()
    return shown


def _attachment(file: File, language: Language) -> discord.File:
    return discord.File(BytesIO(file.data), file.name, description=say(file.alt, language) or None)


def _as_embeds(card: Card, language: Language) -> list[discord.Embed]:
    """One embed, or two for the few cards that are too long for one."""
    title = say(card.title, language)
    footer = say(card.footer, language)
    lines = [clip(say(line, language), _EMBED_ROOM) for line in card.lines]
    lines = fitted(lines, _ALL_EMBEDS_ROOM - len(title) - len(footer), language)
    colour = _COLOURS[card.tone]
    embeds: list[dict[str, Any]] = [
        {"description": "\n".join(part), "color": colour} for part in grouped(lines, _EMBED_ROOM)
    ]
    if not embeds:
        embeds.append({"color": colour})
    if title:
        embeds[0]["title"] = title
    if footer:
        embeds[-1]["footer"] = {"text": footer}
    if card.file and card.file.alt:
        embeds[-1]["image"] = {"url": f"attachment://{card.file.name}"}
    return list(map(DrawnEmbed, embeds))


def _as_text(card: Card, mentions: str, language: Language) -> str:
    head = [say(bold(card.title), language)] if card.title else []
    footer = dotted(card.footer, Text("plain for lack of Embed Links"))
    tail = [*filter(None, [mentions]), SMALL + say(footer, language)]
    room = _CONTENT_ROOM - sum(len(line) + 1 for line in (*head, *tail))
    body = fitted([say(line, language) for line in card.lines], room, language)
    return "\n".join([*head, *body, *tail])


def _rows(controls: list[Button | Menu], language: Language) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    room = 0
    for control in controls:
        width = 1 if isinstance(control, Button) else _ROW
        if width > room:
            rows.append({"type": _TYPES.action_row.value, "components": []})
            room = _ROW
        rows[-1]["components"].append(_component(control, language))
        room -= width
    return rows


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
                label=clip(say(option.label, language), 100),
                value=option.value,
                description=clip(say(option.about, language), 100) or None,
            )
            for option in control.options
        ]
        own = {
            "type": _TYPES.select.value,
            "placeholder": clip(say(control.placeholder, language), 150),
            "options": [option.to_dict() for option in options],
        }
    return own | {"custom_id": control.press.custom_id}
