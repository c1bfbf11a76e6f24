"""The cards of a channelling roll, and of a test to keep the pool."""

from msgspec.structs import replace

from bot.cogs.magic.cards.parts import (
    MISCASTS,
    due_lines,
    roll_controls,
    roll_lines,
    score,
    spell_line,
    tone,
)
from bot.core.cards.card import Act, Button, Card, Press
from bot.core.cards.text import dotted, name, small, when
from bot.records import PoolRecord
from bot.records.people import Viewer
from bot.records.spells import Channelling, Interruption, Spellwork
from rules.language.text import Plural, Term, Text, Words, marked
from rules.magic import channelling


def channelling_card(record: Channelling, viewer: Viewer, detailed: bool) -> Card:
    judged = record.judged
    reads = viewer.reads(record.caster)
    bonus = record.what.willpower
    added: Words = ""
    if judged.willpower and bonus is None:
        added = Text("No Willpower is known, so the Critical adds none. Type it as `wpb 4`.")
    elif judged.willpower and reads:
        added = small(Text("The Critical adds {n} for Willpower", n=bonus or 0))
    fumble = when(judged.fumble and not record.result(0).fumble, Text("Fumble"))
    # With the pool, the level would tell how much an NPC's Willpower added.
    with_level = reads or not judged.willpower
    scored = score(record, viewer, with_level)
    return Card(
        dotted(_pool(record), scored, fumble, MISCASTS[judged.miscast]),
        [
            _spell_and_state(record),
            *roll_lines(record, viewer, with_level),
            added,
            _loss(record),
            *due_lines(record, viewer, detailed),
            _warning(record),
        ],
        tone="waiting" if record.is_open else "plain",
        controls=roll_controls(record, _pool_buttons(record)),
    )


def interruption_card(record: Interruption, viewer: Viewer, detailed: bool) -> Card:
    kept = record.kept
    skill = Text(record.test.skill)
    if kept is not None:
        state = Text("Held") if kept else Text("Broken off")
        lines = [*roll_lines(record, viewer), _loss(record)]
    else:
        state = Text("Paused") if record.calm is None else Text("Interrupted")
        lines = [
            Text("❗ {name} must pass {skill} to hold it", name=name(record.caster), skill=skill)
        ]
    scored = score(record, viewer) if record.rolls else ""
    return Card(
        dotted(_pool(record), state, scored, MISCASTS[record.judged.miscast]),
        [
            _spell_and_state(record),
            *lines,
            *due_lines(record, viewer, detailed),
            when(kept, _warning(record)),
        ],
        tone="waiting" if kept is None else tone(kept),
        controls=roll_controls(record, _pool_buttons(record) if kept is not None else []),
    )


def with_pool(call: Card, record: PoolRecord | None) -> Card:
    """The card that calls a turn, with the pool that its combatant is channelling."""
    if record is None:
        return call
    usable = [button for button in _pool_buttons(record, own_card=False) if not button.disabled]
    lines = [*call.lines, dotted(_pool(record), _spell_and_state(record))]
    return replace(call, lines=lines, controls=[*usable, *call.controls])


def _pool(record: Spellwork) -> str:
    return f"{record.pool_after}/{record.what.cn}"


def _spell_and_state(record: PoolRecord) -> Words:
    ready = record.is_open and channelling.is_full(record.rules, record.what, record.pool_after)
    return dotted(
        spell_line(record),
        when(record.what.ingredient and not record.released, Text("ingredient ready")),
        when(ready, Text("fully channelled")),
        when(record.released, Text("let go")),
    )


def _warning(record: PoolRecord) -> Words:
    short = channelling.is_too_small(record.rules, record.what, record.pool_after)
    return when(short and record.is_open, small(Text("Casting before it is full wastes it.")))


def _loss(record: PoolRecord) -> Words:
    if not (record.loss_die and record.judged.fumble):
        return ""
    lost = record.pool - record.leaves()
    return Plural(
        "{n} level lost (🎲 {die}), so the miscast is at +{more}",
        "{n} levels lost (🎲 {die}), so the miscast is at +{more}",
        lost,
        die=record.loss_die,
        more=record.judged.modifier,
    )


def _pool_buttons(record: PoolRecord, own_card: bool = True) -> list[Button]:
    pool = record.pool_after
    full = channelling.is_full(record.rules, record.what, pool)
    offered = (
        # Translators: these four are verbs, for what a wizard does with the Winds of Magic.
        (Term(marked("Channel", "verb"), "verb"), Act.CHANNEL, True),
        (Term(marked("Cast", "verb"), "verb"), Act.CAST, True),
        (Text("Pause"), Act.PAUSE, pool and channelling.may_pause(record.rules)),
        (Text("Let go"), Act.LET_GO, own_card),
    )
    usual = Act.CAST if pool >= record.what.cn else Act.CHANNEL
    return [
        Button(
            label,
            Press(act, record.id),
            "primary" if act == usual else "secondary",
            disabled=not record.is_open or (full and act == Act.CHANNEL),
        )
        for label, act, shown in offered
        if shown
    ]
