"""What a game gives the server: its rules, and what its pages need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from core.edition import Edition
from core.game import Position, Rules
from core.journal import S
from server.show.scoreboard import Scoreboard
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
class Component:
    """One page of "Teach it your box": something in the box, and the printed values to read from it."""

    slug: str
    title: str
    where: str
    """A sentence or two: what to pick up, and where on it to look."""
    keys: Sequence[str]
    """The printed values, in the order that they are asked."""
    drawing: str
    """The template of an <svg>. It is given `component`, `fields`, `edition` and `context`."""
    group: str = ""
    """Components with the same group, such as the cards of a deck, share one line of the overview."""
    context: Mapping[str, Any] = field(default_factory=dict)
    controls: str = ""
    """A template to use in place of the usual controls. It is given the same, and names its inputs by key."""
    optional: bool = False
    """Play never stops for these values, so the box counts as taught without them."""
    unfinished: bool = False
    """More will be asked though every key has a value, as when a list has been entered only in part."""
    saved_by: Sequence[str] = ()
    """Options of a list that can only come last. Tapping one also saves the page."""


@dataclass(frozen=True)
class Companion(Generic[S]):
    """Templates are in the game's `templates/` (`new.html`, `play.html`), and other files in its `static/`."""

    rules: Rules[S]
    blurb: str
    view: Callable[[Position[S], Query], Mapping[str, Any]]
    """The variables of `play.html`."""
    new_view: Callable[[Query, Edition], Mapping[str, Any]] = lambda query, edition: {}
    """The variables of `new.html`."""
    query_for: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda command: {}
    """The query with which `play.html` shows a past command filled in, for the players to change it."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """For the options of its printed values, by their stored word: the address of an SVG symbol."""
    tools: tuple[Tool, ...] = field(default=())
    throws: Throws[S] | None = None
    """For a game whose pieces are thrown in front of the camera."""
    components: Callable[[Edition], Sequence[Component]] | None = None
    """The pages of "Teach it your box". Given the edition so far, since one answer may add or remove pages."""
    scoreboard: Callable[[Position[S]], Scoreboard] | None = None
    """What the big screen and the ending show of a throwing game, beyond its standings."""
    bests: Callable[[Iterable[tuple[int, Mapping[str, Any]]]], Sequence[tuple[str, str]]] = lambda games: ()
    """A player's personal bests, as labels and results. Given their seat and the tallies in each finished game."""
    bgg_id: int = 0
    """The game's number at BoardGameGeek, if it is known for sure."""
