"""Commands, and their reading from JSON."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from inspect import getmodule
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    ModelWrapValidatorHandler,
    ValidationError,
    create_model,
    model_validator,
)

from core.errors import RuleError, refusal
from core.journal import Event, Journal, S

M = TypeVar("M", bound=BaseModel)
S_co = TypeVar("S_co", covariant=True)
EarlierGames = Callable[[str], Iterable[tuple[int, Mapping[str, Any]]]]
"""For a player's name: their seat and the tallies, in each of their finished games of this kind."""


class Strict(BaseModel):
    """Input from outside: a misspelt field is refused, not ignored, and so is `true` for a number."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_flags_as_numbers(cls, raw: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Pydantic's strict mode would do this, but would also refuse "3", which forms send."""
        model = validate(raw)
        if name := _flag_read_as_number(raw, model, ""):
            place = name.replace("_", " ")
            raise refusal("malformed.field", "Check “{place}”: it must be a number, not true or false.", place=place)
        return model


def _flag_read_as_number(raw: Any, read: Any, name: str) -> str:
    """The name of the field where that happened, or nothing."""
    parts: Iterable[tuple[Any, Any, str]] = ()
    if isinstance(raw, bool):
        return name if type(read) in (int, float) else ""
    if isinstance(raw, dict) and isinstance(read, BaseModel):
        fields = type(read).model_fields.items()
        given = ((key, field) for field, info in fields for key in (field, *_aliases(info.validation_alias)))
        parts = ((raw[key], getattr(read, field), key) for key, field in given if key in raw)
    elif isinstance(raw, dict | list) and isinstance(read, dict | list | tuple):
        values = (each.values() if isinstance(each, dict) else each for each in (raw, read))
        parts = ((sent, kept, name) for sent, kept in zip(*values, strict=False))
    return next(filter(None, (_flag_read_as_number(*part) for part in parts)), "")


def _aliases(alias: object) -> list[str]:
    return [each for each in (alias.choices if isinstance(alias, AliasChoices) else [alias]) if isinstance(each, str)]


class PastStep(Protocol[S_co]):
    """A step of the game so far, as a correction sees it when it looks for its place."""

    @property
    def events(self) -> Sequence[Event]: ...

    @property
    def before(self) -> S_co: ...

    @property
    def after(self) -> S_co: ...


class Command(Strict, Generic[S]):
    """Something a player asks for. In JSON it is `{"type": name, ...its fields}`."""

    type_name: ClassVar[str]
    """Set by the class statement, as in `class Take(Command[State], name="take")`."""
    by_sensor: ClassVar[bool] = False
    """When such a step says nothing, Undo passes over it, Redo outlasts it, and it makes no tap stale."""
    overrule: bool = False
    learn: dict[str, Any] = {}
    """Printed values that the command was refused for lacking. They are entered in the same step, before it runs."""

    def __init_subclass__(cls, name: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        if name:
            cls.type_name = name

    def run(self, journal: Journal[S]) -> None:
        """Checks the rules, changes `journal.state`, and records events."""
        raise NotImplementedError

    def subject(self) -> Hashable | None:
        """The one thing that this touches, such as a player's points.

        A quick run of commands on one subject is one Undo step. Commands on different subjects do not make
        each other stale.
        """
        return None

    def carried(self, then: S, now: S) -> "Command[S] | None":
        """This command, first given in `then`, as it reads in `now` after an earlier step was mended.

        None if it has become needless. Raises RuleError if it would now mean something else.
        """
        return self

    def belongs_before(self, past: Sequence[PastStep[S]]) -> int | None:
        """For a correction: the index of the step that it should have come before, or None to run it now.

        The correction then also comes before whatever `settle` did after the previous step. So `len(past)` puts it
        between the last command and that command's `settle`.
        """
        return None

    def as_given_earlier(self, state: S) -> "Command[S]":
        """This correction, given in `state`, as it reads at the place where it belongs."""
        return self

    @classmethod
    def is_correction(cls) -> bool:
        return cls.belongs_before is not Command.belongs_before

    def as_json(self) -> dict[str, Any]:
        return {"type": self.type_name, **self.model_dump(mode="json", by_alias=True, exclude_defaults=True)}

    @classmethod
    def json_model(cls) -> type[Self]:
        """The command as it is sent, with its `type` as a field. For schemas."""
        tag: Any = Literal[cls.type_name]
        return create_model(cls.__name__, __base__=cls, __doc__=cls.__doc__, type=(tag, ...))


class Setup(Command[S], name="setup"):
    """The first command of a game: its players and options."""

    def blank(self) -> S:
        """The state that `run` starts from. The seed and the edition are filled in afterwards."""
        raise NotImplementedError

    def again(self) -> Self:
        """The set-up of a rematch."""
        return self

    def carry_over(self, state: S) -> Self:
        """The set-up of a rematch, with what the players changed while `state` was played."""
        return self

    def catch_up(self, state: S, past: EarlierGames) -> Command[S] | None:
        """For a game that is resumed after others were played: a sensor's command that recalls them afresh."""
        return None

    def recall(self, state: S, past: EarlierGames) -> None:
        """Copies into the blank state what the game needs of earlier games, such as a personal best."""


class Learn(Command[Any], name="learn"):
    """Enters printed values, in any game. A blank goes back to the default, or to being asked for."""

    values: dict[str, Any]

    def carried(self, then: Any, now: Any) -> "Learn":
        """An answer that made a list longer adds the same entries to that list as it now is."""
        values = dict(self.values)
        for key, value in self.values.items():
            old, new = then.known(key), now.known(key)
            if all(isinstance(each, list) for each in (value, old, new)) and value[: len(old)] == old:
                values[key] = new if len(new) >= len(value) else new + value[len(old) :]
        return Learn(values=values)


def commands_in(*modules: ModuleType) -> list[type[Command[Any]]]:
    """Every command that these modules define, except a set-up."""
    classes = (each for module in modules for each in vars(module).values() if getmodule(each) is module)
    commands = (each for each in classes if isinstance(each, type) and issubclass(each, Command))
    return [each for each in commands if "type_name" in vars(each) and not issubclass(each, Setup)]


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
        problem = first["msg"].removeprefix("Value error, ").rstrip(".")
        if place:
            raise refusal("malformed.field", "Check “{place}”: {problem}.", place=place[:60], problem=problem) from None
        raise refusal("malformed.body", "{problem}.", problem=problem) from None
