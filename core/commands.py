"""Commands, and their reading from JSON."""

from collections.abc import Mapping
from inspect import getmodule
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from core.errors import RuleError, refusal
from core.journal import Journal, S
from core.messages import msg

M = TypeVar("M", bound=BaseModel)


class Strict(BaseModel):
    """Input from outside: a misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Command(Strict, Generic[S]):
    """Something a player asks for. In JSON it is `{"type": name, ...its fields}`."""

    name: ClassVar[str]
    overrule: bool = False

    def __init_subclass__(cls, name: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        if name:
            cls.name = name

    def run(self, journal: Journal[S]) -> None:
        """Checks the rules, changes `journal.state`, and records events."""
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        return {"type": self.name, **self.model_dump(mode="json", by_alias=True, exclude_defaults=True)}

    @classmethod
    def json_model(cls) -> type[Self]:
        """The command as it is sent, with its `type` as a field. For schemas."""
        tag: Any = Literal[cls.name]
        return create_model(cls.__name__, __base__=cls, __doc__=cls.__doc__, type=(tag, ...))


class Setup(Command[S]):
    """The first command of a game: its players and options."""

    name = "setup"

    def blank(self) -> S:
        """The state that `run` starts from. The seed and the edition are filled in afterwards."""
        raise NotImplementedError


class Learn(Command[Any], name="learn"):
    """Enters printed values, in any game. A blank goes back to the default, or to being asked for."""

    values: dict[str, Any]


def commands_in(*modules: ModuleType) -> list[type[Command[Any]]]:
    """Every command that these modules define, except a set-up."""
    classes = (each for module in modules for each in vars(module).values() if getmodule(each) is module)
    commands = (each for each in classes if isinstance(each, type) and issubclass(each, Command))
    return [each for each in commands if "name" in vars(each) and not issubclass(each, Setup)]


def parse(model: type[M], raw: Mapping[str, Any]) -> M:
    """Validates outside input, and says in one sentence what is wrong with it."""
    try:
        return model.model_validate(raw)
    except ValidationError as fault:
        first = fault.errors(include_url=False)[0]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, RuleError):
            raise cause from None
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"]).replace("_", " ")
        problem = first["msg"].removeprefix(msg("Value error, ")).rstrip(".")
        if place:
            raise refusal("malformed.field", "Check “{place}”: {problem}.", place=place[:60], problem=problem) from None
        raise refusal("malformed.body", "{problem}.", problem=problem) from None
