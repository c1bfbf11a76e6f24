"""Play `first-evening.md`. Its commands are read from the page, and typed in their order."""

import re
from pathlib import Path

from bot.demo.typed import CommandReader

PAGE = Path(__file__).with_name("first-evening.md")


async def play(game):
    """At each of the page's pictures, its name and the cards that it shows."""
    gil, anna, bert = game.gm, game.anna, game.bert
    reader = CommandReader(game.env, game.channel, [gil.actor, anna.actor, bert.actor])
    lines = re.findall(r"(?m)^/.*", PAGE.read_text(encoding="utf-8"))

    async def type_next(person, *dice):
        name, options = reader.read(lines.pop(0), person.actor)
        game.dice.faces.extend(dice)
        card = person.seen(await person.actor.slash(game.channel, name, **options))
        assert not card.is_refusal and "Not read" not in card.text, card
        return card

    async def tap(person, card, label, *dice):
        await game.env.advance_time(5)
        answer = await person.press(card, label, dice)
        assert not answer.is_refusal, answer
        return answer

    await type_next(anna, 42)
    for person in (gil, gil, anna, bert, gil):
        await type_next(person)
    call = await type_next(gil)
    await tap(anna, call, "Roll", 17)
    await tap(bert, call, "Roll", 58)
    yield "call", [call]

    turn = await type_next(gil)
    yield "turn", game.public()[-2:]
    blow = await tap(anna, turn, "⚔ Goblin 1", 81, 52)
    await tap(anna, blow, "Fortune reroll", 24)
    yield "blow", [blow]
    await tap(anna, blow, "Next")
    await tap(bert, await type_next(bert, 35, 47), "Next")

    mob = await type_next(gil)
    await tap(anna, mob, "Parry", 68, 31)
    yield "mob", [mob]
    await tap(bert, mob, "Parry", 25, 72)
    await tap(gil, mob, "Next")
    yield "fight", game.public()[-3:]

    await type_next(gil)
    await type_next(gil)
    await tap(gil, await type_next(gil), "End the fight")
    await type_next(gil)
    assert not lines, f"not played: {lines}"
