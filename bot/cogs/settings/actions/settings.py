"""Choosing the rules, and naming GMs, for a server, a category or a channel."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from babel import Locale
from msgspec.structs import replace

from bot.core import party
from bot.core.context import Context
from bot.records.extended import Extended
from bot.records.fights import Fight
from bot.records.rolling import Rolling
from bot.records.server import Channel, Player, Scope, rules_in
from bot.records.settings import own_settings, setting_in, values_in, with_setting
from bot.records.spells import Spellwork
from rules.language.languages import LANGUAGES
from rules.language.names import fold, only
from rules.language.refusal import Refusal, listed, nearest, quoted
from rules.language.text import Scoped, Text, joined
from rules.notation.explanation import without_explanation
from rules.variants.presets import PRESETS
from rules.variants.ruleset import Ruleset
from rules.variants.settings import SETTINGS

MAX_GMS = 100
_OPEN_TESTS_READ = 100


class Change(NamedTuple):
    """A scope's rules before and after, and whether a narrower scope overrides them here.

    `setting` is the name and value, if one was set. `fight` and `open_tests` are what goes on in
    this channel under other rules.
    """

    scope: str
    before: Ruleset
    after: Ruleset
    cleared: dict[str, str]
    overridden: bool
    setting: tuple[str, str] | None
    fight: Ruleset | None
    open_tests: int


def scopes_from(ctx: Context, scope: str) -> list[int]:
    """The id of the scope with that name, then those of the scopes inside it."""
    names = list(ctx.place.scopes)
    if scope not in names:
        # A server's channel may lack a category. A DM is a server and nothing else.
        cause = (
            Text("This channel is in no category.")
            if scope == "category"
            else Text("This chat has no channels.")
        )
        advice = Text("Choose the scope {scopes}.", scopes=listed(names))
        raise Refusal(joined(" ", [cause, advice]))
    return list(ctx.place.scopes.values())[names.index(scope) :]


def scopes_to(ctx: Context, scope: str) -> list[Scope]:
    """The scopes around the one with that name, from the outside in, and then that one."""
    return ctx.scopes[: len(ctx.place.scopes) - len(scopes_from(ctx, scope)) + 1]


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
        if name in allowed and (scope.preset or own_settings(scope)):
            return name
    return allowed[0] if allowed else None


def setting_named(typed: str) -> str:
    typed = without_explanation(typed)
    name = only(typed, SETTINGS, str)
    if name is None:
        raise Refusal(
            "{name} is not a variant.{nearest} `/rules show` lists them by topic.",
            name=quoted(typed),
            nearest=nearest(typed, SETTINGS),
        )
    return name


def set_preset(ctx: Context, preset: str, scope: str) -> Change:
    name = only(preset, PRESETS, str)
    if name is None:
        raise Refusal(
            "{name} is not a ruleset. Choose {names}.", name=quoted(preset), names=listed(PRESETS)
        )
    old = _changing(ctx, scope)
    return _change(ctx, scope, replace(old, preset=name, variants={}), old.variants)


def set_variant(ctx: Context, name: str, value: str, scope: str) -> Change:
    old = _changing(ctx, scope)
    name = setting_named(name)
    value = without_explanation(value)
    chosen = _value_named(name, value)
    if chosen is None:
        raise Refusal(
            "{value} is not a value of {name}. Choose {values}.",
            value=quoted(value),
            name=quoted(name),
            values=listed(SETTINGS[name]),
        )
    change = _change(ctx, scope, with_setting(old, name, chosen), {})
    here = values_in(ctx.scopes, ctx.default_rules)[name]
    return change._replace(overridden=here != chosen, setting=(name, chosen))


def reset(ctx: Context, scope: str) -> Change:
    old = _changing(ctx, scope)
    blank = Scope(old.id, gm_users=old.gm_users, gm_roles=old.gm_roles)
    return _change(ctx, scope, blank, own_settings(old))


def update_trackers(ctx: Context, scopes_of: Callable[[int], Sequence[int]]) -> None:
    """Have every running fight follow `npc-numbers`. Other records keep what they were made with.

    `scopes_of` gives a channel's scopes. With none, as for an archived thread, the default holds.
    """
    for channel in ctx.db.all(Channel).values():
        fight = ctx.db.record(channel.fight_id) if channel.fight_id else None
        if not isinstance(fight, Fight):
            continue
        here = channel.id == ctx.place.channel_id
        ids = list(ctx.place.scopes.values()) if here else scopes_of(channel.id)
        scopes = [ctx.db.get(Scope, id) for id in ids]
        shown = setting_in(scopes, "npc-numbers") == "shown"
        if shown != fight.npcs_shown:
            ctx.db.save(replace(fight, npcs_shown=shown))


def check_gm(ctx: Context, id: int, role: bool, scope: str, named: bool) -> Scope:
    """The scope as it would be with that user or role named as GM, or no longer named."""
    if not ctx.actor.manager:
        raise Refusal("Naming or removing a GM needs the Manage Server permission.")
    old = scopes_to(ctx, scope)[-1]
    gms = old.gm_roles if role else old.gm_users
    if (id in gms) == named:
        cause = (
            Scoped("They are already a GM of this {scope}.", scope)
            if named
            else Scoped("They are not a GM of this {scope}.", scope)
        )
        raise Refusal(joined(" ", [cause, Text("`/rules show` lists the GMs here.")]))
    if named and len(gms) >= MAX_GMS:
        raise Refusal(
            Scoped("A {scope} can have {most} GMs. Name a role instead.", scope, most=MAX_GMS)
        )
    gms = gms | {id} if named else gms - {id}
    if role:
        return replace(old, gm_roles=gms)
    return replace(old, gm_users=gms)


def name_gm(ctx: Context, id: int, role: bool, scope: str, named: bool) -> None:
    _put_scope(ctx, check_gm(ctx, id, role, scope, named))
    if named and not role:
        # `/data forget` finds the servers that know a user by this document.
        ctx.db.put(ctx.db.get(Player, id))


def _value_named(setting: str, typed: str) -> str | None:
    """A language may be given by its name in any of the languages, as well as by its code."""
    if setting == "language":
        codes = {
            fold(Locale(spoken).languages[code]): code for code in LANGUAGES for spoken in LANGUAGES
        }
        if code := codes.get(fold(typed)):
            return code
    return only(typed, SETTINGS[setting], str)


def _put_scope(ctx: Context, scope: Scope) -> None:
    campaign = ctx.campaign
    members = party.listed_here(ctx)
    ctx.put_scope(scope)
    if ctx.campaign != campaign and ctx.campaign == scope.id:
        party.keep_together(ctx, members)


def _changing(ctx: Context, scope: str) -> Scope:
    found = scopes_to(ctx, scope)[-1]
    allowed = changeable(ctx)
    if scope not in allowed:
        cause = Scoped(
            "Changing this {scope}'s rules needs the Manage Server permission, or being its GM.",
            scope,
        )
        instead = Text("You can change them with the scope {scopes}.", scopes=listed(allowed))
        raise Refusal(joined(" ", [cause, instead if allowed else ""]))
    return found


def _change(ctx: Context, scope: str, new: Scope, cleared: dict[str, str]) -> Change:
    before = rules_in(scopes_to(ctx, scope), ctx.default_rules)
    was_here = ctx.rules
    _put_scope(ctx, new)
    after = rules_in(scopes_to(ctx, scope), ctx.default_rules)
    here = ctx.rules
    changed_here = here != was_here
    open_tests = _open_tests_under_other_rules(ctx, here) if changed_here else 0
    fight_rules = None
    if ctx.fight and changed_here and ctx.fight.rules != here:
        fight_rules = ctx.fight.rules
    return Change(
        scope,
        before,
        after,
        cleared,
        overridden=here != after,
        setting=None,
        fight=fight_rules,
        open_tests=open_tests,
    )


def _open_tests_under_other_rules(ctx: Context, rules: Ruleset) -> int:
    count = 0
    for record in ctx.db.waiting(ctx.place.channel_id, _OPEN_TESTS_READ):
        # The card is public, so it counts no secret test.
        if not isinstance(record, Rolling | Extended) or record.fight_id or record.hidden:
            continue
        is_open = record.waiting or isinstance(record, Spellwork)
        if is_open and record.rules != rules:
            count += 1
    return count
