"""Weapons, blows and the order of a fight."""
