"""The actions of the party, with their permissions."""
