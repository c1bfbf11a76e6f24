"""Cards for casting, channelling and prayer."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards import buttons, dues, results
from bot.cards.card import Act, Button, Card, Form, Menu, Press, Tone
from bot.cards.damage import aftermath, cost, damage_lines
from bot.cards.fight import looks, next_button
from bot.cards.hints import explained, with_chance
from bot.cards.rolls import single_lines
from bot.cards.text import bold, dotted, escape, name, short, small, some_names, struck, term, when
from bot.records import Gathered, Magical
from bot.records.magic import Aim, Casting, Channelling, Interruption, Magic, Prayer, Spellwork
from bot.records.people import Viewer, Who, owners
from rules.magic import channelling, overcasting
from rules.magic.casting import Choice, Miscast, needed
from rules.magic.spells import Incantation
from rules.sheet import Pool
from rules.text import Plural, Term, Text, Words, joined, marked

_MISCASTS: dict[Miscast, Words] = {
    "": "",
    "minor": Text("Minor Miscast"),
    "major": Text("Major Miscast"),
}
# Each of a Critical's choices: its button, and what the card says once it is made.
_CHOICES: dict[Choice, tuple[Text, Text]] = {
    "power": (Text("Total power"), Text("Total power: cast whatever the Casting Number")),
    "wound": (Text("Add a Critical Wound"), Text("The Critical adds a Critical Wound")),
    "unstoppable": (Text("No dispelling"), Text("It cannot be dispelled")),
}
_MOST_FOES = 20


def magic_card(record: Magical, viewer: Viewer, detailed: bool) -> Card:
    if isinstance(record, Prayer):
        card = _prayer(record, viewer)
    elif isinstance(record, Casting):
        card = _casting(record, viewer, detailed)
    elif isinstance(record, Channelling):
        card = _channelling(record, viewer)
    else:
        card = _interruption(record, viewer)
    footer = dotted(results.footer(record), card.footer)
    if record.withdrawn:
        return Card(Text("Undone"), [*map(struck, filter(None, [card.title, *card.lines]))], footer)
    early = record.fight_id and record.caster.key and record.turn is None
    lines = [*card.lines, when(early, Text("⚠️ Out of turn")), *results.when_made(record)]
    controls = [*card.controls, *buttons.reveal_button(record)]
    return replace(card, lines=[*filter(None, lines)], footer=footer, controls=controls)


def summary(record: Magical, viewer: Viewer) -> Words:
    """One line, for `/log`."""
    subject = record.name if isinstance(record, Prayer) else record.what.spell.name
    starter = when(record.caster.name != record.who.name, name(record.who))
    title = magic_card(record, viewer, detailed=False).title
    return dotted(title, name(record.caster), escape(short(subject)), starter)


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
    # Translators: keep these words in English, as they are what has to be typed.
    example = Text("range 1, targets 1, area 3, duration 2")
    return Form(Text("Overcast"), press, label, text or usual, example)


def spell_label(
    text: str, what: Incantation | None, pool: int, chance: float | None, problem: Words
) -> Words:
    """A suggestion for `spell`, with its numbers and the chance to cast it."""
    if what is None:
        return explained(text, problem)
    damage = when(what.spell.damage is not None, Text("damage {n}", n=what.spell.damage or 0))
    return with_chance(text, dotted(_cn(what), damage, _held(pool)), chance)


def to_cast(what: Incantation, pool: int) -> Words:
    """A spell that is not rolled yet."""
    spell = escape(short(what.spell.name))
    return dotted(spell, _cn(what), _held(pool), when(what.ingredient, Text("ingredient")))


def _prayer(record: Prayer, viewer: Viewer) -> Card:
    judged, reads = record.judged, viewer.reads(record.caster)
    wrath: Words = ""
    if judged.wrath:
        wrath = Text("Wrath +{n}", n=judged.wrath.modifier) if reads else Text("Wrath")
    verdict = Text("Granted") if judged.granted else Text("Not granted")
    sin: Words = when(record.sin, Text("Sin {n}", n=record.sin))
    if judged.sin != record.sin:
        sin = Text("Sin falls from {was} to {now}", was=record.sin, now=judged.sin)
    unsaved = when(record.typed and record.caster.character_id, Text("Sin as typed, not as saved"))
    subject = dotted(record.name and bold(escape(record.name)), when(reads, dotted(sin, unsaved)))
    return Card(
        dotted(verdict, _score(record, viewer), _overcasts(record, judged.overcasts, reads), wrath),
        [subject, *_roll_lines(record, viewer), *_dues(record, viewer)],
        tone=_tone(judged.granted),
        controls=_controls(record, [], again=True),
    )


def _casting(record: Casting, viewer: Viewer, detailed: bool) -> Card:
    judged, reads, what = record.judged, viewer.reads(record.caster), record.what
    brief = not detailed and record.is_missile and judged.cast and len(record.aims) > 1
    lines = [
        *_hits(record, viewer, brief),
        dotted(
            _spell(record, named=not (record.is_missile and judged.cast)),
            _spent_pool(record),
            when(what.ingredient, Text("ingredient spent")),
        ),
        *_roll_lines(record, viewer),
        _CHOICES[judged.choice][1] if judged.choice else "",
        when(reads, dotted(*(_bought(*one) for one in record.bought.items()))),
        when(
            judged.capped and reads, small(Text("Intelligence and Willpower limit the overcasts"))
        ),
        when(record.spent and not record.bought, Text("⚠️ The overcasts must be spent again")),
        *_dues(record, viewer),
    ]
    own = [
        Button(
            _CHOICES[choice][0],
            Press(Act.CAST_CHOICE, record.id, word=choice),
            "primary",
            disabled=bool(judged.choice),
        )
        for choice in replace(record, chosen=None).judged.choices
    ]
    if judged.overcasts and overcasting.costs(record.rules, record.is_missile):
        own.append(Button(Text("Overcast"), Press(Act.OVERCAST, record.id)))
    outside = record.is_missile and record.aims and not record.fight_id
    return Card(
        dotted(
            Text("Cast") if judged.cast else Text("Not cast"),
            _score(record, viewer),
            when(reads or not judged.capped, _overcasts(record, judged.overcasts, reads)),
            _MISCASTS[judged.miscast],
        ),
        lines,
        when(outside, Text("outside a fight, so nobody's Wounds change")),
        _tone(judged.cast),
        _controls(record, own, again=True),
        owners((one.who for one in record.open_dues()), besides=record.who.user_id),
        abridged=brief,
    )


def _channelling(record: Channelling, viewer: Viewer) -> Card:
    judged, reads, bonus = record.judged, viewer.reads(record.caster), record.what.willpower
    added: Words = ""
    if judged.willpower and bonus is None:
        added = Text("No Willpower is known, so the Critical adds none. Type it as `wpb 4`.")
    elif judged.willpower and reads:
        added = small(Text("The Critical adds {n} for Willpower", n=bonus or 0))
    fumble = when(judged.fumble and not record.result(0).fumble, Text("Fumble"))
    # With the pool, the level would tell how much an NPC's Willpower added.
    with_level = reads or not judged.willpower
    score = _score(record, viewer, with_level)
    return Card(
        dotted(_pool(record), score, fumble, _MISCASTS[judged.miscast]),
        [
            _gathered(record),
            *_roll_lines(record, viewer, with_level),
            added,
            _loss(record),
            *_dues(record, viewer),
        ],
        tone="waiting" if record.is_open else "plain",
        controls=_controls(record, _pool_buttons(record)),
    )


def _interruption(record: Interruption, viewer: Viewer) -> Card:
    kept, skill = record.kept, Text(record.test.skill)
    if kept is not None:
        state = Text("Held") if kept else Text("Broken off")
        lines = [*_roll_lines(record, viewer), _loss(record)]
    else:
        state = Text("Paused") if record.calm is None else Text("Interrupted")
        lines = [
            Text("❗ {name} must pass {skill} to hold it", name=name(record.caster), skill=skill)
        ]
    score = _score(record, viewer) if record.rolls else ""
    return Card(
        dotted(_pool(record), state, score, _MISCASTS[record.judged.miscast]),
        [_gathered(record), *lines, *_dues(record, viewer)],
        tone="waiting" if kept is None else _tone(kept),
        controls=_controls(record, _pool_buttons(record) if kept is not None else []),
        ping=owners([record.caster], 0) if kept is None and record.calm is not None else (),
    )


def _score(record: Magic, viewer: Viewer, with_level: bool = True) -> Words:
    shown = with_level and not _level_tells(record, viewer)
    return results.verdict(record.rules, record.result(0), shown, worded=False)


def _roll_lines(record: Magic, viewer: Viewer, with_level: bool = True) -> list[Words]:
    """Where the level is kept back, so are the roll's earlier versions."""
    roll = record.rolls[0]
    if not with_level or _level_tells(record, viewer):
        roll = replace(roll, earlier=())
    return single_lines(record.rules, roll, viewer)


def _level_tells(record: Magic, viewer: Viewer) -> bool:
    """A Critical shows by its effects. With it, the level may tell an NPC's skill."""
    result = record.result(0)
    return results.as_seen(record.rules, result, viewer.reads(record.caster)) != result


def _overcasts(record: Magic, count: int, reads: bool) -> Words:
    """Those of an NPC's Critical can tell its die."""
    shown = count and (reads or not record.result(0).critical)
    return when(shown, Plural("{n} overcast", "{n} overcasts", count))


def _tone(passed: bool) -> Tone:
    return "good" if passed else "bad"


def _cn(what: Incantation) -> Words:
    if what.spell.memorised:
        return Text("CN {n}", n=what.cn)
    return Text("CN {n} (not memorised)", n=what.cn)


def _held(pool: int) -> Words:
    return when(pool, Plural("{n} channelled", "{n} channelled", pool))


def _pool(record: Spellwork) -> str:
    return f"{record.pool_after}/{record.what.cn}"


def _spell(record: Spellwork, named: bool = True) -> Words:
    spell, targets = record.what.spell, [aim.who for aim in record.aims]
    return dotted(
        spell.name and bold(escape(spell.name)),
        when(named and targets, Text("on {names}", names=some_names(targets))),
        _cn(record.what),
        when(record.what.near_corruption, Text("near corruption")),
    )


def _spent_pool(record: Casting) -> Words:
    level = needed(record.rules, record.what, record.pool)
    if level == record.what.cn:
        return when(
            record.pool,
            Plural("{n} channelled level spent", "{n} channelled levels spent", record.pool),
        )
    return Plural("{n} channelled, so CN {cn}", "{n} channelled, so CN {cn}", record.pool, cn=level)


def _gathered(record: Gathered) -> Words:
    ready = record.is_open and channelling.is_full(record.rules, record.what, record.pool_after)
    return dotted(
        _spell(record),
        when(record.what.ingredient, Text("ingredient ready")),
        when(ready, Text("fully channelled")),
        when(record.released, Text("let go")),
    )


def _loss(record: Gathered) -> Words:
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


def _bought(what: str, steps: int) -> Words:
    adds = what in (overcasting.DAMAGE, overcasting.TARGETS)
    return joined(" ", [term(what), f"+{steps}" if adds else f"×{steps + 1}"])


def _hits(record: Casting, viewer: Viewer, brief: bool) -> list[Words]:
    if not (hit := record.hit()):
        return []
    if record.aims:
        return [line for aim in record.aims for line in _hit(record, aim, viewer, brief)]
    unknown = ("Willpower",) * (record.what.willpower is None)
    bare = replace(hit, unknown=unknown, wounds=0)
    outcome = bold(dotted(Text(hit.location), cost(hit, reads=False)))
    return [outcome, *damage_lines(bare, record.caster, record.caster, None, viewer)]


def _hit(record: Casting, aim: Aim, viewer: Viewer, brief: bool) -> list[Words]:
    who, reads = name(aim.who), viewer.reads(aim.who)
    if (hit := record.hit(aim)) is None:
        warded = bold(Text("{name} wards off the blow", name=who))
        return [joined(" ", [warded, when(reads, f"(🎲 {aim.ward})")])]
    deed = Text("{attacker} hits {defender}", attacker=name(record.caster), defender=who)
    lines = [bold(dotted(deed, Text(hit.location), cost(hit, reads)))]
    lines.append(aftermath(aim.who, aim.left, aim.gained, reads))
    left = Pool(aim.left, aim.full or 0) if aim.left else None
    if brief:
        return [dotted(*lines, looks(left) if left and not reads else "")]
    return [*lines, *damage_lines(hit, record.caster, aim.who, left, viewer)]


def _dues(record: Magic, viewer: Viewer) -> list[Words]:
    """The title already names a miscast or Wrath, until it is rolled."""
    tabled = (one for one in record.owed() if one.due.table)
    shown = [one for one in tabled if one.key in record.answers or one.due.kind == "critical"]
    return dues.lines(record, viewer, shown)


def _pool_buttons(record: Gathered) -> list[Button]:
    pool = record.pool_after
    full = channelling.is_full(record.rules, record.what, pool)
    offered = (
        # Translators: these four are verbs, for what a wizard does with the Winds of Magic.
        (Text("Channel"), Act.CHANNEL, True),
        (Term(marked("Cast", "verb"), "verb"), Act.CAST, True),
        (Text("Pause"), Act.PAUSE, pool and channelling.may_pause(record.rules)),
        (Text("Let go"), Act.LET_GO, pool),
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


def _controls(record: Magic, own: list[Button], again: bool = False) -> list[Button | Menu]:
    """A button that is used up stays while others follow, so that none slides under a finger."""
    tests = [
        Button(
            Text(one.due.skill),
            Press(Act.DUE, record.id, word=one.key),
            "primary",
            disabled=one.key in record.answers,
        )
        for one in record.owed()
        if not one.due.table
    ]
    tabled = dues.controls(record, [one for one in record.owed() if one.due.table])
    return [
        *tests,
        *(buttons.roll_buttons(record, 0) if record.rolls else ()),
        *[Button(Text("Again"), Press(Act.MAGIC_AGAIN, record.id))] * again,
        *([next_button(record.fight_id, record.turn)] if record.turn else ()),
        *(own if tabled or not all(button.disabled for button in own) else ()),
        *tabled,
    ]
