"""A serial port that fails in only one way: with a DeviceError that says what to do."""

import contextlib
import errno
import sys
from collections.abc import Callable
from typing import Protocol

import serial

from hardware.errors import DeviceError
from hardware.notice import Notice
from hardware.scales.ports import list_ports
from hardware.scales.protocols import Tuning

READ_WAIT = 0.02
_MAX_READ = 4096
_WRITE_WAIT = 0.2

# SerialException is an OSError. pyserial lets the others through from the layers below it.
if sys.platform == "win32":
    _FAULTS: tuple[type[Exception], ...] = (OSError, ValueError, NotImplementedError)
else:
    import termios

    _FAULTS = (OSError, ValueError, NotImplementedError, termios.error)


class Link(Protocol):
    def read(self) -> bytes:
        """Whatever has arrived, after waiting a moment for it."""

    def write(self, data: bytes) -> None: ...

    def tune(self, tuning: Tuning) -> None: ...

    def close(self) -> None: ...


Opener = Callable[[str, int], Link]
"""Opens the named port at a baud rate, or raises DeviceError."""


class SerialLink:
    def __init__(self, name: str, baud: int) -> None:
        self._name = name
        try:
            self._port = serial.serial_for_url(name, baud, timeout=READ_WAIT, exclusive=True, do_not_open=True)
            if not name.lower().startswith("rfc2217://"):  # It refuses a write timeout.
                self._port.write_timeout = _WRITE_WAIT
            self._port.open()
        except Exception as fault:  # Each URL handler has its own ways to fail on a mistyped URL.
            raise DeviceError(_why_not_open(name, fault)) from fault

    def read(self) -> bytes:
        data = b""
        try:
            data = self._port.read(1)
            while data and len(data) < _MAX_READ and (waiting := self._port.in_waiting):
                data += self._port.read(min(waiting, _MAX_READ))
        except _FAULTS as fault:
            # Bytes that came before the fault still count. The next read meets it again.
            if not data:
                raise self._unplugged() from fault
        return data

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialTimeoutException:
            pass  # Nothing is taking our polls, which shows as silence.
        except _FAULTS as fault:
            raise self._unplugged() from fault

    def tune(self, tuning: Tuning) -> None:
        """Changes the line settings without reopening, which would reset an Arduino."""
        if not self._apply(tuning):
            self._apply(Tuning(tuning.baud))  # Some ports know only 8N1.

    def close(self) -> None:
        with contextlib.suppress(*_FAULTS):
            self._port.close()

    def _apply(self, tuning: Tuning) -> bool:
        bits, parity, stops = tuning.framing[0], tuning.framing[1], tuning.framing[2]
        wanted = {"bytesize": int(bits), "parity": parity, "stopbits": int(stops), "baudrate": tuning.baud}
        accepted = True
        for name, value in wanted.items():
            try:
                if getattr(self._port, name) != value:
                    setattr(self._port, name, value)
            except _FAULTS:
                accepted = False
        return accepted

    def _unplugged(self) -> DeviceError:
        return DeviceError("The scale on {port} was disconnected. Plug it in again.", port=self._name)


def _why_not_open(name: str, fault: Exception) -> str:
    code = getattr(fault, "errno", None)
    # On Windows pyserial keeps only the text of the cause, and "access denied" there means "in use".
    if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError" in str(fault)):
        return Notice("Another program is using {port}. Close it (a serial monitor, or another Swampside).", port=name)
    if code in (errno.EACCES, errno.EPERM):
        return Notice(
            "You do not have permission to use {port}. "
            "On Linux, run `sudo usermod -aG dialout $USER` (the group is uucp on Arch), then log out and in again.",
            port=name,
        )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(fault):
        others = ", ".join(port.device for port in list_ports()[:4])
        if others:
            return Notice(
                "There is no port {port}. Plug the scale in, or choose another: {others}.", port=name, others=others
            )
        return Notice("There is no port {port}. Plug the scale in.", port=name)
    if "://" in name:
        return Notice(
            "Cannot connect to {port}. Check the address, such as socket://HOST:PORT, and that the device is on.",
            port=name,
        )
    return Notice("Cannot use {port} as a serial port. Check the name, such as /dev/ttyUSB0 or COM3.", port=name)
