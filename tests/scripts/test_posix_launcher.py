"""The file that macOS users double-click, in a shell with Pythons of our choosing."""

import shutil
import subprocess
import sys

import pytest

from scripts.run import ROOT


@pytest.fixture
def double_click(tmp_path):
    folder, programs = tmp_path / "Jeux de société", tmp_path / "bin"
    (folder / "scripts").mkdir(parents=True)
    (folder / "scripts/run.py").write_text("import sys; print(sys.argv[1:])")
    launcher = shutil.copy(ROOT / "Start Swampside.command", folder)
    programs.mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))

    def click(**scripts):
        for name, script in {"uname": "echo Linux", **scripts}.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        return subprocess.run([launcher], env={"PATH": str(programs)}, input="\n", capture_output=True, text=True)

    return click


def test_it_passes_over_an_unsuitable_python_and_opens_the_browser(double_click):
    done = double_click(**{"python3.12": "exit 1", "python3": f'exec "{sys.executable}" "$@"'})
    assert (done.returncode, done.stdout) == (0, "['serve', '--open']\n")


def test_with_no_python_it_says_what_to_install_and_keeps_its_window_open(double_click):
    done = double_click(python3="exit 1")
    assert done.returncode == 1 and "python.org" in done.stdout and "Press Return" in done.stdout
