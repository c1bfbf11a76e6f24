"""What autocomplete adds to a suggestion. Discord sends it back if the user edits or retypes."""

import re

ARROW = " → "
# An explanation ends in a chance or stands between these marks, so text after it can be kept.
OPEN, CLOSE = "‹", "›"

_EXPLANATION = re.compile(rf"→ (?:{OPEN}[^→]*?{CLOSE}|[^→]*?· [<>]?\d+[.,]\d\d\s?%)")


def without_explanation(text: str) -> str:
    """The input, less what autocomplete added. An arrow of the user's own stays."""
    return " ".join(_EXPLANATION.sub(" ", text).split()) if "→" in text else text
