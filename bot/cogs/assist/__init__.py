"""`/assist`: tests that others join."""
