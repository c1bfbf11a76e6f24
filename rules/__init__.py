"""The game: pure functions on frozen values, with no I/O, clock or randomness."""
