"""`/extended`: tests that add up over many rolls."""
