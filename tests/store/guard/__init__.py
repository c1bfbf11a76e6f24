"""What keeps every released format readable. docs/contributing.md says how to use it."""
