"""The games on this server. A game is a folder here with a COMPANION, and its name in this list."""

from importlib import import_module
from typing import Any

from server.companion import Companion

_KINDS: list[str] = [
    "nenuphar",
    "namiji",
    "nippon",
    "drills",
]

COMPANIONS: dict[str, Companion[Any]] = {kind: import_module(f"{__name__}.{kind}").COMPANION for kind in _KINDS}
