"""Rules are stated once, as objections: a command enforces them, and a screen shows them as reasons."""

from collections.abc import Iterable
from typing import NamedTuple

from core.journal import Journal
from core.nippon.state import Game


class Objection(NamedTuple):
    """A rule that would be broken. Factory abilities bend the rules, so players may overrule any of them."""

    code: str
    text: str


def enforce(journal: Journal[Game], objections: Iterable[Objection]) -> None:
    for objection in objections:
        journal.require(False, objection.text, code=objection.code)
