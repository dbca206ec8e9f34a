"""Why a command is turned away. Every message is written for players."""

from core.messages import Message, msg


class RuleError(ValueError):
    """The rules do not allow this. With `can_overrule`, the players may do it all the same."""

    def __init__(self, message: str, *, code: str = "illegal", can_overrule: bool = False, reason: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.reason = reason or code
        """Names the one rule, where several share a `code`: `illegal.not_in_pile`."""
        self.can_overrule = can_overrule


class Malformed(RuleError):
    """Not a command or value at all: a field is missing, or has the wrong form."""

    def __init__(self, message: str, *, reason: str = "") -> None:
        super().__init__(message, code="malformed", reason=reason)


class MissingValue(RuleError):
    """The command needs printed values that nobody has entered yet. Learn them, then give it again."""

    def __init__(self, *keys: str) -> None:
        super().__init__(msg("This needs a value that is printed in your copy of the game."), code="ask")
        self.keys = keys


def refusal(reason: str, template: str, /, **values: object) -> RuleError:
    """What can never be done: raise it. `reason` is `code` or `code.detail`, and never changes once released."""
    message = template if isinstance(template, Message) else msg(template, **values)
    code = reason.partition(".")[0]
    return Malformed(message, reason=reason) if code == "malformed" else RuleError(message, code=code, reason=reason)


def objection(reason: str, template: str, /, **values: object) -> RuleError:
    """A rule that the players may overrule: give it to `Journal.enforce`, or show it as why a choice is closed."""
    broken = refusal(reason, template, **values)
    broken.can_overrule = True
    return broken
