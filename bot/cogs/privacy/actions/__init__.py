"""The actions of privacy, with their permissions."""
