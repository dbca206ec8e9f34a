from typing import Literal

Step = Literal["empty", "pads", "frogs"]
STEPS: tuple[Step, ...] = ("empty", "pads", "frogs")


class CalibrationError(Exception):
    """Pictures, taps or a profile cannot be used. The message names the cause and what to do."""

    def __init__(self, message: str, step: Step | None = None) -> None:
        super().__init__(message)
        self.step = step
        """The picture to retake or tap again. None when the fault is in a file."""
