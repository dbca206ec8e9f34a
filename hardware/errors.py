from hardware.notice import Notice


class DeviceError(Exception):
    """A camera, picture or scale cannot be used. The notice names the cause and what to do."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.notice = template if isinstance(template, Notice) else Notice(template, **values)
        super().__init__(self.notice)
