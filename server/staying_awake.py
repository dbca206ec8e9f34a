"""Keeps the computer from sleeping while a game is open. Nobody touches it in play, so it would doze off."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from server.storage.games import GameRows

ABANDONED_AFTER_SECONDS = 2 * 3600
_CHECK_SECONDS = 20.0


def _no_sleep() -> AbstractContextManager[Any]:
    from wakepy import keep  # Imported when first needed, since every start would wait for it.

    # A system that offers no way to stay awake, such as a bare Raspberry Pi, does not sleep by itself either.
    return keep.running(on_fail="pass")


class StayingAwake:
    """It has a thread of its own, since Windows ties the request to the thread that made it."""

    def __init__(self, games: GameRows, no_sleep: Callable[[], AbstractContextManager[Any]] = _no_sleep) -> None:
        self._games, self._no_sleep = games, no_sleep
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="awake", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(2)

    def _run(self) -> None:
        while not self._stopping.wait(_CHECK_SECONDS):
            if self._has_an_open_game():
                with self._no_sleep():
                    while not self._stopping.wait(_CHECK_SECONDS) and self._has_an_open_game():
                        pass

    def _has_an_open_game(self) -> bool:
        latest = self._games.newest(1, unfinished=True)
        return any(time.time() - game.played < ABANDONED_AFTER_SECONDS for game in latest)
