"""The checks of the installation and the network that `swampside doctor` and its page share."""

import platform
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from core.messages import msg
from server.storage.folder import last_reached, other_data_folders

_LIBRARIES = ("opencv-python-headless", "numpy", "pillow", "pillow-heif", "av", "pyserial", "cryptography", "wakepy")
_LEAST_FREE_MB = 300


@dataclass(frozen=True)
class Finding:
    is_well: bool
    text: str
    """It has no name, code, address or path in it, so it may be pasted in a bug report."""


def diagnose(folder: Path, ports: Sequence[int], has_network: bool) -> list[Finding]:
    """`ports` are those on which Swampside is listening."""
    return [*_installation(folder), *_network(folder, ports, has_network)]


def firewall_steps() -> list[str]:
    if sys.platform == "win32":
        return [
            msg("Open Windows Security → Firewall & network protection → Allow an app through firewall."),
            msg("Choose “Change settings”, and tick “Private” beside each Python in the list."),
            msg("In Settings → Network & internet, open your Wi-Fi, and make it a private network."),
        ]
    if sys.platform == "darwin":
        return [
            msg("Open System Settings → Network → Firewall → Options, and allow incoming connections for Python."),
            msg("In Privacy & Security → Local Network, switch on Terminal."),
        ]
    return [msg("Open both ports. With ufw, run “sudo ufw allow PORT/tcp” for each.")]


def bug_report(findings: Sequence[Finding]) -> str:
    """Always in English."""
    system = f"{platform.system()} {platform.release()} {platform.machine()}, Python {platform.python_version()}"
    libraries = ", ".join(f"{name} {_version(name) or 'missing'}" for name in _LIBRARIES)
    return "\n".join([system, libraries, *(f"{'ok' if each.is_well else 'PROBLEM'}: {each.text}" for each in findings)])


def _installation(folder: Path) -> Iterator[Finding]:
    if missing := [name for name in _LIBRARIES if not _version(name)]:
        yield Finding(False, msg("These libraries are missing: {names:and}. Install Swampside again.", names=missing))
    else:
        yield Finding(True, msg("The libraries are installed."))
    free = shutil.disk_usage(next(each for each in (folder, *folder.resolve().parents) if each.exists())).free // 10**6
    if free < _LEAST_FREE_MB:
        yield Finding(False, msg("The disk has only {n:,} MB free. Make room, or moves may be refused.", n=free))
    else:
        yield Finding(True, msg("The disk has room for your games."))
    if other_data_folders(folder):
        yield Finding(False, msg("Older games lie in another folder. Swampside says where when it starts."))


def _network(folder: Path, ports: Sequence[int], has_network: bool) -> Iterator[Finding]:
    if ports:
        yield Finding(True, msg("Swampside is running, and listens on port {ports:and}.", ports=[*map(str, ports)]))
    else:
        yield Finding(True, msg("Swampside is not running. It will take port 8000, or the next one that is free."))
    if not has_network:
        yield Finding(False, msg("This computer is on no network that a phone could share. Connect it to the Wi-Fi."))
    elif reached := last_reached(folder):
        yield Finding(True, msg("Another device last reached Swampside on {time:datetime}.", time=reached))
    else:
        text = msg("No other device has ever reached Swampside. If the QR code does not open, check the firewall.")
        yield Finding(False, text)


def _version(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
