"""What someone did on their turn that moves their defences until their next."""

from collections.abc import Iterable, Iterator, Set

from rules.combat.battle import Battle, Combatant
from rules.language.text import marked
from rules.rolls.modifiers import Effect, Modifier, by_edition, converted, yielded
from rules.variants.ruleset import Ruleset

TWO_WEAPONS = "two weapons"
ON_THE_DEFENSIVE = marked("On the defensive")

# To be on the defensive is named by the defence that gains.
_POSTURES = {
    how: (ON_THE_DEFENSIVE, by_edition([Effect("target", 20, how)], [Effect("level", 2, how)]))
    for how in ("parry", "dodge")
} | {TWO_WEAPONS: ("Dual Wielder", by_edition([Effect("target", -10, "defence")]))}


def modifiers(rules: Ruleset, postures: Iterable[str], tags: Set[str]) -> Iterator[Modifier]:
    for name, effects in map(_POSTURES.__getitem__, postures):
        yield from converted(rules, yielded(name, effects, tags), favours=True)


def taken(battle: Battle, key: int, posture: str) -> Battle:
    combatant = battle.get(key)
    if combatant is None or posture in combatant.postures:
        return battle
    return battle.with_combatant(key, postures=(*combatant.postures, posture))


def dropped(battle: Battle, keys: Iterable[int]) -> Battle:
    for key in keys:
        combatant = battle.get(key)
        if combatant and combatant.postures:
            battle = battle.with_combatant(key, postures=())
    return battle


def is_guarding(combatant: Combatant) -> bool:
    return any(posture != TWO_WEAPONS for posture in combatant.postures)
