"""The card of a casting, with any magic missile's hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cogs.magic.cards.hits import harmless, hit_lines, hits_are_brief
from bot.cogs.magic.cards.parts import (
    MISCASTS,
    due_lines,
    overcasts,
    roll_controls,
    roll_lines,
    score,
    spell_line,
    tone,
)
from bot.core.cards import results
from bot.core.cards.card import Act, Button, Card, Form, Press
from bot.core.cards.text import dotted, short, small, spaced, term, when
from bot.records.people import Viewer, Who
from bot.records.spells import Casting
from rules.language.text import Plural, Text, Words, joined
from rules.magic import channelling, lores, overcasting
from rules.magic.casting import Choice, is_witchcraft, needed
from rules.magic.spells import HEDGECRAFT

# Each of a Critical's choices: its button, and what the card says once it is made.
_CHOICES: dict[Choice, tuple[Text, Text]] = {
    "power": (Text("Total power"), Text("Total power: cast whatever the Casting Number")),
    "wound": (Text("Add a Critical Wound"), Text("The Critical adds a Critical Wound")),
    "unstoppable": (Text("No dispelling"), Text("It cannot be dispelled")),
}

_FOR_MISSILES = ("heavens", "metal", "shadows")
_LORES: dict[str, Words] = {
    "heavens": Text("Heavens: it ignores metal armour."),
    "metal": Text("Metal: metal armour adds to the damage."),
    "shadows": Text("Shadows: it ignores armour that is not magical."),
    "life": Text("Life: it ends Bleeding and Fatigued in the living."),
}
_MOST_FOES = 20


def casting_card(record: Casting, viewer: Viewer, detailed: bool) -> Card:
    judged = record.judged
    reads = viewer.reads(record.caster)
    brief = not detailed and record.is_missile and judged.cast and hits_are_brief(record)
    seen = record.as_seen(viewer)
    resisted = seen is not record
    if resisted:
        # The caster has to know their overcasts, to spend them.
        shows_overcasts = viewer.user_id == record.caster.user_id
    else:
        shows_overcasts = reads or not judged.capped
    lines = [
        *hit_lines(record, viewer, brief),
        dotted(
            spell_line(record, named=not (record.is_missile and judged.cast)),
            _spent_pool(record),
            when(record.what.ingredient, Text("ingredient spent")),
        ),
        *roll_lines(seen, viewer),
        small(_lore(record)),
        when(resisted, small(Text("Magic Resistance lowers the level. Only a GM sees how far."))),
        _CHOICES[judged.choice][1] if judged.choice else "",
        when(reads, dotted(*(_bought(what, steps) for what, steps in record.bought.items()))),
        when(
            judged.capped and reads and shows_overcasts,
            small(Text("Intelligence and Willpower limit the overcasts")),
        ),
        when(record.spent and not record.bought, Text("⚠️ The overcasts must be spent again")),
        *due_lines(record, viewer, detailed),
    ]
    scored = score(record, viewer)
    if resisted:
        real = record.result(0)
        shown = replace(seen.result(0), critical=real.critical, fumble=real.fumble)
        scored = results.verdict(record.rules, shown, worded=False)
    return Card(
        dotted(
            Text("Cast") if judged.cast else Text("Not cast"),
            scored,
            when(shows_overcasts, overcasts(record, judged.overcasts, reads)),
            MISCASTS[judged.miscast],
        ),
        lines,
        when(record.is_missile, harmless(record)),
        tone(judged.cast),
        roll_controls(record, _choice_buttons(record), again=True),
        abridged=brief,
    )


def _choice_buttons(record: Casting) -> list[Button]:
    """A Critical's choices, and Overcast."""
    judged = record.judged
    buttons = [
        Button(
            _CHOICES[choice][0],
            Press(Act.CAST_CHOICE, record.id, word=choice),
            "primary",
            disabled=bool(judged.choice),
        )
        for choice in replace(record, chosen=None).judged.choices
    ]
    # With a Critical's die known, the lack of the button would tell a hidden NPC's skill.
    veiled = record.caster.npc and not record.npcs_shown and record.result(0).critical
    if (judged.overcasts or veiled) and overcasting.costs(record.rules, record.is_missile):
        buttons.append(Button(Text("Overcast"), Press(Act.OVERCAST, record.id)))
    condition = lores.INFLICTS.get(record.what.lore)
    if condition and judged.cast and record.fight_id and record.aims:
        label = Text("Give {condition}", condition=Text(condition))
        if record.inflicts:
            label = Text("No {condition}", condition=Text(condition))
        buttons.append(Button(label, Press(Act.LORE, record.id, index=int(not record.inflicts))))
    return buttons


def _lore(record: Casting) -> Words:
    """What its lore does that the rest of the card does not show."""
    what, judged = record.what, record.judged
    if judged.miscast and is_witchcraft(record.rules, what):
        return Text("Witchcraft: this miscast gives 1 Corruption.")
    if what.lore == HEDGECRAFT and not what.ingredient:
        return Text("⚠️ Hedgecraft needs an ingredient.")
    if not judged.cast or (what.lore in _FOR_MISSILES and not record.is_missile):
        return ""
    fourth = record.rules.casting != "fifth"
    if what.lore == "beasts" and fourth:
        return Text("Beasts: the caster may cause Fear 1 for d10 rounds.")
    arc = when(what.lore == "heavens" and fourth, Text("Its arc to those nearby is left to you."))
    return spaced(_LORES.get(what.lore, ""), arc)


def target_choice(record_id: int, foes: Sequence[Who], nobody: int) -> Card:
    choices: list[tuple[Words, int]] = [(short(who.name), who.key) for who in foes[:_MOST_FOES]]
    return Card(
        lines=[Text("Cast it at whom?")],
        controls=[
            Button(label, Press(Act.CAST, record_id, index=key))
            for label, key in [*choices, (Text("No target"), nobody)]
        ],
    )


def overcast_form(record: Casting, press: Press) -> Form:
    spare = record.judged.overcasts
    spent = record.spent if record.bought else {}
    text = ", ".join(f"{what} {levels}" for what, levels in spent.items())
    usual = f"{overcasting.DAMAGE} {spare}" if record.is_missile else ""
    label = Plural("What {n} level goes on", "What {n} levels go on", spare)
    # Translators: these words are typed, so spell them as rules/language/vocabulary does.
    example = Text("range 1, targets 1, area 3, duration 2")
    return Form(Text("Overcast"), press, label, text or usual, example)


def _spent_pool(record: Casting) -> Words:
    if channelling.is_too_small(record.rules, record.what, record.pool):
        return Plural(
            "{n} channelled level spent, too few to help",
            "{n} channelled levels spent, too few to help",
            record.pool,
        )
    level = needed(record.rules, record.what, record.pool)
    if level == record.what.cn:
        return when(
            record.pool,
            Plural("{n} channelled level spent", "{n} channelled levels spent", record.pool),
        )
    return Plural("{n} channelled, so CN {cn}", "{n} channelled, so CN {cn}", record.pool, cn=level)


def _bought(what: str, steps: int) -> Words:
    adds = what in (overcasting.DAMAGE, overcasting.TARGETS)
    return joined(" ", [term(what), f"+{steps}" if adds else f"×{steps + 1}"])
