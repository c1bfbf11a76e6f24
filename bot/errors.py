"""The error that a host is meant to read. Players' errors are `rules.language.refusal.Refusal`."""


class CannotStart(Exception):
    """A command-line task cannot go on. The text says what to do, and no traceback is shown."""
