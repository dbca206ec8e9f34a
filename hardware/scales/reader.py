"""Readings from the port that the user chose, through any number of unpluggings."""

import time
from collections.abc import Callable
from typing import Literal

from hardware.errors import DeviceError
from hardware.notice import Notice
from hardware.scales.connection import Connection
from hardware.scales.link import READ_WAIT, Link, Opener, SerialLink
from hardware.scales.protocols import tunings_to_try
from hardware.scales.readings import ScaleReading
from hardware.scales.settings import ScaleSettings

State = Literal["opening", "listening", "live", "lost"]

_REOPEN_AFTER = 0.5


class ScaleReader:
    def __init__(
        self, settings: ScaleSettings, opener: Opener | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings = settings
        self._opener: Opener = opener or SerialLink
        self._clock = clock
        self._open: tuple[Link, Connection] | None = None
        self._reopen_at = clock()
        self._likeliest = tunings_to_try(settings.protocol, settings.baud)[0]
        self._sample = ""
        """The first that was heard, so that the message does not change with every byte."""
        self.state: State = "opening"
        self.message: str = Notice("Opening {port}.", port=settings.port)
        self.protocol = settings.protocol
        self.baud: int | None = None

    def open(self) -> None:
        """Opens the port now, or raises DeviceError. Without this, `read` keeps trying."""
        link = self._opener(self._settings.port, self._likeliest.baud)
        self._open = link, Connection(link, self._settings, self._clock, self._likeliest)
        self.state, self.message = "listening", Notice("Listening for the scale.")

    def close(self) -> None:
        if self._open:
            self._open[0].close()
            self._open = None

    def read(self) -> list[ScaleReading]:
        """The readings of the next moment, often none. A fault shows in `state` and `message`."""
        try:
            if self._open:
                return self._read(self._open[1])
            if self._clock() >= self._reopen_at:
                self.open()
            else:
                time.sleep(READ_WAIT)
        except DeviceError as fault:
            # While the old port is open, a replugged device is given another name.
            self.close()
            self._reopen_at = self._clock() + _REOPEN_AFTER
            self.state, self.message = "lost", fault.notice
        return []

    def _read(self, connection: Connection) -> list[ScaleReading]:
        readings = connection.read()
        self._likeliest = connection.tuning or self._likeliest
        self.protocol, self.baud = connection.protocol, self._likeliest.baud if connection.tuning else None
        if connection.quiet:
            self.state = "listening" if self.state == "listening" else "lost"
            self._sample = connection.unknown_sample and (self._sample or connection.unknown_sample)
            self.message = self._why_quiet(connection.garbled)
        elif connection.tuning:
            self.state, self.message = "live", Notice("The scale is connected.")
        return readings

    def _why_quiet(self, garbled: bool) -> str:
        if self._sample and self._settings.protocol:
            return Notice(
                "The scale's data is clean, but not in the chosen protocol. Choose another. It sends: {sample}",
                sample=self._sample,
            )
        if self._sample:
            return Notice(
                "The scale's data is clean, but in an unknown format. Try another in its menu. It sends: {sample}",
                sample=self._sample,
            )
        if garbled and self._settings.baud:
            return Notice(
                "The scale's data is unreadable at {baud} baud. Check the baud rate and the protocol.",
                baud=self._settings.baud,
            )
        if garbled:
            return Notice(
                "The scale's data is unreadable, so other baud rates are being tried. Check the protocol and cable."
            )
        if self.state == "lost":
            return Notice("The scale has gone silent. Check its cable, and whether it has switched itself off.")
        if self._settings.protocol:
            return Notice("The scale does not answer. Check that it is switched on, and the cable, port and protocol.")
        return Notice("The scale is silent. Switch it on and set it to send continuously, or name its protocol.")
