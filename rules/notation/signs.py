"""The many characters that keyboards and PDFs give for a minus sign."""

MINUS_SIGNS = dict.fromkeys("−–—‐‑‒―⁃˗﹘﹣－➖", "-")

_ASCII = str.maketrans(MINUS_SIGNS | {"×": "x", "÷": "/"})


def ascii_signs(text: str) -> str:
    """One character for one, so a place in the result is the same place in what was typed."""
    return text.translate(_ASCII)
