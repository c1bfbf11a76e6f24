"""Autocomplete. It offers only what the actor may use, and reads it as the command would."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from bot.cogs.extended.actions import extended
from bot.cogs.fights.actions import attacks
from bot.core import lookup, party, prepare
from bot.core.context import Context
from bot.records.rolling import Entrant
from rules.characters.sheet import Sheet
from rules.characters.skills import find, names_beginning
from rules.combat.arms import UNARMED
from rules.combat.battle import NPCS, PLAYERS
from rules.health.conditions import table as condition_table
from rules.language.names import fold, matching
from rules.language.refusal import Refusal
from rules.language.text import Text, Words
from rules.language.vocabulary import Languages, language_of, shown
from rules.language.vocabulary.skills import typable
from rules.language.vocabulary.wording import worded
from rules.notation.calls import threats_beginning
from rules.notation.conditions import read_changes
from rules.notation.field import ATTACK, PARTY, Field, read_field
from rules.notation.lists import listable
from rules.notation.suggestions import valid_words
from rules.notation.translated import skills_beginning
from rules.notation.use import Use
from rules.rolls.check import Terms
from rules.rolls.fortune import buys_advantage
from rules.variants.ruleset import Ruleset

MOST = 25
# Each hint is read and given its odds, and a phone shows only a few at a time.
_HINTS = 10
_LONGEST = 100


class Hint(NamedTuple):
    """A way to finish the skill field: what it would roll, or why it would be refused."""

    text: str
    entrant: Entrant | None = None
    repeats: int = 1
    problem: Words = ""


def skills(
    ctx: Context,
    rules: Ruleset,
    typed: str,
    use: Use,
    character: str | None,
    rolls: bool = True,
    set_for_all: Terms | None = None,
) -> list[Hint]:
    """Unless the command `rolls` at once, a skill need not be one that the actor has."""
    if len(typed) > _LONGEST:
        return []
    sheet, languages = lookup.controlled(ctx, character).sheet, ctx.languages

    def hint(text: str) -> Hint:
        try:
            repeats = prepare.ask(ctx, rules, text, use, character, set_for_all=set_for_all)
        except Refusal as refusal:
            readable = not rolls and _read(ctx, rules, text, use)
            return Hint(text, problem="" if readable else refusal.words)
        return Hint(text, repeats[0], len(repeats))

    own = [hint(typed)] if typed else []
    complete = bool(own and not own[0].problem)
    texts = dict.fromkeys(_completions(rules, typed, use, [sheet], complete, languages))
    if not typed:
        more = _with_a_word(rules, "45", use, True, languages)
        examples = ("45", f"{typable('Dodge', languages)} 45", "45/38", *more)
        texts |= dict.fromkeys(examples)
    hints = (hint(text) for text in islice(texts, MOST) if text != typed and len(text) <= _LONGEST)
    valid = list(islice((one for one in hints if not one.problem), _HINTS))
    # What was typed comes first if it is valid, and last, with the reason, if it is not.
    return own + valid if complete else valid + own


def party_skills(ctx: Context, typed: str) -> list[str]:
    ctx.require_gm(Text("Only a GM can roll for the party."))
    sheets = [member.sheet for member in party.members(ctx, party.MAX_PARTY)]

    def works(text: str) -> bool:
        field = _read(ctx, ctx.rules, text, PARTY)
        return field is not None and any(
            all(part.value is not None or find(sheet, part.label) for part in field.parts)
            for sheet in sheets
        )

    texts = dict.fromkeys(
        [typed, *_completions(ctx.rules, typed, PARTY, sheets, works(typed), ctx.languages)]
    )
    return [*islice(filter(works, texts), MOST), *threats_beginning(typed, ctx.languages)] or [
        typed
    ]


def modifiers(
    ctx: Context, rules: Ruleset, typed: str, character: str | None, weapon: str | None, target: str
) -> list[Hint]:
    """Each with the roll that `/attack` would make of it."""
    roller = attacks.attacking(ctx, character)
    arms, at = attacks.weapon_of(roller, weapon), None
    with suppress(Refusal):
        at = lookup.named(ctx, target).who if target else None

    def hint(text: str) -> Hint:
        try:
            field = read_field(rules, text, ATTACK, sheet=roller.sheet, languages=ctx.languages)
            if field.terms.need and not arms.ranged:
                return Hint(text)
            return Hint(
                text, Entrant(roller.who, attacks.preview(ctx, rules, roller, arms, field, at))
            )
        except Refusal as refusal:
            return Hint(text, problem=refusal.words)

    return with_words(rules, typed, ATTACK, hint, ctx.languages)


def with_words(
    rules: Ruleset, typed: str, use: Use, hint: Callable[[str], Hint], languages: Languages
) -> list[Hint]:
    """For a field whose target may be left out: the text, and the keywords that could follow."""
    texts = dict.fromkeys(filter(None, [typed, *_with_a_word(rules, typed, use, True, languages)]))
    valid = list(
        islice((one for one in map(hint, texts) if one.entrant), MOST if not typed else _HINTS)
    )
    return valid or [hint(typed)]


def conditions(ctx: Context, typed: str, who: str | None) -> list[str]:
    """The game's conditions, after ways to end those that are held."""
    sheet = (
        lookup.named(ctx, who).sheet if who and lookup.is_name(ctx, who) else lookup.me(ctx).sheet
    )

    def names(code: str) -> list[str]:
        said = shown(code, "condition", "word", "keyword")
        ends = ("0", said["fortune"]) if buys_advantage(ctx.rules) else ("0",)
        held = [f"{said.get(c.name, c.name)} {end}" for end in ends for c in sheet.conditions]
        return [*(said[name].lower() for name in condition_table(ctx.rules)), *held, said["none"]]

    found = next(filter(None, (best(typed, names(code)) for code in ctx.languages)), [])
    with suppress(Refusal):
        read_changes(typed, [sheet], ctx.languages)
        found = list(dict.fromkeys([typed, *found]))
    return found


def terms(ctx: Context, typed: str, kind: str) -> list[str]:
    """The terms of one kind, in the first of the actor's languages in which any fits."""
    return next(filter(None, (best(typed, shown(c, kind).values()) for c in ctx.languages)), [])


def sides(ctx: Context, typed: str) -> list[str]:
    there = (one.side for one in ctx.fight.battle.combatants.values()) if ctx.fight else ()
    return best(typed, [PLAYERS, NPCS, *there]) or [typed]


def characters(ctx: Context, typed: str, theirs_to_play: bool, fighting: bool = True) -> list[str]:
    """Names of characters, with the fight's combatants first."""
    combatants = lookup.combatants(ctx) if fighting else []
    key = fold(typed)
    found = (one for one in ctx.db.listings() if key in fold(one.name))
    return best(
        typed,
        [who.name for who in combatants if not theirs_to_play or ctx.controls(who)]
        + [
            lookup.shortest_name(ctx, one)
            for one in sorted(lookup.known(ctx, found), key=lambda c: c.owner_id != ctx.actor.id)
            if not theirs_to_play or one.owner_id == ctx.actor.id or ctx.controls(one.who)
        ],
    )


def last_of_list(
    ctx: Context, typed: str, from_fight: bool | None, copies: bool = False
) -> list[str]:
    """Finish the last name in a list: a combatant's, a character's or, with None, either.

    With `copies`, a name without its number stands for all of them.
    """
    done, last = typed[: (cut := max(map(typed.rfind, ",;")) + 1)], typed[cut:].strip()
    if from_fight and ctx.fight:
        # Someone who is down is no target, but can still be changed or removed.
        battle = ctx.fight.battle
        people = (who for who in lookup.combatants(ctx) if copies or not battle.is_out(who.key))
        names = best(last, (who.name for who in people))
        whole = copies and any(fold(name).removeprefix(fold(last)).isdigit() for name in names)
    else:
        names = characters(ctx, last, theirs_to_play=False, fighting=from_fight is not False)
        whole = last.isdigit() if from_fight is None else party.is_party_word(ctx, last)
    everyone = shown(ctx.languages[0], "side").get("party", "party")
    begun = from_fight is not None and fold(everyone).startswith(fold(last))
    if begun and party.is_meant(ctx, everyone):
        names = best(last, [*names[: MOST - 1], everyone])
    texts = [f"{done} {name}".strip() for name in map(listable, names)]
    return list(dict.fromkeys([typed, *texts])) if whole or not texts else texts


def weapons(ctx: Context, typed: str, character: str | None) -> list[str]:
    return best(
        typed, (one.name for one in (*attacks.attacking(ctx, character).sheet.weapons, UNARMED))
    )


def extended_tests(ctx: Context, typed: str, ended_too: bool) -> list[str]:
    found = extended.every(ctx) if ended_too else extended.ongoing(ctx)
    return best(typed, (test.name for test in found))


def best(typed: str, names: Iterable[str]) -> list[str]:
    """What a command would take `typed` for, then the names that begin with it or contain it."""
    key = fold(typed)
    found = [name for name in dict.fromkeys(names) if key in fold(name)]
    meant = set(matching(typed, found, str))
    return sorted(found, key=lambda one: (one not in meant, not fold(one).startswith(key)))[:MOST]


def _read(ctx: Context, rules: Ruleset, text: str, use: Use) -> Field | None:
    try:
        return read_field(rules, text, use, languages=ctx.languages)
    except Refusal:
        return None


def _completions(
    rules: Ruleset, typed: str, use: Use, sheets: list[Sheet], valid: bool, languages: Languages
) -> Iterator[str]:
    if "#" in typed:
        return
    done, slash, last = typed.rpartition("/")
    if not re.search(r"\d", last):
        names = [name for sheet in sheets for name in _skills(sheet, last, languages)[:MOST]]
        yield from (done + slash + name for name in names)
        valid = valid and (not names or fold(last) in map(fold, names))
    if typed:
        yield from _with_a_word(rules, typed, use, valid, languages)


def _skills(sheet: Sheet, typed: str, languages: Languages) -> list[str]:
    """In the reader's language. What was typed may begin a name in any of theirs."""
    begun = skills_beginning(fold(typed), languages) if fold(typed) else []
    labels = (label for start in (typed, *begun) for label in names_beginning(sheet, start))
    return [typable(label, languages) for label in dict.fromkeys(labels)]


def _with_a_word(
    rules: Ruleset, typed: str, use: Use, complete: bool, languages: Languages
) -> Iterator[str]:
    """The text with its last word finished and, if it is `complete` already, with one more."""
    valid = valid_words(rules, use)
    spoken = [[worded(word, language_of(code)) for word in valid] for code in languages]
    words, pieces = spoken[0], typed.split()
    for size in (2, 1):
        start = _plain(" ".join(pieces[-size:]))
        for word in chain(*spoken) if len(pieces) >= size else ():
            if _plain(word).startswith(start):
                yield " ".join([*pieces[:-size], word])
    if complete:
        yield from (f"{typed} {word}".strip() for word in words if word not in typed)


def _plain(words: str) -> str:
    return words.casefold() if words.isascii() else "".join(fold(one) or one for one in words)
