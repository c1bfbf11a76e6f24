"""`/fight`, `/attack` and `/reload`."""
