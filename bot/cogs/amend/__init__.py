"""Fortune and Fix, on the card of any roll."""
