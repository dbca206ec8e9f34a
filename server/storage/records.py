"""What History and Players ask of the stored games. Nothing here writes."""

from dataclasses import dataclass

from core.names import name_key
from server.storage.database import Database


@dataclass(frozen=True)
class GameFilter:
    """An empty field lets every game through."""

    kind: str = ""
    player: str = ""
    over: bool | None = None


@dataclass(frozen=True)
class HeadToHead:
    """The finished games that a player has had with one other."""

    rival: str
    games: int
    wins: int
    losses: int
    """The games that the rival won. One that both won counts for neither."""


_FILTERED = """FROM games WHERE deleted IS NULL AND ?1 IN ('', kind) AND (?3 IS NULL OR over = ?3)
    AND (?2 = '' OR id IN (SELECT game FROM seats WHERE player = ?2))"""


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, wanted: GameFilter) -> int:
        return int(self._database.rows(f"SELECT count(*) {_FILTERED}", *_values(wanted))[0][0])

    def newest(self, wanted: GameFilter, limit: int, offset: int) -> list[str]:
        sql = f"SELECT id {_FILTERED} ORDER BY played DESC LIMIT ?4 OFFSET ?5"
        return [row[0] for row in self._database.rows(sql, *_values(wanted), limit, offset)]

    def pictured_rounds(self, game: str) -> list[int]:
        sql = "SELECT round FROM pictures WHERE game = ? AND moment = 'end' ORDER BY round"
        return [row[0] for row in self._database.rows(sql, game)]

    def head_to_head(self, name: str, limit: int) -> list[HeadToHead]:
        sql = """SELECT rival.name, count(*), sum(own.won > rival.won), sum(own.won < rival.won), max(own.started)
            FROM seats own JOIN seats rival ON rival.game = own.game AND rival.player != own.player
            WHERE own.player = ? AND own.over GROUP BY rival.player ORDER BY 2 DESC, 5 DESC LIMIT ?"""
        return [HeadToHead(*row[:4]) for row in self._database.rows(sql, name_key(name), limit)]


def _values(wanted: GameFilter) -> tuple[str, str, bool | None]:
    return wanted.kind, name_key(wanted.player), wanted.over
