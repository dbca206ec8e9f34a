"""What a game gives the server: its rules, and what its pages need."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from core.edition import Edition
from core.game import Position, Rules
from core.journal import S
from server.table.throws import Throws

Query = Mapping[str, str]
"""The page's query string: what this one screen has selected or opened."""

T = TypeVar("T")


def chosen(query: Query, key: str, options: Iterable[T]) -> T | None:
    """The option that the query names, or None. An old link may name an option that is gone."""
    return next((option for option in options if str(option) == query.get(key)), None)


@dataclass(frozen=True)
class Tool:
    """A page that needs no tracked game, such as a calculator. Its template is `<slug>.html`."""

    slug: str
    title: str
    blurb: str
    context: Callable[[Query, Edition], Mapping[str, Any]] = lambda query, edition: {}
    """The template's variables. A RuleError raised here is shown as the page's message."""


@dataclass(frozen=True)
class Companion(Generic[S]):
    """Templates are in the game's `templates/` (`new.html`, `play.html`), and other files in its `static/`."""

    rules: Rules[S]
    blurb: str
    view: Callable[[Position[S], Query], Mapping[str, Any]]
    """The variables of `play.html`."""
    new_view: Callable[[Query, Edition], Mapping[str, Any]] = lambda query, edition: {}
    """The variables of `new.html`."""
    tools: tuple[Tool, ...] = field(default=())
    throws: Throws[S] | None = None
    """For a game whose pieces are thrown in front of the camera."""
