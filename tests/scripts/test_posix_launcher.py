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
    (folder / "constraints.txt").write_text("uv==1.2.3\n")
    for name in ("dirname", "sed", "sh", "mkdir", "chmod"):
        (programs / name).symlink_to(shutil.which(name))

    def click(answer="", **scripts):
        for name, script in {"uname": "echo Linux", **scripts}.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        environment = {"PATH": str(programs), "HOME": str(tmp_path)}
        return subprocess.run([launcher], env=environment, input=f"{answer}\n\n", capture_output=True, text=True)

    return click


def test_it_passes_over_an_unsuitable_python_and_opens_the_browser(double_click):
    done = double_click(**{"python3.12": "exit 1", "python3": f'exec "{sys.executable}" "$@"'})
    assert (done.returncode, done.stdout) == (0, "['serve', '--open']\n")


# As uv's installer: it puts a program where it is told to. This one says how it was fetched, and how it is called.
CURL = """echo "mkdir -p \\$UV_UNMANAGED_INSTALL; cd \\$UV_UNMANAGED_INSTALL; echo 'echo $2 \\$*' > uv; chmod +x uv" """


@pytest.mark.parametrize("system", ["Linux", "Darwin"])
def test_with_no_python_it_offers_to_fetch_one_and_asks_only_once(double_click, tmp_path, system):
    unsuitable = dict.fromkeys(("python3", *(f"python3.{minor}" for minor in range(11, 15))), "exit 1")
    first = double_click(uname=f"echo {system}", curl=CURL, **unsuitable)
    started = "/uv/1.2.3/install.sh run --no-project --managed-python --python 3.14 scripts/run.py serve --open\n"
    assert "Fetch it now" in first.stdout and first.stdout.endswith(started)
    second = double_click(uname=f"echo {system}", curl="exit 6")
    assert "Fetch it now" not in second.stdout and second.stdout.endswith(started)
    assert (tmp_path / ("Library/Caches" if system == "Darwin" else ".cache") / "swampside/uv/uv").exists()


@pytest.mark.parametrize(("answer", "advice"), [("n", "python.org"), ("y", "internet connection")])
def test_with_no_python_fetched_it_says_what_to_do_and_keeps_its_window_open(double_click, answer, advice):
    done = double_click(answer, curl="exit 6")
    assert done.returncode == 1 and advice in done.stdout and "Press Return" in done.stdout
