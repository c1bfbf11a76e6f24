"""The words for a hit's damage, as far as the reader may know each side's numbers."""

from collections.abc import Sequence

from bot.core.cards import results
from bot.core.cards.conditions import looks
from bot.core.cards.text import damage_rating, dotted, name, small, spaced, when
from bot.records.people import Viewer, Who
from rules.characters.sheet import Pool
from rules.combat.blow import ARMOUR_KIND, Hit
from rules.language.text import Plural, Series, Text, Words, joined, labelled
from rules.rolls.modifiers import amount_of


def cost(hit: Hit, reads: bool) -> Words:
    if reads:
        return Plural("{n} Wound", "{n} Wounds", hit.wounds)
    # Which of its Wounds nothing soaks would tell what kind of creature it is.
    return Plural("{n} damage", "{n} damage", hit.damage)


def aftermath(who: Who, left: int | None, gained: Sequence[str], reads: bool) -> Words:
    """Whether a hit brought someone down, and the conditions that they gained."""
    conditions = joined(", ", map(Text, gained))
    if left != 0:
        if not conditions:
            return ""
        return Text("{name} is now {conditions}", name=name(who), conditions=conditions)
    down = Text("💀 {name} is down", name=name(who))
    if reads:
        down = Text("💀 {name} is down, at 0 Wounds", name=name(who))
    return dotted(down, when(not who.npc, conditions))


def damage_lines(
    hit: Hit, striker: Who, who: Who, left: Pool | None, viewer: Viewer, detailed: bool = False
) -> list[Words]:
    """`left` is what the one hit still has, if that is known and is above 0."""
    reads = viewer.reads(who)
    reads_striker = viewer.reads(striker)
    # The damage less the margin is a hidden striker's rating.
    working = when(detailed or reads_striker, _working(hit, reads_striker, reads))
    remaining: Words = ""
    if left and reads:
        remaining = Plural("{name} has {n} left", "{name} has {n} left", left.left, name=name(who))
    elif left and left.full:
        remaining = labelled(name(who), looks(left))
    return list(filter(None, [small(dotted(working, remaining)), not_counted(hit, reads)]))


def not_counted(hit: Hit, reads: bool) -> Words:
    # Whether its kind mattered would tell how much armour there is.
    unknown = joined(", ", [Text(what) for what in hit.unknown if reads or what != ARMOUR_KIND])
    return when(unknown, Text("Not known, so not counted: {what}", what=unknown))


def _working(hit: Hit, reads_striker: bool, reads_struck: bool) -> Words:
    """Such as `Damage 9, less 3 Toughness and 1 armour`."""
    total = _sum(hit) if reads_striker else str(hit.damage)
    working: Words = Text("Damage {total}", total=total)
    if not reads_struck:
        return working
    known = ((hit.toughness, "Toughness"), (hit.armour, "armour"), *hit.soak)
    soaks = [(amount, what) for amount, what in known if amount is not None]
    if soaks:
        parts = [spaced(str(amount), results.source(what)) for amount, what in soaks]
        working = Text("Damage {total}, less {soak}", total=total, soak=Series(parts, "and"))
    if hit.wounds - amount_of(hit.unsoaked) > max(0, hit.damage - amount_of(soaks)):
        # Translators: {working} is the sum of the damage. A hit costs at least 1 Wound.
        working = Text("{working}, at least 1", working=working)
    return results.summed(working, results.sourced(hit.unsoaked))


def _sum(hit: Hit) -> Words:
    (power, rating), *rest = hit.working
    first = Text("{n} ({rating})", n=power, rating=damage_rating(rating))
    added = results.summed(first, results.sourced(rest))
    if hit.times > 1:
        added = Text("({sum}) × {times} Size", sum=added, times=hit.times)
    return spaced(added, "=", str(hit.damage))
