"""The buttons that every kind of roll shares."""

from typing import Literal

from bot.core.cards import offers
from bot.core.cards.card import Act, Button, Menu, Press
from bot.records.base import Record
from bot.records.rolling import Rolling
from rules.language.text import Text, Words
from rules.rolls import fortune

# Translators: a verb: correct a roll's target or modifiers, and keep its dice.
_REROLL, _FIX = Text("Fortune reroll"), Text("Fix")


def reveal_button(record: Record) -> list[Button]:
    press = Press(Act.REVEAL, record.id)
    # Translators: a verb: make a secret roll public.
    return [Button(Text("Reveal"), press, "primary")] if record.unrevealed else []


def amend_button(record: Rolling) -> list[Button]:
    live = any(record.is_live(index) for index in range(len(record.rolls)))
    # Translators: a verb: choose one of several rolls, to spend Fortune on it or to Fix it.
    return [Button(Text("Amend"), Press(Act.AMEND, record.id))] if live else []


def lone_roll_buttons(record: Rolling) -> list[Button | Menu]:
    """For a card of one roll. An NPC's buttons tell neither its Fortune nor its talents."""
    roll = record.rolls[0]
    has_none = roll.fortune_left == 0 and not roll.who.npc
    found: list[Button | Menu] = [*roll_buttons(record, 0, has_fortune=not has_none)]
    if record.npcs_shown or not roll.who.npc:
        found += offers.controls(record, 0)
    return found


def fortune_button(record: Rolling, index: int, use: Literal["reroll", "plus one"]) -> Button:
    """For a card of several rolls, where `+1` alone would not say what it spends."""
    version = record.rolls[index].version
    if use == "reroll":
        return Button(_REROLL, Press(Act.REROLL, record.id, version, index))
    return Button(Text("Fortune +1"), Press(Act.PLUS_ONE, record.id, version, index))


def roll_buttons(
    record: Rolling, index: int, has_fortune: bool, may_fix: bool = True
) -> list[Button]:
    """Fortune and Fix for one roll, as far as they apply.

    A spent button stays, disabled, so that no other slides under the finger that pressed it.
    """
    if not record.is_live(index):
        return []
    roll, rules = record.rolls[index], record.rules
    rerolls = fortune.may_reroll(rules, roll.now)
    raises = record.gains_from_plus_one(index)
    had_reroll = any(fortune.may_reroll(rules, old) for old in roll.earlier)

    def button(label: Words, act: Act, enabled: bool) -> Button:
        return Button(label, Press(act, record.id, roll.version, index), disabled=not enabled)

    offered = []
    if rerolls or (had_reroll and fortune.was_used(roll.now)):
        offered.append(button(_REROLL, Act.REROLL, rerolls and has_fortune))
    if raises or roll.now.plus_one:
        offered.append(button("+1", Act.PLUS_ONE, raises and has_fortune))
    if may_fix:
        offered.append(button(_FIX, Act.FIX, enabled=True))
    return offered
