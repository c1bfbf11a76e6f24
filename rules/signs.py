"""The many characters that keyboards and PDFs give for a minus sign."""

MINUS_SIGNS = dict.fromkeys("−–—‐‑‒―⁃˗﹘﹣－➖", "-")

_PLAIN = str.maketrans(MINUS_SIGNS | {"×": "x", "÷": "/"})


def plain_signs(text: str) -> str:
    return text.translate(_PLAIN)
