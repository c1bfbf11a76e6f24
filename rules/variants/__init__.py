"""The rules on which tables differ, and the presets that choose among them."""
