"""`/fight`."""

from discord import app_commands
from msgspec.structs import replace

from bot.cards import fight as cards
from bot.cards.card import Act, Card, notice
from bot.cards.records import card_of
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.records.fights import Fight
from bot.records.people import PUBLIC
from bot.services import suggest
from bot.services.combat import combatants, fights, timeline
from bot.services.context import Context
from rules.combat.battle import Turn
from rules.text import Text, marked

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
            fight = timeline.current(ctx)
            lost = not (ctx.db.posts(fight.id) or ctx.place.cannot_post)
            return Reply(card_of(fight, ctx.viewer), "private", post=fight if lost else None)

        await self.dispatcher.respond(interaction, show, writes=False)

    @group.command(description=marked("Add characters to the fight"))
    @app_commands.describe(who=marked("Names with commas between: party, Goblin x6"))
    @app_commands.autocomplete(who=_newcomers)
    async def add(self, interaction: Interaction, who: str) -> None:
        def add(ctx: Context) -> Reply:
            before = _opening(timeline.current(ctx))
            fight, people = combatants.add(ctx, who)
            if fight.battle.current is not None:
                return replies.public(cards.joined_card(fight, people, ctx.public))
            # Until the first turn is taken, this is also the card that offers it.
            call = cards.turn_card(fight, ctx.actor.id)
            call = replace(call, ping=()) if _opening(fight) in (None, before) else call
            return replies.with_turn(cards.joined_card(fight, people, ctx.public), call)

        await self.dispatcher.respond(interaction, add)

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
        wounds=marked("A value, or a change such as -3"),
        advantage=marked("Points of Advantage; 1 or 0 where it is flat, and for Momentum"),
        initiative=marked("Their place in the order; the highest goes first"),
        side=marked("players, NPCs, or a side of its own"),
    )
    @app_commands.autocomplete(
        who=options.combatants,
        side=options.completing(lambda ctx, typed, _: suggest.sides(ctx, typed)),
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
            changed = combatants.adjust(ctx, who, wounds, advantage, initiative, side)
            viewer = ctx.viewer if ctx.typed_secret else ctx.public
            card = cards.set_card(*changed, viewer, initiative is not None, advantage is not None)
            return Reply(card, "private" if ctx.typed_secret else "public")

        await self.dispatcher.respond(interaction, adjust)

    @group.command(description=marked("End this turn, and call the next combatant"))
    async def next(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(interaction, lambda ctx: _next(ctx, timeline.current(ctx)))

    @pressed(Act.FIGHT_NEXT)
    def tap_next(self, ctx: Context, tap: Tap) -> Reply:
        fight = timeline.running(ctx, tap.press.id)
        return _next(ctx, fight, Turn(tap.press.step, tap.press.index))

    @group.command(description=marked("Take back the fight's last step"))
    async def undo(self, interaction: Interaction) -> None:
        def undo(ctx: Context) -> Reply:
            before = timeline.current(ctx).turn
            fight, event, record = fights.undo(ctx)
            card = cards.undone_card(fight, event, record, ctx.actor.id)
            card = replace(card, ping=()) if fight.turn == before else card
            return Reply(card, "public", calls_turn=True)

        await self.dispatcher.respond(interaction, undo)

    @group.command(description=marked("End the fight, after asking"))
    async def end(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(
                cards.ending_card(fights.ending(ctx, timeline.current(ctx)))
            ),
            writes=False,
        )

    @pressed(Act.FIGHT_END)
    def really_end(self, ctx: Context, tap: Tap) -> Reply:
        if tap.press.word == cards.ASK_FIRST:
            fight = fights.ending(ctx, timeline.running(ctx, tap.press.id))
            return replies.private(cards.ending_card(fight))
        summary = card_of(fights.end(ctx, tap.press.id), PUBLIC)
        over = notice(Text("The fight is over, and Wounds are carried over."))
        return Reply(over, "update", announce=(summary,))


def _next(ctx: Context, fight: Fight, ending: Turn | None = None) -> Reply:
    ended = fights.next_turn(ctx, fight, ending)
    call = cards.turn_card(timeline.current(ctx), ctx.actor.id, ended)
    if ended is None:
        return replies.with_turn(Card(), call)
    return replace(replies.show(ctx, ended), announce=(call,) * bool(call.lines), calls_turn=True)


def _opening(fight: Fight) -> Turn | None:
    """The first turn, once there is someone to fight. Until then it may yet go to a foe."""
    sides = {one.side for one in fight.battle.combatants.values()}
    return fight.turn if len(sides) > 1 else None
