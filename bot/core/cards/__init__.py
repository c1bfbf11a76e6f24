"""Cards, and the parts of them that several features use."""
