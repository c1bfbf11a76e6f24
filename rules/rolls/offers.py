"""Talents that count only in a situation that the bot cannot know, and so must be asked for."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.language.refusal import Refusal, quoted
from rules.language.text import NAME, Term, styled
from rules.rolls.modifiers import Modifier


def open_in(modifiers: Iterable[Modifier]) -> list[str]:
    """The talents that are offered, and not taken."""
    waiting = (modifier for modifier in modifiers if not modifier.counts)
    return list(dict.fromkeys(modifier.source for modifier in waiting))


def every_in(modifiers: Iterable[Modifier]) -> list[str]:
    """The talents that are offered, taken or not. A button knows its own by its place here."""
    return list(dict.fromkeys(modifier.source for modifier in modifiers if modifier.offered))


def taken_in(modifiers: Iterable[Modifier]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(modifier.source for modifier in modifiers if modifier.taken))


def taking(modifiers: Iterable[Modifier], talents: Collection[str]) -> tuple[Modifier, ...]:
    """With those offers taken, and no others."""
    return tuple(
        replace(modifier, taken=modifier.source in talents) if modifier.offered else modifier
        for modifier in modifiers
    )


def require_offered(modifiers: Iterable[Modifier], talents: Iterable[str]) -> None:
    giving = {modifier.source for modifier in modifiers}
    for talent in talents:
        if talent not in giving:
            raise Refusal(
                "{talent} adds nothing to this test. Leave it out.",
                talent=styled(quoted, Term(talent, NAME)),
            )
