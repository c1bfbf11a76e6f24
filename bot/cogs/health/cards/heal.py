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
        return [Button(Text("Undo"), Press(Act.HEAL_UNDO, test.id))] * (not test.marks[0].fight_id)
    if not test.offers_care:
        return []
    label = Text("Heal a patient") if test.outcome().passed else Text("Harm a patient")
    return [Button(label, Press(Act.HEAL, test.id), "primary")]


def lines(test: Treating, viewer: Viewer) -> list[Words]:
    """An amount would tell an NPC healer's Intelligence, or how hurt an NPC patient was."""
    mark, treatment, healer = test.marks.get(0), test.treatment, test.rolls[0].who
    if mark is None or treatment is None:
        return []
    before, after = mark.before, mark.after
    if before == after:
        return [dotted(struck(name(mark.who)), Text("the treatment does nothing"))]
    reads, gain = (
        viewer.reads(healer) and viewer.reads(mark.who),
        (after.left or 0) - (before.left or 0),
    )
    parts: list[Words] = []
    if gain and reads and after.wounds:
        parts += [
            Plural("regains {n} Wound", "regains {n} Wounds", gain)
            if gain > 0
            else Plural("loses {n} Wound", "loses {n} Wounds", -gain),
            f"{after.wounds.left}/{after.wounds.full}",
        ]
    elif gain:
        parts.append(Text("regains Wounds") if gain > 0 else Text("loses Wounds"))
    parts += condition_changes(before, after)
    working = Text(
        "Intelligence Bonus {bonus}, level {level}",
        bonus=treatment.bonus or 0,
        level=signed(test.outcome().level),
    )
    by = treatment.by if treatment.by and treatment.by.user_id != healer.user_id else None
    applied = Text("applied by {gm}", gm=name(by)) if by else ""
    why = small(dotted(when(gain and viewer.reads(healer), working), applied))
    return [dotted(bold(name(mark.who)), *parts), *filter(None, [why])]


def patients_card(
    test: Treating,
    bonus: int,
    offers: Sequence[tuple[Who, Health, Care, str]],
    viewer: Viewer,
    page: int,
) -> Card:
    """A private choice. Its buttons carry the bonus only if that had to be typed."""
    outcome, reads = test.outcome(), viewer.reads(test.rolls[0].who)
    typed = bonus + 1 if test.treatment and test.treatment.bonus is None and reads else 0
    page = page if page * _PAGE < len(offers) else 0
    buttons: list[Button | Menu] = []
    for who, health, care, word in offers[page * _PAGE :][:_PAGE]:
        what = term(care) if care != "Wounds" else ""
        if not what and health.wounds and viewer.reads(who):
            what = f"{health.wounds.left}/{health.wounds.full}"
        label = labelled(short(who.name), what)
        buttons.append(Button(label, Press(Act.HEAL, test.id, typed, word=word)))
    if len(offers) > _PAGE:
        buttons.append(Button(Text("More"), Press(Act.HEAL, test.id, typed, page + 1)))
    cares = dict.fromkeys(care for _, _, care, _ in offers)
    amounts = (_amount(care, healing.amount(test.rules, outcome, bonus, care)) for care in cares)
    shown = when(reads, joined(" / ", amounts))
    return Card(Text("Who is the patient?"), [*filter(None, [shown])], controls=buttons)


def _amount(care: Care, amount: int) -> Words:
    if care != "Wounds":
        return joined(" ", [term(care), signed(-amount)])
    return Plural("{change} Wound", "{change} Wounds", abs(amount), change=signed(amount))
