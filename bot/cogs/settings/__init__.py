"""`/rules` and `/gm`."""
