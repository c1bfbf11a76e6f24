"""`/char`: saving, choosing and adjusting characters."""
