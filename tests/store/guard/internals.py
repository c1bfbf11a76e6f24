"""All that the guard knows of the bot's insides. After a refactor, mend this and no saved file."""

import json
import re

import discord

from bot.chat import render
from bot.cogs.extended.cards import status
from bot.core.cards.card import Act
from bot.core.cards.records import card_of
from bot.records import AnyRecord, RecordWithRolls
from bot.records.assist import Assist
from bot.records.attacks import Attack
from bot.records.calls import Call
from bot.records.dues import LeavesDues
from bot.records.extended import Extended
from bot.records.fights import Fight
from bot.records.health_effects import AffectsHealth
from bot.records.magic import Magic, Prayer
from bot.records.opposed import Opposed
from bot.records.people import PUBLIC, Viewer
from bot.records.reloads import Reload
from bot.records.rolls import DiceRoll, SkillTest
from bot.records.rounds import RoundEnd
from bot.records.spells import Casting, PoolRoll
from bot.records.steps import Step
from bot.records.tables import TableRoll
from bot.sheets import export
from bot.store import rows
from bot.store.tables import metadata
from rules.characters.sheet import CHARACTERISTICS, LOCATIONS, Sheet
from rules.language.text import ENGLISH
from rules.rolls.terms import LADDER
from rules.variants.presets import PRESETS
from rules.variants.settings import SETTINGS

ROOTS = {"record": AnyRecord, "step": Step, **rows.KINDS, "export": Sheet}
TABLES = metadata.sorted_tables
BUTTONS = [act.value for act in Act]
EXPORT = json.loads(export.write_file("", Sheet()))
WORDS = {
    "preset": PRESETS,
    "setting": [f"{name} {value}" for name, values in SETTINGS.items() for value in values],
    "difficulty": LADDER,
    "characteristic": CHARACTERISTICS,
    "location": LOCATIONS,
}
_CONDITIONS = (
    "Ablaze|Besmirched|Bleeding|Blinded|Broken|Deafened|Entangled|Fatigued|Fear|Poisoned|Prone|"
    "Stunned|Surprised|Unconscious"
)


def decoded(root, body):
    if root in rows.KINDS:
        return rows.read_document(root, body)
    return rows.read_record(body) if root == "record" else rows.read_step(body)


def is_note(body):
    """Whether a record only notes a change made by hand, which the tracker and sheets show."""
    return json.loads(body)["kind"] == "adjustment"


def cards(record, gm, scopes):
    """What everyone can read of a record, if it is public, and all that a GM can."""
    seen = {"gm": _text(card_of(record, Viewer(gm, frozenset(scopes)), detailed=True))}
    return seen if record.hidden else seen | {"public": _text(card_of(record, PUBLIC))}


def _text(card):
    drawn = render.for_editing(card, ENGLISH)["embeds"]
    embeds = [discord.Embed.from_dict(one.to_dict()) for one in drawn]
    parts = (part for one in embeds for part in (one.title, one.description, one.footer.text))
    return "\n".join(filter(None, parts))


def tracker(text):
    """The round, and each combatant in order, read from `/fight show`. None if no fight is on."""
    if not (round := re.search(r"Round (\d+)", text)):
        return None
    found = {"round": int(round[1]), "order": []}
    for mark, name, rest in re.findall(r"^(▶️|💀|✓|◦) (.+?) · (.*)", text, re.MULTILINE):
        wounds, advantage = re.search(r"\d+/\d+", rest), re.search(r"Advantage ?(\d*)", rest)
        # The figure of a Fear is how much of it has been overcome.
        rest = re.sub(r"Fear \d+ \((\d+) of", r"Fear \1", rest)
        found["order"].append(name)
        found[f"{name}'s Wounds"] = wounds and wounds[0]
        found[f"{name}'s Advantage"] = int(advantage[1] or 1) if advantage else 0
        found[f"{name}'s Momentum"] = "Momentum" in rest
        found[f"{name}'s conditions"] = {
            held: int(count or 1) for held, count in re.findall(rf"({_CONDITIONS}) ?(\d*)", rest)
        }
        if mark == "▶️":
            found["turn"] = name
    return found


def figures(record):
    """What follows from a record, as plain data."""
    found = {"waiting": record.waiting, "hidden": record.hidden}
    for index, roll in enumerate(record.rolls if isinstance(record, RecordWithRolls) else ()):
        found[f"roll {index}"] = [
            [_result(result) for result in attempt.results(record.rules)]
            for attempt in (*roll.earlier, roll.now)
        ]
    match record:
        case Opposed() if record.rolls:
            contest = record.contest()
            margins = [contest.margins.get(side) for side in contest.ranking]
            found |= {"winner": contest.winner, "ranking": list(contest.ranking), "by": margins}
            found["ended"] = record.ended
        case Assist() if record.rolls:
            found["outcome"] = _outcome(record.outcome())
        case Assist():
            found["helpers"] = len(record.present)
        case Attack():
            found |= {f"blow {n}": _blow(record, one) for n, one in enumerate(record.strikes)}
        case Extended():
            found |= {"status": str(status(record.progress, record.abandoned)[0])}
            found |= _progress(record.progress)
        case Fight():
            found["round"] = record.battle.round
            if record.battle.pools:
                found["pools"] = record.battle.pools
        case Call():
            found["rows"] = [_row(record, part) for part in range(len(record.rows))]
        case Magic():
            found |= {"withdrawn": record.withdrawn, **_magic(record)}
        case Reload() if record.weapon:
            found["levels"] = record.levels
        case RoundEnd():
            found["ticks"] = [[one.key, one.what, one.amount, one.die] for one in record.ticks]
        case TableRoll():
            found |= {"total": record.total, "read at": record.read_at, "row": record.text}
        case DiceRoll():
            throws = record.roll.throws
            found["totals"] = [throw.total for throw in throws]
            found["dice"] = [[list(one.faces) for one in throw.handfuls] for throw in throws]
    if isinstance(record, LeavesDues):
        found |= {f"due {one.key}": _due(record, one) for one in record.owed()}
    if isinstance(record, AffectsHealth):
        found |= {f"mark {part}": _health(one.after) for part, one in record.marks.items()}
    if isinstance(record, SkillTest | Assist) and (link := record.link):
        found |= {"undone": record.withdrawn, **_progress(record.progress(link))}
    return found


def _outcome(outcome):
    verdict = "passed" if outcome.passed else "fell short" if outcome.success else "failed"
    return f"{verdict}, level {outcome.level}"


def _result(result):
    reversal = f" read as {result.roll}" * (result.roll != result.die)
    luck = ", Critical" * result.critical + ", Fumble" * result.fumble
    return f"{result.die}{reversal} against {result.target}: {_outcome(result)}{luck}"


def _progress(progress):
    return {"total": progress.total, "goal": progress.goal, "rolls": progress.rolls}


def _blow(attack, strike):
    found = {"withdrawn": strike.withdrawn}
    if strike.rolls:
        blow = attack.blow(strike)
        found |= {"defence": strike.defence, "winner": blow.winner, "by": blow.margin}
        if hit := blow.hit:
            found |= {"location": hit.location, "damage": hit.damage, "wounds": hit.wounds}
            found["left"] = strike.left
    return found


def _row(call, part):
    return {"done": call.is_done(part)} | (_progress(call.progress_of(part)) if call.goal else {})


def _magic(record):
    judged = record.judged
    match record:
        case Prayer():
            return {"granted": judged.granted, "overcasts": judged.overcasts, "sin": judged.sin}
        case PoolRoll():
            return {"pool": record.pool_after, "open": record.is_open}
        case Casting():
            hits = [(record.hit(aim), aim.left) for aim in record.aims]
            return {
                "cast": judged.cast,
                "overcasts": judged.overcasts,
                "bought": record.bought,
                "hits": [
                    hit and [hit.location, hit.damage, hit.wounds, left] for hit, left in hits
                ],
            }


def _due(record, owed):
    found = {"kind": owed.due.kind, "modifier": owed.due.modifier}
    if answer := record.answers.get(owed.key):
        found |= {"die": answer.die, "deflected": answer.deflected, "left": answer.left}
    return found


def _health(health):
    return {"left": health.left, "conditions": {one.name: one.count for one in health.conditions}}
