"""The cards of settings."""
