"""Tells the open screens, from any thread, that something they show has changed."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Listener:
    """One screen's subscription. Make it on the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._topics: set[str] = set()

    def tell(self, topic: str) -> None:
        with suppress(RuntimeError):  # The event loop has closed.
            self._loop.call_soon_threadsafe(self._note, topic)

    async def topics(self, timeout: float) -> list[str]:
        """What changed since the last call. A slow screen gets many changes as one, and holds up nobody."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._woken.wait()
        self._woken.clear()
        topics, self._topics = self._topics, set()
        return sorted(topics)

    def _note(self, topic: str) -> None:
        self._topics.add(topic)
        self._woken.set()


class Notifier:
    """`version` goes up with every announcement, so that a cached page can tell that it is out of date."""

    def __init__(self) -> None:
        self.version = 0
        self.closed = False
        self._listeners: set[Listener] = set()
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self._listeners)

    def announce(self, *topics: str) -> None:
        with self._lock:
            self.version += 1
            listeners = list(self._listeners)
        for listener in listeners:
            for topic in topics:
                listener.tell(topic)

    def close(self) -> None:
        self.closed = True
        self.announce("closing")

    @contextmanager
    def listening(self) -> Iterator[Listener]:
        listener = Listener()
        with self._lock:
            self._listeners.add(listener)
        try:
            yield listener
        finally:
            with self._lock:
                self._listeners.discard(listener)
