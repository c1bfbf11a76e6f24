"""The cards of characters."""
