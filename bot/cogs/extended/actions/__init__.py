"""The actions of extended tests, with their permissions."""
