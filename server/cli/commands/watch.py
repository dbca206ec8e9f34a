"""`swampside watch`: follows a round on a video or a camera, and prints each new state."""

import contextlib
import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

# Imported with the command line, and so before OpenCV, which must find this package's settings in place.
from hardware.cameras import Frame
from server.errors import Refusal

if TYPE_CHECKING:
    from vision.watch.watcher import Update

_HEADINGS = {"ready": "A round starts", "changed": "At rest", "lifted": "The round is over"}


def command(
    source: Annotated[str, typer.Argument(help="A video file, a camera's number or name, or a stream's address.")],
    table: Annotated[Path, typer.Option(help="The profile that `swampside calibrate` made.")],
    order: Annotated[str, typer.Option(help="Who ought to throw, such as red,blue,red,white. Only a hint.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each state.")] = False,
) -> None:
    """Follow the throws on a video or a camera, and print the counts each time the frogs rest. Ctrl+C stops."""
    from calibration.profile import load_profile
    from hardware.photos import decode_photo
    from vision.watch.watcher import Watcher

    model = load_profile(table, decode_photo).model
    watcher = Watcher(model, _colours_in(order, model.colours))
    last: Update | None = None
    seen_the_box = False
    with contextlib.suppress(KeyboardInterrupt):
        for frame in _frames(source, watcher.wants):
            update = watcher.feed(frame.image, frame.t)
            if update and (update.kind != "changed" or last is None or _gist(update) != _gist(last)):
                print(_json_line(update) if as_json else _text(update), flush=True)
                last, seen_the_box = update, seen_the_box or update.kind != "blind"
        if not seen_the_box:
            reason = last.message if last else "Nothing in it kept still. Use a longer video, from a fixed camera."
            raise Refusal(f"No round was seen in this video. {reason}")


def _colours_in(order: str, known: tuple[str, ...]) -> list[str]:
    spelling = {colour.casefold(): colour for colour in known}
    names = [name for part in order.split(",") if (name := part.strip().casefold())]
    if unknown := [name for name in names if name not in spelling]:
        raise Refusal(f'--order names "{unknown[0]}". Use this table\'s colours, with commas: {",".join(known)}.')
    return [spelling[name] for name in names]


def _frames(source: str, wanted: Callable[[float], bool]) -> Iterator[Frame]:
    import cv2

    from hardware.cameras.discover import check_source, source_for
    from hardware.cameras.live import LiveCamera
    from hardware.errors import DeviceError

    found = source_for(source)
    if hasattr(found, "frames"):
        # Nobody waits for a file's single frames, and sharing such small pictures among threads costs more in all.
        cv2.setNumThreads(1)
        yield from found.frames(wanted)
        return
    check_source(source)
    camera = LiveCamera(found)
    camera.start()
    try:
        last, told, began = None, "", time.monotonic()
        while True:
            frame, status = camera.wait(last, 0.5), camera.status
            if status.state == "lost" and frame is None and last is None:
                raise DeviceError(status.message)
            if status.message != told:
                told = status.message
                print(told, file=sys.stderr)
            if frame:
                last = frame
                yield Frame(frame.image, frame.t - began)
    finally:
        camera.stop()


def _gist(update: "Update") -> object:
    """What a line says, apart from the pixels. A knock to the box changes only those."""
    frogs = [(frog.id, frog.colour, frog.place, frog.hidden) for frog in update.reading.frogs]
    return update.kind == "blind", frogs, [doubt.text for doubt in update.reading.doubts]


def _json_line(update: "Update") -> str:
    from server.cli.readings import as_json

    line = {"t": round(update.t, 3), "kind": update.kind, **as_json(update.reading)}
    return json.dumps(line | {"sure": False, "message": update.message} if update.kind == "blind" else line)


def _text(update: "Update") -> str:
    from server.cli.readings import describe

    if update.kind == "blind":
        return f"{update.t:.1f} s  {update.message}"
    return f"{update.t:.1f} s  {_HEADINGS[update.kind]}\n{describe(update.reading)}"
