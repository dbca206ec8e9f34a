class CannotSee(Exception):
    """The picture does not show what is needed. The message names the cause and what to do."""

    def __init__(self, message: str, flaw: str | None = None) -> None:
        super().__init__(message)
        self.flaw = flaw
        """The `Kind` in vision/flaws.py, if the cause is the picture itself and not what it shows."""


class BoxNotFound(CannotSee):
    """The picture itself may be sound, so it can still be read if a player marks the box's corners."""
