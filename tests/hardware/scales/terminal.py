"""The scale's end of a real pseudo-terminal."""

import contextlib
import os
import termios
import tty


class Terminal:
    """Its port is a link, as in /dev/serial/by-id, so it keeps its name when it is plugged in again."""

    def __init__(self, folder, name="scale"):
        self._link = folder / name
        self.port = str(self._link)
        self.plug_in()

    def __enter__(self):
        return self

    def __exit__(self, *fault):
        if self._link.is_symlink():
            self.unplug()

    def plug_in(self):
        self.fd, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        os.set_blocking(self.fd, False)
        self._link.symlink_to(os.ttyname(self._far_end))

    def unplug(self):
        self._link.unlink()
        os.close(self.fd)
        os.close(self._far_end)

    def send(self, data):
        """As on a wire, what nobody reads in time is lost."""
        with contextlib.suppress(BlockingIOError):
            os.write(self.fd, data)

    def take(self):
        """What the computer has written since the last call."""
        try:
            return os.read(self.fd, 4096)
        except BlockingIOError:
            return b""

    def is_tuned_to(self, baud):
        return termios.tcgetattr(self._far_end)[4] == getattr(termios, f"B{baud}")
