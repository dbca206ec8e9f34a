"""Everything that one running server is made of, wired together."""

from pathlib import Path

from server.access import Access
from server.changes import Changes
from server.games import COMPANIONS
from server.play.editions import Editions
from server.play.games import Games
from server.storage.database import FILE_NAME, Database
from server.storage.folder import FolderLock
from server.storage.games import GameRows
from server.storage.pictures import Pictures
from server.storage.settings import Settings


class Services:
    def __init__(self, folder: Path, *, demo: bool = False) -> None:
        self.folder = folder
        self.is_demo = demo
        self.addresses: list[str] = []
        """Where other devices reach this server, likeliest first."""
        self._lock = FolderLock(folder)
        self.database = Database(folder / FILE_NAME)
        self.settings = Settings(self.database)
        self.pictures = Pictures(self.database)
        self.changes = Changes()
        self.access = Access(self.settings)
        self.editions = Editions(self.settings, samples=demo)
        rules = {kind: companion.rules for kind, companion in COMPANIONS.items()}
        self.games = Games(GameRows(self.database), self.editions, rules)
        self.games.on_change = self._game_changed

    def close(self) -> None:
        self.changes.close()
        self.database.close()
        self._lock.release()

    def _game_changed(self, game: str) -> None:
        self.changes.announce(f"game:{game}", "history")
