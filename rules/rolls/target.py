"""What moves a test's target, and what moves its level, whatever is rolled."""

from rules.language.text import marked
from rules.rolls.modifiers import Reason, amount_of, reasons, source_of
from rules.rolls.terms import LADDER, Check
from rules.variants.ruleset import Ruleset

_ADVANTAGE = marked("Advantage")
_HELP = marked("help")
_MOST_ADVANTAGE = 10


def target_of(rules: Ruleset, check: Check) -> int:
    return max(0, check.skill + amount_of(modifiers(rules, check)))


def modifiers(rules: Ruleset, check: Check) -> list[Reason]:
    """Everything that moves the target. Where 10 is a level, only what does not divide by 10."""
    if rules.difficulty == "levels":
        return [(amount, why) for amount, why in reasons(check.modifiers, "target") if amount % 10]
    return _as_the_book_has_them(rules, check)


def level_modifiers(rules: Ruleset, check: Check) -> list[Reason]:
    """All that moves the level. Under `difficulty: levels`, each 10 is one level."""
    found: list[Reason] = []
    if rules.difficulty == "levels":
        for amount, why in _as_the_book_has_them(rules, check):
            if amount % 10 == 0:
                found.append((amount // 10, why or f"({amount:+} ÷ 10)".replace("-", "−")))
    # The first point of Advantage or Disadvantage reverses the die. Each further one is a level.
    net = amount_of(sources(rules, check))
    if net > 1:
        found.append((net - 1, _ADVANTAGE))
    elif net < -1:
        found.append((net + 1, marked("Disadvantage")))
    found.append((check.terms.bonus, marked("bonus")))
    found += reasons(check.modifiers, "level", "level after floors")
    if check.fortune:
        found.append((1, marked("Fortune")))
    return _counting(found)


def sources(rules: Ruleset, check: Check) -> list[Reason]:
    """Where Advantage reverses, its sources. Those of Disadvantage count against them."""
    if rules.advantage != "reverse":
        return []
    found = [(check.terms.advantage, ""), (-check.terms.disadvantage, "")]
    if _help_gives_advantage(rules, check):
        found.append((1, _HELP))
    found += _advantage_given(check)
    found += reasons(check.modifiers, "more advantage")
    return _counting(found)


def _as_the_book_has_them(rules: Ruleset, check: Check) -> list[Reason]:
    """Each modifier as an amount on the target, such as −20 for Hard."""
    terms = check.terms
    found: list[Reason] = []
    if terms.difficulty and rules.difficulty != "reverse-or-need":
        found.append((LADDER.get(terms.difficulty, 0), terms.difficulty.title()))
    found.append((terms.modifier, ""))
    if rules.advantage != "reverse":
        found += _advantage_on_target(rules, check)
    if rules.assistance != "advantage":
        found.append((10 * check.helpers, _HELP))
    found += reasons(check.modifiers, "target", "target, scoring 0")
    return _counting(found)


def _advantage_on_target(rules: Ruleset, check: Check) -> list[Reason]:
    """What was typed is not added to what the tracker holds, but a charge is."""
    typed = check.terms.advantage
    given = _advantage_given(check)
    if _help_gives_advantage(rules, check):
        given.append((1, _HELP))
    if not (typed or given or check.modifiers):
        return []
    point = 20 if rules.advantage == "flat" else 10
    # However many things give Disadvantage, it counts once.
    against = [(-point, why) for points, why in given if points < 0][:1]
    if rules.advantage == "group":
        # The first point that is spent buys nothing by itself.
        bought = (point * max(0, typed - 1), _ADVANTAGE)
        favour = [(point, why) for points, why in given if points > 0][:1]
        return [bought, *favour, *against]
    held = max([(typed, _ADVANTAGE), *given], key=lambda reason: reason[0])
    more = reasons(check.modifiers, "more advantage")
    if rules.advantage == "flat":
        favour = [(point, why) for points, why in (held, *more) if points][:1]
        return favour + against
    room = max(0, _MOST_ADVANTAGE - held[0])
    return [(point * points, why) for points, why in (held, *more[:room])] + against


def _advantage_given(check: Check) -> list[Reason]:
    """Points that were not typed. Momentum is held or not, so a charge adds nothing to it."""
    found = reasons(check.modifiers, "advantage")
    if source_of(check.modifiers, "momentum"):
        found.insert(0, (1, marked("Momentum")))
    return found


def _help_gives_advantage(rules: Ruleset, check: Check) -> bool:
    return rules.assistance == "advantage" and check.helpers > 0


def _counting(found: list[Reason]) -> list[Reason]:
    return [reason for reason in found if reason[0]]
