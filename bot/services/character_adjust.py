"""`/char adjust`: Wounds, Fortune, counters and defence, for one character or the party."""

from msgspec.structs import replace

from bot.records.people import Who
from bot.records.server import Adjustment, Character
from bot.services import characters, lookup, party
from bot.services.combat import timeline, wounds
from bot.services.context import Context
from rules import counters
from rules.combat.events import Carried
from rules.combat.health import Health
from rules.expressions import Throw
from rules.names import fold
from rules.notation.lists import read_amount
from rules.refusal import Refusal, listed, quoted
from rules.sheet import MAX_FORTUNE, Pool
from rules.text import Text
from rules.value import Value

# What `character` takes for everyone in the party.
PARTY = "party"


class Wanted(Value, frozen=True):
    """The command's options, as they were typed."""

    wounds: str | None = None
    fortune: str | None = None
    counters: str | None = None
    auto_defence: bool | None = None


def adjust(ctx: Context, wanted: Wanted, whose: str | None) -> list[Adjustment]:
    """Each character has their own throw of any dice. A refusal for one changes nobody."""
    if wanted == Wanted():
        raise Refusal(
            "Say what to change: `wounds` or `fortune`, as a value or like `-3`, or `counters` or "
            "`defence`."
        )
    people = _people(ctx, whose)
    changes = {}
    if wanted.counters is not None:
        in_use = (name for who in people for name in wounds.as_now(ctx, who).sheet.counters)
        changes = counters.read_changes(wanted.counters, in_use, ctx.languages)
    return [_adjust(ctx, who, wanted, changes, people[:n]) for n, who in enumerate(people)]


def _people(ctx: Context, whose: str | None) -> list[Who]:
    namesakes = lookup.known(ctx, ctx.db.listed(fold(whose or PARTY)))
    if not party.is_party_word(ctx, whose or "") or any(ctx.is_mine(one.who) for one in namesakes):
        characters.kept(ctx, whose)
        return [lookup.controlled(ctx, whose).who]
    ctx.require_gm(Text("Only a GM can change the whole party."))
    members = party.members(ctx)
    if not 0 < len(members) <= party.MAX_PARTY:
        raise Refusal(
            "{n} characters are active here, and a party has from 1 to {most}. Players join with "
            "`/char use`.",
            n=len(members),
            most=party.MAX_PARTY,
        )
    return [one.who for one in members]


def _adjust(
    ctx: Context, who: Who, wanted: Wanted, changes: dict[str, str], earlier: list[Who]
) -> Adjustment:
    throws: list[Throw] = []

    def amount(typed: str) -> str:
        plain, throw = counters.rolled(typed, ctx.dice)
        throws.extend(filter(None, [throw]))
        return plain

    old = wounds.as_now(ctx, who)
    if wanted.wounds is not None:
        wounds.adjust(ctx, who, amount(wanted.wounds), earlier)
    sheet = wounds.as_now(ctx, who).sheet
    if wanted.fortune is not None:
        sheet = replace(sheet, fortune=_fortune(old, amount(wanted.fortune)))
    for name, typed in changes.items():
        number, signed = read_amount(amount(typed), quoted(name), counters.limit_of(name))
        sheet = counters.counted(sheet, name, number, signed, who.name)
    if sheet.critical_wounds != old.sheet.critical_wounds:
        _set_critical_wounds(ctx, who, sheet.critical_wounds)
    # An NPC's copy in a fight has its own health, which must not reach the saved sheet.
    saved = ctx.db.all(Character)[old.id]
    new = replace(saved, sheet=replace(saved.sheet, fortune=sheet.fortune, counters=sheet.counters))
    if wanted.auto_defence is not None:
        if new.home:
            raise Refusal(
                "{name} is an NPC, and always defends automatically.", name=quoted(new.name)
            )
        new = replace(new, auto_defence=wanted.auto_defence)
    if new != saved:
        ctx.db.put(new)
    return Adjustment(old, wounds.as_now(ctx, who), tuple(throws))


def _set_critical_wounds(ctx: Context, who: Who, count: int) -> None:
    character, fight = wounds.as_now(ctx, who), ctx.fight
    sheet = replace(character.sheet, critical_wounds=count)
    if not (fight and who.npc and (copies := fight.copies_of(who))):
        wounds.store(ctx, replace(character, sheet=sheet))
    elif len(copies) > 1:
        raise Refusal("Say whose Wounds: {names}.", names=listed(one.name for one in copies))
    else:
        change = Carried(copies[0].key, Health.of(character.sheet), Health.of(sheet))
        timeline.push(ctx.db, fight, change)


def _fortune(character: Character, typed: str) -> Pool:
    number, signed = read_amount(typed, Text("Fortune"), MAX_FORTUNE)
    pool = character.sheet.fortune
    if pool is None:
        if signed:
            raise Refusal(
                "No Fortune is saved for {name} to change. Give a value, such as `3`.",
                name=quoted(character.name),
            )
        return Pool(number, number)
    # A GM may award Fortune above full.
    left = Pool(pool.left, MAX_FORTUNE).healed(number).left if signed else number
    return Pool(left, pool.full)
