"""Lists this computer's serial ports, without opening any."""

from dataclasses import dataclass
from pathlib import Path

from serial.tools import list_ports as system_ports

# Linux links here by maker and serial number, so the name survives replugging, which ttyACM0 may not.
LASTING_NAMES = Path("/dev/serial/by-id")


@dataclass(frozen=True)
class PortInfo:
    device: str
    description: str


def list_ports() -> list[PortInfo]:
    """USB ports first, each under its most lasting name."""
    lasting = _lasting_names()
    found = sorted(system_ports.comports(), key=lambda port: (port.vid is None, port.device))
    return [
        PortInfo(lasting.get(port.device, port.device), port.name if port.description == "n/a" else port.description)
        for port in found
    ]


def is_listed_port(name: str) -> bool:
    """Whether this is a serial port here, and so not a URL or some other file."""
    lasting = _lasting_names()
    return any(name in (port.device, lasting.get(port.device)) for port in system_ports.comports())


def _lasting_names() -> dict[str, str]:
    return {str(link.resolve()): str(link) for link in LASTING_NAMES.glob("*")}
