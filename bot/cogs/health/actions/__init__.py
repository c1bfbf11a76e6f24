"""The actions of health, with their permissions."""
