"""`/test` and `/roll`."""
