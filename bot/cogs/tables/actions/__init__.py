"""The actions of tables, with their permissions."""
