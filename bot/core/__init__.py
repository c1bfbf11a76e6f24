"""What the features share. Nothing here knows Discord, or any one feature."""
