"""Everything that one running server is made of, wired together."""

import secrets
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from core.game import Position
from server.access import Access
from server.demo.demo import Demo
from server.games import COMPANIONS
from server.notifier import Notifier
from server.play.editions import Editions
from server.play.games import Games
from server.storage.database import FILE_NAME, Database
from server.storage.folder import TABLES, FolderLock
from server.storage.games import GameRows
from server.storage.pictures import Pictures
from server.storage.profiles import Profiles
from server.storage.scratch import remove_scratch
from server.storage.settings import Settings
from server.table.learning import LearningFromPlay
from server.table.live_table import LiveTable
from server.table.photo import PhotoRounds
from server.table.snapshot import TableSnapshot
from server.wizard.draft_store import DraftStore
from server.wizard.trial import Trial
from server.wizard.wizard import Wizard


class Ports(NamedTuple):
    http: int
    https: int


class Services:
    def __init__(self, folder: Path, *, demo: bool = False) -> None:
        """With `demo`, games start from the made-up editions. No device is opened yet."""
        self.folder = folder
        self.is_demo = demo
        self.addresses: list[str] = []
        """Where other devices reach this server, likeliest first."""
        self.lasting_address: str | None = None
        """This server by the computer's name, which outlasts a new address where the network knows such names."""
        self.ports: Ports | None = None
        """None unless HTTPS is served too."""
        self._lock = FolderLock(folder)
        try:
            self.database = Database(folder / FILE_NAME)
        except BaseException:
            self._lock.release()
            raise
        self.settings = Settings(self.database)
        self.pictures = Pictures(self.database)
        self.profiles = Profiles(folder / TABLES)
        self.profiles.remove_litter()
        remove_scratch(folder)
        self.changes = Notifier()
        self.access = Access(self.settings)
        self.editions = Editions(self.settings, samples=demo)
        rules = {kind: companion.rules for kind, companion in COMPANIONS.items()}
        self.games = Games(GameRows(self.database), self.editions, rules)
        for each in rules.values():
            self.games.renew_old_summaries(each)
        throws = {kind: companion.throws for kind, companion in COMPANIONS.items() if companion.throws}
        announce = partial(self.changes.announce, "table")
        self.kinds_with_throws = list(throws)
        self.table = LiveTable(self.games, throws, self.settings, self.pictures, self.profiles, announce)
        self.devices = self.table.devices
        self.learning = LearningFromPlay(self.games.rows, self.pictures, self.profiles, self.settings)
        self.photo_rounds = PhotoRounds(self.games, self.pictures, self.devices, self.learning, self.table.throws_of)
        self.wizard = Wizard(self.devices, self.profiles, DraftStore(self.database), announce)
        self.trial = Trial(self.devices)
        self.demo: Demo | None = None
        self.games.on_change = self._game_changed
        self.games.on_start = self._game_started

    def start_demo(self, seed: int | None = None) -> None:
        self.demo = Demo(self.table, self.games, self.wizard, secrets.randbits(32) if seed is None else seed)
        self.demo.open(self.profiles)
        self.table.start(resume=False)  # The simulated box starts empty, whatever was in it last time.

    def give_camera(self, game: str) -> None:
        self.table.give_to(game)
        self.wizard.leave()

    def table_snapshot(self) -> TableSnapshot:
        return self.table.snapshot(self.demo.autoplay if self.demo else None)

    def kept_picture(self, game: str, position: Position[Any]) -> str | None:
        """The address of the box's picture after the present round's latest throw."""
        throws = COMPANIONS[position.rules.kind].throws
        round = throws.view(position) if throws else None
        if not (round and round.layout):
            return None
        picture = self.pictures.showing(game, round.number, (frog.key for frog in round.frogs))
        return picture and f"/api/games/{game}/rounds/{round.number}/{picture.moment}.jpg?taken={picture.at}"

    def round_picture(self, game: str, round: int, moment: str) -> bytes | None:
        """After a retake and an undo, a round's `end` is the earlier photo again."""
        if moment != "end" or not self.pictures.get(game, round, moment):
            return self.pictures.get(game, round, moment)
        position = self.games.timeline(game).position
        throws = COMPANIONS[position.rules.kind].throws
        if throws and (now := throws.view(position)).number == round:
            keys = [frog.key for frog in now.frogs]
        else:
            keys = [frog.get("key") for frog in self.games.rows.tallies(game).get(str(round), {}).get("frogs", ())]
        picture = self.pictures.showing(game, round, keys)
        return picture.jpeg if picture else None

    def close(self) -> None:
        self.changes.close()
        if self.demo:
            self.demo.stop()
        self.table.stop()
        self.database.close()
        self._lock.release()

    def _game_started(self, game: str, kind: str) -> None:
        if kind in self.kinds_with_throws:
            self.give_camera(game)

    def _game_changed(self, game: str) -> None:
        self.changes.announce(f"game:{game}", "history")
        self.table.game_changed(game)
