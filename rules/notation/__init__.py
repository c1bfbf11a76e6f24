"""Readers for what players type."""
