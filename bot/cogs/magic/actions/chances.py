"""The chance to cast or to be granted a prayer, for autocomplete and for `/odds`."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.cogs.magic.actions import acting, pools, prayers, spells
from bot.cogs.magic.actions.acting import Caster
from bot.core import lookup, prepare, suggest
from bot.core.context import Context
from bot.core.lookup import Roller
from bot.core.suggest import Hint
from bot.records.people import Who
from bot.records.rolling import Entrant
from rules.characters.sheet import Sheet, Spell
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

    channelled = [pool.what.spell for pool in pools.of(ctx, by.who)]
    known = [*channelled, *by.roller.sheet.spells]
    names = suggest.best(typed, (spell.name for spell in known if spell.name))
    if not (typed or names):
        return list(map(hint, _EXAMPLES))
    if names and fold(typed) not in map(fold, names):
        return list(map(hint, names))
    as_typed = hint(typed)
    if not as_typed.what:
        finished = [found for found in map(hint, _with_last_word_finished(typed)) if found.what]
        if finished:
            return finished
    others = [name for name in names if fold(name) != fold(typed)]
    if as_typed.what and not as_typed.what.ingredient:
        others.append(f"{typed} ingredient")
    return [as_typed, *map(hint, others)]


def _with_last_word_finished(typed: str) -> list[str]:
    """`Bolt ing` gives `Bolt ingredient`."""
    start, _, last = typed.rpartition(" ")
    if not start:
        return []
    return [f"{start} {word}" for word in _WORDS if word.startswith(last.casefold())]


def prayer_hints(
    ctx: Context, typed: str, skill: str, character: str | None
) -> list[tuple[str, float | None]]:
    by, field = _caster(ctx, skill, "pray", character)
    granted = None
    with suppress(Refusal):
        granted = chance(by.rules, prayers.request(ctx, by, field).checks())
    saved = (prayer.name for prayer in by.roller.sheet.prayers)
    return [(name, granted) for name in suggest.best(typed, saved) or [typed]]


def skill_hints(
    ctx: Context, typed: str, action: Action, character: str | None, spell: str
) -> tuple[Ruleset, list[tuple[Hint, float | None]]]:
    """Each with the roll that the command would make, and the chance to cast a named spell."""
    usual, _ = acting.read(ctx, "", _USES[action], character)
    rules = usual.rules
    what = Incantation(Spell("", 0))
    held = 0
    casts_named_spell = False
    with suppress(Refusal):
        what, pool = spells.read_spell(ctx, usual, spell)
        held = pool.pool_after if pool else 0
        casts_named_spell = action == "cast"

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

    def to_cast(entrant: Entrant | None) -> float | None:
        if not (entrant and casts_named_spell):
            return None
        return chance_to_cast(rules, entrant.ask.checks()[0], what, held)

    hints = suggest.with_words(rules, typed, _USES[action], hint, ctx.languages)
    return rules, [(found, to_cast(found.entrant)) for found in hints]


def odds_hints(ctx: Context, typed: str) -> list[SpellHint]:
    """The ways to finish `/odds` that ask about a spell."""
    saved: list[str] = []
    if typed:
        saved = suggest.best(typed, (spell.name for spell in lookup.me(ctx).sheet.spells))
    found = []
    for text in dict.fromkeys([typed, *saved[:_ODDS_HINTS]]):
        with suppress(Refusal):
            read = question(ctx, ctx.rules, text)
            if read is None:
                continue
            asked, _ = read
            if asked.spell:
                (check,) = asked.request.checks()
                odds = chance_to_cast(ctx.rules, check, asked.spell, asked.pool)
                found.append(SpellHint(text, asked.spell, asked.pool, odds))
    return found


def question(ctx: Context, rules: Ruleset, text: str) -> tuple[Question, Entrant] | None:
    """If a skill field names a spell or a prayer, or holds `cn 4`: the question, and who rolls."""
    me = lookup.me(ctx)
    if prayers.is_saved(me.sheet, text):
        return _prayer_question(ctx, rules, me)
    casting = _read_casting(ctx, rules, text, me)
    if casting is None:
        return None
    who, what, field = casting
    return _spell_question(ctx, rules, who, what, field)


def _prayer_question(ctx: Context, rules: Ruleset, me: Roller) -> tuple[Question, Entrant]:
    by = acting.caster(ctx, me.who)._replace(rules=rules)
    asked = prayers.request(ctx, by, Field(()))
    return Question(rules, asked, sin=me.sheet.counters.get(SIN, 0)), Entrant(me.who, asked)


def _read_casting(
    ctx: Context, rules: Ruleset, text: str, me: Roller
) -> tuple[Who, Incantation, Field] | None:
    """The caster, the spell and the rest of a skill field, or None if it is about no spell."""
    known = {
        fold(spell.name): spell for spell in me.sheet.spells if not is_skill(spell.name, me.sheet)
    }
    body, _, note = notation.clean(text).partition("#")
    spell, rest = notation.split_name(body, known)
    said = notation.take_words(rest, ctx.languages)
    surely_a_spell = spell is not None or "cn" in said.numbers
    if not (surely_a_spell or any(map(str.isalpha, body))):
        return None
    skill = f"{' '.join(said.rest)} # {note}"
    try:
        roller, field = prepare.read(ctx, rules, skill, openly(notation.CASTING), me)
    except Refusal:
        if surely_a_spell:
            raise
        return None
    if spell is None and field.parts:
        part = field.parts[0]
        spell = _spell_in_label(roller.sheet, part, said)
        if spell:
            field = replace(field, parts=() if part.value is None else (Part("", part.value),))
    if not (spell or surely_a_spell):
        return None
    what = notation.as_said(rules, incantation(roller.sheet, spell or Spell("")), said)
    return roller.who, what, field


def _spell_in_label(sheet: Sheet, part: Part, said: notation.Said) -> Spell | None:
    """The spell whose name was read as a skill's: a saved one, or a new one as in `Bolt cn 4`."""
    label = part.label
    if not label or is_skill(label, sheet):
        return None
    for spell in sheet.spells:
        if fold(spell.name) == fold(label):
            return spell
    if "cn" in said.numbers:
        return None if find(sheet, label) else Spell(label)
    if said.numbers or part.value is not None or find(sheet, label):
        return None
    return only(label, sheet.spells, lambda spell: spell.name)


def _spell_question(
    ctx: Context, rules: Ruleset, who: Who, what: Incantation, field: Field
) -> tuple[Question, Entrant]:
    by = acting.caster(ctx, who)._replace(rules=rules)
    pool = pools.serving(rules, pools.of(ctx, by.who), what)
    held = pool.pool_after if pool else 0
    try:
        asked = spells.request(ctx, by, what, field, held, [])
    except NoSkill:
        raise Refusal(
            "No `Language (Magick)` is saved. Type its value too, as in `52 cn 4`."
        ) from None
    if pool and pool.hidden:
        ctx.typed_secret = True
    return Question(rules, asked, spell=what, pool=held), Entrant(by.who, asked, field.dice)


def _caster(
    ctx: Context, skill: str, action: Action, character: str | None
) -> tuple[Caster, Field]:
    """A skill field that is only half typed is left out."""
    with suppress(Refusal):
        return acting.read(ctx, skill, _USES[action], character)
    return acting.read(ctx, "", _USES[action], character)
