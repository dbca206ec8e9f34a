"""A camera whose frames are sent to us, one JPEG at a time, as a phone's browser does."""

import io
import math
import threading
import time
from collections.abc import Callable

import PIL.Image

from hardware.cameras import Frame
from hardware.errors import DeviceError
from hardware.photos import Image, decode_photo

PHONE = "phone"
"""Its name as a source, as in `--camera phone`."""
LARGEST_FRAME = 2_000_000
MOST_PIXELS = 3840 * 2160
SHORTEST_SIDE = 48
FRAMES_A_SECOND = 30
"""The most, on average. A second's worth may come at once."""

_LONGEST_SIDE = 1920
_MOST_ELONGATION = 4
_HOLD_SECONDS = 2.0
"""How long a sender that has fallen silent still keeps others out."""
_LONGEST_DELAY_SECONDS = 1.0


class Replaced(Exception):
    """Another sender is the camera."""


class TooFast(Exception):
    """Frames come faster than FRAMES_A_SECOND, or than this machine decodes them."""


class PhoneCamera:
    """A frame source that keeps only the newest frame. Its methods may be called from any thread."""

    name = PHONE
    can_freeze = False

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._sender = ""
        self._heard_at = self._counted_at = -math.inf
        self._allowance = 0.0
        self._taken = -math.inf
        self._clock_offset = math.inf
        self._last_t = -math.inf
        self._unread: Frame | None = None
        self._hung_up = False
        self._news = threading.Condition()
        self._decoding = threading.Lock()

    def claim(self, sender: str) -> None:
        """Makes this sender the camera at once. The one before it is refused from its next frame on."""
        with self._news:
            self._sender, self._heard_at = sender, self._clock()
            self._taken, self._clock_offset = -math.inf, math.inf

    def receive(self, jpeg: bytes, sender: str = "", taken: float | None = None) -> None:
        """`taken` is in seconds, on the sender's own clock. Raises Replaced, TooFast or DeviceError."""
        arrived = self._clock()
        with self._news:
            self._admit(sender, arrived)
        if not self._decoding.acquire(timeout=_LONGEST_DELAY_SECONDS):
            raise TooFast
        try:
            image = _decoded(jpeg)
        finally:
            self._decoding.release()
        with self._news:
            if taken is not None and 0 <= self._taken - taken < _HOLD_SECONDS:
                return  # A later frame has overtaken it.
            t = arrived if taken is None else self._on_our_clock(taken, arrived)
            self._last_t = max(t, self._last_t)
            self._unread = Frame(image, self._last_t)
            self._news.notify_all()

    def open(self) -> None:
        with self._news:
            self._hung_up = False

    def read(self) -> Frame | None:
        """Waits however long it takes, so that a phone which comes back is heard at once."""
        with self._news:
            self._news.wait_for(lambda: self._unread or self._hung_up)
            frame, self._unread = self._unread, None
            return frame

    def close(self) -> None:
        """Ends a `read` that is waiting, and all later ones until it is opened again."""
        with self._news:
            self._hung_up = True
            self._news.notify_all()

    def _admit(self, sender: str, now: float) -> None:
        if sender != self._sender:
            if now - self._heard_at < _HOLD_SECONDS:
                raise Replaced
            self.claim(sender)
        self._allowance = min(FRAMES_A_SECOND, self._allowance + FRAMES_A_SECOND * max(0, now - self._counted_at))
        self._counted_at = self._heard_at = now
        if self._allowance < 1:
            raise TooFast
        self._allowance -= 1

    def _on_our_clock(self, taken: float, arrived: float) -> float:
        """Goes by the quickest frame so far, so that one held up by the Wi-Fi does not pass for a longer stillness."""
        offset = arrived - taken
        # A phone's clock may stand still while it is locked.
        if not 0 <= offset - self._clock_offset <= _LONGEST_DELAY_SECONDS:
            self._clock_offset = offset
        self._taken = taken
        return taken + self._clock_offset


def _decoded(jpeg: bytes) -> Image:
    try:
        size = PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except PIL.Image.DecompressionBombError:
        size = (MOST_PIXELS, MOST_PIXELS)
    except OSError:
        raise DeviceError("The frame is not a JPEG. Send one JPEG as the request's whole body.") from None
    if math.prod(size) > MOST_PIXELS:
        raise DeviceError("The frame has more pixels than 3840 × 2160. Send it at about 1280 × 720.")
    if min(size) < SHORTEST_SIDE or max(size) > _MOST_ELONGATION * min(size):
        raise DeviceError("The frame is too small or too narrow to show a box. Send it at about 1280 × 720.")
    try:
        return decode_photo(jpeg, within=_LONGEST_SIDE)
    except DeviceError:
        raise DeviceError("The frame is damaged or was cut short. Send the next one.") from None
