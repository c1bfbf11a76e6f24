"""Choosing the rules, and naming GMs, for a server, a category or a channel."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.records.server import Player, Scope, hand_dice_in, rules_in
from bot.services.context import Context
from rules.names import only
from rules.presets import PRESETS
from rules.refusal import Refusal, listed, quoted
from rules.ruleset import HAND_DICE, SETTINGS, Ruleset

MAX_GMS = 100


class Change(NamedTuple):
    """A scope's rules before and after, and whether a narrower scope overrides them here."""

    scope: str
    before: Ruleset
    after: Ruleset
    cleared: dict[str, str]
    overridden: bool


def scopes_from(ctx: Context, scope: str) -> list[int]:
    """The id of the scope with that name, then those of the scopes inside it."""
    names = list(ctx.place.scopes)
    if scope not in names:
        raise Refusal(f"This channel is in no {scope}. Choose the scope {listed(names)}.")
    return list(ctx.place.scopes.values())[names.index(scope) :]


def changeable(ctx: Context) -> list[str]:
    """The scopes whose rules the actor may change: a GM's own, and those inside it."""
    names: list[str] = []
    for name, id in ctx.place.scopes.items():
        if names or ctx.actor.manager or id in ctx.viewer.gm_of:
            names.append(name)
    return names


def likely_scope(ctx: Context) -> str | None:
    """Where a change from the menus should go: the narrowest scope that has rules of its own."""
    allowed = changeable(ctx)
    for name, scope in reversed(list(zip(ctx.place.scopes, ctx.scopes, strict=True))):
        if name in allowed and (scope.preset or scope.variants or scope.hand_dice):
            return name
    return allowed[0] if allowed else None


def as_set_for(ctx: Context, scope: str) -> tuple[Ruleset, str]:
    """The rules and the hand-dice setting of a scope, whatever narrower ones say."""
    outer = ctx.scopes[: len(ctx.place.scopes) - len(scopes_from(ctx, scope)) + 1]
    return rules_in(outer, ctx.default_rules), hand_dice_in(outer)


def set_preset(ctx: Context, preset: str, scope: str) -> Change:
    name = only(preset, PRESETS, str)
    if name is None:
        raise Refusal(f"{quoted(preset)} is not a ruleset. Choose {listed(PRESETS)}.")
    old = _changing(ctx, scope)
    return _change(ctx, scope, replace(old, preset=name, variants={}), old.variants)


def set_variant(ctx: Context, name: str, value: str, scope: str) -> tuple[Change, str]:
    """The change, and the value as it is spelt."""
    old = _changing(ctx, scope)
    chosen = only(value, SETTINGS[name], str)
    if chosen is None:
        raise Refusal(
            f"{quoted(value)} is not a value of `{name}`. Choose {listed(SETTINGS[name])}."
        )
    new = (
        replace(old, hand_dice=chosen)
        if name == HAND_DICE
        else replace(old, variants=old.variants | {name: chosen})
    )
    change = _change(ctx, scope, new, {})
    here = ctx.hand_dice if name == HAND_DICE else ctx.rules.value_of(name)
    return change._replace(overridden=here != chosen), chosen


def reset(ctx: Context, scope: str) -> Change:
    old = _changing(ctx, scope)
    cleared = old.variants | ({HAND_DICE: old.hand_dice} if old.hand_dice else {})
    return _change(ctx, scope, replace(old, preset="", variants={}, hand_dice=""), cleared)


def name_gm(ctx: Context, id: int, role: bool, scope: str, named: bool) -> None:
    if not ctx.actor.manager:
        raise Refusal("Naming or removing a GM needs the Manage Server permission.")
    old = ctx.db.get(Scope, scopes_from(ctx, scope)[0])
    gms = old.gm_roles if role else old.gm_users
    if (id in gms) == named:
        state = "already" if named else "not"
        raise Refusal(f"They are {state} a GM of this {scope}. `/rules show` lists the GMs here.")
    if named and len(gms) >= MAX_GMS:
        raise Refusal(f"A {scope} can have {MAX_GMS} GMs. Name a role instead.")
    ctx.db.put(replace(old, **{"gm_roles" if role else "gm_users": gms ^ {id}}))
    if named and not role:
        # `/data forget` finds the servers that know a user by this document.
        ctx.db.put(ctx.db.get(Player, id))


def _changing(ctx: Context, scope: str) -> Scope:
    id, allowed = scopes_from(ctx, scope)[0], changeable(ctx)
    if scope not in allowed:
        instead = f" You can change them with the scope {listed(allowed)}." if allowed else ""
        raise Refusal(
            f"Changing this {scope}'s rules needs the Manage Server permission, or being its GM."
            + instead
        )
    return ctx.db.get(Scope, id)


def _change(ctx: Context, scope: str, new: Scope, cleared: dict[str, str]) -> Change:
    before = as_set_for(ctx, scope)[0]
    ctx.db.put(new)
    after = as_set_for(ctx, scope)[0]
    return Change(scope, before, after, cleared, ctx.rules != after)
