"""The card of a casting, with any magic missile's hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cogs.fights.cards.damage import aftermath, cost, damage_lines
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
from bot.core.cards.conditions import looks
from bot.core.cards.text import bold, dotted, name, short, small, term, when
from bot.records.people import Viewer, Who
from bot.records.spells import Aim, Casting
from rules.characters.sheet import Pool
from rules.language.text import Plural, Text, Words, joined
from rules.magic import channelling, overcasting
from rules.magic.casting import Choice, needed

# Each of a Critical's choices: its button, and what the card says once it is made.
_CHOICES: dict[Choice, tuple[Text, Text]] = {
    "power": (Text("Total power"), Text("Total power: cast whatever the Casting Number")),
    "wound": (Text("Add a Critical Wound"), Text("The Critical adds a Critical Wound")),
    "unstoppable": (Text("No dispelling"), Text("It cannot be dispelled")),
}

_MOST_FOES = 20


def casting_card(record: Casting, viewer: Viewer, detailed: bool) -> Card:
    judged = record.judged
    reads = viewer.reads(record.caster)
    brief = not detailed and record.is_missile and judged.cast and len(record.aims) > 1
    seen = record.as_seen(viewer)
    resisted = seen is not record
    if resisted:
        # The caster has to know their overcasts, to spend them.
        shows_overcasts = viewer.user_id == record.caster.user_id
    else:
        shows_overcasts = reads or not judged.capped
    lines = [
        *_hits(record, viewer, brief),
        dotted(
            spell_line(record, named=not (record.is_missile and judged.cast)),
            _spent_pool(record),
            when(record.what.ingredient, Text("ingredient spent")),
        ),
        *roll_lines(seen, viewer),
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
        _harmless(record),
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
    if judged.overcasts and overcasting.costs(record.rules, record.is_missile):
        buttons.append(Button(Text("Overcast"), Press(Act.OVERCAST, record.id)))
    return buttons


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


def _harmless(record: Casting) -> Words:
    """Why a missile changes nobody's Wounds, if it does not."""
    if not record.is_missile:
        return ""
    if record.aims and not record.fight_id:
        return Text("outside a fight, so nobody's Wounds change")
    if record.fight_id and not record.aims:
        return Text("no target, so nobody's Wounds change")
    return ""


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


def _hits(record: Casting, viewer: Viewer, brief: bool) -> list[Words]:
    if not (hit := record.hit()):
        return []
    if record.aims:
        return [line for aim in record.aims for line in _hit(record, aim, viewer, brief)]
    unknown = ("Willpower",) if record.what.willpower is None else ()
    bare = replace(hit, unknown=unknown, wounds=0)
    outcome = bold(dotted(Text(hit.location), cost(hit, reads=False)))
    return [outcome, *damage_lines(bare, record.caster, record.caster, None, viewer)]


def _hit(record: Casting, aim: Aim, viewer: Viewer, brief: bool) -> list[Words]:
    who = name(aim.who)
    reads = viewer.reads(aim.who)
    hit = record.hit(aim)
    if hit is None:
        warded = bold(Text("{name} wards off the blow", name=who))
        return [joined(" ", [warded, when(reads, f"(🎲 {aim.ward})")])]
    if not reads:
        hit = record.as_seen(viewer).hit(aim) or hit
    deed = Text("{attacker} hits {defender}", attacker=name(record.caster), defender=who)
    lines = [bold(dotted(deed, Text(hit.location), cost(hit, reads)))]
    lines.append(aftermath(aim.who, aim.left, aim.gained, reads))
    left = Pool(aim.left, aim.full or 0) if aim.left else None
    if brief:
        return [dotted(*lines, looks(left) if left and not reads else "")]
    return [*lines, *damage_lines(hit, record.caster, aim.who, left, viewer)]
