"""Who is meant by a list of names, in any option that takes one."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.core import able, lookup, party
from bot.core.context import Context
from bot.records.people import Who
from rules.language.refusal import Refusal
from rules.notation.lists import read_names


class Named(NamedTuple):
    """Someone in a list, with the count in `Goblin x3`. `in_party` if only `party` named them."""

    who: Who
    times: int = 1
    in_party: bool = False


def people(
    ctx: Context,
    text: str,
    most: int,
    fighting: bool = False,
    find: Callable[[str], Who] | None = None,
) -> list[Named]:
    """With `fighting`, the party is the players in the fight here. `find` looks up one name."""
    found = []
    for name, times in read_names(lookup.with_names_whole(ctx, text), most):
        if party.is_meant(ctx, name):
            found += [Named(who, times, in_party=True) for who in _party(ctx, fighting)]
        elif find:
            found.append(Named(find(name), times))
        else:
            found.append(Named(lookup.named(ctx, name).who, times))
    if not found:
        raise Refusal("No player has a character here yet.")
    return found


def once_each(ctx: Context, named: list[Named], every_copy: bool = True) -> list[Who]:
    """For an option in which a count means nothing. Someone in the fight here is its combatant."""
    fight = ctx.fight
    found: list[Who] = []
    for who, times, _ in named:
        if times > 1:
            raise Refusal("Name each one, or leave out the count to mean every copy.")
        copies = fight.copies_of(who) if fight else []
        if copies and (every_copy or len(copies) == 1):
            found += copies
        else:
            found.append(who)
    return list(dict.fromkeys(found))


def rollers(ctx: Context, text: str | None) -> list[Who]:
    """Those whom a GM rolls for, or calls on: the party, unless others are named."""
    if not text:
        return _party(ctx, fighting=False)
    named = people(ctx, text, party.MAX_PARTY)
    for who, _, in_party in named:
        if not in_party:
            lookup.require_control(ctx, who)
            able.require_alive(ctx, who)
    found = once_each(ctx, named)
    if len(found) > party.MAX_PARTY:
        raise Refusal(
            "That makes {n}, and the limit is {most} at a time.", n=len(found), most=party.MAX_PARTY
        )
    return [who if who.npc else replace(who, key=0) for who in found]


def _party(ctx: Context, fighting: bool) -> list[Who]:
    if fighting and ctx.fight:
        return [who for who in ctx.fight.present if not who.npc]
    return [member.who for member in party.called(ctx)]
