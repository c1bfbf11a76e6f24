"""The cards of health."""
