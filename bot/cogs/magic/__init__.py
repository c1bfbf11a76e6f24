"""`/cast` and `/pray`."""
