"""`/opposed`: contests and challenges."""
