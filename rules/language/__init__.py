"""What people read and type, in each language: text, refusals, names and the game's terms."""
