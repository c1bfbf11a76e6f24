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

_EMBED_ROOM = 4096
_ALL_EMBEDS_ROOM = 6000
_CONTENT_ROOM = 2000
_COLOURS = {"plain": 0x8A8F98, "good": 0x2E9E5B, "bad": 0xD64545, "waiting": 0xE0A526}
_NOBODY = discord.AllowedMentions.none()


def for_sending(card: Card, plain: bool) -> dict[str, Any]:
    """The arguments that send a card. `plain` is for a channel that allows no embeds."""
    arguments = {name: value for name, value in for_editing(card, plain).items() if value}
    if card.ping:
        users = [discord.Object(id) for id in card.ping]
        arguments["allowed_mentions"] = _NOBODY.merge(discord.AllowedMentions(users=users))
    if card.file:
        data = BytesIO(card.file.data)
        arguments["file"] = discord.File(data, card.file.name, description=card.file.alt or None)
    return arguments


def for_editing(card: Card, plain: bool) -> dict[str, Any]:
    """The arguments that turn a message into this card. An edit never notifies anyone."""
    mentions = " ".join(f"<@{id}>" for id in card.ping)
    content, embeds = (_as_text(card, mentions), []) if plain else (mentions, _as_embeds(card))
    view = _view(card.controls) if card.controls else None
    return {"content": content or None, "embeds": embeds, "view": view, "allowed_mentions": _NOBODY}


def modal(form: Form) -> discord.ui.Modal:
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.long if form.longest else discord.TextStyle.short,
        default=form.text or None,
        placeholder=form.example or None,
        required=form.required,
        max_length=form.longest or MAX_FIELD,
    )
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.press.custom_id)
    shown.add_item(discord.ui.Label(text=clip(form.label, 45), component=field))
    shown.stop()
    return shown


def _as_embeds(card: Card) -> list[discord.Embed]:
    """One embed, or two for the few cards that are too long for one."""
    lines = fitted(card.lines, _ALL_EMBEDS_ROOM - len(card.title) - len(card.footer))
    embeds = [
        discord.Embed(description="\n".join(part), colour=_COLOURS[card.tone])
        for part in grouped(lines, _EMBED_ROOM) or [[]]
    ]
    embeds[0].title = card.title or None
    if card.footer:
        embeds[-1].set_footer(text=card.footer)
    if card.file and card.file.alt:
        embeds[-1].set_image(url=f"attachment://{card.file.name}")
    return embeds


def _as_text(card: Card, mentions: str) -> str:
    head = [bold(card.title)] if card.title else []
    tail = [*filter(None, [mentions]), SMALL + dotted(card.footer, "plain for lack of Embed Links")]
    room = _CONTENT_ROOM - sum(len(line) + 1 for line in (*head, *tail))
    return "\n".join([*head, *fitted(card.lines, room), *tail])


def _view(controls: list[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in controls:
        custom_id = control.press.custom_id
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style]
            view.add_item(discord.ui.Button(label=control.label, custom_id=custom_id, style=style))
        else:
            options = [
                discord.SelectOption(
                    label=one.label, value=one.value, description=one.about or None
                )
                for one in control.options
            ]
            menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
                custom_id=custom_id, placeholder=control.placeholder, options=options
            )
            view.add_item(menu)
    view.stop()
    return view
