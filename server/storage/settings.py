"""Small JSON values by name. Their layout is part of the database's version."""

import json
from typing import Any

from server.storage.database import Database


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._database.rows("SELECT value FROM settings WHERE key = ?", key)
        try:
            return json.loads(rows[0]["value"]) if rows else default
        except ValueError:
            raise self._database.damaged() from None

    def put(self, key: str, value: Any) -> None:
        self._database.rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))
