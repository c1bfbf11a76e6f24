"""Attacks, fights and what they do to characters."""
