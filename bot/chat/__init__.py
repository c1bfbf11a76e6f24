"""Talking to Discord: reading interactions, sending cards, and keeping sent cards up to date."""
