"""The card of a prayer."""

from bot.cogs.magic.cards.hits import harmless, hit_lines, hits_are_brief
from bot.cogs.magic.cards.parts import due_lines, overcasts, roll_controls, roll_lines, score, tone
from bot.core.cards.card import Card
from bot.core.cards.text import bold, dotted, escape, some_names, when
from bot.records.magic import Prayer
from bot.records.people import Viewer
from rules.language.text import Text, Words


def prayer_card(record: Prayer, viewer: Viewer, detailed: bool) -> Card:
    judged = record.judged
    reads = viewer.reads(record.caster)
    wrath: Words = ""
    if judged.wrath:
        wrath = Text("Wrath +{n}", n=judged.wrath.modifier) if reads else Text("Wrath")
    verdict = Text("Granted") if judged.granted else Text("Not granted")
    sin: Words = when(record.sin, Text("Sin {n}", n=record.sin))
    if judged.sin != record.sin:
        sin = Text("Sin falls from {was} to {now}", was=record.sin, now=judged.sin)
    unsaved = when(record.typed and record.caster.character_id, Text("Sin as typed, not as saved"))
    targets = [aim.who for aim in record.aims] if record.hit() is None else []
    subject = dotted(
        record.name and bold(escape(record.name)),
        when(targets, Text("on {names}", names=some_names(targets))),
        when(reads, dotted(sin, unsaved)),
    )
    brief = not detailed and hits_are_brief(record) and not targets
    lines = [*hit_lines(record, viewer, brief), subject, *roll_lines(record, viewer)]
    return Card(
        dotted(verdict, score(record, viewer), overcasts(record, judged.overcasts, reads), wrath),
        [*lines, *due_lines(record, viewer, detailed)],
        when(record.harm, harmless(record)),
        tone(judged.granted),
        roll_controls(record, [], again=True),
        abridged=brief,
    )
