"""Casting, channelling and prayer."""
