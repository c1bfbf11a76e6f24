"""The private copy of a card, on which its rolls are amended."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cogs.fights.cards.blow import blow_lines
from bot.core.cards import buttons, offers, results
from bot.core.cards.card import MENU_SIZE, MOST_CONTROLS, Act, Button, Card, Menu, Option, Press
from bot.core.cards.records import card_of
from bot.core.cards.text import bold, dotted, name, short, spaced, when
from bot.records import RecordWithRolls
from bot.records.attacks import Attack
from bot.records.people import Viewer
from bot.records.rolls import SkillTest
from rules.dice import digits
from rules.language.text import Text, Words

_FITS_WHOLE = 20


def amend_card(
    record: RecordWithRolls,
    viewer: Viewer,
    choices: Sequence[int],
    chosen: int | None,
    page: int = 0,
    has_fortune: bool = True,
    may_fix: bool = True,
) -> Card:
    """A private copy of a card, with a choice of rolls and the buttons of the one chosen."""
    card = card_of(record, viewer, detailed=True)
    if isinstance(record, SkillTest) and len(record.rolls) == 1 and not record.party:
        return card
    controls: list[Button | Menu] = []
    if page * MENU_SIZE >= len(choices):
        # Rolls have been undone since this page was offered.
        page = 0
    lines = card.lines
    if len(choices) > 1:
        controls.append(_roll_menu(record, choices, chosen, page))
    if chosen is not None:
        offered = buttons.roll_buttons(record, chosen, has_fortune, may_fix)
        controls += offered
        if viewer.reads(record.rolls[chosen].who):
            controls += offers.controls(record, chosen)
        if all(button.disabled for button in offered) and not record.useful_offers(chosen):
            lines = [
                *lines,
                Text("There is nothing more that you can do to this roll. A GM can Fix it."),
            ]
    if len(choices) > MENU_SIZE:
        controls.append(_more_rolls_button(record, choices, page))
    if record.hidden:
        controls += buttons.reveal_button(record)
    if chosen is not None and len(record.rolls) > _FITS_WHOLE:
        # The card may have no room for this roll's own line.
        roll = record.rolls[chosen]
        lines = [*results.side_lines(record.rules, roll, viewer, bold(name(roll.who))), "", *lines]
    return replace(card, lines=lines, controls=controls, ping=())


def fortune_card(attack: Attack, indices: Sequence[int], viewer: Viewer) -> Card:
    """Each of these rolls with its blow, and a button for each way that Fortune could help it."""
    lines: list[Words] = []
    controls: list[Button | Menu] = []
    for number, index in enumerate(indices[: MOST_CONTROLS // 2], 1):
        strike = attack.strike_of(index)
        assert strike
        place = when(len(indices) > 1, f"({number})")
        outcome, *rest = blow_lines(attack, strike, viewer, brief=False, detailed=False)
        lines += [spaced(place, outcome), *rest]
        for use in attack.fortune_uses(index):
            button = buttons.fortune_button(attack, index, use)
            controls.append(replace(button, label=spaced(place, button.label)))
    return Card(lines=lines, controls=controls)


def _roll_menu(
    record: RecordWithRolls, choices: Sequence[int], chosen: int | None, page: int
) -> Menu:
    shown = choices[page * MENU_SIZE :][:MENU_SIZE]
    options = tuple(Option(_about(record, index), str(index)) for index in shown)
    prompt = Text("Choose a roll") if chosen is None else _about(record, chosen)
    return Menu(prompt, Press(Act.AMEND_PICK, record.id, page), options)


def _more_rolls_button(record: RecordWithRolls, choices: Sequence[int], page: int) -> Button:
    following = page + 1 if (page + 1) * MENU_SIZE < len(choices) else 0
    return Button(Text("More rolls"), Press(Act.AMEND, record.id, following))


def _about(record: RecordWithRolls, index: int) -> Words:
    roll, result = record.rolls[index], record.result(index)
    verdict = results.verdict(
        record.rules, result, results.shows_levels(record.rules, roll.now.ask)
    )
    who = short(roll.who.name or roll.now.ask.targets[0].label) or Text("Side {n}", n=roll.side + 1)
    return dotted(Text("{n}. {who}", n=index + 1, who=who), digits(result.roll), verdict)
