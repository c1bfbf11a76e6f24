"""Cards about a channel's rules."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Act, Button, Card, Menu, Option, Press
from bot.cards.text import bold, dotted
from bot.records.server import Scope
from rules.presets import PRESETS, TITLES, changed_variants
from rules.ruleset import HAND_DICE, SETTINGS, VARIANTS, Ruleset

_GMS_SHOWN = 10


def rules_card(rules: Ruleset, hand_dice: str, scopes: Mapping[str, Scope]) -> Card:
    changed, preset = changed_variants(rules), PRESETS[rules.preset]
    lines = []
    for variant, value in _values(rules, hand_dice).items():
        mark = f" ✏️ changed from {preset.value_of(variant)}" if variant in changed else ""
        lines.append(f"{bold(f'{variant}: {value}')}{mark} · {SETTINGS[variant][value]}")
    for name, scope in scopes.items():
        # A card never notifies whoever it mentions.
        gms = [f"<@{id}>" for id in sorted(scope.gm_users)]
        gms += [f"<@&{id}>" for id in sorted(scope.gm_roles)]
        said = dotted(
            scope.preset,
            ", ".join([*scope.variants, *([HAND_DICE] if scope.hand_dice else [])]),
            f"GM {' '.join(gms[:_GMS_SHOWN])}{'…' * (len(gms) > _GMS_SHOWN)}" if gms else "",
        )
        if said:
            lines.append(f"📍 Set for this {name}: {said}")
    return Card(f"Rules here: {TITLES[rules.preset]} ({rules.preset})", lines)


def rules_menus(
    rules: Ruleset, hand_dice: str, scope: str, allowed: Sequence[str]
) -> list[Button | Menu]:
    """Menus that change `scope`, whose own rules these are."""
    presets = tuple(Option(title, name) for name, title in TITLES.items())
    variants = tuple(
        Option(f"{variant}: {value}", f"{variant} {value}", about)
        for variant, now in _values(rules, hand_dice).items()
        for value, about in SETTINGS[variant].items()
        if value != now
    )
    menus: list[Button | Menu] = [
        Menu(f"Change this {scope}'s preset", Press(Act.RULES_PRESET, word=scope), presets),
        Menu(f"Change a variant for this {scope}", Press(Act.RULES_VARIANT, word=scope), variants),
    ]
    if others := tuple(Option(name.title(), name) for name in allowed if name != scope):
        menus.append(Menu("Change another scope", Press(Act.RULES_SCOPE), others))
    return menus


def change_card(
    heading: str, scope: str, cleared: Mapping[str, str], overridden: bool, *about: str
) -> Card:
    lines = [bold(heading), *filter(None, about)]
    if cleared:
        lines.append("Cleared: " + ", ".join(f"{name}: {value}" for name, value in cleared.items()))
    if overridden:
        lines.append(f"This channel has rules of its own, which come before the {scope}'s.")
    return Card(lines=lines, footer="Tests that are under way keep the rules that they began with.")


def _values(rules: Ruleset, hand_dice: str) -> dict[str, str]:
    return {variant: rules.value_of(variant) for variant in VARIANTS} | {HAND_DICE: hand_dice}
