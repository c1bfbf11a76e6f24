"""The card of `/log`: a line for each record."""

from collections.abc import Mapping, Sequence
from typing import assert_never

from msgspec.structs import replace

from bot.cogs.assist.cards import ASSISTED_TEST, call_for_help
from bot.cogs.extended.cards import NOT_COUNTED, status
from bot.cogs.fights.cards.attack import attack_card
from bot.cogs.fights.cards.blow import threat
from bot.cogs.magic.cards.card import magic_summary
from bot.cogs.opposed.cards import headline
from bot.cogs.party import cards as calls
from bot.core.cards import results
from bot.core.cards.card import MOST_CONTROLS, Act, Button, Card, Menu, Option, Press
from bot.core.cards.records import card_of
from bot.core.cards.rolls import verdict
from bot.core.cards.text import (
    bold,
    clip,
    dotted,
    escape,
    name,
    short,
    small,
    some,
    spaced,
    struck,
    unmarked,
    when,
)
from bot.core.cards.waiting import in_words
from bot.records import AnyRecord
from bot.records.adjustments import Adjustment
from bot.records.assist import Assist
from bot.records.attacks import Attack
from bot.records.calls import Call
from bot.records.extended import Extended
from bot.records.fights import Fight
from bot.records.magic import Prayer
from bot.records.manoeuvres import Disengagement, Flight, Frenzying, Guarding, Power
from bot.records.opposed import Opposed
from bot.records.people import Viewer
from bot.records.reloads import Reload
from bot.records.rolling import Rolling
from bot.records.rolls import DiceRoll, SkillTest
from bot.records.rounds import RoundEnd, Struggle
from bot.records.spells import Casting, Channelling, Interruption
from bot.records.tables import TableRoll
from rules.language.text import Plural, Text, Words, joined, styled
from rules.language.vocabulary.skills import SkillName
from rules.language.vocabulary.wording import to_type

_MENU_WIDTH = 5


def log_card(
    yours: Sequence[AnyRecord],
    more_yours: int,
    waiting: Sequence[AnyRecord],
    more_waiting: bool,
    recent: Sequence[AnyRecord],
    links: Mapping[int, str],
    viewer: Viewer,
) -> Card:
    lines: list[Words] = []
    reveals: list[Button | Menu] = []
    still_open = Text("Still open")
    if more_waiting:
        still_open = Text("Still open (the newest {n})", n=len(waiting))
    for_you = Text("Waiting for you")
    if more_yours:
        for_you = Text("Waiting for you ({n} of {all})", n=len(yours), all=len(yours) + more_yours)
    for heading, records in ((for_you, yours), (still_open, waiting), (Text("Recent"), recent)):
        if records:
            lines.append(bold(heading))
        numbered = records is yours and len(yours) > 1
        for position, record in enumerate(records, 1):
            secret = record.unrevealed and record.open_to(viewer)
            mark = "•"
            if secret and not record.waiting:
                n = len(reveals) + 1
                mark = f"🔒 {n} ·"
                reveals.append(Button(Text("Reveal {n}", n=n), Press(Act.REVEAL, record.id)))
            number = f"↻ {position}" if numbered else ""
            lines.append(_line(record, viewer, mark, links[record.id], number))
            if secret:
                lines += _secret_lines(record, viewer)
    controls = [*_post_again_buttons(yours), *reveals]
    if waiting and len(controls) <= MOST_CONTROLS - _MENU_WIDTH:
        controls.append(_post_again_menu(waiting, viewer))
    # Translators: a noun: the list of recent rolls.
    return Card(
        Text("Log"), lines or [Text("Nothing has been rolled here yet.")], controls=controls
    )


def _line(record: AnyRecord, viewer: Viewer, mark: str, url: str, number: str) -> Words:
    summary = _summary(record, replace(viewer, npcs_shown=record.npcs_shown))
    by_hand = when(record.by_hand, results.BY_HAND)
    # Translators: a verb: a link to the card.
    link = when(not record.hidden, Text("[open]({link})", link=url))
    when_made = f"<t:{record.at}:R>"
    return dotted(spaced(mark, summary), by_hand, when_made, link, number)


def _secret_lines(record: AnyRecord, viewer: Viewer) -> list[Words]:
    """No public card shows a secret, so the log is where it is read."""
    lines = card_of(record, viewer).lines
    if _is_summed_up(record):
        lines = lines[1:]
    return [small(line) for line in lines if line]


def _post_again_buttons(yours: Sequence[AnyRecord]) -> list[Button]:
    if len(yours) == 1:
        return [Button(Text("Post again"), Press(Act.POST_AGAIN, yours[0].id))]
    return [
        Button(Text("Post again {n}", n=number), Press(Act.POST_AGAIN, record.id))
        for number, record in enumerate(yours, 1)
    ]


def _post_again_menu(still_open: Sequence[AnyRecord], viewer: Viewer) -> Menu:
    options = []
    for record in still_open:
        summary = _summary(record, replace(viewer, npcs_shown=record.npcs_shown))
        options.append(Option(styled(unmarked, summary), str(record.id)))
    return Menu(Text("Post again what is still open"), Press(Act.POST_AGAIN), tuple(options))


def _summary(record: AnyRecord, viewer: Viewer) -> Words:
    """What a record is, how it came out or whom it waits for, and who began it."""
    waits = in_words(record.waits())
    starter = dotted(waits, name(record.who))
    match record:
        case SkillTest():
            return _test_summary(record, viewer, starter)
        case Call():
            state = when(not record.pending, calls.status(record))
            return dotted(calls.heading(record, viewer), state, starter)
        case Assist():
            return _assist_summary(record, viewer)
        case Opposed():
            return _opposed_summary(record, viewer, waits, starter)
        case Attack():
            more = len(record.strikes) - 1
            return dotted(
                _first_blow(record, viewer),
                when(more, Plural("and {n} more blow", "and {n} more blows", more)),
                starter,
            )
        case RoundEnd():
            heading = Text("End of round {n}", n=record.round)
            return struck(heading) if record.withdrawn else dotted(heading, waits)
        case Disengagement() | Flight() | Guarding() | Frenzying() | Power():
            return dotted(card_of(record, viewer).lines[0], starter)
        case Adjustment():
            others = some([name(difference.who) for difference in record.differences[1:]], 2)
            return dotted(card_of(record, viewer).lines[0], others, starter)
        case Reload() | Struggle():
            return dotted(card_of(record, viewer).lines[0], starter)
        case Fight() if record.ended:
            return dotted(Text("Fight over, in round {n}", n=record.battle.round), starter)
        case Fight():
            return dotted(Text("Fight, round {n}", n=record.battle.round), starter)
        case Extended(progress=progress):
            total = f"{progress.total}/{progress.goal}"
            words = status(progress, record.abandoned)[0]
            return dotted(spaced(escape(short(record.name)), total, words), starter)
        case Casting() | Channelling() | Interruption() | Prayer():
            return dotted(magic_summary(record, viewer), waits)
        case TableRoll():
            row = escape(clip(record.text, 60))
            return dotted(
                Text("Total {n}", n=record.total), row, escape(short(record.name)), starter
            )
        case DiceRoll(roll=roll):
            totals = ", ".join(str(throw.total) for throw in roll.throws)
            dice = to_type(short(roll.throws[0].expression))
            return dotted(Text("Total {n}", n=short(totals)), dice, starter)
    assert_never(record)


def _test_summary(test: SkillTest, viewer: Viewer, starter: Words) -> Words:
    if test.party:
        return dotted(Text("Party test"), _skills(test), _passed(test), starter)
    if len(test.rolls) == 1 and len(test.rolls[0].now.ask.targets) == 1:
        die = results.dice(test.rules, test.result(0), viewer.reads(test.rolls[0].who))
        return _tested(test, verdict(test, viewer), die)
    return _tested(test, _passed(test))


def _assist_summary(assist: Assist, viewer: Viewer) -> Words:
    if assist.rolls:
        return _tested(assist, verdict(assist, viewer), ASSISTED_TEST)
    if assist.waiting:
        return dotted(
            call_for_help(assist), Text("waits for {name} to roll", name=name(assist.who))
        )
    return dotted(Text("Cancelled"), struck(call_for_help(assist)))


def _opposed_summary(contest: Opposed, viewer: Viewer, waits: Words, starter: Words) -> Words:
    if contest.rolls:
        return dotted(Text("Opposed test"), headline(contest, viewer), starter)
    if contest.waiting:
        anyone = when(contest.challenged is None, Text("waits for anyone"))
        return dotted(headline(contest, viewer), anyone, waits)
    return dotted(Text("Cancelled"), struck(headline(contest, viewer)))


def _first_blow(attack: Attack, viewer: Viewer) -> Words:
    first = attack.strikes[0]
    if not first.withdrawn:
        return attack_card(attack, viewer, detailed=False).lines[0]
    if attack.standing:
        return threat(attack, attack.standing[0])
    fate = Text("Undone") if first.rolls else Text("Called off")
    return dotted(fate, struck(threat(attack, first)))


def _is_summed_up(record: AnyRecord) -> bool:
    """Whether its summary says all that the first line of its card does."""
    match record:
        case SkillTest(party=False, rolls=(roll,)):
            first, *others = roll.now.ask.targets
            return not (others or first.fallback)
    return isinstance(record, Opposed)


def _tested(record: Rolling, outcome: Words, how: Words = "") -> Words:
    who = record.rolls[0].who
    link = record.link
    line = dotted(
        outcome, name(who), _skills(record), how, escape(short(link.name)) if link else ""
    )
    if record.withdrawn:
        line = struck(line)
    elif link and link.before.over:
        line = dotted(line, NOT_COUNTED)
    return dotted(line, when(who.name != record.who.name, name(record.who)))


def _skills(record: Rolling) -> Words:
    labels = [target.label for target in record.rolls[0].now.ask.targets]
    if isinstance(record, SkillTest) and record.party:
        # Each may have rolled their own kind of the skill, and a forgotten roll has no label.
        every = [
            target.label for roll in record.rolls for target in roll.now.ask.targets if target.label
        ]
        if len(set(every)) > len(labels):
            # Such as Melee, for Melee (Basic) and Melee (Polearm).
            every = [label.partition(" (")[0] for label in every]
        labels = list(dict.fromkeys(every))
    return styled(
        lambda said: escape(short(said)), joined("/", map(SkillName, filter(None, labels)))
    )


def _passed(record: Rolling) -> Words:
    passed = [result.passed for roll in record.rolls for result in roll.now.results(record.rules)]
    return Plural("{n} of {all} passed", "{n} of {all} passed", sum(passed), all=len(passed))
