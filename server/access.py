"""Which devices may sit at the table: the short code, and those that have joined with it."""

import hashlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from itertools import count

from core.messages import msg
from core.names import checked_name
from server.errors import NotFound, Refusal
from server.storage.settings import Settings

CODE_LENGTH = 6
GUESSES_PER_MINUTE = 5
ALL_GUESSES_PER_MINUTE = 30
MOST_GUESTS = 100
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without those that look alike: I, L, O, 0 and 1.


@dataclass(frozen=True)
class Guest:
    id: str
    """A hash of the device's token, so that the stored data lets nobody in."""
    label: str
    address: str
    joined: float


class Access:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self.code = _new_code()
        self._settings = settings
        self._clock = clock
        self._guests = {entry["id"]: Guest(**entry) for entry in settings.get("guests", [])}
        self._wrong: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    @property
    def guests(self) -> list[Guest]:
        return list(self._guests.values())

    def admits(self, token: str | None) -> bool:
        return self.guest(token) is not None

    def guest(self, token: str | None) -> Guest | None:
        return None if token is None else self._guests.get(_hashed(token))

    def join(self, code: str, address: str, label: str) -> str:
        """Returns the device's token. A second device with the same label gets a number after it."""
        with self._lock:
            while self._wrong and self._wrong[0][0] < self._clock() - 60:
                self._wrong.popleft()
            own = sum(guesser == address for _, guesser in self._wrong)
            if own >= GUESSES_PER_MINUTE or len(self._wrong) >= ALL_GUESSES_PER_MINUTE:
                raise Refusal(msg("Too many wrong codes. Wait a minute, then try again."), status=429, code="slow_down")
            typed = "".join(char for char in code.upper() if char.isalnum())
            if not secrets.compare_digest(typed.encode(), self.code.encode()):
                self._wrong.append((self._clock(), address))
                message = msg("That is not the code. The code changes whenever Swampside starts: check it again.")
                raise Refusal(message, status=403, code="wrong_code")
            token = secrets.token_urlsafe(32)
            self._keep([*self.guests, Guest(_hashed(token), self._unused(label), address, time.time())][-MOST_GUESTS:])
            return token

    def rename(self, id: str, label: str) -> None:
        label = checked_name(label)
        with self._lock:
            if id not in self._guests:
                raise NotFound(msg("That device has been removed."))
            self._keep([replace(guest, label=label) if guest.id == id else guest for guest in self.guests])

    def revoke(self, id: str | None) -> None:
        """One device, or all. The code changes too, or the device could join again at once."""
        with self._lock:
            self._keep([guest for guest in self.guests if id is not None and guest.id != id])
            self.code = _new_code()

    def _unused(self, label: str) -> str:
        labels = (f"{label} {number}" if number > 1 else label for number in count(1))
        return next(each for each in labels if all(guest.label != each for guest in self.guests))

    def _keep(self, guests: list[Guest]) -> None:
        self._settings.put("guests", [asdict(guest) for guest in guests])
        self._guests = {guest.id: guest for guest in guests}


def _new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
