import json
import shutil
import sys

import pytest

from calibration.errors import STEPS
from calibration.profile import profile_name
from hardware.photos import encode_jpeg, load_photo
from server.cli.main import main
from tests.manual import run_example
from tests.vision.stills import FLOOR, calibration_set, on, picture


def swampside(*words):
    """The exit status, or the message that stands for one."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "argv", ["swampside", *map(str, words)])
        main()
    return stop.value.code


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    pictures, taps = calibration_set()
    files = {f"{step.title()}.JPG": image for step, image in zip(STEPS, pictures, strict=True)}
    end = picture([("red", on("bass", 1.3)), ("red", on("bass", -1.3)), ("blue", FLOOR[0])])
    for name, image in (files | {"start.jpg": picture(), "end.jpg": end, "dark.jpg": end // 20}).items():
        (folder / name).write_bytes(encode_jpeg(image))
    (folder / "taps.json").write_text(json.dumps(taps))
    assert swampside("calibrate", "--from", folder, "--out", folder / "den.profile") == 0
    return folder


@pytest.fixture
def read(folder, monkeypatch):
    monkeypatch.chdir(folder)
    return lambda *words: swampside("read", "--table", "den.profile", *words)


def test_the_table_is_named_after_its_profile(folder):
    assert profile_name(folder / "den.profile") == "den"


def test_prints_a_json_line_for_each_picture(read, capsys):
    assert read("--start", "start.jpg", "--thrown", "Red=2, blue=1,", "--json", "end.jpg", "start.jpg") == 0
    end, start = map(json.loads, capsys.readouterr().out.splitlines())
    assert {key: end[key] for key in ("image", "pads", "bottom", "sure")} == {
        "image": "end.jpg",
        "pads": {"treble": {}, "bass": {"red": 2}, "alto": {}},
        "bottom": {"blue": 1},
        "sure": True,
    }
    assert start["bottom"] == {"red": 2, "blue": 1}


def test_the_manuals_example_reads_a_picture(folder, monkeypatch):
    monkeypatch.chdir(folder)
    shutil.copy("den.profile", "kitchen.profile")
    assert run_example("vision.md")["reading"].counts("bass") == {"red": 2}


def test_prints_for_people(read, capsys):
    assert read("end.jpg") == 0
    assert capsys.readouterr().out == (
        "end.jpg\n  treble  no frogs\n  bass    2 red\n  alto    no frogs\n  bottom  1 blue\n"
    )


def test_drawing_never_overwrites_a_picture(read, folder):
    before = (folder / "end.jpg").read_bytes()
    for _ in range(2):
        assert read("--draw", ".", "end.jpg") == 0
    assert (folder / "end.jpg").read_bytes() == before
    assert load_photo(folder / "end-marked.jpg").shape == (720, 1280, 3)


@pytest.mark.parametrize(("bad", "words", "status"), [("dark.jpg", "too dark", 0), ("taps.json", "not a picture", 1)])
def test_goes_on_after_a_bad_picture(read, capsys, bad, words, status):
    assert read("--json", bad, "end.jpg") == status
    printed = capsys.readouterr()
    first, second = map(json.loads, printed.out.splitlines())
    assert (first["sure"], second["sure"]) == (False, True)
    assert words in first["error"]
    assert words in printed.err


def test_fails_when_it_can_see_nothing(read):
    assert read("dark.jpg") == 1


def test_does_without_a_start_that_it_cannot_see(read, capsys):
    assert read("--start", "dark.jpg", "end.jpg") == 0
    printed = capsys.readouterr()
    assert "2 red" in printed.out
    assert "without the start picture" in printed.err


@pytest.mark.parametrize(
    ("thrown", "words"),
    [
        ("red", "counts from"),
        ("red=-1", "counts from"),
        ("mauve=1", "frogs are"),
        ("red=1,RED=2", "twice"),
        ("", "empty"),
    ],
)
def test_refuses_bad_counts(read, thrown, words):
    assert words in read("--thrown", thrown, "end.jpg")


def test_calibrate_names_what_is_missing(folder, tmp_path):
    assert "has no taps.json" in swampside("calibrate", "--from", tmp_path, "--out", tmp_path / "p")
    assert "Cannot open the folder" in swampside("calibrate", "--from", tmp_path / "no", "--out", tmp_path / "p")
    assert "is not replaced" in swampside("calibrate", "--from", folder, "--out", folder / "taps.json")
