class CannotSee(Exception):
    """The picture does not show what is needed. The message names the cause and what to do."""
