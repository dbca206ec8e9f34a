"""Who played: each player has an id, which outlasts their name.

A game's steps keep the names that it was played under. `played_as` says which player each of those names meant.
"""

import secrets
from typing import NamedTuple

from core.messages import msg
from core.names import checked_name, name_key
from server.errors import NotFound, Refusal
from server.storage.database import Database


class Player(NamedTuple):
    id: str
    name: str


_WITH_PRESENT_PLAYER = """played_as JOIN players own ON own.id = played_as.player
    JOIN players present ON present.id = coalesce(own.merged_into, own.id)"""
_PRESENT = f"SELECT played_as.key, present.id, present.name FROM {_WITH_PRESENT_PLAYER} WHERE game = ?"


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def in_game(self, game: str) -> dict[str, Player]:
        """Each player as they are known now, by the key of the name that they played under."""
        return {key: Player(id, name) for key, id, name in self._database.rows(_PRESENT, game)}

    def seat(self, game: str, name: str) -> Player:
        """Who `name` is in this game. In a new game, it is whoever has that name today."""
        if known := self.in_game(game).get(name_key(name)):
            return known
        self._note(game, name_key(name), self._named_or_new(Player(secrets.token_hex(8), name)))
        return self.in_game(game)[name_key(name)]

    def rename(self, old: str, new: str) -> str:
        """If somebody has the new name, the two become one player. Returns the name as it is stored."""
        new = checked_name(new)
        with self._database.transaction():
            self.forget_unused()
            player, other = self._named(old), self._named(new)
            if player is None:
                raise NotFound(msg("Nobody of that name has played. Look in Players."))
            if other not in (None, player):
                self._check_apart(old, new)
                self._database.rows("UPDATE players SET merged_into = ?1 WHERE ?2 IN (id, merged_into)", other, player)
            self._database.rows(
                "UPDATE players SET name = ?, key = ? WHERE id = ?", new, name_key(new), other or player
            )
            self._update_seats()
        return new

    def merged_into(self, name: str) -> list[Player]:
        sql = "SELECT id, name FROM players WHERE merged_into = ? ORDER BY key"
        return [Player(*row) for row in self._database.rows(sql, self._named(name))]

    def split(self, id: str) -> str:
        """Undoes a merge. Returns the name that the player has again."""
        with self._database.transaction():
            self.forget_unused()
            rows = self._database.rows("SELECT name FROM players WHERE id = ? AND merged_into IS NOT NULL", id)
            if not rows:
                raise NotFound(msg("Those players are already apart. Look in Players."))
            if self._named(name := rows[0][0]):
                raise Refusal(msg("Another player is called {name} now. Rename them first.", name=name), status=409)
            self._database.rows("UPDATE players SET merged_into = NULL WHERE id = ?", id)
            self._update_seats()
        return str(name)

    def copy_game(self, backup: "Players", game: str, copy: str) -> None:
        """Gives a restored game its players. One whose id is unknown here is whoever has their name."""
        sql = """SELECT played_as.key, id, name FROM played_as JOIN players ON id = player WHERE game = ?"""
        present = backup.in_game(game)
        with self._database.transaction():
            for key, id, name in backup._database.rows(sql, game):
                if not self._present_id(id):
                    here = self._present_id(present[key].id) or self._named_or_new(present[key])
                    if id == present[key].id:
                        id = here
                    else:
                        self._database.rows("INSERT INTO players VALUES (?, ?, ?, ?)", id, name, name_key(name), here)
                self._note(copy, key, id)
            self._update_seats(copy)

    def forget_unused(self) -> None:
        """A name is free again when all of its player's games are gone."""
        self._database.rows("""DELETE FROM players WHERE id NOT IN (SELECT player FROM played_as)
            AND id NOT IN (SELECT merged_into FROM players WHERE merged_into IS NOT NULL)""")

    def _named(self, name: str) -> str | None:
        sql = "SELECT id FROM players WHERE key = ? AND merged_into IS NULL"
        return next((row[0] for row in self._database.rows(sql, name_key(name))), None)

    def _present_id(self, id: str) -> str | None:
        sql = "SELECT coalesce(merged_into, id) FROM players WHERE id = ?"
        return next((row[0] for row in self._database.rows(sql, id)), None)

    def _named_or_new(self, player: Player) -> str:
        if known := self._named(player.name):
            return known
        self._database.rows("INSERT INTO players VALUES (?, ?, ?, NULL)", *player, name_key(player.name))
        return player.id

    def _note(self, game: str, key: str, player: str) -> None:
        self._database.rows("INSERT OR REPLACE INTO played_as VALUES (?, ?, ?)", game, key, player)

    def _update_seats(self, game: str = "") -> None:
        """`seats` repeats each player's present name, so that the lists need no joins."""
        sql = f"""UPDATE seats SET (player, name) = (SELECT present.key, present.name FROM {_WITH_PRESENT_PLAYER}
            WHERE played_as.game = seats.game AND played_as.key = seats.played_as)"""
        self._database.rows(f"{sql} WHERE game = ?1" if game else f"{sql} WHERE game != ?1", game)

    def _check_apart(self, one: str, other: str) -> None:
        together = "SELECT 1 FROM seats one JOIN seats other USING (game) WHERE one.player = ? AND other.player = ?"
        if self._database.rows(together, name_key(one), name_key(other)):
            raise Refusal(
                msg("{one} and {other} played in the same game, so they cannot be one player.", one=one, other=other),
                status=409,
            )
