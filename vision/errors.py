class CannotSee(Exception):
    """The picture does not show what is needed. The message names the cause and what to do."""


class BoxNotFound(CannotSee):
    """The picture itself may be sound, so it can still be read if a player marks the box's corners."""
