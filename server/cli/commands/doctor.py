"""`swampside doctor`: checks this computer, lists its devices, measures a camera, and tries a profile on it."""

import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hardware.errors import DeviceError
from server.cli import hosting

if TYPE_CHECKING:
    from vision.model import TableModel
    from vision.reading import Image

MEASURE_SECONDS = 2.0
_LEAST_FPS = 12
_LEAST_HEIGHT = 480
_RAW_FORMATS = ("YUYV", "YUY2", "UYVY", "NV12", "I420")

Finding = tuple[bool, str]
"""Whether all is well, and what to say."""


def command(
    camera: Annotated[
        str | None, typer.Option(help="A camera's number or name, a stream's address or a video, to measure.")
    ] = None,
    table: Annotated[Path | None, typer.Option(help="A profile to try on that camera, or else on the first.")] = None,
    data: hosting.Data = None,
) -> None:
    """Check the installation and the network, list cameras and serial ports, and measure a camera."""
    from calibration.profile import load_profile
    from hardware.cameras.discover import list_cameras
    from hardware.photos import decode_photo
    from hardware.scales.ports import list_ports

    model = load_profile(table, decode_photo).model if table else None
    _check_this_computer(data)
    cameras = _list(
        "Cameras",
        lambda: [(found.source, found.name) for found in list_cameras()],
        "Plug in a webcam, or name a stream with --camera.",
    )
    _list("Serial ports", lambda: [(port.device, port.description) for port in list_ports()], "A scale is optional.")
    if camera is None and model:
        if not cameras:
            raise DeviceError("There is no camera to check the profile against. Plug one in, or name it with --camera.")
        camera = cameras[0][0]
    if camera is not None and not _print(_examine(camera, model)):
        raise typer.Exit(1)


def _check_this_computer(data: Path | None) -> None:
    from server.diagnosis import bug_report, diagnose, firewall_steps
    from server.storage.folder import data_folder, running_ports
    from server.web.addresses import all_network_hosts

    folder = data_folder(data)
    findings = diagnose(folder, running_ports(folder), bool(all_network_hosts()))
    print("This computer. Paste these lines in a bug report: they hold no names and no codes.")
    print(textwrap.indent(bug_report(findings), "  "))
    # A Windows console that is redirected to a file may have no arrow.
    steps = (step.replace("→", ">").replace("“", '"').replace("”", '"') for step in firewall_steps())
    print("If a phone cannot reach Swampside", *(f"  {step}" for step in steps), sep="\n")


def _print(findings: Iterator[Finding]) -> bool:
    """Returns whether all is well."""
    all_well = True
    for well, text in findings:
        print(f"  {'ok' if well else 'PROBLEM':<8} {text}", flush=True)
        all_well &= well
    return all_well


def _list(heading: str, find: Callable[[], list[tuple[str, str]]], advice: str) -> list[tuple[str, str]]:
    try:
        rows, none = find(), f"None found. {advice}"
    except DeviceError as fault:
        rows, none = [], str(fault)
    print(heading, *([f"  {name}  ({description})" for name, description in rows] or [f"  {none}"]), sep="\n")
    return rows


def _examine(source: str, model: "TableModel | None") -> Iterator[Finding]:
    import numpy as np

    from hardware.cameras.discover import source_for

    device = source_for(source)
    print(device.name, flush=True)
    try:
        device.open()
        first = last = device.read()
        began, count, new_pictures = time.monotonic(), 0, 0
        while last and time.monotonic() - began < MEASURE_SECONDS and (frame := device.read()):
            count, new_pictures = count + 1, new_pictures + (not np.array_equal(frame.image, last.image))
            last = frame
        codec, can_freeze = device.codec, device.can_freeze
    finally:
        device.close()
    if first is None or last is None or not count:
        raise DeviceError("{name} gave too few frames to measure. Choose another camera or video.", name=device.name)
    height, width = last.image.shape[:2]
    yield _judged(height >= _LEAST_HEIGHT, f"{width} x {height} {codec}".strip(), "Use a camera of at least 640 x 480.")
    fps = count / max(last.t - first.t, 1e-3)
    slow = "Throws may be missed. More light speeds most webcams up; so does a USB port of their own."
    if codec in _RAW_FORMATS:
        slow = "Throws may be missed. The camera sends raw pictures, which fill its USB port. Use one that has MJPG."
    yield _judged(fps >= _LEAST_FPS, f"{fps:.1f} frames a second", slow)
    if can_freeze and not new_pictures:
        yield False, "The picture is frozen. Unplug the camera and plug it in again, and check that its lens is clear."
    yield from _picture(last.image)
    if model:
        yield from _try_profile(model, last.image)


def _judged(well: bool, fact: str, advice: str) -> Finding:
    return well, fact if well else f"{fact}. {advice}"


def _picture(image: "Image") -> list[Finding]:
    from calibration.checks import picture_advice
    from calibration.proposals import propose_box

    return [(False, advice) for advice in picture_advice(image, propose_box(image))] or [(True, "The picture is clear")]


def _try_profile(model: "TableModel", image: "Image") -> Iterator[Finding]:
    from server.cli.readings import describe
    from vision.errors import CannotSee
    from vision.reader import read

    try:
        reading = read(model, image)
    except CannotSee as fault:
        yield False, f"The profile does not fit this picture. {fault}"
    else:
        counts = describe(reading).replace("\n", "\n" + " " * 9)
        yield True, f"The profile fits: the box and its three pads are found\n{' ' * 9}{counts}"
