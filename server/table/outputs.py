"""All that the referee can ask for."""

from dataclasses import dataclass

from server.table.throws import NextRound, Report, Score
from vision.reading import Image


@dataclass(frozen=True)
class JoinRound:
    """The filling becomes the throws of the game's present round. Its start picture is to be kept."""

    picture: Image | None


@dataclass(frozen=True)
class SendReport:
    report: Report
    picture: Image | None
    """To be kept as the round's end picture."""


@dataclass(frozen=True)
class RestartWatcher:
    """The watcher is to forget its round, and take a new start picture."""


Output = JoinRound | SendReport | Score | NextRound | RestartWatcher
