"""The features, a package for each.

In each, `commands` parse what was typed or pressed and choose a reply. `actions` are plain
functions that the store runs alone and to the end: if one raises a `Refusal`, nothing that it did
is kept. `cards` draw records. Only `commands` know Discord.
"""
