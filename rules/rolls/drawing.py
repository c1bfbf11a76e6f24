"""Drawing the dice that a test needs. Judging them is `rules.rolls.check`'s work."""

from collections.abc import Iterable, Sequence

from rules.dice import Dice, digits, is_double
from rules.language.refusal import Refusal, quoted
from rules.rolls.check import explodes, judge_combined
from rules.rolls.terms import Check
from rules.variants.ruleset import Ruleset

# A roll's dice in the order in which they fell: the test die, then any bonus dice.
Faces = tuple[int, ...]


def wants_die(rules: Ruleset, checks: Sequence[Check], faces: Faces) -> bool:
    """After the test die, an exploding Critical earns a bonus die, and each double one more."""
    if not faces:
        return True
    if rules.exploding_criticals == "off":
        return False
    if len(faces) > 1 and not is_double(faces[-1]):
        return False
    return any(explodes(rules, result) for result in judge_combined(rules, checks, faces[0]))


def draw(rules: Ruleset, checks: Sequence[Check], dice: Dice, faces: Faces = ()) -> Faces:
    """Keep `faces`, and add whatever dice the roll still needs."""
    while wants_die(rules, checks, faces):
        faces += (dice(100),)
    return faces


def share_out(rules: Ruleset, rolls: Iterable[Sequence[Check]], typed: Faces) -> list[Faces]:
    """Give dice that were rolled by hand to each roll in turn, as many as it takes."""
    shares = []
    for checks in rolls:
        faces: Faces = ()
        while typed and wants_die(rules, checks, faces):
            faces += (typed[0],)
            typed = typed[1:]
        shares.append(faces)
    if typed:
        spare = quoted(" ".join(map(digits, typed)))
        raise Refusal(
            "There are dice left over: {dice}. Type only the dice that the test uses.", dice=spare
        )
    return shares
