"""Why a command is turned away. Every message is written for players."""


class RuleError(ValueError):
    """The rules do not allow this. With `can_overrule`, the players may do it all the same."""

    def __init__(self, message: str, *, code: str = "illegal", can_overrule: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.can_overrule = can_overrule


class Malformed(RuleError):
    """Not a command or value at all: a field is missing, or has the wrong form."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="malformed")


class MissingValue(RuleError):
    """The command needs printed values that nobody has entered yet. Learn them, then give it again."""

    def __init__(self, *keys: str) -> None:
        super().__init__("This needs a value that is printed in your copy of the game.", code="ask")
        self.keys = keys
