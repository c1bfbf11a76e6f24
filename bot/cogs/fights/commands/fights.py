"""`/fight`."""

from functools import partial

from discord import app_commands
from msgspec.structs import replace

from bot.chat import options, replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.questions import may_ask
from bot.chat.replies import Notice, Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.fights.actions import combatants, ending, fights, hints, turn
from bot.cogs.fights.cards import fight as cards
from bot.cogs.fights.cards.turn import turn_card
from bot.cogs.fights.cards.undone import undone_card
from bot.core import suggest
from bot.core.cards.adjustments import thrown
from bot.core.cards.card import Act, Card, notice
from bot.core.cards.records import card_of
from bot.core.cards.text import small
from bot.core.context import Context
from bot.records.fights import Fight
from bot.records.people import PUBLIC
from rules.combat.battle import Turn
from rules.language.text import Text, marked

_WHO = marked("Combatants, with commas between; Goblin means every copy")

_newcomers = options.completing(
    lambda ctx, typed, _: suggest.last_of_list(ctx, typed, from_fight=False)
)


class Fights(BaseCog):
    group = app_commands.Group(
        name="fight", description=marked("Track order, Wounds, and Advantage or Momentum")
    )

    @group.command(description=marked("Start this channel's fight"))
    async def start(self, interaction: Interaction) -> None:
        receipt = notice(
            Text("The fight is on. Bring people in with `/fight add who: party, Goblin x6`.")
        )
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.posted(ctx, fights.start(ctx), receipt)
        )

    @group.command(description=marked("Show the tracker, with the numbers that you may see"))
    async def show(self, interaction: Interaction) -> None:
        def show(ctx: Context) -> Reply:
            fight = ctx.require_fight()
            lost = not (ctx.db.posts(fight.id) or ctx.place.cannot_post)
            card = card_of(fight, ctx.viewer, detailed=True)
            return Reply(card, "private", post=fight if lost else None)

        await self.dispatcher.respond(interaction, show, writes=False)

    @group.command(description=marked("Add characters to the fight"))
    @app_commands.describe(
        who=marked("Names with commas between: party, Goblin x6, Doppelganger as Hans")
    )
    @app_commands.autocomplete(who=_newcomers)
    async def add(self, interaction: Interaction, who: str) -> None:
        await self.dispatcher.respond(interaction, partial(_add, who=who))

    @group.command(description=marked("Take combatants out of the fight"))
    @app_commands.describe(who=_WHO)
    @app_commands.autocomplete(who=options.combatants)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.public(
                cards.change_card(Text("Left the fight"), *combatants.remove(ctx, who), ctx.public)
            ),
        )

    @group.command(
        description=marked("Set a combatant's Wounds, Advantage, Momentum, Initiative or side")
    )
    @app_commands.describe(
        who=_WHO,
        wounds=marked("A value, full, or a change such as -3 or +d10"),
        advantage=marked("Points of Advantage; 1 or 0 where it is flat, and for Momentum"),
        initiative=marked("Their place in the order; the highest goes first"),
        side=marked("players, NPCs, or a side of its own"),
    )
    @app_commands.autocomplete(
        who=options.combatants,
        side=options.completing(lambda ctx, typed, _: hints.sides(ctx, typed)),
    )
    async def set(
        self,
        interaction: Interaction,
        who: str,
        wounds: str | None = None,
        advantage: int | None = None,
        initiative: int | None = None,
        side: str | None = None,
    ) -> None:
        def adjust(ctx: Context) -> Reply:
            fight, people, throws = combatants.adjust(ctx, who, wounds, advantage, initiative, side)
            viewer = ctx.viewer if ctx.typed_secret else ctx.public
            card = cards.set_card(
                fight, people, viewer, initiative is not None, advantage is not None
            )
            card = replace(card, lines=[*card.lines, *(small(thrown(throw)) for throw in throws)])
            return Reply(card, "private" if ctx.typed_secret else "public")

        await self.dispatcher.respond(interaction, adjust)

    @group.command(description=marked("End this turn, and call the next combatant"))
    async def next(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(interaction, _next)

    @pressed(Act.FIGHT_NEXT)
    def tap_next(self, ctx: Context, tap: Tap) -> Reply:
        return _end_turn(ctx, fight_id=tap.press.id, round=tap.press.step, key=tap.press.index)

    @group.command(description=marked("Take back the fight's last step"))
    async def undo(self, interaction: Interaction) -> None:
        def undo(ctx: Context) -> Reply:
            before = ctx.require_fight().turn
            fight, steps, record = fights.undo(ctx)
            call = turn_card(fight, turn.offer(ctx, fight), ctx.actor.id)
            card = undone_card(fight, steps, record, call)
            card = replace(card, ping=()) if fight.turn == before else card
            return Reply(card, "public", calls_turn=True)

        await self.dispatcher.respond(interaction, undo)

    @group.command(description=marked("End the fight, after asking"))
    async def end(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(
                cards.ending_card(ending.require_may_end(ctx, ctx.require_fight()))
            ),
            writes=False,
        )

    @pressed(Act.FIGHT_END)
    def really_end(self, ctx: Context, tap: Tap) -> Reply:
        if tap.press.word == cards.ASK_FIRST:
            fight = ending.require_may_end(ctx, ctx.running_fight(tap.press.id))
            return replies.private(cards.ending_card(fight))
        summary = card_of(ending.end(ctx, tap.press.id), PUBLIC)
        over = notice(Text("The fight is over, and Wounds are carried over."))
        return Reply(over, "update", announce=(summary,))


@may_ask("fight add")
def _add(ctx: Context, who: str) -> Reply:
    running = ctx.fight
    if running is None:
        replies.require_may_post(ctx)
    fight, people = combatants.add(ctx, who)
    reply = replies.public(cards.joined_card(fight, people, ctx.public))
    if fight.battle.current is None:
        # Until the first turn is taken, this is also the card that offers it.
        call = turn_card(
            fight, turn.offer(ctx, fight), ctx.actor.id, None, fights.rising(ctx, fight)
        )
        first = _first_turn(fight)
        already_called = _first_turn(running) if running else None
        if first is None or first == already_called:
            call = replace(call, ping=())
        reply = replies.with_turn(reply.card, call)
    if ctx.typed_secret:
        # Anyone can read the arguments behind a public reply, and these hold a true name.
        replies.require_may_post(ctx)
        public = Notice(fight.channel_id, reply.card, bool(ctx.place.cannot_embed))
        receipt = notice(Text("They have joined. Players see only the name that you gave."))
        reply = Reply(receipt, "private", calls_turn=reply.calls_turn, notices=(public,))
    if threats := combatants.threats(ctx, fight, people):
        reply = replace(reply, aside=cards.threats_card(fight, threats))
    return replace(reply, post=fight) if running is None else reply


def _next(ctx: Context) -> Reply:
    fight = ctx.require_fight()
    now = fight.turn or Turn(fight.battle.round, 0)
    return _end_turn(ctx, fight_id=fight.id, round=now.round, key=now.key, tapped=False)


@may_ask("fight next")
def _end_turn(ctx: Context, fight_id: int, round: int, key: int, tapped: bool = True) -> Reply:
    ended = fights.next_turn(ctx, ctx.running_fight(fight_id), Turn(round, key), tapped)
    fight = ctx.require_fight()
    call = turn_card(fight, turn.offer(ctx, fight), ctx.actor.id, ended, fights.rising(ctx, fight))
    if ended is None:
        return replies.with_turn(Card(), call)
    announce = (call,) if call.lines else ()
    return replace(replies.show(ctx, ended), announce=announce, calls_turn=True)


def _first_turn(fight: Fight) -> Turn | None:
    """The first turn, once there is someone to fight. Until then it may yet go to a foe."""
    sides = {combatant.side for combatant in fight.battle.combatants.values()}
    return fight.turn if len(sides) > 1 else None
