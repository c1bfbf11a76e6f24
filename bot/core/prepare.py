"""Reading a skill field for the person who acts: whose test it is, and whether they may roll it."""

from msgspec.structs import replace

from bot.core import history, lookup
from bot.core.context import Context
from bot.core.lookup import Roller
from bot.records.people import Who
from bot.records.rolling import Entrant, Roll
from bot.records.server import Character
from rules.characters.changes import Change
from rules.characters.skills import UnknownSkill, find, is_skill, look_up
from rules.combat import advantage
from rules.combat.events import Spent
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, joined, labelled
from rules.language.vocabulary.skills import typable
from rules.notation.field import (
    TEST,
    Field,
    NoTarget,
    advice_for,
    read_field,
    read_sides,
    write_field,
)
from rules.notation.lists import Amount
from rules.notation.parts import Part
from rules.notation.use import Use
from rules.notation.words import read_words, write_words
from rules.rolls import fortune
from rules.rolls import request as requests
from rules.rolls.attempt import Attempt, attempt
from rules.rolls.drawing import Faces, draw, share_out
from rules.rolls.extended import at_difficulty
from rules.rolls.request import RollRequest
from rules.rolls.side import Side
from rules.rolls.terms import Terms
from rules.variants.ruleset import Ruleset


def ask(
    ctx: Context,
    rules: Ruleset,
    text: str,
    use: Use,
    character: str | None = None,
    otherwise: Roller | None = None,
    opposed: bool = False,
    set_for_all: Terms | None = None,
    usual: Field | None = None,
) -> list[Entrant]:
    """Read a test for the character named in `character` or in the field, or for `otherwise`.

    There is an entrant for each repeat. The difficulty of `set_for_all` holds unless one is typed.
    Text with no target, such as `+20`, takes that of `usual`. Text with no terms takes its terms.
    """
    chosen = lookup.controlled(ctx, character) if character else None
    implied = usual.parts if usual else ()
    unless_named = chosen or otherwise or lookup.me(ctx)
    roller, field = read(ctx, rules, text, use, unless_named, implied)
    if chosen and not (roller.who.same_as(chosen.who) or field.character == ""):
        raise two_characters(roller.who, chosen.who)
    if usual and field.terms == Terms():
        field = replace(field, terms=usual.terms)
    elif set_for_all:
        field = replace(field, terms=at_difficulty(set_for_all, field.terms))
    return enter(ctx, rules, field, roller, opposed, use)


def read(
    ctx: Context,
    rules: Ruleset,
    text: str,
    use: Use,
    roller: Roller,
    implied: tuple[Part, ...] = (),
) -> tuple[Roller, Field]:
    """The field, and who it is for: a character that it names, or else `roller`.

    Words with no target of their own, such as `+20`, apply to the `implied` one.
    """
    languages = ctx.languages
    text = lookup.with_names_whole(ctx, text)
    try:
        with ctx.under(rules):
            field = read_field(rules, text, use, lookup.names(ctx), roller.sheet, languages)
    except NoTarget:
        if not implied:
            raise
        return read(ctx, rules, f"{write_field(Field(implied), languages)} {text}", use, roller)
    if not field.character and _lacks_a_skill(roller, field):
        # Only now may a word be part of a name, as in `Otto climb`: it could have been a skill's.
        loose = read_field(
            rules, text, use, lookup.names(ctx, loosely=True), roller.sheet, languages
        )
        if loose.parts:
            field = loose
    if named := _named_in(ctx, field):
        lookup.require_control(ctx, named.who)
        if named.sheet.talents + named.sheet.traits != roller.sheet.talents + roller.sheet.traits:
            # Which words are talents depends on whose roll it is.
            names = lookup.names(ctx, loosely=not lookup.names(ctx)(fold(field.character)))
            field = read_field(rules, text, use, names, named.sheet, languages)
        roller = named
    elif field.character:
        field = read_field(rules, text, use, sheet=roller.sheet, languages=languages)
    ctx.asked_for_secret |= field.secret
    # A suggestion can arrive with its figures, and anyone can read a public command's arguments.
    ctx.typed_secret |= "→" in text and not ctx.public.reads(roller.who)
    return roller, field


def read_for(
    ctx: Context,
    rules: Ruleset,
    text: str,
    use: Use,
    roller: Roller,
    implied: tuple[Part, ...] = (),
) -> Field:
    """A field that can only be for this roller, as in a form on their own roll."""
    named, field = read(ctx, rules, text, use, roller, implied)
    copy_of_it = not named.who.key and named.who.character_id == roller.who.character_id
    if not (copy_of_it or named.who.same_as(roller.who)):
        raise two_characters(named.who, roller.who)
    return field


def two_characters(one: Who, other: Who) -> Refusal:
    return Refusal(
        "That names two characters, {one} and {other}. Name one.",
        one=quoted(one.name),
        other=quoted(other.name),
    )


def ask_sides(
    ctx: Context, rules: Ruleset, text: str, like: RollRequest, opposed: bool
) -> list[Entrant]:
    """Read a list of other people. One who is given no skill rolls the skill of `like`."""
    text = lookup.with_names_whole(ctx, text)
    fields = read_sides(rules, text, lookup.names(ctx), ctx.languages)
    entrants: list[Entrant] = []
    for place, field in enumerate(fields):
        if not field.character and any(part.value is None for part in field.parts):
            field = read_sides(rules, text, lookup.names(ctx, loosely=True), ctx.languages)[place]
        roller = _named_in(ctx, field)
        if roller is None:
            roller, field = _stand_in(ctx, field, opposed)
        elif not field.parts:
            field = replace(field, parts=(_same_skill(like, roller.who),))
        entrants += enter(ctx, rules, field, roller, opposed)
        _refuse_repeats_of_hidden_npc(ctx, roller.who, entrants)
    return entrants


def _same_skill(like: RollRequest, who: Who) -> Part:
    label = like.targets[0].label
    if not label:
        raise Refusal(
            "Say which skill {name} rolls, as in {example}.",
            name=quoted(who.name),
            example=quoted(f"{who.name} perception"),
        )
    return Part(label)


def _refuse_repeats_of_hidden_npc(ctx: Context, who: Who, entrants: list[Entrant]) -> None:
    """The average of many levels would give a hidden skill away."""
    if not ctx.viewer.reads(who) and sum(who.same_as(entrant.who) for entrant in entrants) > 1:
        raise Refusal(
            "{name} is an NPC, so only its GM can make it roll more than once.",
            name=quoted(who.name),
        )


def enter(
    ctx: Context,
    rules: Ruleset,
    field: Field,
    roller: Roller,
    opposed: bool = False,
    use: Use = TEST,
    purpose: str = "",
) -> list[Entrant]:
    vet(ctx, rules, field, roller, use)
    asked = requests.request(rules, Side(roller.sheet, purpose=purpose), field, opposed=opposed)
    shares = hand_dice(ctx, rules, [asked] * field.repeats, field.dice)
    return [Entrant(roller.who, asked, share) for share in shares]


def vet(ctx: Context, rules: Ruleset, field: Field, roller: Roller, use: Use) -> None:
    """Refuse a skill that the roller lacks, in words that give no NPC away."""
    who = roller.who
    # The card gives a hidden NPC's level, so its die would give its skill.
    ctx.typed_secret |= bool(field.dice) and not ctx.public.reads(who)
    if field.fortune:
        lookup.require_control(ctx, who)
        if points := roller.sheet.fortune:
            fortune.spent(points.healed(1 - field.repeats), who.name)
    for part in field.parts:
        if part.value is not None:
            ctx.typed_secret |= not ctx.public.reads(who)
        else:
            _require_skill(ctx, rules, roller, part.label, use)


def _require_skill(ctx: Context, rules: Ruleset, roller: Roller, label: str, use: Use) -> None:
    who = roller.who
    if not (ctx.viewer.reads(who) or find(roller.sheet, label)):
        raise Refusal(
            "{name} cannot roll {skill}. Ask the GM.",
            name=quoted(who.name),
            skill=quoted(typable(label, ctx.languages)),
        )
    try:
        look_up(roller.sheet, label)
    except UnknownSkill as unknown:
        if who.character_id:
            cause = labelled(quoted(who.name), unknown.words)
        elif ctx.place.guest:
            raise Refusal(
                "Characters need a server that has added the bot. Here, type the number, "
                "as in {example}.",
                example=quoted(f"{typable(label, ctx.languages)} 45"),
            ) from None
        else:
            cause = Text(
                "No character is active here, so {skill} has no value.",
                skill=quoted(typable(label, ctx.languages)),
            )
        advice = advice_for(rules, label, use, ctx.languages)
        raise Refusal(joined(" ", [cause, advice])) from None


def hand_dice(ctx: Context, rules: Ruleset, asks: list[RollRequest], typed: Faces) -> list[Faces]:
    """Each roll's share of the dice that were rolled at the table, if those are allowed."""
    if not typed:
        return [()] * len(asks)
    if ctx.hand_dice == "off" or (ctx.hand_dice == "gm" and not ctx.is_gm):
        cause = (
            Text("Nobody may type dice by hand here, so leave out `rolled`.")
            if ctx.hand_dice == "off"
            else Text("Only a GM may type dice by hand here, so leave out `rolled`.")
        )
        cure = Text("An admin can allow it with `/rules variant hand-dice everyone`.")
        raise Refusal(joined(" ", [cause, cure]))
    return share_out(rules, (asked.checks() for asked in asks), typed)


def roll(
    ctx: Context,
    rules: Ruleset,
    entrant: Entrant,
    side: int = 0,
    maker: Who | None = None,
    blow: bool = False,
    die: int = 0,
) -> Roll:
    """A roll names its `maker` if it is for a character that someone else plays.

    A test pays for its Advantage here. A `blow` or a spell pays in its own step of the fight.
    A second weapon has its `die` from the first.
    """
    by = maker.acting_for(entrant.who) if maker else {}
    if not blow:
        _pay_for_advantage(ctx, rules, entrant)
    asked, left = _pay_promised_fortune(ctx, entrant)
    if die:
        rolled = Attempt(asked, draw(rules, asked.checks(), ctx.dice, (die,)))
    else:
        rolled = attempt(rules, asked, ctx.dice, entrant.dice)
    return Roll(entrant.who, rolled, side=side, fortune_left=left, by=by, action=ctx.id)


def roll_alone(ctx: Context, rules: Ruleset, entrant: Entrant) -> Roll:
    """The one roll of a card, whose Fortune buttons are disabled if the roller has none left."""
    rolled = roll(ctx, rules, entrant, maker=ctx.person)
    points = lookup.roller(ctx, entrant.who).sheet.fortune
    if points and not points.left:
        return replace(rolled, fortune_left=0)
    return rolled


def _pay_for_advantage(ctx: Context, rules: Ruleset, entrant: Entrant) -> None:
    """Take a combatant's typed Advantage from their side's pool, where there is one."""
    points = entrant.ask.terms.advantage
    tags = entrant.ask.tags
    pays_here = not tags or "attack" in tags
    if not (points and pays_here and advantage.is_pooled(rules)):
        return
    fight = ctx.fight
    if fight and (copies := fight.copies_of(entrant.who)):
        advantage.require_pool(fight.rules, fight.battle, copies[0].key, points)
        # An action of its own: undoing it gives back the points, and leaves the test.
        history.play(ctx, fight.id, Spent(copies[0].key, points), action=ctx.another_id())


def _pay_promised_fortune(ctx: Context, entrant: Entrant) -> tuple[RollRequest, int | None]:
    """The test to roll, and the Fortune that is left if a point was promised for it."""
    asked = entrant.ask
    if not (asked.modifiers and fortune.is_promised(asked)):
        return asked, None
    # The last point may have gone on something else while this roll waited.
    points = lookup.roller(ctx, entrant.who).sheet.fortune
    if points and not points.left:
        return fortune.withheld(asked), 0
    return asked, spend_fortune(ctx, entrant.who)


def spend_fortune(ctx: Context, who: Who, action: int = 0) -> int | None:
    """Take 1 Fortune for a roll, if any is saved, and say what is left.

    Undoing the `action` that made the roll gives it back.
    """
    character = ctx.db.all(Character).get(who.character_id)
    if character is None or character.sheet.fortune is None:
        return None
    left = fortune.spent(character.sheet.fortune, who.name).left
    history.change(ctx, who, Change(fortune=Amount(-1)), aside=True, action=action)
    return left


def as_now(ctx: Context, rules: Ruleset, waiting: Entrant) -> Entrant:
    """A test that has waited, built again from what was typed now that its dice are thrown."""
    who, sheet = lookup.roller(ctx, waiting.who)
    asked = requests.again(rules, sheet, waiting.ask)
    if fortune.is_promised(waiting.ask):
        asked = replace(asked, modifiers=(requests.BEFOREHAND, *asked.modifiers))
    return Entrant(who, asked, waiting.dice)


def again(ctx: Context, rules: Ruleset, old: Roll) -> Entrant:
    """The same test for a new card, with today's skill values, if today's rules allow its words."""
    who, sheet = lookup.roller(ctx, old.who)
    character = ctx.db.all(Character).get(who.character_id)
    if character and not (who.key or who.disguise):
        who = replace(who, name=character.name)
    read_words(rules, " ".join(write_words(old.now.ask.terms)), TEST)
    return Entrant(who, requests.again(rules, sheet, old.now.ask))


def _lacks_a_skill(roller: Roller, field: Field) -> bool:
    return any(
        part.value is None
        and " " in part.label
        and not (find(roller.sheet, part.label) or is_skill(part.label, roller.sheet))
        for part in field.parts
    )


def _named_in(ctx: Context, field: Field) -> Roller | None:
    """The character named in the field. Before a number, someone else's name is only a label."""
    if not field.character:
        return None
    numbered = bool(field.parts) and all(part.value is not None for part in field.parts)
    is_label = numbered and "<@" not in field.character
    try:
        roller = lookup.named(ctx, field.character)
    except Refusal:
        if is_label:
            return None
        raise
    if is_label and not ctx.controls(roller.who):
        return None
    return roller


def _stand_in(ctx: Context, field: Field, opposed: bool) -> tuple[Roller, Field]:
    part = field.parts[0] if field.parts else Part()
    label = f"{field.character} {part.label}".strip()
    if part.value is None:
        raise _no_such_side(label, opposed)
    who = Who(ctx.actor.id, "", stand_in=True)
    return lookup.roller(ctx, who), replace(field, parts=(Part(label, part.value),))


def _no_such_side(label: str, opposed: bool) -> Refusal:
    """An NPC that the actor may not name gets the same answer as one that does not exist."""
    advice = Text("Give each side a number or a character, as in `Guard 35`.")
    if not fold(label):
        return Refusal(joined(" ", [Text("A side is blank."), advice]))
    cause = Text("No character that you know of is called {name}.", name=quoted(label))
    sentences = [cause, advice]
    if opposed:
        sentences.append(
            Text(
                "To challenge the GM, who then rolls for an NPC, use `/opposed` with the GM in "
                "`player` and no `vs`."
            )
        )
    return Refusal(joined(" ", sentences))
