"""The actions of characters, with their permissions."""
