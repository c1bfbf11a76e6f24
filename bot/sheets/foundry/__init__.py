"""Actors exported from Foundry's WFRP4e system. Versions are told apart by shape."""
