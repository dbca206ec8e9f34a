"""How a game's stored state changes its shape from one release to the next."""

from collections.abc import Callable, Mapping
from copy import deepcopy

from pydantic import BaseModel, ConfigDict

from core.changes import Document

FORMAT_KEY = "state_format"

Upgrade = Callable[[Document], None]
"""Changes a state's JSON, in place, from one format to the next."""


class Stored(BaseModel):
    """A part of a state. An unknown key is an error, so that a renamed field cannot fall back to its default."""

    model_config = ConfigDict(extra="forbid")


def only_gained_defaults(document: Document) -> None:
    """The upgrade for a format whose new fields all have the right default for an old game."""


def format_of(document: Document) -> int:
    return int(document.get(FORMAT_KEY, 1))


def upgraded(document: Document, upgrades: Mapping[int, Upgrade], newest: int) -> Document:
    """The state in the newest format. The given document is left as it was stored."""
    stored = format_of(document)
    if stored > newest:
        raise ValueError(f"the state has format {stored}, and the newest known is {newest}")
    if stored == newest:
        return document
    document = deepcopy(document)
    for format in range(stored, newest):
        upgrades.get(format, only_gained_defaults)(document)
    return document | {FORMAT_KEY: newest}
