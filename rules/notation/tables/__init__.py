"""A group's own random tables: reading them, and finding the row for a roll."""
