"""Casting, channelling and prayer. No spell is built in: each is a name and its numbers."""
