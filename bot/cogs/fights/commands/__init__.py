"""The commands and buttons of fights."""
