"""What was understood of a throw. `str` gives each part's one standard spelling."""

import operator
from collections.abc import Callable

from rules.value import Value

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Term(Value, frozen=True):
    """Dice of one kind. `keep` is how many count, or None if all do."""

    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    lowest: bool = False

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.explodes:
            text += "!"
        if self.keep is not None:
            text += f"kl{self.keep}" if self.lowest else f"kh{self.keep}"
        return text


class Bracket(Value, frozen=True):
    inside: "Expression"

    def __str__(self) -> str:
        return f"({self.inside})"


class Negative(Value, frozen=True):
    of: "Expression"

    def __str__(self) -> str:
        return f"-{self.of}"


class Operation(Value, frozen=True):
    left: "Expression"
    sign: str
    right: "Expression"

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


Expression = int | Term | Bracket | Negative | Operation


def terms(expression: Expression) -> list[Term]:
    match expression:
        case Term():
            return [expression]
        case Bracket(inner) | Negative(inner):
            return terms(inner)
        case Operation(left, _, right):
            return terms(left) + terms(right)
    return []
