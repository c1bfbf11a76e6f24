"""What differs in the skill field from one kind of test to another."""

from rules.language.refusal import Refusal
from rules.language.text import Words
from rules.language.vocabulary.wording import to_type
from rules.value import Value


class Use(Value, frozen=True):
    """What has a meaning in one kind of test. `meaningless` refuses a `{word}` that has none."""

    meaningless: str
    # What a book calls it, as in "an Opposed Cool Test".
    kind: str = "dramatic"
    combined: bool = False
    repeats: bool = False
    simple: bool = False
    need: bool = False
    secret: bool = False
    dice: bool = True
    fortune: bool = True
    # The target may be left out.
    bare: bool = False
    # The weapon gives the target, and only a skill may replace it.
    armed: bool = False
    # It is a blow, and has circumstances.
    strikes: bool = False
    # The text was accepted once, and its labels are not questioned again.
    stored: bool = False

    def require(self, allowed: bool, word: Words) -> None:
        if not allowed:
            raise Refusal(self.meaningless, word=word)

    def example(self, words: str) -> Words:
        """A whole field with these words, as a code span."""
        return to_type(words if self.armed else f"45 {words}")
