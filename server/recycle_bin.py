"""Deleted games and tables, which can be brought back for a month."""

import time
from dataclasses import dataclass

from server.backup import use_table_if_none
from server.play.merging import merge_game
from server.services import Services
from server.storage.games import BinnedGame
from server.storage.profiles import BinnedProfile

KEPT_DAYS = 30
_DAY = 24 * 3600


@dataclass(frozen=True)
class BinContents:
    """Each list has the latest deletion first."""

    games: list[BinnedGame]
    tables: list[BinnedProfile]


def contents(app: Services, limit: int, offset: int = 0) -> BinContents:
    """`limit` and `offset` count games."""
    expire(app)
    tables = sorted(app.profiles.binned(), key=lambda table: -table.deleted)
    return BinContents(app.games.rows.binned(limit, offset), tables)


def bring_back_game(app: Services, binned_id: str) -> str:
    """Returns the game's id. If its old one has been used again since, it is merged as an import would be."""
    games, rows = app.games, app.games.rows
    with games.lock:
        binned = rows.binned_game(binned_id)
        if not rows.exists(binned.former_id):
            rows.bring_back(binned)
            games.on_change(binned.former_id)
            return binned.former_id
        steps, pictures = rows.steps(binned.id), app.pictures.of_game(binned.id)
        with app.database.transaction():
            rows.erase(binned.id)  # First, so that its pictures do not count twice against the budget.
            return merge_game(games, binned.former_id, binned.kind, binned.format, steps, pictures).game


def bring_back_table(app: Services, binned_id: str) -> str:
    id = app.profiles.bring_back(binned_id)
    use_table_if_none(app, id)
    app.changes.announce("history", "table")
    return id


def expire(app: Services) -> None:
    _purge(app, time.time() - KEPT_DAYS * _DAY)


def empty(app: Services) -> None:
    _purge(app, float("inf"))
    app.changes.announce("history")


def _purge(app: Services, deleted_before: float) -> None:
    app.games.rows.purge(deleted_before)
    app.profiles.purge(deleted_before)
