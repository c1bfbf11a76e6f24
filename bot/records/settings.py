"""Reading and writing a scope's variants and table settings by name. Scopes run outside in."""

from msgspec.structs import replace

from bot.records.server import Scope, rules_in
from rules.variants.ruleset import Ruleset, field_of
from rules.variants.settings import TABLE_SETTINGS, VARIANTS


def own_settings(scope: Scope) -> dict[str, str]:
    """The variants and table settings that were set for this scope itself."""
    table = {name: getattr(scope, field_of(name)) for name in TABLE_SETTINGS}
    return scope.variants | {name: value for name, value in table.items() if value}


def with_setting(scope: Scope, name: str, value: str) -> Scope:
    if name in TABLE_SETTINGS:
        return replace(scope, **{field_of(name): value})
    return replace(scope, variants=scope.variants | {name: value})


def setting_in(scopes: list[Scope], name: str) -> str:
    """A table setting: the nearest that was set, or else its default."""
    field = field_of(name)
    for scope in reversed(scopes):
        if value := getattr(scope, field):
            return str(value)
    return next(iter(TABLE_SETTINGS[name]))


def values_in(scopes: list[Scope], default: Ruleset) -> dict[str, str]:
    """The value of every variant and table setting."""
    rules = rules_in(scopes, default)
    variants = {name: rules.value_of(name) for name in VARIANTS}
    return variants | {name: setting_in(scopes, name) for name in TABLE_SETTINGS}
