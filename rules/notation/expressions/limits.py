"""The most that one `/roll` may ask for."""

MAX_TEXT = 400
MAX_COMMENT = 200
# With these two, every expression and its total fit on one card.
MAX_EXPRESSION = 80
MAX_THROWS = 30
# Across all throws, before any explode.
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_NESTING = 10
# In a row, from one die. Even a d2 gets this far only once in 10**15.
MAX_EXPLOSIONS = 50
# Exact in 63 bits, and in a reader of JSON that knows only floats.
MAX_TOTAL = 10**15
