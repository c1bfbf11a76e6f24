"""The cards of odds."""
