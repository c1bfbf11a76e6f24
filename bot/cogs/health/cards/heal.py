"""What a Heal test offers, and what it did."""

from collections.abc import Sequence

from bot.core.cards.card import Act, Button, Card, Menu, Press
from bot.core.cards.conditions import condition_changes
from bot.core.cards.text import bold, dotted, name, short, signed, small, struck, term, when
from bot.records.heal import Treating
from bot.records.people import Viewer, Who
from rules.health import healing
from rules.health.healing import Care
from rules.health.health import Health
from rules.language.text import Plural, Text, Words, joined, labelled

_PAGE = 20


def controls(test: Treating) -> list[Button]:
    if test.marks:
        if test.marks[0].fight_id:
            return []
        return [Button(Text("Undo"), Press(Act.HEAL_UNDO, test.id))]
    if not test.offers_care:
        return []
    label = Text("Heal a patient") if test.outcome().passed else Text("Harm a patient")
    return [Button(label, Press(Act.HEAL, test.id), "primary")]


def _wounds_change(gain: int, after: Health, reads: bool) -> list[Words]:
    if not gain:
        return []
    if reads and after.wounds:
        left = f"{after.wounds.left}/{after.wounds.full}"
        if gain > 0:
            return [Plural("regains {n} Wound", "regains {n} Wounds", gain), left]
        return [Plural("loses {n} Wound", "loses {n} Wounds", -gain), left]
    return [Text("regains Wounds") if gain > 0 else Text("loses Wounds")]


def lines(test: Treating, viewer: Viewer) -> list[Words]:
    """An amount would tell an NPC healer's Intelligence, or how hurt an NPC patient was."""
    mark = test.marks.get(0)
    treatment = test.treatment
    healer = test.rolls[0].who
    if mark is None or treatment is None:
        return []
    before, after = mark.before, mark.after
    if before == after:
        return [dotted(struck(name(mark.who)), Text("the treatment does nothing"))]
    reads = viewer.reads(healer) and viewer.reads(mark.who)
    gain = (after.left or 0) - (before.left or 0)
    changes = [*_wounds_change(gain, after, reads), *condition_changes(before, after)]
    working = Text(
        "Intelligence Bonus {bonus}, level {level}",
        bonus=treatment.bonus or 0,
        level=signed(test.outcome().level),
    )
    applied: Words = ""
    if treatment.by and treatment.by.user_id != healer.user_id:
        applied = Text("applied by {gm}", gm=name(treatment.by))
    found = [dotted(bold(name(mark.who)), *changes)]
    if why := small(dotted(when(gain and viewer.reads(healer), working), applied)):
        found.append(why)
    return found


def patients_card(
    test: Treating,
    bonus: int,
    offers: Sequence[tuple[Who, Health, Care, str]],
    viewer: Viewer,
    page: int,
) -> Card:
    """A private choice. Its buttons carry the bonus only if that had to be typed."""
    outcome = test.outcome()
    reads = viewer.reads(test.rolls[0].who)
    was_typed = test.treatment is not None and test.treatment.bonus is None
    # A button's step is the bonus plus 1, since 0 means that it carries none.
    step = bonus + 1 if was_typed and reads else 0
    if page * _PAGE >= len(offers):
        page = 0
    buttons: list[Button | Menu] = []
    for who, health, care, word in offers[page * _PAGE :][:_PAGE]:
        label = _patient_label(who, health, care, viewer)
        buttons.append(Button(label, Press(Act.HEAL, test.id, step, word=word)))
    if len(offers) > _PAGE:
        buttons.append(Button(Text("More"), Press(Act.HEAL, test.id, step, page + 1)))
    cares = dict.fromkeys(care for _, _, care, _ in offers)
    amounts = (_amount(care, healing.amount(test.rules, outcome, bonus, care)) for care in cares)
    shown = when(reads, joined(" / ", amounts))
    return Card(Text("Who is the patient?"), [shown] if shown else [], controls=buttons)


def _patient_label(who: Who, health: Health, care: Care, viewer: Viewer) -> Words:
    what: Words = ""
    if care != "Wounds":
        what = term(care)
    elif health.wounds and viewer.reads(who):
        what = f"{health.wounds.left}/{health.wounds.full}"
    return labelled(short(who.name), what)


def _amount(care: Care, amount: int) -> Words:
    if care != "Wounds":
        return joined(" ", [term(care), signed(-amount)])
    return Plural("{change} Wound", "{change} Wounds", abs(amount), change=signed(amount))
