"""The commands and buttons. Each parses its arguments, calls a service and chooses a reply."""
