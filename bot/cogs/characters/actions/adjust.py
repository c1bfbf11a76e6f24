"""`/char adjust`: Wounds, Fortune, counters and defence, for one character or several."""

from bot.cogs.characters.actions import characters
from bot.core import adjustments, lookup, meant, party
from bot.core.context import Context
from bot.core.questions import require_sure
from bot.records.adjustments import Adjustment
from bot.records.people import Who
from rules.characters import counters
from rules.characters.changes import Change
from rules.characters.sheet import MAX_FORTUNE
from rules.language.refusal import Refusal, listed, quoted
from rules.language.text import Text
from rules.notation.expressions import Throw
from rules.value import Value

# What `character` takes for everyone in the party.
PARTY = "party"


class Wanted(Value, frozen=True):
    """The command's options, as they were typed."""

    wounds: str | None = None
    fortune: str | None = None
    counters: str | None = None
    auto_defence: bool | None = None


def adjust(ctx: Context, wanted: Wanted, whose: str | None) -> Adjustment:
    """Each character has their own throw of any dice. A refusal for one changes nobody."""
    if wanted == Wanted():
        raise Refusal(
            "Say what to change: `wounds` or `fortune`, as a value or like `-3`, or `counters` or "
            "`defence`."
        )
    people = _people(ctx, whose)
    changes = {}
    if wanted.counters is not None:
        in_use = (name for who in people for name in lookup.roller(ctx, who).sheet.counters)
        changes = counters.read_changes(wanted.counters, in_use, ctx.languages)
    if whose and (len(people) > 1 or party.is_meant(ctx, whose)):
        _ask_before_replacing(ctx, people, changes)
    throws: dict[Who, list[Throw]] = {who: [] for who in people}
    by_person = {who: _read(ctx, who, wanted, changes, throws[who]) for who in people}
    ctx.typed_secret |= any(who.npc for who in people)
    return adjustments.make(ctx, by_person, throws, secret=all(who.npc for who in people))


def _people(ctx: Context, whose: str | None) -> list[Who]:
    if not whose:
        named = [meant.Named(characters.kept(ctx, None).who)]
    else:
        named = meant.people(ctx, whose, party.MAX_PARTY)
    for who, _, in_party in named:
        if in_party:
            ctx.require_gm(Text("Only a GM can change the whole party."))
        else:
            lookup.require_control(ctx, who)
            characters.by_id(ctx, who.character_id)
    return meant.once_each(ctx, named, every_copy=False)


def _ask_before_replacing(ctx: Context, people: list[Who], changes: dict[str, str]) -> None:
    """For a group, `75 xp` is more often an award than everyone's new total."""
    held = [counters.counts(lookup.roller(ctx, who).sheet) for who in people]
    replacing = {
        name: typed
        for name, typed in changes.items()
        if typed.isdecimal() and any(own.get(name, 0) not in (0, int(typed)) for own in held)
    }
    if not replacing:
        return
    words = Text(
        "With no sign, {typed} replaces what each of them has. To add to it, type {signed}.",
        typed=quoted(", ".join(f"{name} {typed}" for name, typed in replacing.items())),
        signed=quoted(", ".join(f"{name} +{typed}" for name, typed in replacing.items())),
    )
    require_sure(ctx, words, Text("Replace it"))


def _read(
    ctx: Context, who: Who, wanted: Wanted, typed_counters: dict[str, str], throws: list[Throw]
) -> Change:
    wounds = fortune = None
    if wanted.wounds is not None:
        wounds = adjustments.read_wounds(ctx, who, wanted.wounds, throws)
    if wanted.fortune is not None:
        fortune = adjustments.read(ctx, wanted.fortune, Text("Fortune"), MAX_FORTUNE, throws)
    amounts = {
        name: adjustments.read(ctx, typed, quoted(name), counters.limit_of(name), throws)
        for name, typed in typed_counters.items()
    }
    change = Change(wounds, (), fortune, amounts, wanted.auto_defence)
    copies = ctx.fight.copies_of(who) if ctx.fight else []
    if change.moves_health and len(copies) > 1:
        raise Refusal("Say whose Wounds: {names}.", names=listed(copy.name for copy in copies))
    if wanted.auto_defence is not None and who.npc:
        raise Refusal("{name} is an NPC, and always defends automatically.", name=quoted(who.name))
    return change
