"""A table's profile: one zip file with the calibration's pictures and taps, and the model learnt from them."""

import io
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from calibration.errors import STEPS, CalibrationError
from calibration.learn import calibrate
from calibration.taps import Taps
from vision.colours import Palette
from vision.model import MODEL_VERSION, TableModel
from vision.pads.clef import CLEF_SIDE, Clef
from vision.pads.design import PadDesign
from vision.pads.regions import TURNS
from vision.reading import PADS, Image
from vision.view import TopView
from vision.wording import Wording

FORMAT = "swampside-table"
VERSION = 1
MAX_BYTES = 200_000_000
SAVING_PREFIX = ".saving-"
"""Of the folder beside a profile in which it is written, before it takes the old one's place."""
_MAX_HEADER_BYTES = 100_000
_MAX_MODEL_BYTES = 10_000_000
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError, OverflowError,
)  # fmt: skip


@dataclass(frozen=True)
class Profile:
    name: str
    pictures: dict[str, bytes]
    """Their files, by step: empty, pads and frogs."""
    taps: Taps
    model: TableModel


def save_profile(profile: Profile, path: str | Path) -> None:
    """Replaces the file in one step, so that a crash leaves the old profile whole."""
    path, model = Path(path), profile.model
    if sum(map(len, profile.pictures.values())) > MAX_BYTES - _MAX_MODEL_BYTES:
        raise CalibrationError(
            Wording("The pictures are larger than {most} MB in all. Use smaller ones.", most=MAX_BYTES // 10**6)
        )
    header = {"format": FORMAT, "version": VERSION, "name": profile.name, "taps": profile.taps.to_json()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("profile.json", json.dumps(header | {"model": _facts(model)}))
        for step in STEPS:
            archive.writestr(f"pictures/{step}", profile.pictures[step])
        archive.writestr("model/empty", model.empty.tobytes(), zipfile.ZIP_DEFLATED)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=SAVING_PREFIX) as folder:
            draft = Path(folder) / "profile"
            with draft.open("wb") as file:
                file.write(content.getbuffer())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as fault:
        text = Wording(
            "Cannot write the profile {path}: {cause}. Choose another place.", path=path, cause=fault.strerror
        )
        raise CalibrationError(text) from None


def load_profile(path: str | Path, decode: Callable[[bytes], Image]) -> Profile:
    """A model of another version is learnt again from the pictures, which `decode` opens. The file is not changed."""
    with _opened(Path(path)) as (archive, header):
        pictures = {str(step): archive.read(f"pictures/{step}") for step in STEPS}
        taps = Taps.from_json(header["taps"])
        model = _model(archive, header["model"]) if header["model"]["version"] == MODEL_VERSION else None
    if model is None:
        empty, pads, frogs = (decode(pictures[step]) for step in STEPS)
        model = calibrate(empty, pads, frogs, taps).model
    return Profile(header["name"], pictures, taps, model)


def with_pictures_changed(path: str | Path, change: Callable[[bytes], bytes]) -> bytes:
    """The bytes of a copy of the profile's file, in which each picture has gone through `change`."""
    content = io.BytesIO()
    with _opened(Path(path)) as (archive, _), zipfile.ZipFile(content, "w") as copy:
        for member in archive.infolist():
            data = archive.read(member)
            copy.writestr(member, change(data) if member.filename.startswith("pictures/") else data)
    return content.getvalue()


def profile_name(path: str | Path) -> str:
    with _opened(Path(path)) as (_, header):
        return str(header["name"])


def profile_taps(path: str | Path) -> dict[str, Any]:
    with _opened(Path(path)) as (_, header):
        return Taps.from_json(header["taps"]).to_json()


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    too_large = CalibrationError(
        Wording(
            "{path} is too large to be a table profile. The limit is {most} MB.", path=path, most=MAX_BYTES // 10**6
        )
    )
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_large
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large
            header = json.loads(_member(archive, "profile.json", _MAX_HEADER_BYTES))
            if header["format"] != FORMAT or not isinstance(header["name"], str):
                raise ValueError
            if header["version"] > VERSION:
                raise CalibrationError(
                    Wording("{path} was made by a newer Swampside. Update, or teach it the table again.", path=path)
                )
            yield archive, header
    except FileNotFoundError:
        text = Wording("There is no table profile at {path}. Check the name, or calibrate first.", path=path)
        raise CalibrationError(text) from None
    except OSError as fault:
        text = Wording("Cannot open the profile {path}: {cause}. Check the name.", path=path, cause=fault.strerror)
        raise CalibrationError(text) from None
    except _DAMAGE:
        text = Wording("{path} is damaged, or is not a table profile. Teach Swampside the table again.", path=path)
        raise CalibrationError(text) from None


def _member(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    if archive.getinfo(name).file_size > most:
        raise ValueError
    return archive.read(name)


def _facts(model: TableModel) -> dict[str, Any]:
    return {
        "version": MODEL_VERSION,
        "picture_size": model.picture_size,
        "corners": model.view.corners.tolist(),
        "sides": model.view.sides,
        "pads": {
            name: {
                "reach": pad.reach.tolist(),
                "colour": pad.colour.tolist(),
                "clef": pad.clef.ink.tolist(),
                "clef_offset": pad.clef.offset.tolist(),
            }
            for name, pad in zip(PADS, model.pads, strict=True)
        },
        "colours": dict(zip(model.colours, model.palette.colours.tolist(), strict=True)),
    }


def _model(archive: zipfile.ZipFile, facts: dict[str, Any]) -> TableModel:
    (width, height), (across, down) = map(int, facts["picture_size"]), map(float, facts["sides"])
    view = TopView(np.array(facts["corners"], float).reshape(4, 2), (across, down))
    colours, pads = dict(facts["colours"]), tuple(_pad(facts["pads"][name]) for name in PADS)
    palette = Palette(tuple(colours), np.array(list(colours.values()), float).reshape(len(colours), 3))
    sound = np.isfinite(view.corners).all() and (palette.colours >= 0).all() and min(width, height, len(colours)) > 0
    if not (sound and all(5 < pad.radius < min(across, down) / 2 for pad in pads) and view.scale > 0.05):
        raise ValueError
    empty = np.frombuffer(_member(archive, "model/empty", _MAX_MODEL_BYTES), np.uint8)
    return TableModel((width, height), view, empty.reshape(*view.size[::-1], 3), pads, palette)


def _pad(facts: dict[str, Any]) -> PadDesign:
    shapes = {"reach": (TURNS,), "colour": (3,), "clef": (CLEF_SIDE, CLEF_SIDE)}
    arrays = {key: np.array(facts[key], float).reshape(shape) for key, shape in shapes.items()}
    offset = np.array(facts["clef_offset"], float).reshape(2)
    if (
        not all(((array >= 0) & (array < 10_000)).all() for array in (*arrays.values(), abs(offset)))
        or not arrays["reach"].all()
    ):
        raise ValueError
    return PadDesign(arrays["reach"], arrays["colour"], Clef(arrays["clef"], offset))
