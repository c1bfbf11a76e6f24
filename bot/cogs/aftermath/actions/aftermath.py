"""What follows from any action, whichever it was: turns pass, pools are shaken, people are owed."""

from typing import NamedTuple

from bot.cogs.fights.actions import fights, reloads
from bot.cogs.magic.actions import pools
from bot.core import history
from bot.core.context import Context
from bot.records import AnyRecord, SpellRecord
from bot.records.attacks import Attack
from bot.records.base import Wait
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.rounds import RoundEnd
from bot.records.server import Character
from bot.records.spells import Interruption
from rules.combat import turns


class FightNews(NamedTuple):
    """A fight before and after the action. A `forced` pass of its turn may have `ended` a round."""

    before: Fight
    now: Fight
    forced: bool
    ended: RoundEnd | None

    @property
    def is_a_new_round(self) -> bool:
        return self.now.battle.round > self.before.battle.round


class News(NamedTuple):
    """`records` need cards of their own. `waits` are those that began, and `deaths` players'."""

    fights: list[FightNews]
    records: list[AnyRecord]
    waits: list[tuple[AnyRecord, list[Wait]]]
    deaths: list[tuple[Fight, Who]]


def follow(ctx: Context) -> News | None:
    """None if the action changed nothing that was there before it, as a plain test does not."""
    db = ctx.db
    if not (db.changed() or db.has_changed(Character)):
        return None
    history.refund_needless_fate(ctx)
    for there in _where_pools_may_change(ctx):
        pools.undo_needless_tests(there)
    for record in db.saved():
        if isinstance(record, Attack) and record.reload_id:
            reloads.follow_opening(db, record)
        elif isinstance(record, SpellRecord):
            pools.settle(ctx.in_channel(record.channel_id), record)
    fight_news = [_follow_fight(ctx, fight) for fight in _fights_touched(ctx)]
    records: list[AnyRecord] = [*_newly_eventful(ctx), *_interruptions(ctx)]
    deaths = [(news.now, who) for news in fight_news for who in _newly_dead(news)]
    return News(fight_news, records, _new_waits(ctx), deaths)


def _fights_touched(ctx: Context) -> list[Fight]:
    """The fight here, and any other that the action reached through a character."""
    ids = [record.id for record in ctx.db.saved() if isinstance(record, Fight)]
    if ctx.channel.fight_id and ctx.db.changed():
        ids.append(ctx.channel.fight_id)
    found = map(ctx.db.record, dict.fromkeys(ids))
    return [fight for fight in found if isinstance(fight, Fight) and not fight.ended]


def _follow_fight(ctx: Context, fight: Fight) -> FightNews:
    before = ctx.db.before(fight.id)
    forced = turns.is_stuck(fight.battle)
    ended = fights.unstick(ctx, fight) if forced else None
    now = ctx.db.record(fight.id)
    assert isinstance(now, Fight)
    return FightNews(before if isinstance(before, Fight) else fight, now, forced, ended)


def _newly_eventful(ctx: Context) -> list[RoundEnd]:
    """The ends of rounds that had no card, and to which this action has given something to show."""
    found = []
    for new in ctx.db.saved():
        old = ctx.db.before(new.id)
        if not (isinstance(old, RoundEnd) and isinstance(new, RoundEnd)):
            continue
        if new.shown and not (old.shown or new.withdrawn or ctx.db.posts(new.id)):
            found.append(new)
    return found


def _interruptions(ctx: Context) -> list[Interruption]:
    """Interrupt those who were hurt, wherever they are channelling. Gives the public records."""
    found: list[Interruption] = []
    for there in _where_pools_may_change(ctx):
        found += [record for record in pools.notice_hurts(there) if not record.hidden]
    return found


def _where_pools_may_change(ctx: Context) -> list[Context]:
    channels = {ctx.place.channel_id}
    for character in ctx.db.changed_characters():
        channels |= character.channels_in
    return [ctx.in_channel(channel_id) for channel_id in sorted(channels)]


def _newly_dead(news: FightNews) -> list[Who]:
    found = []
    for key, combatant in news.now.battle.combatants.items():
        was = news.before.battle.get(key)
        if combatant.health.dead and not combatant.npc and was and not was.health.dead:
            found.append(news.now.roster[key])
    return found


def _new_waits(ctx: Context) -> list[tuple[AnyRecord, list[Wait]]]:
    """A turn is left out, since it has a card of its own."""
    found: list[tuple[AnyRecord, list[Wait]]] = []
    for record in ctx.db.saved():
        before = ctx.db.before(record.id)
        # A new card pings for itself, except for its asker, who here is not the one who acted.
        speaks_for_itself = before is None and record.asker_id in (0, ctx.actor.id)
        if speaks_for_itself or record.hidden or isinstance(record, Fight):
            continue
        known = before.waits() if before and not before.hidden else []
        told = {(wait.what, wait.key) for wait in known}
        if fresh := [wait for wait in record.waits() if (wait.what, wait.key) not in told]:
            found.append((record, fresh))
    return found
