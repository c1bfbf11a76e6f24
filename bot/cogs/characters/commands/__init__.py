"""The commands and buttons of characters."""
