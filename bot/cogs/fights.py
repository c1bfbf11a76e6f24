"""`/fight`."""

from discord import app_commands

from bot.cards import fight as cards
from bot.cards.card import Act
from bot.cards.results import notice
from bot.chat import replies
from bot.chat.context import Interaction, Tap
from bot.chat.replies import Reply
from bot.chat.router import DeskCog, pressed
from bot.cogs import options
from bot.records.attacks import Turn
from bot.records.people import PUBLIC
from bot.services import combatants, fights, suggest, timeline
from bot.services.table import Table

_WHO = "Combatants, with commas between; Goblin means every copy"

_newcomers = options.completing(
    lambda table, typed, _: suggest.last_of_list(table, typed, from_fight=False)
)


class Fights(DeskCog):
    group = app_commands.Group(name="fight", description="Track order, Wounds and Advantage")

    @group.command(description="Start this channel's fight")
    async def start(self, interaction: Interaction) -> None:
        receipt = notice(
            "The fight is on. Bring people in with `/fight add who: party, Goblin x6`."
        )
        await self.desk.play(interaction, lambda t: replies.posted(t, fights.start(t), receipt))

    @group.command(description="Show the tracker, with the numbers that you may see")
    async def show(self, interaction: Interaction) -> None:
        def show(table: Table) -> Reply:
            fight = timeline.current(table)
            lost = not (table.ledger.posts(fight.id) or table.place.cannot_post)
            return Reply(cards.tracker(fight, table.sight), "private", post=fight if lost else None)

        await self.desk.play(interaction, show, writes=False)

    @group.command(description="Add characters to the fight")
    @app_commands.describe(who="Names with commas between: party, Goblin x6")
    @app_commands.autocomplete(who=_newcomers)
    async def add(self, interaction: Interaction, who: str) -> None:
        await self.desk.play(
            interaction,
            lambda t: replies.public(cards.joined_card(*combatants.add(t, who))),
        )

    @group.command(description="Take combatants out of the fight")
    @app_commands.describe(who=_WHO)
    @app_commands.autocomplete(who=options.combatants)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.desk.play(
            interaction,
            lambda t: replies.public(
                cards.change_card("Left the fight", *combatants.remove(t, who), PUBLIC)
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
        def adjust(table: Table) -> Reply:
            changed = combatants.adjust(table, who, wounds, advantage, initiative)
            if table.typed_secret:
                return replies.private(cards.change_card("Changed", *changed, table.sight))
            return replies.public(cards.change_card("Changed", *changed, PUBLIC))

        await self.desk.play(interaction, adjust)

    @group.command(description="End this turn, and call the next combatant")
    async def next(self, interaction: Interaction) -> None:
        await self.desk.play(
            interaction,
            lambda t: replies.public(cards.turn_card(fights.next_turn(t, timeline.current(t)))),
        )

    @pressed(Act.FIGHT_NEXT)
    def tap_next(self, table: Table, tap: Tap) -> Reply:
        fight, ending = timeline.running(table, tap.press.id), Turn(tap.press.step, tap.press.index)
        return replies.public(cards.turn_card(fights.next_turn(table, fight, ending)))

    @group.command(description="Take back the fight's last step")
    async def undo(self, interaction: Interaction) -> None:
        await self.desk.play(
            interaction, lambda t: replies.public(cards.undone_card(*fights.undo(t)))
        )

    @group.command(description="End the fight, after asking")
    async def end(self, interaction: Interaction) -> None:
        await self.desk.play(
            interaction,
            lambda t: replies.private(cards.ending_card(fights.ending(t, timeline.current(t)))),
            writes=False,
        )

    @pressed(Act.FIGHT_END)
    def really_end(self, table: Table, tap: Tap) -> Reply:
        summary = cards.tracker(fights.end(table, tap.press.id), PUBLIC)
        return Reply(
            notice("The fight is over, and Wounds are carried over."), "update", announce=summary
        )
