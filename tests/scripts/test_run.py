"""The first command, and the file to double-click."""

import os
import sys
import venv

import pytest

from scripts import run


@pytest.mark.parametrize(
    ("name", "value", "advice"), [("version_info", (3, 9, 6), "3.11 or newer"), ("maxsize", 2**31 - 1, "64-bit")]
)
def test_an_unsuitable_python_is_named_before_anything_is_fetched(monkeypatch, name, value, advice):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=advice):
        patch.setattr(run, "install", pytest.fail)
        patch.setattr(sys, name, value)
        run.main(["demo"])


def test_no_annotation_is_evaluated_since_an_old_python_cannot():
    assert run.succeeds.__annotations__["words"] == "str | Path"


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("WARNING: Retrying (Retry(total=4))\nERROR: No matching distribution found for hatchling", "internet"),
        ("ERROR: No matching distribution found for opencv-python-headless>=4.13", "not made for this system"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
    ],
)
def test_a_failed_install_names_its_cause(complaint, advice):
    assert advice in run.why_not_installed(complaint)


def test_the_source_is_found_after_a_move_to_a_path_with_an_accent(tmp_path, monkeypatch):
    before, after = tmp_path / "Jeux de société", tmp_path / "Año nuevo"
    venv.create(before / ".venv", symlinks=os.name == "posix")
    (before / "ours.py").touch()
    (next(before.rglob("site-packages")) / "_editable_impl_swampside.pth").write_bytes(os.fsencode(before))
    python = run.PYTHON.relative_to(run.ROOT)
    monkeypatch.setattr(run, "VENV", before / ".venv")
    run.find_the_source_from_the_environment()
    before.rename(after)
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr(run, "PYTHON", after / python)
    assert run.environment_has("ours")
    (after / python).unlink()
    assert not run.environment_has("sys")


def test_the_windows_launcher_has_the_line_ends_that_cmd_needs():
    script = (run.ROOT / "Start Swampside.bat").read_bytes()
    assert script.isascii() and script.count(b"\n") == script.count(b"\r\n")
