"""A game as the steps that were played, an edit of one step, and what a mend makes of the game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from pydantic import Field

from core.commands import Strict
from core.errors import RuleError
from core.game import Position
from core.journal import Event, S, followed_events

StepKind = Literal["played", "struck", "mend"]
"""A struck step keeps its words and does nothing. A `mend` is the log's line about a change to earlier steps."""

MOST_EDITS = 5000
_MOST_ADDED = 50


class Edit(Strict):
    """What becomes of one step. With no `command`, it stays as it was given."""

    step: int = Field(description="The revision that the step produced. A step that a mend added is below zero.")
    command: dict[str, Any] | None = Field(default=None, description="Its replacement. Null strikes it out.")
    add_before: list[dict[str, Any]] = Field(default=[], max_length=_MOST_ADDED, description="Forgotten commands.")
    add_after: list[dict[str, Any]] = Field(default=[], max_length=_MOST_ADDED, description="The same, after it.")
    overrule: bool = False

    @property
    def replaces(self) -> bool:
        return "command" in self.model_fields_set

    def as_json(self) -> dict[str, Any]:
        given = self.model_dump(exclude_defaults=True)
        return given | {"command": self.command} if self.replaces else given


@dataclass(frozen=True)
class Past(Generic[S]):
    """A step that stands, between the positions before and after it."""

    step: int
    command: dict[str, Any]
    events: Sequence[Event]
    earlier: Position[S]
    later: Position[S]
    kind: StepKind = "played"

    @property
    def before(self) -> S:
        """The set-up has no state before it, and gives the one after."""
        return self.earlier.state if self.earlier.document else self.after

    @property
    def after(self) -> S:
        return self.later.state

    @property
    def followed(self) -> list[Event]:
        return followed_events(self.events)


@dataclass(frozen=True)
class Misfit(Generic[S]):
    """A later step that the rules refuse once the mend is made."""

    past: Past[S]
    fault: RuleError
    position: Position[S]
    waits_for_an_answer: bool = False
    """The step is not at fault. The game now asks something first, in `position`, which no later step answers."""


@dataclass
class Mended(Generic[S]):
    kept: int
    """How many of the first steps are untouched. `steps` follow them."""
    position: Position[S]
    steps: list[Past[S]] = field(default_factory=list)
    misfits: list[Misfit[S]] = field(default_factory=list)
    """They are struck out in `steps`. So is all that follows one that waits for an answer."""
    needless: list[Past[S]] = field(default_factory=list)
    """Steps that the mended game has no more use for, such as a choice that has become forced. They are struck out."""
    lost_draws: int = 0
