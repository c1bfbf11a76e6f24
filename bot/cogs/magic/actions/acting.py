"""What spells and prayers share: who rolls, in which fight, and how the roll is recorded."""

from typing import NamedTuple, TypedDict, TypeVar

from msgspec.structs import replace

from bot.core import able, history, lookup, prepare
from bot.core.context import Context, Stamp
from bot.core.lookup import Roller
from bot.records import MagicRecord
from bot.records.fights import Fight
from bot.records.magic import MagicUsed
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll
from rules.combat import advantage, turns
from rules.combat.battle import Turn
from rules.combat.exchange import situated
from rules.language.refusal import Refusal
from rules.language.text import marked
from rules.notation.explanation import without_explanation
from rules.notation.field import Field
from rules.notation.use import Use
from rules.notation.words import read_words, write_words
from rules.rolls.request import RollRequest
from rules.variants.ruleset import Ruleset

M = TypeVar("M", bound=MagicRecord)


class Caster(NamedTuple):
    """Someone who is about to roll. With a `fight`, they are one of its combatants."""

    roller: Roller
    rules: Ruleset
    fight: Fight | None

    @property
    def who(self) -> Who:
        return self.roller.who


class RecordWithRolls(Stamp, TypedDict):
    """The fields that every such record has."""

    rules: Ruleset
    rolls: tuple[Roll, ...]
    caster: Who
    fight_id: int
    turn: Turn | None
    extra: bool


def caster(ctx: Context, who: Who) -> Caster:
    """Of several copies of an NPC, it is the one whose turn it is, or else the readiest."""
    fight = ctx.fight
    if who.key and not is_fighting(ctx, who):
        who = replace(who, key=0)
    if fight and (copies := fight.copies_of(who)):
        battle = fight.battle
        who = min(
            copies,
            key=lambda copy: (
                copy != fight.acting,
                battle.is_out(copy.key),
                turns.has_acted(battle, copy.key),
            ),
        )
        return Caster(lookup.roller(ctx, who), fight.rules, fight)
    return Caster(lookup.roller(ctx, who), ctx.rules, None)


def is_fighting(ctx: Context, who: Who) -> bool:
    """Whether this very copy stands in the fight here."""
    fight = ctx.fight
    return fight is not None and any(map(who.same_as, fight.copies_of(who)))


def read(ctx: Context, skill: str, use: Use, character: str | None) -> tuple[Caster, Field]:
    """The skill field, and the character that it or `character` names."""
    usual = lookup.attacking(ctx, character)
    own = caster(ctx, usual.who)
    roller, field = prepare.read(ctx, own.rules, skill, use, usual)
    if roller.who.same_as(usual.who):
        return own, field
    if character:
        raise prepare.two_characters(roller.who, usual.who)
    named = caster(ctx, roller.who)
    return named, prepare.read_for(ctx, named.rules, skill, use, named.roller)


def note_typed(ctx: Context, by: Caster, text: str, has_figures: bool) -> None:
    """Keep the reply private if an option holds an NPC's figures, or a suggestion's label."""
    labelled = without_explanation(text) != text
    ctx.typed_secret |= (has_figures or labelled) and not ctx.public.reads(by.who)


def as_before(by: Caster, old: MagicRecord) -> Field:
    """The words of an earlier roll, if today's rules allow them."""
    typed = old.rolls[0].now.ask.field
    read_words(by.rules, " ".join(write_words(typed.terms)), old.use(0))
    return typed


def in_the_fight(by: Caster, asked: RollRequest) -> RollRequest:
    """With the Advantage that the tracker holds."""
    return situated(by.rules, asked, by.fight.battle, by.who.key, 0) if by.fight else asked


def rolled(
    ctx: Context, by: Caster, asked: RollRequest, field: Field, secret: bool
) -> RecordWithRolls:
    """Make the roll, and give the fields of its record."""
    stamp = ctx.stamp(secret)
    fight = by.fight
    key = by.who.key
    if fight and key:
        refusal = marked(
            "{name} is {condition}, and can neither cast nor pray. `/condition` can end that."
        )
        able.require(ctx, fight.rules, by.who, refusal)
        advantage.require_pool(by.rules, fight.battle, key, asked.terms.advantage)
        if stamp["secret"] and asked.terms.advantage and advantage.is_pooled(by.rules):
            raise Refusal("Everyone sees a side's pool, so a secret roll cannot spend from it.")
    if stamp["secret"]:
        # A secret roll is no step of a fight, whose tracker everyone sees.
        fight = None
    (dice,) = prepare.hand_dice(ctx, by.rules, [asked], field.dice)
    roll = prepare.roll_alone(ctx, by.rules, Entrant(by.who, asked, dice))
    turn = fight.turn if fight else None
    return RecordWithRolls(
        **stamp,
        rules=by.rules,
        rolls=(roll,),
        caster=by.who,
        fight_id=fight.id if fight else 0,
        turn=turn if turn and turn.key == key else None,
        extra=bool(fight and key and turns.has_acted(fight.battle, key)),
    )


def kept(ctx: Context, record: M) -> M:
    """Save a new record, and play it in its fight."""
    ctx.keep(record.with_dice(ctx.dice, 0))
    if record.fight_id:
        history.play(ctx, record.fight_id, MagicUsed(record.id))
    return ctx.load(type(record), record.id)


def owned(ctx: Context, kind: type[M], record_id: int) -> M:
    record = ctx.load(kind, record_id)
    lookup.require_control(ctx, record.caster)
    return record
