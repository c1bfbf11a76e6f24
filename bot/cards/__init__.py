"""What people see: a stored record goes in, and a card comes out."""
