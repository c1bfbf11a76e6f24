"""One public message for each turn, and no buttons on a turn that is over."""

from msgspec.structs import replace

from bot.chat.replies import Reply, Spent
from bot.core.context import Context
from bot.records.fights import Fight
from bot.records.server import Calling, Channel, Post
from rules.combat import turns
from rules.combat.battle import Turn

# Someone may go on attacking for as long as they like. Only the newest cards are tidied.
_MOST_RECORDS = 20


def tidied(ctx: Context, reply: Reply, channel_id: int) -> Reply:
    """Note what was made on the turn in this channel, and close whatever belongs to another.

    A turn that is called again needs only its newest call.
    """
    channel = ctx.db.get(Channel, channel_id)
    if not (channel.fight_id or channel.calls or channel.on_turn):
        return reply
    fight = ctx.db.record(channel.fight_id) if channel.fight_id else None
    now = (channel.fight_id, fight.turn if isinstance(fight, Fight) else None)
    made = [
        record.id
        for record in ctx.db.saved()
        if record.live_turn and record.channel_id == channel_id and not ctx.db.before(record.id)
    ]
    on_turn: list[int] = []
    shown: set[Turn] = set()
    for record in filter(None, map(ctx.db.record, (*channel.on_turn, *made))):
        if (record.fight_id, record.live_turn) == now:
            on_turn.append(record.id)
        elif record.live_turn:
            shown.add(record.live_turn)
            ctx.db.save(replace(record, turn_is_over=True))
    calls: dict[int, Calling] = {}
    spent = []
    cards = (reply.card, *reply.announce, *(notice.card for notice in reply.notices))
    called = {(card.calls.fight_id, card.calls.turn) for card in cards if card.calls}
    for message_id, calling in channel.calls.items():
        its_turn = (calling.fight_id, calling.turn)
        if its_turn == now and now not in called:
            calls[message_id] = calling
        else:
            is_replaced = its_turn == now or calling.turn in shown or ctx.undoing
            spent.append(Spent(channel_id, message_id, calling.bare and is_replaced))
    noted = replace(channel, calls=calls, on_turn=tuple(on_turn[-_MOST_RECORDS:]))
    if noted != channel:
        ctx.db.put(noted)
    return replace(reply, spent=(*reply.spent, *spent))


def without_old_trackers(ctx: Context, reply: Reply, fight: Fight) -> Reply:
    """They are forgotten at once, so that no edit is spent on a card that is about to go."""
    spent = []
    for post in ctx.db.posts(fight.id):
        ctx.db.drop_post(post.message_id)
        spent.append(Spent(fight.channel_id, post.message_id, needless=True))
    return replace(reply, spent=(*reply.spent, *spent))


def in_place_of_its_call(ctx: Context, reply: Reply) -> Reply:
    """The card that was pressed becomes the turn's result, unless someone must be pinged.

    After a move that leaves the Action unspent, it keeps its buttons and the move has its own card.
    """
    record = reply.shows
    if not (ctx.pressed and record and record.live_turn) or reply.way != "public":
        return reply
    channel = ctx.channel
    calling = channel.calls.get(ctx.pressed)
    fight = ctx.fight
    if not (fight and calling == Calling(fight.id, record.live_turn)) or reply.card.ping:
        return reply
    if fight.turn == record.live_turn and not turns.has_acted(fight.battle, record.live_turn.key):
        return reply
    calls = {id: other for id, other in channel.calls.items() if id != ctx.pressed}
    ctx.db.put(replace(channel, calls=calls))
    ctx.db.save_post(Post(ctx.pressed, record.id, bool(ctx.place.cannot_embed)))
    return replace(reply, way="update")
