"""One open port: finds the baud rate, polls if that is allowed, and notices when readings stop."""

from collections.abc import Callable

from hardware.scales.decoder import Decoder, legible
from hardware.scales.link import Link
from hardware.scales.protocols import BY_NAME, Tuning, tunings_to_try
from hardware.scales.readings import ScaleReading
from hardware.scales.settings import ScaleSettings

LOST_AFTER = 3.0
"""Seconds without a reading. An Arduino, which resets when its port is opened, takes about two to start."""

_GIBBERISH_PATIENCE = 1.2
_GIBBERISH_BYTES = 60
_STREAM_PATIENCE = 0.6
_ANSWER_PATIENCE = 0.5
_TRIES = 2  # Of each poll in a row, since the first may be spoilt by what another left in the scale's buffer.
_POLL_INTERVAL = 0.11  # Kern allows fewer than ten a second.


class Poller:
    """Asks for weights while a scale sends none by itself."""

    def __init__(self, polls: tuple[bytes, ...], now: float) -> None:
        self._polls = polls
        self._unanswered = 0
        self._due = now + _STREAM_PATIENCE
        self._sent_at: float | None = None
        """When the poll that awaits an answer was sent."""

    def hear(self, readings: list[ScaleReading], now: float) -> None:
        if not any(reading.kind in ("weight", "overload", "underload") for reading in readings):
            return
        if self._sent_at is None:
            self._due = now + _STREAM_PATIENCE
        else:
            self._due, self._sent_at = self._sent_at + _POLL_INTERVAL, None
            self._unanswered -= self._unanswered % _TRIES

    def next_poll(self, now: float) -> bytes:
        if not self._polls or now < self._due:
            return b""
        self._unanswered += self._sent_at is not None
        self._due, self._sent_at = now + _ANSWER_PATIENCE, now
        return self._polls[self._unanswered // _TRIES % len(self._polls)]


class Connection:
    def __init__(self, link: Link, settings: ScaleSettings, clock: Callable[[], float], first: Tuning) -> None:
        self._link = link
        self._clock = clock
        self._decoder = Decoder(settings.protocol)
        tunings = tunings_to_try(settings.protocol, settings.baud)
        self._tunings = sorted(tunings, key=lambda tuning: tuning != first)
        self._tried = 0
        self._tuned_at = self._understood_at = clock()
        self._strange = b""
        """The newest bytes that meant nothing."""
        self._confirmed = False
        # One maker's poll recalibrates another's scale, so a protocol that was only guessed is never polled.
        self._poller = Poller(BY_NAME[settings.protocol].polls if settings.protocol else (), self._tuned_at)
        self.quiet = False
        """No reading has come for LOST_AFTER."""
        self.garbled = False
        """Bytes that mean nothing have come since the last reading."""
        link.tune(self._tunings[0])

    @property
    def protocol(self) -> str | None:
        return self._decoder.protocol

    @property
    def tuning(self) -> Tuning | None:
        """The line settings in use, once a line has been read with them. Until then, None."""
        return self._tunings[self._tried % len(self._tunings)] if self._confirmed else None

    @property
    def unknown_sample(self) -> str:
        """Clean data in no known format, which shows that the line settings are right."""
        return legible(self._strange) if len(self._strange) == _GIBBERISH_BYTES else ""

    def read(self) -> list[ScaleReading]:
        before = self._decoder.understood
        data = self._link.read()
        readings = self._decoder.feed(data)
        now = self._clock()
        if self._decoder.understood > before:
            self._understood_at, self._strange = now, b""
            self._confirmed, self.quiet, self.garbled = True, False, False
        else:
            self._strange = (self._strange + data)[-_GIBBERISH_BYTES:]
            self.garbled = self.garbled or len(self._strange) == _GIBBERISH_BYTES
            self.quiet = now - self._understood_at > LOST_AFTER
            if self._should_retune(now):
                self._retune(now)
        self._poller.hear(readings, now)
        if poll := self._poller.next_poll(now):
            self._link.write(poll)
        return readings

    def _should_retune(self, now: float) -> bool:
        gibberish = len(self._strange) == _GIBBERISH_BYTES
        if len(self._tunings) == 1 or self.unknown_sample:
            return False
        if self._confirmed:
            # A scale that has switched itself off will come back at the same rate.
            return self.quiet and gibberish
        return now - self._tuned_at > (_GIBBERISH_PATIENCE if gibberish else LOST_AFTER)

    def _retune(self, now: float) -> None:
        self._tried += 1
        self._link.tune(self._tunings[self._tried % len(self._tunings)])
        self._decoder.start_afresh()
        self._tuned_at, self._strange, self._confirmed = now, b"", False
