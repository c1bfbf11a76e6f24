"""The actions of settings, with their permissions."""
