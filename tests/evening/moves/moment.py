"""What a move can see and choose from, and the list of all moves."""

from collections.abc import Callable
from typing import NamedTuple

from tests.evening import cast
from tests.evening.actions import Command


class Move(NamedTuple):
    theme: str
    weight: float
    play: Callable


_DRAWS = 20

MOVES = {}
# For each button that is seldom on offer, the move that brings it up.
LEADS = {}


def move(theme, weight, *acts, name=None):
    """Add a coroutine that does any number of actions, and that leads to these buttons."""

    def add(play):
        MOVES[name or play.__name__] = Move(theme, weight, play)
        LEADS.update(dict.fromkeys(acts, name or play.__name__))
        return play

    return add


def command(name, theme, weight, *acts):
    """Add a function that gives who types this command, and its options, where None is left out."""

    def add(choose):
        async def play(now):
            for _ in range(_DRAWS):
                who, options = choose(now)
                if not now.wanted.startswith(f"/{name} ") or now.wanted in _given(name, options):
                    break
            await now.type(name, who, options)

        move(theme, weight, *acts, name=f"/{name}")(play)
        return choose

    return add


def _given(name, options):
    return [f"/{name} {option}:" for option, value in options.items() if value is not None]


class Moment:
    """One moment in one channel. A move favours whatever is `wanted`, as it is yet to be used."""

    def __init__(self, stage, random, where, wanted=""):
        self.wanted = wanted
        self.stage, self.random, self.where = stage, random, where
        self.channel_id = stage.channels[where].id

    async def play(self, name):
        await MOVES[name].play(self)

    async def type(self, name, who, options=None):
        options = {key: value for key, value in (options or {}).items() if value is not None}
        texts = [key for key in ("skill", "target", "modifiers") if key in options]
        if texts and self.chance(0.06):
            options[texts[0]] = self._mistyped(options[texts[0]])
        await self.stage.do(Command(who, self.where, name, options))
        await self.play("fill_in")

    def _mistyped(self, text):
        """A slip in the first word. Tell-tales, and the names that make them secret, are spared."""
        if cast.npc_numbers(text):
            return text
        first, space, rest = text.partition(" ")
        at = self.random.randrange(len(first))
        slip = self.pick(
            "", first[at] * 2, f" {first[at]}", ",", "*", "@everyone ", "—" * first.isalpha()
        )
        slipped = first[:at] + slip + first[at + 1 :] + space + rest
        return text if cast.words(first) or not slipped.strip() else slipped

    def chance(self, odds):
        return self.random.random() < odds

    def pick(self, *choices):
        return self.random.choice(choices) if choices else None

    def maybe(self, odds, *choices):
        return self.pick(*choices) if self.chance(odds) else None

    def word(self, kind):
        return cast.word(kind, self.stage.next_number)

    @property
    def stored(self):
        return self.stage.stored

    @property
    def fight(self):
        return self.stored.fights.get(self.channel_id)

    @property
    def present(self):
        homes = cast.HOMES if self.stage.plan.apart else {}
        return [who for who in cast.PEOPLE if homes.get(who, self.where) == self.where]

    def anyone(self):
        return self.pick(*self.present, *(who for who in self.present if who in cast.CHARACTERS))

    def player(self):
        return self.pick(*(who for who in self.present if who in cast.CHARACTERS))

    def gm(self):
        """Nearly always a GM of this channel, and now and then someone who only tries."""
        named = [who for who in cast.GMS if self.stage.gm_of(who, self.channel_id, self.stored)]
        return self.pick(*named) if named and self.chance(0.93) else self.anyone()

    def owner(self, user_id):
        """The person with this id or, if they are not here, a GM."""
        found = (who for who in self.present if self.stage.people[who].id == user_id)
        return next(found, None) or self.gm()

    def characters(self, who=None):
        """The players' characters whose owners come here, or those of one person."""
        owners = {self.stage.people[one].id for one in ([who] if who else self.present)}
        everyone = self.stored.characters.values()
        return [one.name for one in everyone if one.owner_id in owners and not one.home]

    def npcs(self, who):
        """The NPCs whose numbers this person may know, and whose name can mean nobody else."""
        everyone = self.stored.characters.values()
        names = [one.name for one in everyone]
        return [
            one.name
            for one in everyone
            if one.home and names.count(one.name) == 1 and not one.name.startswith("Extra")
            if self.stage.reads(who, one, self.channel_id, self.stored)
        ]

    def gms_npc(self, who):
        """One of those, if this person is also a named GM here and so can roll for it."""
        named = self.stage.gm_of(who, self.channel_id, self.stored)
        return self.pick(*self.npcs(who)) if named else None

    def combatants(self):
        fight = self.fight
        return [fight.roster[key] for key in fight.battle.combatants] if fight else []

    def name(self):
        """Any name that someone might type, whether or not they may use it."""
        fighting = [who.name for who in self.combatants()]
        return self.pick(*fighting, *fighting, *self.characters(), "Goblin", "Ogre", "Otto")

    def some_names(self):
        """A list of one or two of the players' characters."""
        names = self.characters()
        return ", ".join(self.random.sample(names, min(2, len(names)))) or "party"

    def open_tests(self):
        tests = self.stored.all("extended")
        return [one.name for one in tests if one.channel_id == self.channel_id and one.waiting]
