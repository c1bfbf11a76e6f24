"""What the scenes are played with: people whose moves must work, and plans for sequels."""

from collections import defaultdict

from tests.game import OpenForm, Person
from tests.store.guard import internals
from tests.store.guard.saved_game import refused, seat, unscripted_dice


def _controls(card, action):
    """`action` is a value of `Act`, perhaps with the button's word, as in `defend parry`."""
    act, _, word = action.partition(" ")
    return [
        one
        for one in card.controls
        if one["custom_id"].startswith(f"{act}:")
        and one["custom_id"].endswith(word)
        and not one.get("disabled")
    ]


def control(card, action):
    """The first button that does this, whatever its label says."""
    found = _controls(card, action)
    assert found, f"no {action} on {card}"
    return found[0]


class Sure(Person):
    """Someone whose every move is meant to work."""

    def seen(self, result):
        unused = list(self.game.dice.faces)
        self.game.dice.faces.clear()
        seen = super().seen(result)
        assert isinstance(seen, OpenForm) or not (refused(seen) or unused), (seen, unused)
        return seen

    async def tap(self, card, action, dice=()):
        return await self.press_late(card, control(card, action)["custom_id"], dice)

    async def enters(self, name, stats, weapon=None, **about):
        """Save a character, and play them in this channel."""
        await self.plays(name, stats, weapon, **about)
        await self.do("char use", name, scope="channel")


class Stage:
    def __init__(self, game, people, channels):
        self.game, self.seats = game, seat(game, people, channels)
        self.sequels = defaultdict(list)
        unscripted_dice(game)

    def cast(self, channel, names="gm anna bert"):
        place = self.seats[channel]
        return [Sure(self.game, self.seats[name].actor, place) for name in names.split()]

    async def campaign(self, channel, preset, **variants):
        """A channel with its own party and rules, and the GM, Ida and Jan in it."""
        gm, ida, jan = self.cast(channel, "gm ida jan")
        await gm.do("gm add", gm, scope="channel")
        await gm.do("rules set", preset, scope="channel")
        await self.vary(gm, **variants)
        return gm, ida, jan

    async def vary(self, gm, **variants):
        for name, value in variants.items():
            await gm.do("rules variant", name.replace("_", "-"), value=value, scope="channel")

    async def end_round(self, gm, d10=5, d100=50):
        """Pass turns until the next round begins. Each die at the round's end falls as given."""

        async def round_now():
            return internals.tracker((await gm.do("fight show")).text)["round"]

        usual, ending = self.game.dice.otherwise, await round_now()
        self.game.dice.otherwise = {10: d10, 100: d100}.get
        while await round_now() == ending:
            await gm.do("fight next")
        self.game.dice.otherwise = usual

    async def wait(self):
        """Long enough that the next press is no double tap."""
        await self.game.env.advance_time(5)

    def offering(self, person, action):
        """The channel's newest card with such a button."""
        cards = reversed(self.game.public(person.channel))
        return next(card for card in cards if _controls(card, action))

    def last(self, person):
        return self.game.last(person.channel)

    def will_do(self, sequel, person, command, dice=(), **options):
        self._plan(sequel, person, {"command": command, "options": options, "dice": list(dice)})

    def will_press(self, sequel, person, card, label, dice=(), **typed):
        press = {"label": label, "message": card.message.id, "control": card.id_of(label)}
        self._plan(sequel, person, press | typed | {"dice": list(dice)})

    def will_tap(self, sequel, person, card, action, dice=(), **typed):
        self.will_press(sequel, person, card, control(card, action)["label"], dice, **typed)

    def _plan(self, sequel, person, move):
        names = {one.id: name for name, one in self.seats.items()}
        self.sequels[sequel].append(
            {"who": names[person.id], "in": names[person.channel.id]} | move
        )
