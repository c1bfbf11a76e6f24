"""A Discord dice bot for Warhammer Fantasy Roleplay."""
