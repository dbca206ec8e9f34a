import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from hardware.errors import DeviceError
from server.errors import Refusal
from vision.errors import CannotSee

MAX_THROWN = 20


def command(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Pictures of the box.")],
    table: Annotated[Path, typer.Option(metavar="PROFILE", help="The table's profile, from `calibrate`.")],
    start: Annotated[Path | None, typer.Option(metavar="IMAGE", help="The box at the round's start.")] = None,
    thrown: Annotated[str | None, typer.Option(metavar="red=4,blue=3", help="The frogs that were thrown.")] = None,
    for_programs: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each picture.")] = False,
    draw: Annotated[Path | None, typer.Option(metavar="DIR", help="Save marked-up pictures here.")] = None,
) -> None:
    """Count the frogs on each pad, in still pictures."""
    from calibration.profile import load_profile
    from hardware.photos import decode_photo, encode_jpeg, load_photo
    from server.cli.readings import as_json, describe
    from vision.draw import mark_up
    from vision.reader import read
    from vision.scene import find_scene

    model = load_profile(table, decode_photo).model
    counts = None if thrown is None else _parse_thrown(thrown, model.colours)
    scene = None
    try:
        scene = find_scene(model, load_photo(start)) if start else None
    except CannotSee as fault:
        print(f"swampside: Reading without the start picture. {start}: {fault}", file=sys.stderr)
    taken = {path.resolve() for path in (*images, start) if path}
    faults: list[Exception] = []
    for path in images:
        try:
            image = load_photo(path)
            reading = read(model, image, scene, counts)
        except (CannotSee, DeviceError) as fault:
            faults.append(fault)
            print(f"swampside: {f'{path}: ' if isinstance(fault, CannotSee) else ''}{fault}", file=sys.stderr)
            if for_programs:
                print(json.dumps({"image": str(path), "sure": False, "error": str(fault)}), flush=True)
            continue
        print(json.dumps({"image": str(path)} | as_json(reading)) if for_programs else f"{path}\n{describe(reading)}")
        if draw:
            _save(draw, path.stem, encode_jpeg(mark_up(image, reading, model), quality=92), taken)
    # Among several pictures, "I cannot see" is an answer like any other. A file that cannot be opened is not.
    if len(faults) == len(images) or any(isinstance(fault, DeviceError) for fault in faults):
        raise typer.Exit(1)


def _parse_thrown(text: str, colours: tuple[str, ...]) -> dict[str, int]:
    known = {colour.casefold(): colour for colour in colours}
    counts: dict[str, int] = {}
    for part in filter(str.strip, text.split(",")):
        name, _, number = (word.strip() for word in part.partition("="))
        if not (number.isdecimal() and len(number) < 4 and int(number) <= MAX_THROWN):
            raise Refusal(f"--thrown needs counts from 0 to {MAX_THROWN}, like red=4,blue=3, not {part.strip()!r}.")
        if name.casefold() not in known:
            raise Refusal(f"--thrown names {name!r}, but this table's frogs are {', '.join(colours)}.")
        if known[name.casefold()] in counts:
            raise Refusal(f"--thrown names {name!r} twice. Give each colour once.")
        counts[known[name.casefold()]] = int(number)
    if not counts:
        raise Refusal("--thrown is empty. Give counts like red=4,blue=3, or leave it out.")
    return counts


def _save(folder: Path, stem: str, jpeg: bytes, taken: set[Path]) -> None:
    """Never over a picture that is being read, or over one that this run has saved."""
    target, copy = folder / f"{stem}-marked.jpg", 1
    while target.resolve() in taken:
        copy += 1
        target = folder / f"{stem}-marked-{copy}.jpg"
    taken.add(target.resolve())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target.write_bytes(jpeg)
    except OSError as fault:
        raise Refusal(f"Cannot save {target}: {fault.strerror}. Give --draw another folder.") from None
