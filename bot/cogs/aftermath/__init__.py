"""What follows from any action, and telling the table of it."""
