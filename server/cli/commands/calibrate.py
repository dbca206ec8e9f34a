from pathlib import Path
from typing import Annotated

import typer

from calibration.errors import STEPS, CalibrationError

_PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".avif", ".webp", ".bmp", ".tif", ".tiff")
_MAX_TAPS_BYTES = 100_000


def command(
    source: Annotated[
        Path, typer.Option("--from", metavar="DIR", help="A folder with empty.jpg, pads.jpg, frogs.jpg and taps.json.")
    ],
    out: Annotated[Path, typer.Option(metavar="PROFILE", help="The profile to write.")],
    name: Annotated[str | None, typer.Option(help="What to call the table. By default, the profile's name.")] = None,
) -> None:
    """Learn a table from three pictures and the taps on them."""
    from calibration.learn import calibrate
    from calibration.profile import Profile, profile_name, save_profile
    from calibration.taps import Taps
    from hardware.photos import MAX_BYTES, decode_photo, without_metadata

    taps_file = _find(source, "taps", (".json",))
    files = {str(step): _find(source, step, _PICTURE_ENDINGS) for step in STEPS}
    if out.is_file():
        try:
            profile_name(out)
        except CalibrationError:
            raise CalibrationError(
                f"{out} is not a table profile, so it is not replaced. Choose another name."
            ) from None
    taps = Taps.from_json(_content(taps_file, _MAX_TAPS_BYTES))
    pictures = {step: _content(file, MAX_BYTES) for step, file in files.items()}
    empty, pads, frogs = (decode_photo(pictures[step], str(files[step])) for step in STEPS)
    result = calibrate(empty, pads, frogs, taps)
    bare = {step: without_metadata(picture) for step, picture in pictures.items()}
    save_profile(Profile(name or out.stem, bare, taps, result.model), out)
    print(f"Saved {out}, with three pads and these frogs: {', '.join(result.model.colours)}.")
    for advice in result.advice:
        print(f"Advice: {advice}")


def _find(folder: Path, stem: str, endings: tuple[str, ...]) -> Path:
    try:
        files = {file.name.lower(): file for file in folder.iterdir()}
    except OSError as fault:
        raise CalibrationError(f"Cannot open the folder {folder}: {fault.strerror}. Check its name.") from None
    for ending in endings:
        if stem + ending in files:
            return files[stem + ending]
    raise CalibrationError(
        f"{folder} has no {stem}{endings[0]}. It needs empty.jpg, pads.jpg, frogs.jpg and taps.json."
    )


def _content(file: Path, most: int) -> bytes:
    try:
        if file.stat().st_size > most:
            raise CalibrationError(f"{file} is larger than {most / 10**6:g} MB. Check that it is the right file.")
        return file.read_bytes()
    except OSError as fault:
        raise CalibrationError(f"Cannot open {file}: {fault.strerror}. Check that you may read it.") from None
