"""The lines for what a spell or a prayer does to its targets."""

from msgspec.structs import replace

from bot.cogs.fights.cards.damage import aftermath, cost, damage_lines, not_counted
from bot.core.cards.conditions import looks
from bot.core.cards.text import bold, dotted, name, when
from bot.records.magic import Aim, Magic, Prayer
from bot.records.people import Viewer
from rules.characters.sheet import Pool
from rules.combat.blow import Hit
from rules.language.text import Text, Words, joined


def hits_are_brief(record: Magic) -> bool:
    """In a fight, and at several targets, the working of the damage is behind Details."""
    return len(record.aims) > 1 or bool(record.aims and record.fight_id)


def hit_lines(record: Magic, viewer: Viewer, brief: bool) -> list[Words]:
    hit = record.hit()
    if hit is None:
        return [aftermath(aim.who, None, aim.gained, reads=False) for aim in record.aims]
    if record.aims:
        return [line for aim in record.aims for line in _hit(record, aim, viewer, brief)]
    own = tuple(what for what in hit.unknown if what == "Willpower")
    bare = replace(hit, unknown=own, wounds=0)
    outcome = bold(dotted(_place(record, hit), cost(hit, reads=False)))
    return [outcome, *damage_lines(bare, record.caster, record.caster, None, viewer)]


def harmless(record: Magic) -> Words:
    """Why something that harms changes nobody's Wounds, if it does not."""
    if record.aims and not record.fight_id:
        return Text("outside a fight, so nobody's Wounds change")
    if record.fight_id and not record.aims:
        return Text("no target, so nobody's Wounds change")
    return ""


def _hit(record: Magic, aim: Aim, viewer: Viewer, brief: bool) -> list[Words]:
    who = name(aim.who)
    reads = viewer.reads(aim.who)
    hit = record.hit(aim)
    if aim.spared:
        return [bold(Text("{name} spends Fate, and is unharmed", name=who))]
    if hit is None:
        warded = bold(Text("{name} wards off the blow", name=who))
        return [joined(" ", [warded, when(reads, f"(🎲 {aim.ward})")])]
    if not reads:
        hit = record.as_seen(viewer).hit(aim) or hit
    deed = Text("{attacker} hits {defender}", attacker=name(record.caster), defender=who)
    lines = [bold(dotted(deed, _place(record, hit), cost(hit, reads)))]
    lines.append(aftermath(aim.who, aim.left, aim.gained, reads))
    left = Pool(aim.left, aim.full or 0) if aim.left else None
    if brief:
        missing = when(len(record.aims) == 1, not_counted(hit, reads))
        return [dotted(*lines, looks(left) if left and not reads else ""), missing]
    return [*lines, *damage_lines(hit, record.caster, aim.who, left, viewer)]


def _place(record: Magic, hit: Hit) -> Words:
    """A Miracle has a location only for a Critical Wound."""
    return when(not isinstance(record, Prayer), Text(hit.location))
