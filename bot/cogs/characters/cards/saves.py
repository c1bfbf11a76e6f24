"""Cards about saving a character: who is meant, what changed, and the ways back."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.cogs.characters.cards.characters import ask_group
from bot.cogs.characters.cards.sheet import Figures, bracketed, figures, quality_name, sheet_lines
from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.text import (
    bold,
    clip,
    dotted,
    escape,
    short,
    skill_name,
    small,
    some,
    spaced,
    term,
    when,
)
from bot.records.server import Character
from bot.sheets import Reading
from rules.characters.sheet import Sheet
from rules.characters.sheet_changes import moved, without
from rules.language.names import fold
from rules.language.text import Text, Words
from rules.variants.ruleset import Ruleset

# The answers to `question_card`, as the index of its buttons.
UPDATE, NEW_NPC, NEW_OWN, CANCEL = range(4)

_UNREAD_SHOWN = 12
_MOST_LISTED = 30
_MOST_NAMESAKES = 12


def saved_card(
    rules: Ruleset,
    old: Character,
    new: Character,
    reading: Reading,
    save_id: int,
    role: Words,
    exposed: bool,
) -> Card:
    """`exposed` is for a GM's own character, which they may have meant as an NPC."""
    lines = [dotted(bold(Text("Saved {name}", name=escape(new.name))), role)]
    if exposed:
        lines.append(Text("This is not an NPC, so everyone on the server can see its numbers."))
    lines += _warnings(reading, old.sheet)
    lines += _changes(old, new, reading)
    made = new.saves.get(save_id)
    if made and made.stale:
        lines.append(Text("Not in the file, and kept: {things}", things=_listed(made.stale)))
    if spared := _listed(reading.spared):
        lines.append(
            Text(
                "⚠️ Not taken from the file, since the character keeps their own: {things}. Change "
                "counters with `/char adjust`, and conditions with `/condition`.",
                things=spared,
            )
        )
    lines += sheet_lines(rules, _as_saved(reading.sheet, new.sheet))
    if reading.passed_over:
        pieces = ", ".join(map(escape, reading.passed_over))
        lines.append(small(Text("Not kept: {pieces}", pieces=pieces)))
    if reading.left_gear:
        advice = Text(
            "To save a weapon, type it with its damage, as in `Dagger SB+2`. For armour, type "
            "`AP body 1`."
        )
        lines.append(small(advice))
    return Card(lines=lines, tone="good", controls=_controls(new, save_id, exposed))


def _as_saved(read: Sheet, saved: Sheet) -> Sheet:
    """What was read, as it is now: spent points stay spent, and other locations keep armour."""
    if read.wounds:
        read = replace(read, wounds=saved.wounds)
    if read.fortune:
        read = replace(read, fortune=saved.fortune)
    if read.armour:
        read = replace(read, armour=saved.armour, layers=saved.layers)
    return read


def role_of(character: Character, own: bool, active: bool) -> Words:
    if character.home:
        return Text("NPC")
    if not own:
        return Text("played by {owner}", owner=escape(character.owner_name))
    return Text("your active character") if active else Text("to play them, use `/char use`")


def question_card(
    name: str, namesakes: Sequence[tuple[Character, bool]], id: int, for_gm: bool
) -> Card:
    """Each namesake comes with whether the reader may change it."""

    def answer(label: Words, index: int, character_id: int = 0) -> Button:
        return Button(label, Press(Act.CHAR_MEANT, id, character_id, index))

    shown = namesakes[:_MOST_NAMESAKES]
    lines = [
        Text(
            "**{name}** belongs to {owner}.",
            name=escape(character.name),
            owner=escape(character.owner_name),
        )
        for character, _ in shown
    ]
    controls: list[Button | Menu] = [
        answer(Text("Update {name}", name=short(character.names[1], 60)), UPDATE, character.id)
        for character, controlled in shown
        if controlled
    ]
    if for_gm:
        controls.append(answer(Text("New NPC"), NEW_NPC))
    controls.append(answer(Text("New character of my own"), NEW_OWN))
    controls.append(answer(Text("Cancel"), CANCEL))
    return Card(
        lines=[
            bold(Text("Who do you mean by {name}?", name=escape(name))),
            *lines,
            Text("Nothing is saved until you choose."),
        ],
        tone="waiting",
        controls=controls,
    )


def npc_card(character: Character, save_id: int) -> Card:
    line = Text("**{name}** is now an NPC.", name=escape(character.name))
    return Card(lines=[line], tone="good", controls=_controls(character, save_id, False))


def dropped_card(old: Character, new: Character, save_id: int, exposed: bool) -> Card:
    lines = [bold(escape(new.name)), *_changes(old, new)]
    return Card(lines=lines, tone="good", controls=_controls(new, save_id, exposed))


def undone_card(old: Character, new: Character, later: Sheet) -> Card:
    lines = [bold(Text("Undid that save of {name}", name=escape(new.name))), *_changes(old, new)]
    if later != Sheet():
        lines.append(Text("Changed since, and so kept: {things}", things=_listed(later)))
    return Card(lines=lines)


def _controls(character: Character, save_id: int, exposed: bool) -> list[Button | Menu]:
    def button(label: Words, act: Act, spent: bool = False) -> Button:
        return Button(label, Press(act, character.id, save_id), disabled=spent)

    controls: list[Button | Menu] = []
    if made := character.saves.get(save_id):
        controls.append(button(Text("Undo"), Act.CHAR_UNDO))
        if made.stale:
            spent = made.stale == Sheet()
            controls.append(button(Text("Drop what the file lacks"), Act.CHAR_DROP_STALE, spent))
    if exposed:
        controls.append(button(Text("Make it an NPC"), Act.CHAR_MAKE_NPC))
    return controls


def _warnings(reading: Reading, saved: Sheet) -> Iterator[Words]:
    if reading.unread:
        pieces = [f"“{escape(clip(piece, 50))}”" for piece in reading.unread]
        shown = some(pieces, _UNREAD_SHOWN, reading.more_unread)
        yield Text("⚠️ Not read, and not saved: {pieces}", pieces=shown)
    familiar = {fold(skill.name) for skill in saved.skills}
    unknown = [
        Text("{skill} (did you mean {known}?)", skill=escape(name), known=skill_name(close))
        if close
        else escape(name)
        for name, close in reading.unknown_skills.items()
        if close or fold(name) not in familiar
    ]
    if unknown:
        yield Text(
            "⚠️ Saved as unknown skills: {skills}. To take one off, use `/char set` with `remove`.",
            skills=some(unknown, _MOST_LISTED),
        )
    if reading.ungrouped:
        yield ask_group(reading.ungrouped)


def _changes(old: Character, new: Character, reading: Reading | None = None) -> Iterator[Words]:
    """What was overwritten or taken off. Without a reading to list, also what was added."""
    was = figures(without(old.sheet, new.sheet))
    now = figures(without(new.sheet, old.sheet))
    following = figures(Sheet(skills=moved(old.sheet, reading.sheet))) if reading else {}
    overwritten = _overwritten(was, now)
    changed = [words for key, words in overwritten.items() if key not in following]
    followed = [words for key, words in overwritten.items() if key in following]
    if old.name != new.name:
        yield Text("Renamed from {name}", name=escape(old.name))
    if things := some(changed, _MOST_LISTED):
        yield Text("Changed: {things}", things=things)
    yield from _weapon_losses(old.sheet, new.sheet)
    if things := some(followed, _MOST_LISTED):
        yield Text("Moved with their characteristic: {things}", things=things)
    if gone := _only_in(was, now):
        yield Text("Removed: {things}", things=some(gone, _MOST_LISTED))
    if reading:
        return
    if back := _only_in(now, was):
        yield Text("Put back: {things}", things=some(back, _MOST_LISTED))


def _weapon_losses(old: Sheet, new: Sheet) -> Iterator[Words]:
    """The groups and qualities that weapons no longer have."""
    now = {fold(weapon.name): weapon for weapon in new.weapons}
    losses = []
    for was in old.weapons:
        weapon = now.get(fold(was.name), was)
        lost = [quality_name(name) for name in was.qualities if name not in weapon.qualities]
        if was.group and was.group != weapon.group:
            lost.insert(0, term(was.group, "weapon group"))
        if lost:
            losses.append(spaced(escape(weapon.name), bracketed(some(lost, _MOST_LISTED))))
    if losses:
        yield Text("No longer: {things}", things=some(losses, _MOST_LISTED))


def _overwritten(was: Figures, now: Figures) -> dict[str, Words]:
    """Each figure that is in both and has changed, as in `Dodge 45 → 50`, under its key."""
    found = {}
    for key, (name, old_value) in was.items():
        if key not in now:
            continue
        _, new_value = now[key]
        differs = str(old_value) != str(new_value)
        # A weapon may differ in its reach or range alone.
        if differs or key.startswith("weapon"):
            found[key] = spaced(name, when(differs, spaced(old_value, "→")), new_value)
    return found


def _only_in(these: Figures, others: Figures) -> list[Words]:
    return [spaced(*figure) for key, figure in these.items() if key not in others]


def _listed(sheet: Sheet) -> Words:
    return some([spaced(*figure) for figure in figures(sheet).values()], _MOST_LISTED)
