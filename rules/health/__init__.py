"""Wounds, conditions, Fear and healing, and what a round's end does to them."""
