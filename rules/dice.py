"""The percentile die, whose faces run from 1 to 100 (shown as 00)."""

from collections.abc import Callable

# Rolls one die with that many sides. The caller chooses where the randomness comes from.
Dice = Callable[[int], int]

FACES = range(1, 101)


def tens(number: int) -> int:
    return number // 10


def units(face: int) -> int:
    """The units die, on which 0 counts as 10."""
    return face % 10 or 10


def is_double(face: int) -> bool:
    return face % 11 == 0 or face == 100


def swapped(face: int) -> int:
    """The face with its two digits exchanged."""
    return face if face == 100 else face % 10 * 10 + tens(face)


def digits(face: int) -> str:
    return f"{face % 100:02}"
