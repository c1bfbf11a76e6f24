"""The actions of the aftermath, with their permissions."""
