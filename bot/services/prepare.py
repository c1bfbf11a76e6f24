"""Turning a skill field into a test that someone is ready to roll."""

from msgspec.structs import replace

from bot.records.base import Roll
from bot.records.contests import Entrant
from bot.records.people import Who
from bot.services import lookup
from bot.services.context import Context
from bot.services.lookup import Roller
from rules.check import Terms
from rules.names import fold
from rules.notation.field import Field, Part, Use, read_field, read_sides, suggested_word
from rules.notation.field import write_field as write
from rules.notation.words import read_words, write_words
from rules.refusal import Refusal, quoted
from rules.roll import RollRequest, attempt
from rules.rolling import Faces, share_out
from rules.ruleset import Ruleset
from rules.skills import Target, UnknownSkill, find, look_up


def ask(
    ctx: Context,
    rules: Ruleset,
    text: str,
    use: Use,
    character: str | None = None,
    otherwise: Roller | None = None,
    opposed: bool = False,
    set_for_all: Terms | None = None,
) -> list[Entrant]:
    """Read a test for the character named in `character` or in the field, or for `otherwise`.

    There is an entrant for each repeat. The difficulty of `set_for_all` holds unless one is typed.
    """
    field = read_field(rules, text, use, lookup.names(ctx))
    inside = _named_in(ctx, field)
    if inside is None and field.character:
        field = read_field(rules, text, use)
    roller = (
        lookup.controlled(ctx, character) if character else inside or otherwise or lookup.me(ctx)
    )
    if inside:
        lookup.require_control(ctx, inside.who)
        if inside.who != roller.who:
            both = f"{quoted(inside.who.name)} and {quoted(roller.who.name)}"
            raise Refusal(f"That names two characters, {both}. Name one.")
    if set_for_all and not (field.terms.difficulty or field.terms.modifier):
        terms = replace(
            field.terms, difficulty=set_for_all.difficulty, modifier=set_for_all.modifier
        )
        field = replace(field, terms=terms)
    return enter(ctx, rules, field, roller, opposed)


def ask_sides(
    ctx: Context, rules: Ruleset, text: str, like: RollRequest, opposed: bool
) -> list[Entrant]:
    """Read a list of other people. One who is given no skill rolls the skill of `like`."""
    entrants = []
    for field in read_sides(rules, text, lookup.names(ctx)):
        roller = _named_in(ctx, field)
        if roller is None:
            roller, field = _stand_in(ctx, field)
        elif not field.parts:
            if not like.targets[0].label:
                example = quoted(f"{field.character} perception")
                raise Refusal(f"Say which skill {quoted(field.character)} rolls, as in {example}.")
            field = replace(field, parts=(Part(like.targets[0].label),))
        entrants += enter(ctx, rules, field, roller, opposed)
    return entrants


def enter(
    ctx: Context, rules: Ruleset, field: Field, roller: Roller, opposed: bool = False
) -> list[Entrant]:
    targets = tuple(target_of(ctx, rules, part, roller) for part in field.parts)
    asked = RollRequest(targets, field.terms, field.note, opposed)
    shares = hand_dice(ctx, rules, [asked] * field.repeats, field.dice)
    return [Entrant(roller.who, asked, share) for share in shares]


def target_of(ctx: Context, rules: Ruleset, part: Part, roller: Roller) -> Target:
    if part.value is not None:
        ctx.typed_secret |= roller.who.npc
        return Target(part.value, part.label)
    if not ctx.viewer.reads(roller.who):
        # The usual refusals would list the skills that an NPC has.
        if target := find(roller.sheet, part.label):
            return target
        raise Refusal(f"{quoted(roller.who.name)} cannot roll {quoted(part.label)}. Ask the GM.")
    try:
        return look_up(roller.sheet, part.label)
    except UnknownSkill as unknown:
        *_, last = words = part.label.split()
        if len(words) > 1 and (slip := suggested_word(rules, last, 0.7)):
            raise Refusal(
                f"{quoted(last)} is not a word that the skill field knows.{slip}"
            ) from None
        cause = (
            f"{quoted(roller.who.name)}: {unknown}"
            if roller.who.character_id
            else f"No character is active here, so {quoted(part.label)} has no value."
        )
        example = quoted(f"{part.label} 45")
        raise Refusal(
            f"{cause} Type the number, as in {example}, or save it with `/char set`."
        ) from None


def hand_dice(ctx: Context, rules: Ruleset, asks: list[RollRequest], typed: Faces) -> list[Faces]:
    """Each roll's share of the dice that were rolled at the table, if those are allowed."""
    if not typed:
        return [()] * len(asks)
    if ctx.hand_dice == "off" or (ctx.hand_dice == "gm" and not ctx.is_gm):
        who = "Nobody" if ctx.hand_dice == "off" else "Only a GM"
        raise Refusal(
            f"{who} may type dice by hand here, so leave out `rolled`. An admin can allow it with "
            "`/rules variant hand-dice everyone`."
        )
    return share_out(rules, (one.checks() for one in asks), typed)


def roll(ctx: Context, rules: Ruleset, entrant: Entrant, side: int = 0) -> Roll:
    return Roll(entrant.who, attempt(rules, entrant.ask, ctx.dice, entrant.dice), side=side)


def again(ctx: Context, rules: Ruleset, old: Roll) -> Entrant:
    """The same test for a new card, with today's skill values, if today's rules allow its words."""
    asked, sheet = old.now.ask, lookup.roller(ctx.db, old.who).sheet
    read_words(rules, " ".join(write_words(asked.terms)))
    targets = tuple((one.saved and find(sheet, one.label)) or one for one in asked.targets)
    return Entrant(old.who, replace(asked, targets=targets))


def as_typed(asked: RollRequest, repeats: int = 1) -> str:
    parts = tuple(Part(one.label, None if one.saved else one.value) for one in asked.targets)
    return write(Field(parts, asked.terms, repeats, note=asked.note))


def _named_in(ctx: Context, field: Field) -> Roller | None:
    """The character named in the field. Before a number, someone else's name is only a label."""
    if not field.character:
        return None
    numbered = bool(field.parts) and all(part.value is not None for part in field.parts)
    try:
        roller = lookup.named(ctx, field.character)
    except Refusal:
        if numbered:
            return None
        raise
    return None if numbered and not ctx.controls(roller.who) else roller


def _stand_in(ctx: Context, field: Field) -> tuple[Roller, Field]:
    part = field.parts[0] if field.parts else Part()
    label = f"{field.character} {part.label}".strip()
    if part.value is None:
        what = f"No character here is called {quoted(label)}" if fold(label) else "A side is blank"
        raise Refusal(f"{what}. Give each side a number or a character, as in `Guard 35`.")
    who = Who(ctx.actor.id, "", stand_in=True)
    return lookup.roller(ctx.db, who), replace(field, parts=(Part(label, part.value),))
