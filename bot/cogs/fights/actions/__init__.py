"""The actions of fights, with their permissions."""
