"""Lists this computer's serial ports, without opening any."""

from dataclasses import dataclass
from pathlib import Path

from serial.tools.list_ports_common import ListPortInfo

from hardware.errors import DeviceError

# Linux links here by maker and serial number, so the name survives replugging, which ttyACM0 may not.
LASTING_NAMES = Path("/dev/serial/by-id")


@dataclass(frozen=True)
class PortInfo:
    device: str
    description: str


def list_ports() -> list[PortInfo]:
    """USB ports first, each under its most lasting name."""
    lasting = _lasting_names()
    found = sorted(_system_ports(), key=lambda port: (port.vid is None, port.device))
    return [
        PortInfo(lasting.get(port.device, port.device), port.name if port.description == "n/a" else port.description)
        for port in found
    ]


def is_listed_port(name: str) -> bool:
    """Whether this is a serial port here, and so not a URL or some other file."""
    lasting = _lasting_names()
    return any(name in (port.device, lasting.get(port.device)) for port in _system_ports())


def _system_ports() -> list[ListPortInfo]:
    try:
        from serial.tools.list_ports import comports  # It binds to the system's own libraries as it loads.

        return list(comports())
    except (ImportError, OSError, AttributeError):
        raise DeviceError("This computer's serial ports cannot be listed, so a scale cannot be chosen here.") from None


def _lasting_names() -> dict[str, str]:
    return {str(link.resolve()): str(link) for link in LASTING_NAMES.glob("*")}
