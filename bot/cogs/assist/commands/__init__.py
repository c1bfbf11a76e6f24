"""The commands and buttons of assisted tests."""
