"""The one rule for who can take an action."""

from bot.core import lookup
from bot.core.context import Context
from bot.records.people import Who
from rules.combat import turns
from rules.health.health import Health
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.variants.ruleset import Ruleset


def require(ctx: Context, rules: Ruleset, who: Who, refusal: str, shooting: bool = False) -> None:
    """`refusal` is the template for someone with a `{name}` whom a `{condition}` stops."""
    require_alive(ctx, who)
    health = Health.of(lookup.roller(ctx, who).sheet)
    name = quoted(who.name)
    if who.npc and who.key and health.left == 0:
        raise Refusal("{name} is down. `/fight set` can give them Wounds.", name=name)
    if condition := turns.hindrance(rules, health, shooting):
        raise Refusal(refusal, name=name, condition=Text(condition))


def require_alive(ctx: Context, who: Who) -> None:
    if lookup.roller(ctx, who).sheet.dead:
        raise Refusal("{name} is dead. `/condition dead 0` corrects that.", name=quoted(who.name))
