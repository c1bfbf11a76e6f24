"""What is on a sheet, and changes to it."""
