"""Adding to a reply what the table must be told of all that followed from its action."""

from msgspec.structs import replace

from bot.chat.replies import Notice, Reply, with_turn
from bot.cogs.aftermath import turn_cards
from bot.cogs.aftermath.actions import aftermath
from bot.cogs.aftermath.actions.aftermath import FightNews
from bot.cogs.fights.actions import fights
from bot.cogs.fights.actions.turn import offer
from bot.cogs.fights.cards.turn import has_new_buttons, released_card, turn_card, won_card
from bot.cogs.magic.actions import pools
from bot.cogs.magic.cards.pools import with_pool
from bot.core import lookup
from bot.core.cards import waiting
from bot.core.cards.card import Card
from bot.core.cards.records import card_of
from bot.core.context import Context
from bot.records import AnyRecord
from bot.records.base import Wait
from bot.records.fights import Fight
from bot.records.people import PUBLIC, Who, owners
from rules.characters import spending
from rules.combat import turns
from rules.combat.battle import Turn

_AT_THE_TABLE_S = 300
_LATEST_CARDS = 10


def finish(ctx: Context, reply: Reply) -> Reply:
    news = aftermath.follow(ctx)
    if news is None:
        return reply
    for record in news.records:
        reply = _with_record(ctx, reply, record)
    for fight in news.fights:
        if fight.now.channel_id == ctx.place.channel_id:
            reply = _with_news_here(ctx, reply, fight)
        else:
            reply = _with_news_elsewhere(ctx, reply, fight)
    for record, waits in news.waits:
        reply = _with_reminder(ctx, reply, record, waits)
    for where, who in news.deaths:
        reply = _with_death(ctx, reply, where, who)
    reply = turn_cards.in_place_of_its_call(ctx, reply)
    channels = {ctx.place.channel_id, *(fight.now.channel_id for fight in news.fights)}
    for channel_id in sorted(channels):
        reply = turn_cards.tidied(ctx, reply, channel_id)
    if shown := _with_turn_over(ctx, reply.shows):
        reply = replace(reply, card=card_of(shown, PUBLIC), shows=shown)
    if posted := _with_turn_over(ctx, reply.post):
        reply = replace(reply, post=posted)
    return reply


def _with_turn_over(ctx: Context, record: AnyRecord | None) -> AnyRecord | None:
    """The record as it now is, if the action has ended the very turn that it was made on."""
    now = ctx.db.record(record.id) if record and record.live_turn else None
    return now if now and now.turn_is_over else None


def _with_news_here(ctx: Context, reply: Reply, news: FightNews) -> Reply:
    if news.forced:
        reply = replace(reply, calls_turn=False)
    # A round's end comes after the deed that brought it about, and before the call of a turn.
    shows_a_deed = reply.post or (reply.shows and not reply.calls_turn)
    if news.ended and (shows_a_deed or ctx.place.cannot_post):
        reply = replace(reply, sequels=(news.ended, *reply.sequels))
    elif news.ended:
        reply = replace(reply, post=news.ended)
    if news.is_a_new_round and not (ctx.place.cannot_edit or ctx.place.cannot_post):
        reply = turn_cards.without_old_trackers(ctx, _with_tracker(reply, news.now), news.now)
    if reply.calls_turn:
        return _with_pool_in_turn(ctx, reply, news.now)
    call = _call(ctx, news)
    if call is None:
        return reply
    has_more = reply.shows or reply.post or reply.card.controls or reply.announce or reply.sequels
    if reply.way == "public" and not has_more:
        return replace(with_turn(reply.card, call), notices=reply.notices, aside=reply.aside)
    return replace(reply, announce=(*reply.announce, call))


def _with_tracker(reply: Reply, fight: Fight) -> Reply:
    """The tracker comes down after the round's end, and before the call of the first turn."""
    if reply.calls_turn and reply.card.calls and reply.card.calls.bare:
        return replace(reply, card=card_of(fight, PUBLIC), shows=fight, announce=(reply.card,))
    return replace(reply, sequels=(*reply.sequels, fight))


def _with_pool_in_turn(ctx: Context, reply: Reply, fight: Fight) -> Reply:
    """The turn is called by the reply's last announcement, or else by its own card."""
    pool = pools.in_turn(ctx, fight)
    if not reply.announce:
        return replace(reply, card=with_pool(reply.card, pool))
    *earlier, call = reply.announce
    return replace(reply, announce=(*earlier, with_pool(call, pool)))


def _with_news_elsewhere(ctx: Context, reply: Reply, news: FightNews) -> Reply:
    if news.ended:
        reply = _with_record(ctx, reply, news.ended)
    call = _call(ctx, news)
    return _with_card(ctx, reply, news.now, call) if call else reply


def _call(ctx: Context, news: FightNews) -> Card | None:
    """Whatever moved the turn or felled the last foe, the table is told, once.

    So is whoever has the turn, when it stops waiting for others or they become able to use it.
    """
    fight = news.now
    before = news.before
    turn = fight.turn
    rising = fights.rising(ctx, fight)
    if turn and turn != before.turn:
        call = turn_card(fight, offer(ctx, fight), ctx.actor.id, news.ended, rising)
        return with_pool(call, pools.in_turn(ctx, fight))
    if turn and _is_away(ctx, fight.roster[turn.key]) and fights.was_released(ctx, fight):
        call = released_card(fight, turn, offer(ctx, fight), ctx.actor.id)
        won = won_card(fight, rising)
        return replace(call, lines=call.lines + won.lines, controls=call.controls + won.controls)
    if fight.battle.won and not before.battle.won:
        return won_card(fight, rising)
    if turn and _can_do_more(ctx, before, fight, turn):
        return replace(turn_card(fight, offer(ctx, fight), ctx.actor.id, rising=rising), ping=())
    return None


def _can_do_more(ctx: Context, before: Fight, fight: Fight, turn: Turn) -> bool:
    if turns.is_freed(fight.rules, before.battle, fight.battle, turn.key):
        return True
    if turns.has_acted(fight.battle, turn.key) or before.battle == fight.battle:
        return False
    return has_new_buttons(before, fight, turn, offer(ctx, fight))


def _is_away(ctx: Context, who: Who) -> bool:
    """Whether their player has made no card here lately, and so may not be watching."""
    if ctx.is_mine(who):
        return False
    lately = ctx.db.recent(ctx.place.channel_id, _LATEST_CARDS, who.user_id, who.user_id)
    return not any(
        record.who.user_id == who.user_id and ctx.now - record.at < _AT_THE_TABLE_S
        for record in (*ctx.db.saved(), *lately)
        if record.channel_id == ctx.place.channel_id
    )


def _with_reminder(ctx: Context, reply: Reply, record: AnyRecord, waits: list[Wait]) -> Reply:
    awaited = owners((wait.who for wait in waits if wait.who), besides=ctx.actor.id)
    users = [user for user in awaited if user not in _pinged(reply)]
    if not users:
        return reply
    # Ids are ordered by time, so if no card is known, the record's id links to about its place.
    message_id = max((post.message_id for post in ctx.db.posts(record.id)), default=record.id)
    link = waiting.link_to(ctx.place.server_id, record.channel_id, message_id)
    theirs = [wait for wait in waits if wait.who and wait.who.user_id in users]
    return _with_card(ctx, reply, record, waiting.reminder_card(theirs, link, users))


def _with_death(ctx: Context, reply: Reply, fight: Fight, who: Who) -> Reply:
    has_fate = spending.has_fate(lookup.roller(ctx, who).sheet)
    card = waiting.death_card(who, ctx.actor.id, fight.id if has_fate else 0)
    return _with_card(ctx, reply, fight, card) if card.ping or card.controls else reply


def _pinged(reply: Reply) -> set[int]:
    """The users whom a new message of this reply notifies."""
    cards = [*reply.announce, *(notice.card for notice in reply.notices)]
    cards += [card_of(record, PUBLIC) for record in (reply.post, *reply.sequels) if record]
    if reply.way == "public":
        cards.append(reply.card)
    return {user for card in cards for user in card.ping}


def _with_record(ctx: Context, reply: Reply, record: AnyRecord) -> Reply:
    if record.channel_id == ctx.place.channel_id:
        return replace(reply, sequels=(*reply.sequels, record))
    notice = replace(_notice(ctx, record, card_of(record, PUBLIC)), shows=record)
    return replace(reply, notices=(*reply.notices, notice))


def _with_card(ctx: Context, reply: Reply, about: AnyRecord, card: Card) -> Reply:
    """With a card in the channel of the record that it is about."""
    if about.channel_id == ctx.place.channel_id:
        return replace(reply, announce=(*reply.announce, card))
    return replace(reply, notices=(*reply.notices, _notice(ctx, about, card)))


def _notice(ctx: Context, about: AnyRecord, card: Card) -> Notice:
    # What the bot may do in another channel is known only from its cards there.
    no_embeds = any(post.no_embeds for post in ctx.db.posts(about.fight_id or about.id))
    return Notice(about.channel_id, replace(card, language=about.language), no_embeds)
