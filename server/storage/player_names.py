"""Players who were renamed or merged. Games keep the names that they were played under."""

from collections.abc import Mapping

from core.messages import msg
from core.names import checked_name
from server.errors import NotFound, Refusal
from server.storage.database import Database


class PlayerNames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self, name: str) -> str:
        rows = self._database.rows("SELECT name FROM renamed WHERE player = ?", name.casefold())
        return str(rows[0][0]) if rows else name

    def all(self) -> dict[str, str]:
        """Each name now in use, by the one that games were played under."""
        return {row[0]: row[1] for row in self._database.rows("SELECT player, name FROM renamed")}

    def rename(self, old: str, new: str) -> str:
        """If somebody has the new name, the two become one player. Returns the name as it is stored."""
        new = checked_name(new)
        with self._database.transaction():
            self._check(old, new)
            earlier = [player for player, name in self.all().items() if name.casefold() == old.casefold()]
            for player in {*earlier, old.casefold(), new.casefold()}:
                self._database.rows("INSERT OR REPLACE INTO renamed VALUES (?, ?)", player, new)
            sql = "UPDATE seats SET player = ?1, name = ?2 WHERE player IN (?1, ?3)"
            self._database.rows(sql, new.casefold(), new, old.casefold())
        return new

    def add_missing(self, renamed: Mapping[str, str]) -> None:
        """From a backup. A name that is in use here stays as it is."""
        sql = "INSERT OR IGNORE INTO renamed SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM seats WHERE player = ?1)"
        with self._database.transaction():
            for player, name in renamed.items():
                self._database.rows(sql, player, self.current(name))

    def _check(self, old: str, new: str) -> None:
        if not self._database.rows("SELECT 1 FROM seats WHERE player = ? LIMIT 1", old.casefold()):
            raise NotFound(msg("Nobody of that name has played. Look in Players."))
        if (other := self.current(new)).casefold() not in (old.casefold(), new.casefold()):
            raise Refusal(
                msg("“{name}” is an earlier name of {other}. Choose another name.", name=new, other=other), status=409
            )
        together = """SELECT 1 FROM seats one JOIN seats other USING (game)
            WHERE one.player = ? AND other.player = ? AND one.player != other.player LIMIT 1"""
        if self._database.rows(together, old.casefold(), new.casefold()):
            raise Refusal(
                msg("{one} and {other} played in the same game, so they cannot be one player.", one=old, other=new),
                status=409,
            )
