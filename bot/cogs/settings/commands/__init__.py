"""The commands and buttons of settings."""
