"""An actor's Fortune, counters and conditions."""

from msgspec.structs import replace

from bot.sheets.draft import Draft
from bot.sheets.fields import at, entries, number, text
from bot.sheets.foundry.documents import of_type, system
from bot.sheets.words import CONDITIONS, FOURTH_EDITION_COUNTERS, key_of
from rules.characters.counters import COUNTERS, CRITICAL_WOUNDS
from rules.characters.sheet import Condition


def read_status(actor: object, items: list[object], draft: Draft) -> None:
    status = system(actor, "status")
    # No file names its edition. Versions that play the fifth store Momentum for both, and only a
    # fourth-edition character has any Resilience.
    fifth = at(status, "momentum") is not None and not number(status, "resilience", "value")
    _read_fortune(status, fifth, draft)
    _read_counters(actor, status, fifth, draft)
    _read_experience(system(actor, "details", "experience"), draft)
    critical_wounds = number(status, "criticalWounds", "value", blank=0)
    if critical_wounds is not None:
        # Foundry counts the items again on loading, so the stored number may be behind.
        critical_wounds = max(critical_wounds, len(of_type(items, "critical")))
    draft.counter(CRITICAL_WOUNDS, critical_wounds, CRITICAL_WOUNDS)
    if channelled := number(status, "channelling", "value"):
        draft.pass_over(f"Channelling {channelled}")
    for effect in entries(actor, "effects"):
        if not at(effect, "disabled"):
            _read_condition(effect, draft)


def _read_fortune(status: object, fifth: bool, draft: Draft) -> None:
    if at(status, "fortune") is not None:
        left = number(status, "fortune", "value", blank=0)
        # In the fourth edition Fortune comes back to Fate, or above it with the Luck talent.
        fate = 0 if fifth else number(status, "fate", "value")
        full = max(left or 0, fate or 0)
        draft.pool("Fortune", left, full, f"Fortune {text(status, 'fortune', 'value')}")


def _read_counters(actor: object, status: object, fifth: bool, draft: Draft) -> None:
    for name in COUNTERS:
        stored = at(status, name.lower(), "value")
        if stored is None or (fifth and name in FOURTH_EDITION_COUNTERS):
            continue
        value = number(stored, blank=0)
        # Every NPC has Sin and Corruption of 0, which say nothing.
        if value != 0 or text(actor, "type") == "character":
            draft.counter(name, value, f"{name} {text(stored)}")


def _read_experience(experience: object, draft: Draft) -> None:
    """The stored `current` is stale."""
    if at(experience, "total") is not None:
        total, spent = (number(experience, key, blank=0) for key in ("total", "spent"))
        left = None if total is None or spent is None else total - spent
        draft.counter("XP", left, f"XP {text(experience, 'total')} − {text(experience, 'spent')}")


def _read_condition(effect: object, draft: Draft) -> None:
    ids = [*entries(effect, "statuses"), at(effect, "flags", "core", "statusId")]
    stacks = at(effect, "system", "condition", "value")
    if stacks is None:
        stacks = at(effect, "flags", "wfrp4e", "value")
    for key in dict.fromkeys(key_of(text(id)) for id in ids):
        if key == "dead":
            draft.rest = replace(draft.rest, dead=True)
        elif name := CONDITIONS.get(key):
            draft.condition(Condition(name, number(stacks, blank=1) or 0), f"{name} {text(stacks)}")
