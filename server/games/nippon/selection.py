"""Reads what a screen has selected from its query string."""

from collections.abc import Iterable
from typing import TypeVar

from server.companion import Query

T = TypeVar("T")


def chosen(query: Query, key: str, options: Iterable[T]) -> T | None:
    """The option that the query names, or None. An old link may name an option that is gone."""
    return next((option for option in options if str(option) == query.get(key)), None)
