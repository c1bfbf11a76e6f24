"""The commands and buttons of health."""
