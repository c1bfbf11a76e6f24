"""What the cards of spells and prayers share."""

from msgspec.structs import replace

from bot.cogs.fights.cards.turn import turn_buttons
from bot.core.cards import buttons, dues, results
from bot.core.cards.card import Act, Button, Menu, Press, Tone
from bot.core.cards.rolls import single_lines
from bot.core.cards.text import bold, dotted, escape, some_names, when
from bot.records.magic import Magic
from bot.records.people import Viewer
from bot.records.spells import Spellwork
from rules.language.text import Plural, Text, Words
from rules.magic.casting import Miscast
from rules.magic.spells import Incantation

MISCASTS: dict[Miscast, Words] = {
    "": "",
    "minor": Text("Minor Miscast"),
    "major": Text("Major Miscast"),
}


def score(record: Magic, viewer: Viewer, with_level: bool = True) -> Words:
    shown = with_level and not _level_tells(record, viewer)
    return results.verdict(record.rules, record.result(0), shown, worded=False)


def roll_lines(record: Magic, viewer: Viewer, with_level: bool = True) -> list[Words]:
    """Where the level is kept back, so are the roll's earlier versions."""
    roll = record.rolls[0]
    if not with_level or _level_tells(record, viewer):
        roll = replace(roll, earlier=())
    return single_lines(record.rules, roll, viewer)


def _level_tells(record: Magic, viewer: Viewer) -> bool:
    """A Critical shows by its effects. With it, the level may tell an NPC's skill."""
    result = record.result(0)
    return results.as_seen(record.rules, result, viewer.reads(record.caster)) != result


def overcasts(record: Magic, count: int, reads: bool) -> Words:
    """The count is hidden for an NPC's Critical, since it could give away the die."""
    shown = count and (reads or not record.result(0).critical)
    return when(shown, Plural("{n} overcast", "{n} overcasts", count))


def tone(passed: bool) -> Tone:
    return "good" if passed else "bad"


def casting_number(what: Incantation) -> Words:
    if what.spell.memorised:
        return Text("CN {n}", n=what.cn)
    return Text("CN {n} (not memorised)", n=what.cn)


def spell_line(record: Spellwork, named: bool = True) -> Words:
    spell = record.what.spell
    targets = [aim.who for aim in record.aims]
    return dotted(
        spell.name and bold(escape(spell.name)),
        when(named and targets, Text("on {names}", names=some_names(targets))),
        casting_number(record.what),
        when(record.what.near_corruption, Text("near corruption")),
    )


def due_lines(record: Magic, viewer: Viewer, detailed: bool) -> list[Words]:
    """The title already names a miscast or Wrath, until it is rolled."""
    tabled = (owed for owed in record.owed() if owed.due.table)
    shown = [owed for owed in tabled if owed.key in record.answers or owed.due.kind == "critical"]
    return dues.lines(record, viewer, shown, detailed=detailed)


def roll_controls(record: Magic, own: list[Button], again: bool = False) -> list[Button | Menu]:
    """A button that is used up stays while others follow, so that none slides under a finger."""
    controls: list[Button | Menu] = [
        Button(
            Text(owed.due.skill),
            Press(Act.DUE, record.id, word=owed.key),
            "primary",
            disabled=owed.key in record.answers,
        )
        for owed in record.owed()
        if not owed.due.table
    ]
    tabled = dues.controls(record, [owed for owed in record.owed() if owed.due.table])
    if record.rolls:
        controls += buttons.lone_roll_buttons(record)
    if again:
        controls.append(Button(Text("Again"), Press(Act.MAGIC_AGAIN, record.id)))
    controls += turn_buttons(record)
    if tabled or not all(button.disabled for button in own):
        controls += own
    return [*controls, *tabled]
