"""`/table`: a group's own random tables."""
