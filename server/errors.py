"""Why the server turns a request away."""

from core.messages import msg


class Refusal(Exception):
    """A request that cannot be met. The message, made with `core.messages.msg`, names the cause and what to do."""

    def __init__(self, message: str, *, status: int = 400, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.status = status
        self.code = code


class NotFound(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, status=404, code="not_found")


class NewerFormat(Refusal):
    def __init__(self) -> None:
        super().__init__(msg("This was written by a newer Swampside. Update Swampside to open it."))


class StorageFault(Refusal):
    """A file on this machine cannot be read or written."""

    def __init__(self, message: str) -> None:
        super().__init__(message, status=507, code="storage")


class DiskFull(StorageFault):
    pass
