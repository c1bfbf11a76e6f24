"""Choosing what happens next."""

from random import Random

from tests.evening import cast, internals
from tests.evening.moves import LEADS, MOVES, Moment
from tests.evening.moves.screens import commands, press_one_of

# What must be under way before anything with one of these words in its name can work.
_NEEDED_FIRST = {"extended": "/extended start", "table": "revise_a_table", "gm remove": "/gm add"}
_NEEDED_FIRST |= {"extended undo": "/extended roll", "attack_cancel": "/attack"}
_NEEDED_FIRST |= dict.fromkeys(("fight", "attack", "reload", "stand", "struggle"), "fight_on")


class Evening:
    def __init__(self, stage):
        self.stage = stage
        self.random = Random(stage.plan.seed)
        self.where = cast.CHANNELS[0]

    async def play(self, moves, *themes):
        """Make so many moves, of these themes or of any."""
        among = [one for one in MOVES.values() if not themes or one.theme in themes]
        for _ in range(moves):
            (move,) = self.random.choices(among, [one.weight for one in among])
            await self.make(move)

    async def make(self, move, wanted=""):
        if not wanted and self.random.random() < 0.12:
            self.where = self.random.choice(cast.CHANNELS)
        await move.play(Moment(self.stage, self.random, self.where, wanted))

    def unused(self):
        """The commands, options, suggestions and buttons that have yet to work for anyone."""
        everything = list(internals.ACTS)
        for command in commands(self.stage):
            name = f"/{command.qualified_name}"
            everything.append(name)
            for option in command.parameters:
                everything.append(f"{name} {option.display_name}:")
                everything += [f"{everything[-1]} suggestions"] * option.autocomplete
        return [one for one in everything if not self.stage.used[one]]

    async def seek(self, unused):
        """Make the move that is named for this, and press it if it is a button that is on offer."""
        name = "suggestions" if unused.endswith(" suggestions") else LEADS.get(unused, unused)
        if name.endswith(":"):
            name = name.rpartition(" ")[0]
        for word, first in _NEEDED_FIRST.items():
            if word in unused and self.random.random() < 0.6:
                await self.make(MOVES[first])
        if name in MOVES:
            await self.make(MOVES[name], unused)
        else:
            await self.play(2)
        if unused in internals.ACTS and not self.stage.used[unused]:
            await press_one_of(Moment(self.stage, self.random, self.where), unused)
