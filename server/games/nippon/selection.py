"""Reads what a screen has selected from its query string."""

from collections.abc import Iterable
from typing import TypeVar

from server.companion import Query

T = TypeVar("T")


def chosen(query: Query, key: str, options: Iterable[T]) -> T | None:
    """Anything else counts as nothing chosen, since an old link may outlive what it pointed to."""
    return next((option for option in options if str(option) == query.get(key)), None)
