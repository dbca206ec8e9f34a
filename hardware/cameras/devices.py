"""This computer's cameras, by number and by name."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2

from hardware.errors import DeviceError

SYSTEM: str = sys.platform
DEVICES = Path("/dev")
DESCRIPTIONS = Path("/sys/class/video4linux")

_MAX_PROBED = 6
# A Raspberry Pi lists its video codecs and image processors as cameras.
_NOT_CAMERAS = re.compile(r"bcm2835-(codec|isp)|rpivid|rpi-hevc|pispbe")


@dataclass(frozen=True)
class CameraInfo:
    source: str
    """What to store and to open. On Linux it survives replugging, which a number may not."""
    name: str


def list_cameras() -> list[CameraInfo]:
    return _described_cameras() if SYSTEM == "linux" else _probed_cameras()


def find_camera(name: str) -> CameraInfo | None:
    """The camera with this name, or with these words in its name. Only Linux tells the names."""
    cameras = _described_cameras() if SYSTEM == "linux" else []
    wanted = name.casefold()
    matches = [camera for camera in cameras if wanted == camera.name.casefold()]
    matches = matches or [camera for camera in cameras if wanted in camera.name.casefold()]
    if len(matches) > 1:
        sources = ", ".join(camera.source for camera in matches)
        raise DeviceError('More than one camera is called "{name}". Use one of: {sources}.', name=name, sources=sources)
    return matches[0] if matches else None


def name_of(source: str) -> str:
    if SYSTEM == "linux" and (name := _describe(device_path(source).resolve().name, "name")):
        return name
    return f"Camera {source}" if source.isdecimal() else Path(source).name


def device_path(source: str) -> Path:
    return DEVICES / f"video{int(source)}" if source.isdecimal() else Path(source)


def _described_cameras() -> list[CameraInfo]:
    # By-id names a camera by maker and serial number. Twins without serial numbers share one, so by-path follows.
    links = [link for folder in ("by-path", "by-id") for link in sorted((DEVICES / "v4l" / folder).glob("*"))]
    lasting = {link.resolve().name: link for link in links}
    nodes = sorted((node.name for node in DESCRIPTIONS.glob("video*")), key=lambda node: (len(node), node))
    return [
        CameraInfo(str(lasting.get(node, DEVICES / node)), _describe(node, "name") or node)
        for node in nodes
        # A webcam's second node carries only data about the frames.
        if _describe(node, "index") in ("0", "") and not _NOT_CAMERAS.match(_describe(node, "name"))
    ]


def _describe(node: str, fact: str) -> str:
    try:
        return (DESCRIPTIONS / node / fact).read_text(errors="replace").strip()
    except OSError:
        return ""


def _probed_cameras() -> list[CameraInfo]:
    cameras = []
    for number in range(_MAX_PROBED):
        capture = cv2.VideoCapture(number)
        found = capture.isOpened()
        capture.release()
        if not found:
            break
        cameras.append(CameraInfo(str(number), f"Camera {number}"))
    return cameras
