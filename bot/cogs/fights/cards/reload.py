"""The card of a reload."""

from bot.core.cards import buttons, results
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.records import draw
from bot.core.cards.text import bold, dotted, escape, name, short
from bot.records.people import Viewer
from bot.records.reloads import Reload
from rules.combat.loading import levels_needed
from rules.language.text import Text


@draw.register
def reload_card(record: Reload, viewer: Viewer, detailed: bool = False) -> Card:
    lines = [bold(Text("{name} reloads", name=name(record.reloader)))]
    controls: list[Button | Menu] = []
    if weapon := record.weapon:
        needed = levels_needed(weapon)
        progress = Text("loaded") if record.levels >= needed else f"{record.levels}/{needed}"
        lines = [dotted(lines[0], escape(short(weapon.name)), progress)]
    for roll in record.rolls:
        label = results.label(roll.now.ask.targets[0], viewer.reads(roll.who))
        lines += results.side_lines(record.rules, roll, viewer, label)
    if record.beside:
        lines.append(Text("{name} has no opening.", name=name(record.beside)))
    if opponent := record.opponent:
        fate = {
            "": Text(
                "{name} may spend their next turn to attack now, with Advantage, against Dodge "
                "alone.",
                name=name(opponent),
            ),
            "attacked": Text("{name} took the opening.", name=name(opponent)),
            "declined": Text("{name} lets it pass.", name=name(opponent)),
        }
        lines.append(fate[record.answer])
    if record.waiting:
        controls = [
            Button(Text("Attack now"), Press(Act.RELOAD_ATTACK, record.id), "primary"),
            Button(Text("Decline"), Press(Act.RELOAD_DECLINE, record.id)),
        ]
    return Card(
        "",
        lines,
        results.footer(record),
        "waiting" if controls else "plain",
        [*controls, *buttons.amend_button(record)],
    )
