"""A test that a GM rolls for the whole party at once."""

from bot.core import lookup, prepare
from bot.core.context import Context
from bot.core.lookup import Roller
from bot.records.people import Who
from bot.records.rolling import Entrant
from bot.records.rolls import SkillTest
from rules.characters.sheet import Sheet
from rules.characters.skills import is_skill, names_beginning
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, joined, styled
from rules.language.vocabulary.skills import NearestSkill, SkillName
from rules.notation.field import PARTY, Field, read_field
from rules.rolls.request import best_kinds, request
from rules.rolls.side import Side


def test(ctx: Context, skill: str, open: bool, whom: list[Who]) -> SkillTest:
    ctx.require_gm(Text("Only a GM can roll for the party."))
    rules = ctx.rules
    field = read_field(rules, skill, PARTY, languages=ctx.languages)
    if field.dice:
        raise Refusal("The bot rolls for the party, so leave out `rolled`.")
    if field.secret and open:
        raise Refusal("That asks for both `secret` and `open`. Choose one.")
    everyone = (lookup.roller(ctx, who) for who in whom)
    party = [member for member in everyone if not member.sheet.dead]
    if not party:
        raise Refusal(
            "No player has a character here yet. They can save one with `/char set`, or bring one "
            "to this campaign with `/char use`."
        )
    rolls = []
    lacking = []
    best = []
    for member in party:
        own = best_kinds(member.sheet, field)
        try:
            asked = request(rules, Side(member.sheet), own)
        except Refusal:
            lacking.append(member.who)
            continue
        rolls.append(prepare.roll(ctx, rules, Entrant(member.who, asked)))
        if own != field:
            best.append(member.who)
    if not rolls:
        raise nobody_has(field, party)
    record = SkillTest(
        **ctx.stamp(not open),
        rules=rules,
        rolls=tuple(rolls),
        party=True,
        lacking=tuple(lacking),
        best=tuple(best),
    )
    ctx.keep(record)
    return record


def nobody_has(field: Field, party: list[Roller]) -> Refusal:
    labels = [part.label for part in field.parts if part.value is None]
    slip = next((label for label in labels if not is_skill(label, Sheet())), None)
    if slip:
        theirs = (name for member in party for name in names_beginning(member.sheet, ""))
        cause = Text(
            "Nobody in the party has one skill that {skill} names. Check its spelling.",
            skill=quoted(slip),
        )
        return Refusal(joined("", [cause, NearestSkill(slip, list(dict.fromkeys(theirs)))]))
    return Refusal(
        "Nobody in the party has {skill} saved. With `ask`, each player types their own target.",
        skill=styled(quoted, joined("/", map(SkillName, labels))),
    )
