"""`/fight`."""

from discord import app_commands

from bot.cards import fight as cards
from bot.cards.card import Act
from bot.cards.results import notice
from bot.chat import replies
from bot.chat.interactions import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs import options
from bot.records.attacks import Turn
from bot.records.people import PUBLIC
from bot.services import suggest
from bot.services.combat import combatants, fights, timeline
from bot.services.context import Context

_WHO = "Combatants, with commas between; Goblin means every copy"

_newcomers = options.completing(
    lambda ctx, typed, _: suggest.last_of_list(ctx, typed, from_fight=False)
)


class Fights(BaseCog):
    group = app_commands.Group(name="fight", description="Track order, Wounds and Advantage")

    @group.command(description="Start this channel's fight")
    async def start(self, interaction: Interaction) -> None:
        receipt = notice(
            "The fight is on. Bring people in with `/fight add who: party, Goblin x6`."
        )
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.posted(ctx, fights.start(ctx), receipt)
        )

    @group.command(description="Show the tracker, with the numbers that you may see")
    async def show(self, interaction: Interaction) -> None:
        def show(ctx: Context) -> Reply:
            fight = timeline.current(ctx)
            lost = not (ctx.db.posts(fight.id) or ctx.place.cannot_post)
            return Reply(cards.tracker(fight, ctx.viewer), "private", post=fight if lost else None)

        await self.dispatcher.respond(interaction, show, writes=False)

    @group.command(description="Add characters to the fight")
    @app_commands.describe(who="Names with commas between: party, Goblin x6")
    @app_commands.autocomplete(who=_newcomers)
    async def add(self, interaction: Interaction, who: str) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.public(cards.joined_card(*combatants.add(ctx, who))),
        )

    @group.command(description="Take combatants out of the fight")
    @app_commands.describe(who=_WHO)
    @app_commands.autocomplete(who=options.combatants)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.public(
                cards.change_card("Left the fight", *combatants.remove(ctx, who), PUBLIC)
            ),
        )

    @group.command(description="Set a combatant's Wounds, Advantage or Initiative")
    @app_commands.describe(
        who=_WHO,
        wounds="A value, or a change such as -3",
        advantage="Points of Advantage; 1 or 0 where it is flat",
        initiative="Their place in the order; the highest goes first",
    )
    @app_commands.autocomplete(who=options.combatants)
    async def set(
        self,
        interaction: Interaction,
        who: str,
        wounds: str | None = None,
        advantage: int | None = None,
        initiative: int | None = None,
    ) -> None:
        def adjust(ctx: Context) -> Reply:
            changed = combatants.adjust(ctx, who, wounds, advantage, initiative)
            if ctx.typed_secret:
                return replies.private(cards.change_card("Changed", *changed, ctx.viewer))
            return replies.public(cards.change_card("Changed", *changed, PUBLIC))

        await self.dispatcher.respond(interaction, adjust)

    @group.command(description="End this turn, and call the next combatant")
    async def next(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.public(
                cards.turn_card(fights.next_turn(ctx, timeline.current(ctx)))
            ),
        )

    @pressed(Act.FIGHT_NEXT)
    def tap_next(self, ctx: Context, tap: Tap) -> Reply:
        fight, ending = timeline.running(ctx, tap.press.id), Turn(tap.press.step, tap.press.index)
        return replies.public(cards.turn_card(fights.next_turn(ctx, fight, ending)))

    @group.command(description="Take back the fight's last step")
    async def undo(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.public(cards.undone_card(*fights.undo(ctx)))
        )

    @group.command(description="End the fight, after asking")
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
        summary = cards.tracker(fights.end(ctx, tap.press.id), PUBLIC)
        return Reply(
            notice("The fight is over, and Wounds are carried over."), "update", announce=summary
        )
