class CalibrationError(Exception):
    """Pictures, taps or a profile cannot be used. The message names the cause and what to do."""
