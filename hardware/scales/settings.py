"""Which scale a table has, and what one of its frogs weighs."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from hardware.errors import DeviceError
from hardware.scales.protocols import BY_NAME

PROTOCOLS = {name: protocol.label for name, protocol in BY_NAME.items()}
"""Each protocol's name, and what players call it."""

MIN_BAUD, MAX_BAUD = 300, 1_000_000
MIN_FROG_GRAMS, MAX_FROG_GRAMS = 0.1, 50.0
_MAX_PORT_LENGTH = 500
_VERSION = 1


@dataclass(frozen=True)
class ScaleSettings:
    port: str
    """A device name or a pyserial URL."""
    protocol: str | None = None
    """Only ever the user's own choice, since it allows polls to be sent. None listens and sends nothing."""
    baud: int | None = None
    """None tries the usual rates."""
    frog_grams: float | None = None
    """None until frogs have been weighed. Any frog-sized step then counts as one frog."""

    def __post_init__(self) -> None:
        port = self.port
        if not (isinstance(port, str) and port.strip() and port.isprintable() and len(port) <= _MAX_PORT_LENGTH):
            raise DeviceError("Name the scale's port, such as /dev/ttyUSB0 or COM3.")
        if self.protocol not in (None, *PROTOCOLS):
            raise DeviceError(
                "There is no scale protocol '{protocol}'. Choose from {protocols}.",
                protocol=self.protocol,
                protocols=", ".join(PROTOCOLS),
            )
        if self.baud is not None and not (type(self.baud) is int and MIN_BAUD <= self.baud <= MAX_BAUD):
            raise DeviceError(
                "A baud rate is a whole number from {least} to {most}, usually 9600.", least=MIN_BAUD, most=MAX_BAUD
            )
        frog = self.frog_grams
        if frog is not None and not (type(frog) in (int, float) and MIN_FROG_GRAMS <= frog <= MAX_FROG_GRAMS):
            raise DeviceError(
                "A frog must weigh from {least:g} to {most:g} g.", least=MIN_FROG_GRAMS, most=MAX_FROG_GRAMS
            )

    def to_json(self) -> dict[str, Any]:
        return {"version": _VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, data: object) -> Self:
        if not isinstance(data, dict) or type(data.get("version")) is not int or "port" not in data:
            raise DeviceError("The saved scale settings are damaged. Choose the scale again.")
        if data["version"] > _VERSION:
            raise DeviceError("The scale settings were saved by a newer Swampside. Update, or choose the scale again.")
        return cls(data["port"], data.get("protocol"), data.get("baud"), data.get("frog_grams"))
