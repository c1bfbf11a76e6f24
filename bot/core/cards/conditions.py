"""Conditions in words, and the cards of a round's end and of a struggle against one."""

from bot.core.cards import results
from bot.core.cards.text import escape, spaced, term, when
from rules.characters.sheet import Condition, Pool
from rules.characters.stated import effect_in_words
from rules.health import fear as fear_rules
from rules.health.health import Health
from rules.language.text import Plural, Text, Words, joined, styled
from rules.rolls.extended import Progress


def condition(held: Condition) -> Words:
    if held.name == fear_rules.FEAR:
        return fear(fear_rules.progress_of(held))
    rounds = Plural("for {n} round", "for {n} rounds", held.rounds) if held.rounds else ""
    effect = when(
        held.effect, styled(lambda said: f"({escape(said)})", effect_in_words(held.effect))
    )
    return spaced(results.source(held.name), when(held.count > 1, str(held.count)), effect, rounds)


def fear(progress: Progress) -> Words:
    overcome = Plural(
        "({done} of {n} level overcome)",
        "({done} of {n} levels overcome)",
        progress.goal,
        done=progress.total,
    )
    return spaced(Text(fear_rules.FEAR), str(progress.goal), overcome)


def harm(health: Health) -> Words:
    """Their conditions and Critical Wounds, or that they are dead. Empty if there are none."""
    if health.dead:
        return Text("dead")
    criticals: Words = Plural("{n} Critical Wound", "{n} Critical Wounds", health.critical_wounds)
    if health.criticals_unrolled:
        criticals = Text("{wounds} ({n} to roll)", wounds=criticals, n=health.criticals_unrolled)
    return joined(
        ", ", [*map(condition, health.conditions), when(health.critical_wounds, criticals)]
    )


def condition_changes(before: Health, after: Health) -> list[Words]:
    found: list[Words] = []
    for name in dict.fromkeys(held.name for held in (*before.conditions, *after.conditions)):
        was, now = before.count(name), after.count(name)
        condition = term(name)
        if now > was:
            found.append(Text("now {condition}", condition=condition))
        elif 0 < now < was:
            found.append(Text("{condition} falls to {n}", condition=condition, n=now))
        elif now < was:
            found.append(Text("{condition} ends", condition=condition))
    return found


def looks(wounds: Pool) -> Words:
    if wounds.left == 0:
        return Text("down")
    if wounds.left >= wounds.full:
        return Text("unhurt")
    return Text("hurt") if 2 * wounds.left > wounds.full else Text("badly hurt")
