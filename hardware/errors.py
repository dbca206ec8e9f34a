class DeviceError(Exception):
    """A camera, picture or scale cannot be used. The message names the cause and what to do."""
