"""The replies to `/char set` and `/char import`, and the buttons on them."""

from bot.chat import replies
from bot.chat.replies import Reply
from bot.cogs.characters.actions import characters, saves
from bot.cogs.characters.cards import characters as character_cards
from bot.cogs.characters.cards import saves as cards
from bot.core.cards.card import Card, Press, notice
from bot.core.context import Context
from bot.records.server import Character, Player
from bot.sheets import Reading
from rules.language.text import Text


def answered(ctx: Context, press: Press) -> Reply:
    """A new message, so that Undo does not appear under the finger of a double tap."""
    name, reading = saves.release(ctx, press.id)
    if press.index == cards.CANCEL:
        return replies.update(notice(Text("Nothing was saved.")))
    if press.index == cards.UPDATE:
        return save(ctx, characters.kept(ctx, press.step), reading, None)
    return save(ctx, saves.blank(ctx, name), reading, press.index == cards.NEW_NPC)


def make_npc(ctx: Context, press: Press) -> Reply:
    npc = saves.make_npc(ctx, characters.kept(ctx, press.id))
    return replies.update(cards.npc_card(npc, press.step))


def undo(ctx: Context, press: Press) -> Reply:
    old = characters.kept(ctx, press.id)
    new, later = saves.undo(ctx, old, press.step)
    news = _news(ctx, old, new, shed_spent=False)
    return Reply(cards.undone_card(old, new, later), "update", announce=news)


def drop_stale(ctx: Context, press: Press) -> Reply:
    old = characters.kept(ctx, press.id)
    new = saves.drop_stale(ctx, old, press.step)
    return replies.update(cards.dropped_card(old, new, press.step, _exposed(ctx, new)))


def save_as(ctx: Context, name: str, reading: Reading, npc: bool | None, stats: str = "") -> Reply:
    """Save under a name, or ask who is meant. `stats` is the text behind a typed reading."""
    if old := saves.meant(ctx, name, npc):
        return save(ctx, old, reading, npc)
    if npc is None and reading.npc and saves.runs_a_table(ctx):
        npc = True
    if namesakes := saves.doubtful(ctx, name, npc):
        saves.hold(ctx, name, reading, stats)
        choices = [(namesake, ctx.controls(namesake.who)) for namesake in namesakes]
        return replies.private(cards.question_card(name, choices, ctx.id, saves.runs_a_table(ctx)))
    return save(ctx, saves.blank(ctx, name), reading, npc)


def save(
    ctx: Context,
    old: Character,
    reading: Reading,
    npc: bool | None,
    remove: str | None = None,
    rename: str | None = None,
) -> Reply:
    if not reading.name:
        reading = reading.completed(saves.less(old.sheet, remove))
    reading = reading.beside(old.sheet)
    shed_spent = ctx.db.get(Player, old.owner_id).shed_spent
    if reading.name and old.id != ctx.id:
        reading = reading.sparing(old.sheet)
    new = saves.save(ctx, old, reading, npc, remove, rename)
    role = cards.role_of(new, ctx.is_mine(new.who), characters.is_playing(ctx) == new.id)
    card = cards.saved_card(ctx.rules, old, new, reading, ctx.id, role, _exposed(ctx, new))
    news = _news(ctx, old, new, shed_spent)
    return Reply(card, "private", announce=news)


def _news(ctx: Context, old: Character, new: Character, shed_spent: bool) -> tuple[Card, ...]:
    if not saves.is_news(old, new, shed_spent):
        return ()
    return (character_cards.changes_card(old, new, ctx.person),)


def _exposed(ctx: Context, character: Character) -> bool:
    return ctx.is_mine(character.who) and not character.home and saves.runs_a_table(ctx)
