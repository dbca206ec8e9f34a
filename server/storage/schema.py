"""The database's tables, as the upgrades that build them. A new file runs them all, and an old one those it lacks.

To change the schema or the layout of a setting, append an upgrade. Never edit one that was released.
"""

import sqlite3
from collections.abc import Callable

from core.names import name_key

APPLICATION_ID = 0x5357414D
Upgrade = Callable[[sqlite3.Connection], None]


def _execute(connection: sqlite3.Connection, script: str) -> None:
    # `executescript` would commit the transaction that makes an upgrade all or nothing.
    for statement in script.split(";"):
        connection.execute(statement)


def _create_tables(connection: sqlite3.Connection) -> None:
    script = f"""
        CREATE TABLE games (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, format INTEGER NOT NULL, started REAL NOT NULL,
            played REAL NOT NULL, over INTEGER NOT NULL, summary TEXT NOT NULL, tallies TEXT NOT NULL DEFAULT '{{}}'
        );
        CREATE INDEX games_by_time ON games (played);
        CREATE INDEX games_unfinished ON games (over, played);
        CREATE TABLE steps (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL, id TEXT NOT NULL,
            at REAL NOT NULL, command TEXT NOT NULL, events TEXT NOT NULL, scores TEXT NOT NULL,
            PRIMARY KEY (game, revision)
        );
        CREATE TABLE seats (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, name TEXT NOT NULL,
            kind TEXT NOT NULL, started REAL NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL
        );
        CREATE INDEX seats_by_game ON seats (game);
        CREATE INDEX seats_by_player ON seats (player, started);
        CREATE TABLE pictures (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, round INTEGER NOT NULL, moment TEXT NOT NULL,
            profile TEXT NOT NULL, at REAL NOT NULL, size INTEGER NOT NULL, jpeg BLOB NOT NULL,
            PRIMARY KEY (game, round, moment)
        );
        CREATE INDEX pictures_by_age ON pictures (at, size);
        CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
        PRAGMA application_id = {APPLICATION_ID}
    """
    _execute(connection, script)


def _add_the_bin_and_mends(connection: sqlite3.Connection) -> None:
    """Version 1 also counted a team with no name as a player, and a game with no points as won by all."""
    script = """
        ALTER TABLE games ADD COLUMN deleted REAL;
        CREATE INDEX games_in_bin ON games (deleted) WHERE deleted IS NOT NULL;
        CREATE INDEX games_by_start ON games (started);
        ALTER TABLE games ADD COLUMN rematch_of TEXT;
        CREATE INDEX games_by_rematch ON games (rematch_of) WHERE rematch_of IS NOT NULL;
        ALTER TABLE steps ADD COLUMN silent INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE steps ADD COLUMN rewrite TEXT;
        CREATE TABLE renamed (player TEXT PRIMARY KEY, name TEXT NOT NULL);
        CREATE TEMP VIEW standings AS
            SELECT games.id AS game, value AS standing FROM games,
            json_each(CASE WHEN json_valid(summary) THEN summary ELSE '{}' END, '$.standings');
        DELETE FROM seats WHERE (game, player) IN (SELECT game, json_extract(standing, '$.colour') FROM standings);
        UPDATE seats SET won = 0 WHERE game NOT IN (SELECT game FROM standings WHERE json_extract(standing, '$.score'));
        DROP VIEW standings
    """
    _execute(connection, script)


def _name_cameras_by_number(connection: sqlite3.Connection) -> None:
    """Version 2 took `dshow:0` for camera 0. From version 3, a mend's `rewrite` may also hold differences."""
    connection.execute("""UPDATE settings SET value = replace(value, '"dshow:', '"') WHERE key = 'camera'""")


def _forget_a_closed_filling(connection: sqlite3.Connection) -> None:
    """The setting `box` now holds only a round that is under way, and its doubts name two pads or none."""
    connection.execute("DELETE FROM settings WHERE key = 'box' AND value LIKE '%\"closed\": true%'")
    connection.execute("""UPDATE settings SET value = replace(value, '"pads": []', '"pads": null') WHERE key = 'box'""")


def _give_players_ids(connection: sqlite3.Connection) -> None:
    """Until now a name was the player. It becomes their id, since the BG Stats app knows them by it."""
    script = """
        CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL, merged_into TEXT);
        CREATE UNIQUE INDEX players_by_name ON players (key) WHERE merged_into IS NULL;
        CREATE TABLE played_as (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, key TEXT NOT NULL, player TEXT NOT NULL,
            PRIMARY KEY (game, key)
        );
        ALTER TABLE seats ADD COLUMN played_as TEXT NOT NULL DEFAULT '';
        CREATE TEMP TABLE names AS
            SELECT game, given, coalesce(renamed.name, given) AS present FROM (
                SELECT games.id AS game, started, json_extract(value, '$.name') AS given
                FROM games, json_each(CASE WHEN json_valid(summary) THEN summary ELSE '{}' END, '$.standings')
                WHERE json_extract(value, '$.human') AND casefold(given) != json_extract(value, '$.colour')
            ) LEFT JOIN renamed ON renamed.player = casefold(given) ORDER BY started DESC;
        INSERT INTO names SELECT game, name, name FROM seats WHERE game NOT IN (SELECT game FROM names);
        CREATE INDEX names_by_game ON names (game);
        INSERT OR IGNORE INTO players SELECT casefold(present), present, name_key(present), NULL FROM names;
        INSERT OR IGNORE INTO played_as SELECT game, name_key(given), id
            FROM names JOIN players ON key = name_key(present) AND merged_into IS NULL;
        UPDATE seats SET player = name_key(name), played_as = coalesce(
            (SELECT name_key(given) FROM names WHERE names.game = seats.game AND casefold(present) = seats.player), ''
        );
        DELETE FROM seats WHERE played_as = '';
        DROP TABLE names;
        DROP TABLE renamed
    """
    connection.create_function("casefold", 1, str.casefold)
    connection.create_function("name_key", 1, name_key)
    _execute(connection, script)


UPGRADES: tuple[Upgrade, ...] = (
    _create_tables,
    _add_the_bin_and_mends,
    _name_cameras_by_number,
    _forget_a_closed_filling,
    _give_players_ids,
)
"""The upgrade at index N takes a database from version N to N + 1."""
VERSION = len(UPGRADES)


def upgrade(connection: sqlite3.Connection) -> None:
    """Brings the database to `VERSION`. If an upgrade fails, the file stays as it was."""
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) == VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in UPGRADES[version:]:
            step(connection)
        connection.execute(f"PRAGMA user_version = {VERSION}")
