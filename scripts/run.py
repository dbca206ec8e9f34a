"""Sets Swampside up in the user's cache folder, then runs it.

python3 scripts/run.py demo                  # or any other swampside command
python3 scripts/run.py test [--quick]        # and any of pytest's options
python3 scripts/run.py tool ruff check .     # a developer's tool, in the same environment
"""

# An old Python, such as Apple's 3.9, must get as far as the message about its age.
from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"
BROWSERS = ("chromium", "google-chrome", "chromium-browser")
_PROGRAMS = "Scripts" if os.name == "nt" else "bin"

# The rules, and a sample of the vision and the server that needs no video and no browser.
_QUICK_TESTS = (
    "tests/core",
    "tests/scripts",
    *(f"tests/vision/test_{name}.py" for name in ("reader", "beliefs", "tally")),
    *(f"tests/server/test_{name}.py" for name in ("api", "amend", "referee", "photo_round")),
)
# Swampside itself is not installed, so its folder may move, and may have any name.
_SWAMPSIDE = (
    "import sys; sys.path[0], sys.argv[:2] = sys.argv[1], ['swampside']; from server.cli.main import main; main()"
)


def cache_folder() -> Path:
    """No cloud drive syncs it. The launchers name the same folders."""
    if sys.platform == "darwin":
        return Path.home() / "Library/Caches/swampside"
    # Not AppData on Windows, since the Store's Python redirects what is written there.
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "swampside"


def succeeds(*words: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run([*map(str, words)], cwd=ROOT, capture_output=quietly, check=False).returncode == 0
    except OSError:
        return False


def unsuitable_python() -> str | None:
    advice = "Double-click Start Swampside, which can fetch one."
    if sys.version_info < (3, 11):  # noqa: UP036
        return f"Swampside needs Python 3.11 or newer, and this is {sys.version.split()[0]}. {advice}"
    if sys.maxsize <= 2**32:
        return f"Swampside needs a 64-bit Python, and so a 64-bit system. This Python is 32-bit. {advice}"
    return None


def find_uv() -> str:
    """uv makes the environment, and tells in a moment and with no network whether it is up to date."""
    home = cache_folder() / "uv"
    places = os.pathsep.join([str(home), str(home / _PROGRAMS), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=places):
        pinned = next(line for line in CONSTRAINTS.read_text(encoding="utf-8").splitlines() if line.startswith("uv=="))
        if not succeeds(sys.executable, "-m", "venv", "--clear", home):
            sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
        succeeds(home / _PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", pinned)
    return shutil.which("uv", path=places) or sys.exit("uv could not be fetched. Check the internet connection.")


def environment(*, for_developers: bool) -> Path:
    """The folder of the environment's programs. Only a first start, or a new Swampside, needs the internet."""
    uv, folder = find_uv(), cache_folder() / f"python-{sys.version_info[0]}.{sys.version_info[1]}"
    # An upgrade of the system's Python can leave an environment that no longer starts.
    is_made = succeeds(folder / _PROGRAMS / "python", "-S", "-c", "", quietly=True)
    if not is_made and not succeeds(uv, "venv", "--quiet", "--clear", "--python", sys.executable, folder):
        sys.exit(f"The environment could not be made in {folder}, for the reason above.")
    install: list[str | Path] = [uv, "pip", "install", "--quiet", "--python", folder, "--compile-bytecode"]
    # Building a library from source would take an hour, and a compiler.
    install += ["--only-binary", ":all:", "-r", "pyproject.toml", "-c", CONSTRAINTS.name]
    install += ["--extra", "dev"] if for_developers else []
    if not succeeds(*install, "--offline", quietly=True):
        print("Fetching Swampside's libraries. This takes a minute or two, once.", flush=True)
        if not succeeds(*install):
            sys.exit("The libraries could not be installed, for the reason above. They need the internet and 1 GB.")
    return folder / _PROGRAMS


def install_browser(programs: Path) -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        packages = ("--no-install-recommends", "chromium", "fonts-dejavu-core")
        if succeeds("apt-get", "update", "-qq") and succeeds("apt-get", "install", "-y", "-qq", *packages):
            return
    if not succeeds(programs / "python", "-m", "playwright", "install", "chromium"):
        sys.exit("The browser tests need Chromium, which could not be fetched. Install it, and run this again.")


def pytest_options(words: list[str]) -> list[str]:
    """Each file stays on one core, so that its fixtures are built once."""
    chosen = [each for word in words for each in (_QUICK_TESTS if word == "--quick" else [word])]
    return ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *chosen]


def main(words: list[str]) -> int:
    problem = unsuitable_python()
    if problem:
        sys.exit(problem)
    programs = environment(for_developers=words[:1] in (["test"], ["tool"]))
    if words[:1] == ["test"]:
        if "--quick" not in words:
            install_browser(programs)
        os.chdir(ROOT)
        program = [str(programs / "python"), "-m", "pytest", *pytest_options(words[1:])]
    elif words[:1] == ["tool"] and words[1:]:
        program = [str(programs / words[1]), *words[2:]]
    else:
        program = [str(programs / "python"), "-c", _SWAMPSIDE, str(ROOT), *words]
    if os.name == "posix":
        os.execv(program[0], program)
    return subprocess.call(program)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(0)
