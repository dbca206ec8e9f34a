"""The first command, against a stand-in for uv."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from scripts import run

# It logs its words. It makes a real, empty environment, and installs only once it has been allowed online.
UV = """#!/bin/sh
echo "$*" >> "$HOME/uv.log"
for last; do :; done
case "$*" in
  venv*) exec {python} -m venv --without-pip "$last" ;;
  *--offline) test -f "$HOME/fetched" ;;
  *) test ! -f "$HOME/no-network" && touch "$HOME/fetched" ;;
esac
"""


@pytest.fixture
def start(tmp_path):
    clone, programs = tmp_path / "Jeux de société", tmp_path / "bin"
    for folder in (clone / "scripts", clone / "server/cli", programs):
        folder.mkdir(parents=True)
    shutil.copy(run.__file__, clone / "scripts")
    (clone / "server/cli/main.py").write_text("import sys\ndef main(): print(sys.argv)")
    (programs / "uv").write_text(UV.format(python=sys.executable))
    (programs / "uv").chmod(0o755)
    environment = {"HOME": str(tmp_path), "PATH": f"{programs}{os.pathsep}{os.defpath}", "LC_ALL": "C"}

    def started(folder=clone):
        words = [sys.executable, folder / "scripts/run.py", "demo"]
        return subprocess.run(words, env=environment, capture_output=True, text=True)

    return started


def test_only_the_first_start_needs_the_network_even_if_the_folder_moves(start, tmp_path):
    assert start().stdout.endswith("once.\n['swampside', 'demo']\n")
    (tmp_path / "no-network").touch()
    moved = (tmp_path / "Jeux de société").rename(tmp_path / "Año nuevo")
    assert start(moved).stdout == "['swampside', 'demo']\n"
    assert not list(moved.glob("*env*"))
    assert all("-c constraints.txt" in line for line in (tmp_path / "uv.log").read_text().splitlines()[1:])


def test_a_first_start_with_no_network_says_so(start, tmp_path):
    (tmp_path / "no-network").touch()
    done = start()
    assert (done.returncode, "need the internet" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_an_environment_whose_python_is_gone_is_made_again(start, tmp_path):
    start()
    next(tmp_path.rglob("python-3.*/bin/python")).unlink()
    assert start().stdout == "['swampside', 'demo']\n"


@pytest.mark.parametrize(
    ("name", "value", "advice"), [("version_info", (3, 9, 6), "3.11 or newer"), ("maxsize", 2**31 - 1, "64-bit")]
)
def test_an_unsuitable_python_is_named_before_anything_is_fetched(monkeypatch, name, value, advice):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=advice):
        patch.setattr(run, "environment", pytest.fail)
        patch.setattr(sys, name, value)
        run.main(["demo"])


def test_no_annotation_is_evaluated_since_an_old_python_cannot():
    assert run.succeeds.__annotations__["words"] == "str | Path"


def test_every_library_is_pinned_and_no_registry_is_named():
    project, pins = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"], run.CONSTRAINTS.read_text()
    wanted = [*project["dependencies"], *project["optional-dependencies"]["dev"]]
    assert {re.match(r"[\w-]+", each)[0] for each in wanted} <= set(re.findall(r"^([\w-]+)==", pins, re.MULTILINE))
    assert "://" not in pins


def test_the_windows_launcher_has_the_line_ends_that_cmd_needs():
    script = (run.ROOT / "Start Swampside.bat").read_bytes()
    assert script.isascii() and script.count(b"\n") == script.count(b"\r\n")
