"""What a quiet round of four players against six goblins leaves on a phone's screen."""

import re
import textwrap
from math import ceil
from random import Random
from typing import NamedTuple

import simcord

from tests.game import Game

WIDTH, BUTTONS_A_ROW = 38, 3
PARTY = ("Magda", "Brother Otto", "Ilse", "Gunther")
# No double, and nothing that any ruleset makes automatic.
_QUIET = [face for face in range(6, 96) if face % 11]


class Round(NamedTuple):
    cards: list
    taps: int

    @property
    def lines(self):
        """Mentions and titles count, and small text counts in full."""
        return sum(len(wrapped(card)) for card in self.cards)

    @property
    def rows(self):
        return sum(map(_rows, self.cards))


def wrapped(card):
    text = re.sub(r"<@\d+>", "@Someone", card.stored.content or "")
    lines = [*text.splitlines(), *(line.removeprefix("-# ") for line in card.text.splitlines())]
    return [part for line in lines for part in textwrap.wrap(line, WIDTH) or [""]]


def _rows(card):
    """Each of Discord's rows wraps by itself, and a menu is a row."""
    return sum(ceil(len(row["components"]) / BUTTONS_A_ROW) for row in card.stored.components)


async def second_round(game, preset, seed):
    """Everyone defends automatically, and nobody falls. The tracker of that round is among it."""
    random = Random(seed)
    game.dice.otherwise = lambda sides: random.choice(_QUIET) if sides == 100 else 1
    players = (game.anna, game.bert, game.cora, game.dirk)
    await game.rules(preset, initiative="fixed")
    for place, (player, name) in enumerate(zip(players, PARTY, strict=True)):
        stats = f"WS 45, S 35, T 35, I {60 - place}, Dodge 40, W 90, AP 1, Fortune 3, Sword SB+4"
        await player.plays(name, stats)
        await player.do("char adjust", defence="automatic")
    await game.gm.plays("Goblin", "WS 30, S 30, T 30, I 20, Ag 35, W 60, AP 1, Weapon +7", npc=True)
    await game.gm.do("fight add", "party, Goblin x6")

    async def play_round(mob):
        for number, player in enumerate(players, 1):
            blow = await tap(player, game.last(), f"⚔ Goblin {number}")
            await tap(player, blow, "Next")
        await tap(game.gm, await mob(), "Next")

    async def tap(person, card, label):
        taps.append(label)
        await game.env.advance_time(5)
        return await person.press(card, label)

    taps = []
    targets = "Magda x2, Otto x2, Ilse, Gunther"
    await play_round(lambda: game.gm.do("attack", targets))
    taps.clear()
    tracker, call = game.public()[-2:]
    before = {card.message.id for card in game.public()} - {tracker.message.id, call.message.id}
    await play_round(lambda: tap(game.gm, game.last(), "⚔ Same targets"))
    # The newest message is the third round's first call. Its tracker stands for the second's.
    cards = [card for card in game.public()[:-1] if card.message.id not in before]
    return Round(cards, taps=len(taps))


async def phone(folder, targets):
    rounds = []
    for preset in ("lawhammer", "high-roll", "wfrp4e", "wfrp5e"):
        for seed in range(5):
            game = Game(f"sqlite:///{folder}/phone-{preset}-{seed}.db")
            bot = game.new_bot()
            async with simcord.run(bot) as env:
                game.sit_down(env)
                await env.settle()
                played = await second_round(game, preset, seed)
                rounds.append((len(played.cards), played.lines, played.rows, played.taps))
            await bot.dispatcher.close()
    measures = ("public messages", "lines", "rows of buttons", "taps, with nothing typed")
    for measure, found, bound in zip(
        measures, zip(*rounds, strict=True), (7, 40, 10, 10), strict=True
    ):
        targets.at_most(f"A quiet round on a phone, at worst of 20: {measure}", max(found), bound)
