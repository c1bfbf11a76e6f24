"""The buttons with which a roller takes a talent that the bot could not know to apply."""

from bot.core.cards.card import MENU_SIZE, Act, Button, Menu, Option, Press
from bot.core.cards.text import signed, spaced, term, unmarked, when
from bot.records.rolling import Rolling
from rules.language.text import Text, Words, styled
from rules.rolls import offers
from rules.rolls.attempt import Attempt

_MOST_BUTTONS = 2


def controls(record: Rolling, index: int) -> list[Button | Menu]:
    """One that was taken stays, disabled, so that no other slides under the finger."""
    roll = record.rolls[index]
    every = offers.every_in(roll.now.ask.modifiers)
    if not (every and record.is_live(index)):
        return []
    useful = record.useful_offers(index)
    typed = offers.taken_in((*roll.earlier, roll.now)[0].ask.modifiers)
    pressed = [name for name in offers.taken_in(roll.now.ask.modifiers) if name not in typed]
    labels = {name: _label(record, roll.now, name, useful.get(name)) for name in every}
    shown = [name for name in every if name in useful or name in pressed]
    if len(shown) <= _MOST_BUTTONS:
        return [
            Button(
                labels[name],
                Press(Act.TALENT, record.id, roll.version, index, str(every.index(name))),
                disabled=name in pressed,
            )
            for name in shown
        ]
    options = tuple(Option(labels[name], str(every.index(name))) for name in useful)
    press = Press(Act.TALENT, record.id, roll.version, index)
    return [Menu(Text("Use a talent"), press, options[:MENU_SIZE])] if options else []


def _label(record: Rolling, now: Attempt, talent: str, taken: Attempt | None) -> Words:
    """Such as `+2 Acute Sense`. One that turns the verdict has its name alone."""
    name = styled(unmarked, term(talent))
    if taken is None:
        return name
    before, after = now.results(record.rules)[0], taken.results(record.rules)[0]
    gain = after.level - before.level
    return spaced(when(gain and before.success == after.success, signed(gain)), name)
