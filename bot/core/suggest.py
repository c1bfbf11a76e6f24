"""Autocomplete. It offers only what the actor may use, and reads it as the command would."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from bot.core import lookup, party, prepare
from bot.core.context import Context
from bot.records.fights import Fight
from bot.records.rolling import Entrant
from rules.characters import talents
from rules.characters.sheet import Sheet
from rules.characters.skills import names_beginning
from rules.language.names import fold, matching
from rules.language.refusal import Refusal
from rules.language.text import NAME, Term, Words
from rules.language.vocabulary import Languages, language_of, shown
from rules.language.vocabulary.skills import typable
from rules.language.vocabulary.wording import worded
from rules.notation.field import Field, read_field
from rules.notation.lists import listable
from rules.notation.suggestions import valid_words
from rules.notation.translated import skills_beginning
from rules.notation.use import Use
from rules.rolls.terms import Terms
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
    sheet = lookup.controlled(ctx, character).sheet
    languages = ctx.languages

    def hint(text: str) -> Hint:
        try:
            repeats = prepare.ask(ctx, rules, text, use, character, set_for_all=set_for_all)
        except Refusal as refusal:
            well_formed = not rolls and readable(ctx, rules, text, use)
            return Hint(text, problem="" if well_formed else refusal.words)
        return Hint(text, repeats[0], len(repeats))

    own = [hint(typed)] if typed else []
    complete = bool(own and not own[0].problem)
    texts = dict.fromkeys(completions(rules, typed, use, [sheet], complete, languages))
    if not typed:
        more = _with_a_word(rules, "45", use, True, languages)
        examples = ("45", f"{typable('Dodge', languages)} 45", "45/38", *more)
        texts |= dict.fromkeys(examples)
    hints = (hint(text) for text in islice(texts, MOST) if text != typed and len(text) <= _LONGEST)
    valid = list(islice((found for found in hints if not found.problem), _HINTS))
    # What was typed comes first if it is valid, and last, with the reason, if it is not.
    return own + valid if complete else valid + own


def with_words(
    rules: Ruleset, typed: str, use: Use, hint: Callable[[str], Hint], languages: Languages
) -> list[Hint]:
    """For a field whose target may be left out: the text, and the keywords that could follow."""
    texts = dict.fromkeys(filter(None, [typed, *_with_a_word(rules, typed, use, True, languages)]))
    most = _HINTS if typed else MOST
    valid = list(islice((found for found in map(hint, texts) if found.entrant), most))
    return valid or [hint(typed)]


def terms(ctx: Context, typed: str, kind: str) -> list[str]:
    """The terms of one kind, in the first of the actor's languages in which any fits."""
    for code in ctx.languages:
        if found := best(typed, shown(code, kind).values()):
            return found
    return []


def characters(ctx: Context, typed: str, theirs_to_play: bool, fighting: bool = True) -> list[str]:
    """Names of characters, with the fight's combatants first."""
    combatants = lookup.combatants(ctx) if fighting else []
    names = [who.name for who in combatants if not theirs_to_play or ctx.controls(who)]
    key = fold(typed)
    found = (listing for listing in ctx.db.listings() if key in fold(listing.name))
    own_first = sorted(
        lookup.known(ctx, found), key=lambda listing: listing.owner_id != ctx.actor.id
    )
    for listing in own_first:
        if not theirs_to_play or listing.owner_id == ctx.actor.id or ctx.controls(listing.who):
            names.append(lookup.shortest_name(ctx, listing))
    return best(typed, names)


def last_of_list(
    ctx: Context, typed: str, from_fight: bool | None, copies: bool = False
) -> list[str]:
    """Finish the last name in a list: a combatant's, a character's or, with None, either.

    With `copies`, a name without its number stands for all of them.
    """
    cut = max(typed.rfind(","), typed.rfind(";")) + 1
    done, last = typed[:cut], typed[cut:].strip()
    if from_fight and ctx.fight:
        names = best(last, _combatant_names(ctx, ctx.fight, even_if_down=copies))
        valid_as_typed = copies and _lacks_only_a_number(last, names)
    elif from_fight is None:
        names = characters(ctx, last, theirs_to_play=False)
        valid_as_typed = last.isdigit()
    else:
        names = characters(ctx, last, theirs_to_play=False, fighting=from_fight)
        valid_as_typed = party.is_party_word(ctx, last)
    if from_fight is not None:
        names = _with_the_party(ctx, last, names)
    texts = [f"{done} {name}".strip() for name in map(listable, names)]
    if valid_as_typed or not texts:
        return list(dict.fromkeys([typed, *texts]))
    return texts


def _combatant_names(ctx: Context, fight: Fight, even_if_down: bool) -> list[str]:
    """Someone who is down is no target, but can still be changed or removed."""
    battle = fight.battle
    return [
        who.name for who in lookup.combatants(ctx) if even_if_down or not battle.is_out(who.key)
    ]


def _lacks_only_a_number(typed: str, names: list[str]) -> bool:
    """As `Goblin` does, where there is a `Goblin 2`."""
    return any(fold(name).removeprefix(fold(typed)).isdigit() for name in names)


def _with_the_party(ctx: Context, typed: str, names: list[str]) -> list[str]:
    """The names, and the word `party` too if what was typed begins it."""
    word = shown(ctx.languages[0], "side").get("party", "party")
    if fold(word).startswith(fold(typed)) and party.is_meant(ctx, word):
        return best(typed, [*names[: MOST - 1], word])
    return names


def best(typed: str, names: Iterable[str]) -> list[str]:
    """What a command would take `typed` for, then the names that begin with it or contain it."""
    key = fold(typed)
    found = [name for name in dict.fromkeys(names) if key in fold(name)]
    meant = set(matching(typed, found, str))
    return sorted(found, key=lambda name: (name not in meant, not fold(name).startswith(key)))[
        :MOST
    ]


def readable(ctx: Context, rules: Ruleset, text: str, use: Use) -> Field | None:
    try:
        return read_field(rules, text, use, languages=ctx.languages)
    except Refusal:
        return None


def completions(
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
        yield from _with_a_talent(typed, sheets, valid, languages)
        yield from _with_a_word(rules, typed, use, valid, languages)


def _skills(sheet: Sheet, typed: str, languages: Languages) -> list[str]:
    """In the reader's language. What was typed may begin a name in any of theirs."""
    begun = skills_beginning(fold(typed), languages) if fold(typed) else []
    labels = (label for start in (typed, *begun) for label in names_beginning(sheet, start))
    return [typable(label, languages) for label in dict.fromkeys(labels)]


def _with_a_talent(
    typed: str, sheets: list[Sheet], complete: bool, languages: Languages
) -> Iterator[str]:
    """The text with a talent's name finished or, if it is `complete` already, added."""
    language = language_of(languages[0])
    start, _, last = typed.rpartition(" ")
    for sheet in sheets[:1]:
        for talent in talents.offered(sheet.talents, sheet.traits)[:_HINTS]:
            name = Term(talent, NAME).say(language)
            if start and fold(last) and fold(name).startswith(fold(last)):
                yield f"{start} {name}"
            elif complete and fold(name) not in fold(typed):
                yield f"{typed} {name}"


def _with_a_word(
    rules: Ruleset, typed: str, use: Use, complete: bool, languages: Languages
) -> Iterator[str]:
    """The text with its last word finished and, if it is `complete` already, with one more."""
    valid = valid_words(rules, use)
    spoken = [[worded(word, language_of(code)) for word in valid] for code in languages]
    pieces = typed.split()
    for size in (2, 1):
        if len(pieces) < size:
            continue
        start = _plain(" ".join(pieces[-size:]))
        for word in chain(*spoken):
            if _plain(word).startswith(start):
                yield " ".join([*pieces[:-size], word])
    if complete:
        yield from (f"{typed} {word}".strip() for word in spoken[0] if word not in typed)


def _plain(words: str) -> str:
    return (
        words.casefold() if words.isascii() else "".join(fold(letter) or letter for letter in words)
    )
