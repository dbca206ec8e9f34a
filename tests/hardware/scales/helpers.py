"""What the scale tests share."""

import time
from contextlib import contextmanager
from dataclasses import dataclass, field

from hardware.scales.live import LiveScale


def wait_for(condition, meanwhile=None, seconds=30):
    """Patient, so that a busy machine is slow and not wrong."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        if meanwhile:
            meanwhile()
        time.sleep(0.01)


def sics(grams):
    return f"S S {grams:10.1f} g\r\n".encode()


@dataclass
class Watched:
    scale: LiveScale | None = None
    events: list = field(default_factory=list)
    changes: list = field(default_factory=list)

    @property
    def status(self):
        return self.scale.status

    @property
    def news(self):
        return [(event.kind, event.count, event.pad) for event in self.events]


@contextmanager
def watching(settings, opener=None):
    watched = Watched()
    watched.scale = LiveScale(settings, watched.events.append, lambda: watched.changes.append(watched.status), opener)
    watched.scale.start()
    try:
        yield watched
    finally:
        watched.scale.stop()
