"""The chance to cast or to be granted a prayer, for autocomplete and for `/odds`."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.cogs.magic.actions import acting, pools, prayers, spells
from bot.cogs.magic.actions.acting import Caster
from bot.core import lookup, prepare, suggest
from bot.core.context import Context
from bot.core.suggest import Hint
from bot.records.rolling import Entrant
from rules.characters.sheet import Spell
from rules.characters.skills import find, is_skill
from rules.language.names import fold, only
from rules.language.refusal import Refusal
from rules.language.text import Words
from rules.magic import notation
from rules.magic.prayer import SIN
from rules.magic.requests import Action, NoSkill
from rules.magic.spells import Incantation, incantation
from rules.notation.field import Field, openly
from rules.notation.parts import Part
from rules.odds import chance
from rules.odds.casting import chance_to_cast
from rules.odds.forecast import Question
from rules.variants.ruleset import Ruleset

_EXAMPLES = ("Bolt cn 4 damage 4", "Light cn 0", "Shield cn 5 ingredient")
_WORDS = ("ingredient", "unmemorised", "near corruption")
_ODDS_HINTS = 5
_USES = {"cast": notation.CASTING, "channel": notation.CHANNELLING, "pray": notation.PRAYER}


class SpellHint(NamedTuple):
    """A way to finish `spell`: what it would cast and with what chance, or what is wrong."""

    text: str
    what: Incantation | None = None
    pool: int = 0
    chance: float | None = None
    problem: Words = ""


def spell_hints(ctx: Context, typed: str, skill: str, character: str | None) -> list[SpellHint]:
    """What is being channelled comes first. There is no chance where no skill is known."""
    by, field = _caster(ctx, skill, "cast", character)

    def hint(text: str) -> SpellHint:
        try:
            what, pool = spells.read_spell(ctx, by, text)
        except Refusal as refusal:
            return SpellHint(text, problem=refusal.words)
        held = pool.pool_after if pool else 0
        with suppress(Refusal):
            (check,) = spells.request(ctx, by, what, field, held, []).checks()
            return SpellHint(text, what, held, chance_to_cast(by.rules, check, what, held))
        return SpellHint(text, what, held)

    known = [*(one.what.spell for one in pools.of(ctx, by.who)), *by.roller.sheet.spells]
    names = suggest.best(typed, (one.name for one in known if one.name))
    if not (typed or names):
        return list(map(hint, _EXAMPLES))
    if names and fold(typed) not in map(fold, names):
        return list(map(hint, names))
    own, (start, _, last) = hint(typed), typed.rpartition(" ")
    finished = (hint(f"{start} {word}") for word in _WORDS if word.startswith(last.casefold()))
    if start and not own.what and (found := [one for one in finished if one.what]):
        return found
    more = [f"{typed} ingredient"] * bool(own.what and not own.what.ingredient)
    return [own, *map(hint, [*(name for name in names if fold(name) != fold(typed)), *more])]


def prayer_hints(
    ctx: Context, typed: str, skill: str, character: str | None
) -> list[tuple[str, float | None]]:
    by, field = _caster(ctx, skill, "pray", character)
    granted = None
    with suppress(Refusal):
        granted = chance(by.rules, prayers.request(ctx, by, field).checks())
    return [(name, granted) for name in suggest.best(typed, by.roller.sheet.prayers) or [typed]]


def skill_hints(
    ctx: Context, typed: str, action: Action, character: str | None, spell: str
) -> tuple[Ruleset, list[tuple[Hint, float | None]]]:
    """Each with the roll that the command would make, and the chance to cast a named spell."""
    usual, _ = acting.read(ctx, "", _USES[action], character)
    rules, what, held, named = usual.rules, Incantation(Spell("", 0)), 0, False
    with suppress(Refusal):
        what, pool = spells.read_spell(ctx, usual, spell)
        held, named = pool.pool_after if pool else 0, action == "cast"

    def hint(text: str) -> Hint:
        try:
            by, field = acting.read(ctx, text, _USES[action], character)
            if action == "pray":
                asked = prayers.request(ctx, by, field)
            elif action == "cast":
                asked = spells.request(ctx, by, what, field, held, [])
            else:
                asked = spells.channelling_request(ctx, by, what, field)
        except Refusal as refusal:
            return Hint(text, problem=refusal.words)
        return Hint(text, Entrant(by.who, asked))

    def to_cast(one: Entrant | None) -> float | None:
        return chance_to_cast(rules, one.ask.checks()[0], what, held) if one and named else None

    hints = suggest.with_words(rules, typed, _USES[action], hint, ctx.languages)
    return rules, [(one, to_cast(one.entrant)) for one in hints]


def odds_hints(ctx: Context, typed: str) -> list[SpellHint]:
    """The ways to finish `/odds` that ask about a spell."""
    saved = suggest.best(typed, (one.name for one in lookup.me(ctx).sheet.spells)) if typed else []
    found = []
    for text in dict.fromkeys([typed, *saved[:_ODDS_HINTS]]):
        with suppress(Refusal):
            if (read := question(ctx, ctx.rules, text)) and (what := read[0].spell):
                (check,), pool = read[0].request.checks(), read[0].pool
                found.append(
                    SpellHint(text, what, pool, chance_to_cast(ctx.rules, check, what, pool))
                )
    return found


def question(ctx: Context, rules: Ruleset, text: str) -> tuple[Question, Entrant] | None:
    """If a skill field names a spell or a prayer, or holds `cn 4`: the question, and who rolls."""
    use, me = openly(notation.CASTING), lookup.me(ctx)
    if prayers.is_saved(me.sheet, text):
        asked = prayers.request(ctx, acting.caster(ctx, me.who)._replace(rules=rules), Field(()))
        return Question(rules, asked, sin=me.sheet.counters.get(SIN, 0)), Entrant(me.who, asked)
    known = {fold(one.name): one for one in me.sheet.spells if not is_skill(one.name, me.sheet)}
    body, _, note = notation.clean(text).partition("#")
    spell, rest = notation.split_name(body, known)
    said = notation.take_words(rest, ctx.languages)
    if not (spell or "cn" in said.numbers or any(map(str.isalpha, body))):
        return None
    try:
        roller, field = prepare.read(ctx, rules, f"{' '.join(said.rest)} # {note}", use, me)
    except Refusal:
        if spell or "cn" in said.numbers:
            raise
        return None
    part, sheet = field.parts[0] if field.parts else Part(), roller.sheet
    if not spell and part.label and not is_skill(part.label, sheet):
        saved = (one for one in sheet.spells if fold(one.name) == fold(part.label))
        spell = next(saved, None)
        if not (spell or said.numbers or part.value is not None or find(sheet, part.label)):
            spell = only(part.label, sheet.spells, lambda one: one.name)
        if spell or ("cn" in said.numbers and not find(sheet, part.label)):
            spell = spell or Spell(part.label)
            field = replace(field, parts=() if part.value is None else (Part("", part.value),))
    if not (spell or "cn" in said.numbers):
        return None
    what = notation.as_said(rules, incantation(sheet, spell or Spell("")), said)
    by = acting.caster(ctx, roller.who)._replace(rules=rules)
    pool = pools.serving(rules, pools.of(ctx, by.who), what)
    held = pool.pool_after if pool else 0
    try:
        asked = spells.request(ctx, by, what, field, held, [])
    except NoSkill:
        raise Refusal(
            "No `Language (Magick)` is saved. Type its value too, as in `52 cn 4`."
        ) from None
    ctx.typed_secret |= bool(pool and pool.hidden)
    return Question(rules, asked, spell=what, pool=held), Entrant(by.who, asked, field.dice)


def _caster(
    ctx: Context, skill: str, action: Action, character: str | None
) -> tuple[Caster, Field]:
    """A skill field that is only half typed is left out."""
    with suppress(Refusal):
        return acting.read(ctx, skill, _USES[action], character)
    return acting.read(ctx, "", _USES[action], character)
