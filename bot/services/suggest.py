"""Autocomplete. It offers only what the actor may use, and reads it as the command would."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.records.contests import Entrant
from bot.records.server import Character
from bot.services import extended, lookup, prepare, rolls
from bot.services.combat import attacks
from bot.services.context import Context
from bot.services.lookup import Roller
from rules.names import fold
from rules.notation.explanation import without_explanation
from rules.notation.field import TEST, Use
from rules.notation.lists import listable
from rules.notation.words import read_words, valid_words
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.skills import names_beginning

MOST = 25
# Each hint is read and given its odds, and a phone shows only a few at a time.
_HINTS = 10
_LONGEST = 100


class Hint(NamedTuple):
    """A way to finish the skill field: what it would roll, or why it would be refused."""

    text: str
    entrant: Entrant | None = None
    repeats: int = 1
    problem: str = ""


def skills(ctx: Context, rules: Ruleset, typed: str, use: Use, character: str | None) -> list[Hint]:
    typed = " ".join(without_explanation(typed).split())
    if len(typed) > _LONGEST:
        return []
    roller = lookup.controlled(ctx, character)

    def hint(text: str) -> Hint:
        try:
            repeats = prepare.ask(ctx, rules, text, use, otherwise=roller)
        except Refusal as refusal:
            return Hint(text, problem=str(refusal))
        return Hint(text, repeats[0], len(repeats))

    own = [hint(typed)] if typed else []
    texts = dict.fromkeys(_completions(rules, typed, roller, bool(own and own[0].entrant)))
    hints = (hint(text) for text in islice(texts, MOST) if text != typed and len(text) <= _LONGEST)
    valid = list(islice((one for one in hints if one.entrant), _HINTS))
    # What was typed comes first if it is valid, and last, with the reason, if it is not.
    return own + valid if own and own[0].entrant else valid + own


def party_skills(ctx: Context, typed: str) -> list[str]:
    ctx.require_gm("roll for the party")
    members = rolls.party_members(ctx)[: rolls.MAX_PARTY]
    names = (name for member in members for name in names_beginning(member.sheet, typed)[:MOST])
    return best(typed, names) or [typed]


def modifiers(ctx: Context, typed: str) -> list[str]:
    rules = ctx.fight.rules if ctx.fight else ctx.rules
    found = []
    for text in _with_a_word(rules, " ".join(typed.split()), complete=True):
        try:
            words = read_words(rules, text)
        except Refusal:
            continue
        if not (words.terms.simple or words.terms.need or words.repeats > 1):
            found.append(text)
    return ([typed] if typed.strip() else []) + found


def characters(ctx: Context, typed: str, theirs_to_play: bool, fighting: bool = True) -> list[str]:
    """Names of characters, with the fight's combatants first."""
    combatants = lookup.combatants(ctx) if fighting else []
    key = fold(typed)
    found = (one for one in ctx.db.all(Character).values() if key in fold(one.name))
    return best(
        typed,
        [who.name for who in combatants if not theirs_to_play or ctx.controls(who)]
        + [
            lookup.shortest_name(ctx, one)
            for one in sorted(lookup.known(ctx, found), key=lambda c: c.owner_id != ctx.actor.id)
            if not theirs_to_play or one.owner_id == ctx.actor.id or ctx.controls(one.who)
        ],
    )


def last_of_list(ctx: Context, typed: str, from_fight: bool | None) -> list[str]:
    """Finish the last name in a list: a combatant's, a character's or, with None, either."""
    done, comma, last = typed.rpartition(",")
    names = (
        best(last, (who.name for who in lookup.combatants(ctx)))
        if from_fight and ctx.fight
        else characters(ctx, last, theirs_to_play=False, fighting=from_fight is not False)
    )
    return [f"{done}, {name}" if comma else name for name in map(listable, names)] or [typed]


def weapons(ctx: Context, typed: str, character: str | None) -> list[str]:
    return best(typed, (one.name for one in attacks.attacking(ctx, character).sheet.weapons))


def extended_tests(ctx: Context, typed: str, ended_too: bool) -> list[str]:
    found = extended.every(ctx) if ended_too else extended.ongoing(ctx)
    return best(typed, (test.name for test in found))


def best(typed: str, names: Iterable[str]) -> list[str]:
    """The names that begin with what was typed, then those that contain it."""
    key = fold(typed)
    found = [name for name in dict.fromkeys(names) if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))[:MOST]


def _completions(rules: Ruleset, typed: str, roller: Roller, valid: bool) -> Iterator[str]:
    if "#" in typed:
        return
    done, slash, last = typed.rpartition("/")
    if not re.search(r"\d", last):
        names = names_beginning(roller.sheet, last)
        yield from (done + slash + name for name in names[:MOST])
        valid = valid and (not names or fold(last) in map(fold, names))
    if typed:
        yield from _with_a_word(rules, typed, valid)
    else:
        yield from ("45", "Dodge 45", "45/38", *_with_a_word(rules, "45", complete=True))


def _with_a_word(rules: Ruleset, typed: str, complete: bool) -> Iterator[str]:
    """The text with its last word finished and, if it is `complete` already, with one more."""
    words, pieces = valid_words(rules, TEST), typed.split()
    for size in (2, 1):
        start = " ".join(pieces[-size:]).casefold()
        for word in words if len(pieces) >= size else ():
            if word.startswith(start):
                yield " ".join([*pieces[:-size], word])
    if complete:
        yield from (f"{typed} {word}".strip() for word in words if word not in typed)
