import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from calibration import profile as profiles
from calibration.errors import STEPS, CalibrationError
from calibration.profile import Profile, load_profile, profile_name, save_profile
from calibration.taps import Taps
from hardware.photos import decode_photo, encode_jpeg
from tests.vision.stills import FLOOR, calibration_set, model, on, picture, tally_of
from vision.reader import read


@pytest.fixture
def profile():
    pictures, taps = calibration_set()
    files = dict(zip(STEPS, map(encode_jpeg, pictures), strict=True))
    return Profile("Küche", files, Taps.from_json(taps), model())


@pytest.fixture
def path(profile, tmp_path):
    save_profile(profile, tmp_path / "tables" / "one.profile")
    return tmp_path / "tables" / "one.profile"


def edit_header(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["profile.json"])
    change(header)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"profile.json": json.dumps(header)}).items():
            archive.writestr(name, content)


def test_a_loaded_profile_reads_as_the_saved_one_without_learning_again(profile, path):
    loaded = load_profile(path, decode=None)
    assert (loaded.name, loaded.pictures, loaded.taps) == (profile.name, profile.pictures, profile.taps)
    assert profile_name(path) == "Küche"
    image = picture([("red", on("bass")), ("blue", FLOOR[0])])
    assert read(loaded.model, image) == read(profile.model, image)


def test_a_model_of_another_version_is_learnt_again(path):
    edit_header(path, lambda header: header.update(model={"version": 0}))
    reading = read(load_profile(path, decode_photo).model, picture([("red", on("bass"))]))
    assert tally_of(reading) == {("red", "bass"): 1}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda header: header.update(version=99), "newer Swampside"),
        (lambda header: header.update(format="other"), "not a table profile"),
        (lambda header: header.pop("taps"), "damaged"),
        (lambda header: header["model"].update(sides=[1e9, 1e9]), "damaged"),
        (lambda header: header["model"]["pads"]["bass"].update(reach=[20]), "damaged"),
        (lambda header: header["model"]["pads"]["alto"].update(colour=[-1, 0, 0]), "damaged"),
        (lambda header: header["model"].update(corners=[[0, 0]] * 4), "damaged"),
        (lambda header: header["model"].update(colours={"red": "x"}), "damaged"),
    ],
)
def test_a_changed_header_is_refused(path, change, words):
    edit_header(path, change)
    with pytest.raises(CalibrationError, match=words):
        load_profile(path, decode_photo)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:9000], lambda data: data[:5000] + data[5009:]])
def test_a_damaged_file_is_refused(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(CalibrationError, match="damaged"):
        load_profile(path, decode_photo)


def test_a_file_that_unpacks_too_large_is_refused(path, monkeypatch):
    monkeypatch.setattr(profiles, "MAX_BYTES", path.stat().st_size + 1)
    with pytest.raises(CalibrationError, match="too large"):
        profile_name(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CalibrationError, match="no table profile at .*nowhere"):
        profile_name(tmp_path / "nowhere")


def test_a_failed_save_leaves_the_old_profile(profile, path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(CalibrationError, match="No space left"):
        save_profile(replace(profile, name="New"), path)
    assert profile_name(path) == "Küche"
    assert list(path.parent.iterdir()) == [path]
