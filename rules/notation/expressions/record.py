"""A `/roll` as it is stored. These names and defaults are part of the database format."""

from rules.value import Value


class Handful(Value, frozen=True):
    """The dice of one term, such as `4d6kh3`, in the order in which they fell.

    `dropped` and `exploded` hold places in `faces`, from 0. The die that an explosion earned
    comes straight after the one that exploded.
    """

    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()
    exploded: tuple[int, ...] = ()


class Throw(Value, frozen=True):
    """`expression` is what was understood, and `handfuls` has its dice terms from left to right."""

    expression: str
    total: int
    handfuls: tuple[Handful, ...]


class ExpressionRoll(Value, frozen=True):
    """A repeat has one throw for each time. `comment` is the user's own text, unescaped."""

    throws: tuple[Throw, ...]
    comment: str = ""
