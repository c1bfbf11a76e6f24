"""Use cases and their permissions. Commands, buttons and reactions share them.

A service is a plain function that the store runs alone and to the end. If it raises a `Refusal`,
nothing that it did is kept.
"""
