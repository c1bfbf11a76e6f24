"""The one way from a sheet and what was typed to a test that is ready to roll."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.check import Check, Terms
from rules.combat import qualities
from rules.combat.weapon import Weapon
from rules.modifiers import Modifier, yielded
from rules.names import fold
from rules.notation.field import Field, Part
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.skills import Target, find, look_up, weapon_skill
from rules.value import Value


class RollRequest(Value, frozen=True):
    """A test that is ready to roll. The last three fields come from its setting, not its words."""

    targets: tuple[Target, ...]
    terms: Terms = Terms()
    note: str = ""
    opposed: bool = False
    helpers: int = 0
    modifiers: tuple[Modifier, ...] = ()

    def checks(self, fortune: bool = False) -> tuple[Check, ...]:
        return tuple(
            Check(target.value, self.terms, self.helpers, fortune, self.opposed, self.modifiers)
            for target in self.targets
        )

    @property
    def field(self) -> Field:
        """What would be typed to ask for it."""
        parts = tuple(Part(one.label, None if one.saved else one.value) for one in self.targets)
        return Field(parts, self.terms, note=self.note)


class Side(NamedTuple):
    """Someone in a test: their sheet, what they do, and the weapon that they do it with."""

    sheet: Sheet
    action: Literal["test", "attack", "parry", "dodge"] = "test"
    weapon: Weapon | None = None


def request(
    rules: Ruleset,
    roller: Side,
    typed: Field,
    opponent: Side | None = None,
    opposed: bool = False,
    kept: Iterable[Target] = (),
) -> RollRequest:
    """The request, with its modifiers. A skill among `kept` has that value, not the sheet's."""
    values = {fold(target.label): target for target in kept if target.saved}
    targets = tuple(
        (values.get(fold(part.label)) or look_up(roller.sheet, part.label))
        if part.value is None
        else Target(part.value, part.label)
        for part in typed.parts
    ) or (_usual_skill(roller),)
    modifiers = tuple(_modifiers(roller, opponent))
    return RollRequest(targets, typed.terms, typed.note, opposed, modifiers=modifiers)


def again(rules: Ruleset, sheet: Sheet, old: RollRequest) -> RollRequest:
    """The same test at today's values. A skill that has left the sheet keeps its old one."""
    gone = [target for target in old.targets if not find(sheet, target.label)]
    return request(rules, Side(sheet), old.field, opposed=old.opposed, kept=gone)


def restated(rules: Ruleset, sheet: Sheet, old: RollRequest, typed: Field) -> RollRequest:
    """What Fix asks for. A skill left as it was, or left out, keeps the value that it had."""
    typed = replace(typed, parts=typed.parts or old.field.parts)
    new = request(rules, Side(sheet), typed, kept=old.targets)
    return replace(old, targets=new.targets, terms=new.terms, note=new.note)


def best_kinds(sheet: Sheet, typed: Field) -> Field:
    """With each skill of which the sheet has several kinds replaced by the best of them."""

    def best(part: Part) -> Part:
        kinds = [
            one for one in sheet.skills if fold(one.name.partition("(")[0]) == fold(part.label)
        ]
        if part.value is not None or len(kinds) < 2 or find(sheet, part.label):
            return part
        return Part(max(kinds, key=lambda one: one.value).name)

    return replace(typed, parts=tuple(map(best, typed.parts)))


def _usual_skill(roller: Side) -> Target:
    if roller.weapon:
        return weapon_skill(roller.sheet, roller.weapon)
    return look_up(roller.sheet, "Dodge")


def _modifiers(roller: Side, opponent: Side | None) -> Iterator[Modifier]:
    tags = {roller.action}
    for side, enemy in ((roller, False), (opponent, True)):
        if side and side.weapon:
            for name, effects in qualities.known(side.weapon.qualities):
                yield from yielded(name, effects, tags, enemy)
