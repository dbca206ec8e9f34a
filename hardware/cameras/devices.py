"""This computer's cameras, as its system lists them. None is opened: on Windows, that would end one that is in use."""

import re
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2

from hardware.errors import DeviceError
from hardware.notice import Notice

SYSTEM: str = sys.platform
DEVICES = Path("/dev")
DESCRIPTIONS = Path("/sys/class/video4linux")

BY_NAME = "camera:"
"""Begins a camera's lasting name on Windows and macOS."""
# The Windows build of opencv-python-headless has no Media Foundation.
BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}

# A Raspberry Pi lists its video codecs and image processors as cameras.
_NOT_CAMERAS = re.compile(r"bcm2835-(codec|isp)|rpivid|rpi-hevc|pispbe")
_TWIN_MARK = re.compile(r"#[0-9a-f]{8}$")


@dataclass(frozen=True)
class CameraInfo:
    source: str
    """What to store and to open. It survives replugging, which a number may not."""
    name: str
    number: int | None = None
    """OpenCV's index for it, until another camera is plugged in or out."""


def list_cameras() -> list[CameraInfo]:
    if SYSTEM == "linux":
        return _described_cameras()
    return _enumerated_cameras() if SYSTEM in BACKENDS else []


def find_camera(name: str) -> CameraInfo | None:
    """The camera with this name, or with these words in its name."""
    cameras, wanted = list_cameras(), name.casefold()
    matches = [camera for camera in cameras if wanted == camera.name.casefold()]
    matches = matches or [camera for camera in cameras if wanted in camera.name.casefold()]
    if len(matches) > 1:
        sources = ", ".join(camera.source for camera in matches)
        raise DeviceError('More than one camera is called "{name}". Use one of: {sources}.', name=name, sources=sources)
    return matches[0] if matches else None


def plugged_in(source: str) -> CameraInfo | None:
    """The camera that a number, a device or a lasting name stands for now."""
    cameras = list_cameras()
    if source.startswith(BY_NAME):
        # The second way finds a camera that was chosen before its twin was plugged in.
        found = [camera for camera in cameras if source == camera.source]
        return next(iter(found or [camera for camera in cameras if source == BY_NAME + camera.name]), None)
    if SYSTEM == "linux":
        path = device_path(source)
        listed = (camera for camera in cameras if Path(camera.source).resolve() == path.resolve())
        return next(listed, CameraInfo(str(path), path.name)) if path.exists() else None
    if not source.isdecimal():
        return None
    if SYSTEM not in BACKENDS:
        return CameraInfo(source, source, int(source))
    return next((camera for camera in cameras if camera.number == int(source)), None)


def name_of(source: str) -> str:
    if camera := plugged_in(source):
        return camera.name
    if source.startswith(BY_NAME):
        return _TWIN_MARK.sub("", source.removeprefix(BY_NAME))
    return Notice("Camera {number}", number=source) if source.isdecimal() else Path(source).name


def device_path(source: str) -> Path:
    return DEVICES / f"video{int(source)}" if source.isdecimal() else Path(source)


def _described_cameras() -> list[CameraInfo]:
    # By-id names a camera by maker and serial number. Twins without serial numbers share one, so by-path follows.
    links = [link for folder in ("by-path", "by-id") for link in sorted((DEVICES / "v4l" / folder).glob("*"))]
    lasting = {link.resolve().name: link for link in links}
    nodes = sorted((node.name for node in DESCRIPTIONS.glob("video*")), key=lambda node: (len(node), node))
    return [
        CameraInfo(str(lasting.get(node, DEVICES / node)), _describe(node, "name") or node, int(node[len("video") :]))
        for node in nodes
        # A webcam's second node carries only data about the frames.
        if _describe(node, "index") in ("0", "") and not _NOT_CAMERAS.match(_describe(node, "name"))
    ]


def _describe(node: str, fact: str) -> str:
    try:
        return (DESCRIPTIONS / node / fact).read_text(errors="replace").strip()
    except OSError:
        return ""


def _enumerated_cameras() -> list[CameraInfo]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras  # Installed only on Windows and macOS.

        found = enumerate_cameras(BACKENDS[SYSTEM])
    except (ImportError, OSError):  # It has no native part on Windows on Arm.
        raise DeviceError("This computer's webcams cannot be listed. Use a phone as the camera.") from None
    names = [str(each.name).strip() for each in found]
    cameras = []
    for each, name in zip(found, names, strict=True):
        # A device's path changes with its USB socket, so it serves only to tell twins apart.
        mark = f"#{zlib.crc32(str(each.path or each.index).encode()):08x}" if names.count(name) > 1 else ""
        cameras.append(CameraInfo(BY_NAME + name + mark, name, each.index))
    return cameras
