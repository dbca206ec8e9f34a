class Refusal(Exception):
    """A request that cannot be met. The message names the cause and what to do."""

    def __init__(self, message: str, *, status: int = 400, code: str = "refused") -> None:
        super().__init__(message)
        self.status = status
        self.code = code


class NotFound(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, status=404, code="not_found")
