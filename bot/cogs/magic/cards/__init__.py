"""Cards for casting, channelling and prayer."""
