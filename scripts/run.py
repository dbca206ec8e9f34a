"""Sets Swampside up in .venv, then runs `test`, or any swampside command: `demo`, `serve --camera 0`, ..."""

# An old Python, such as Apple's 3.9, must get as far as the message about its age.
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "google-chrome", "chromium-browser")

# The rules, and a sample of the vision and the server that needs no video and no browser.
_QUICK_TESTS = (
    "tests/core",
    "tests/scripts",
    *(f"tests/vision/test_{name}.py" for name in ("reader", "beliefs", "tally")),
    *(f"tests/server/test_{name}.py" for name in ("api", "amend", "referee", "photo_round")),
)
# Building any of these from source would take an hour, and a compiler.
_ONLY_AS_WHEELS = "av,cryptography,numpy,opencv-python-headless,pillow,pillow-heif,pydantic-core"
# The installed `swampside` script names its Python by a path, which is wrong once the folder has moved.
_SWAMPSIDE = "import sys; sys.argv[0] = 'swampside'; from server.cli.main import main; main()"


def succeeds(*words: str | Path) -> bool:
    return subprocess.run(words, cwd=ROOT, check=False).returncode == 0


def unsuitable_python() -> str | None:
    if sys.version_info < (3, 11):  # noqa: UP036
        return f"Swampside needs Python 3.11 or newer, and this is {sys.version.split()[0]}. Get it from python.org."
    if sys.maxsize <= 2**32:
        return (
            "Swampside needs a 64-bit Python, and this one is 32-bit. On a Raspberry Pi, install the 64-bit system. "
            "On Windows, get the 64-bit installer from python.org."
        )
    return None


def environment_has(module: str) -> bool:
    """False too if its Python is gone, as after an upgrade or a copy to another computer."""
    try:
        return subprocess.run([PYTHON, "-c", f"import {module}"], capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def install(target: str) -> None:
    """Does nothing if this was installed from the same pyproject.toml, so that game night needs no internet."""
    wanted = hashlib.sha256(target.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    stamp = VENV / f"installed-{wanted}"
    if stamp.exists() and environment_has("sys"):
        return
    print("Setting up in .venv. This takes a minute or two, once.", flush=True)
    if not os.access(ROOT, os.W_OK):
        sys.exit("Swampside cannot write in its folder. Move the folder to your Documents, and start it again.")
    if not environment_has("pip") and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", _ONLY_AS_WHEELS, "-e", target]
    pip = subprocess.run([str(PYTHON), "-m", "pip", "install", *options], cwd=ROOT, stderr=subprocess.PIPE, check=False)
    if pip.returncode:
        complaint = pip.stderr.decode(errors="replace")
        sys.exit(f"{complaint[-1500:]}\n{why_not_installed(complaint)}")
    find_the_source_from_the_environment()
    stamp.touch()


def why_not_installed(complaint: str) -> str:
    if "No space left" in complaint:
        return "The disk is full. Swampside needs about 1 GB. Make room, and start it again."
    if any(sign in complaint for sign in ("Retrying", "ConnectionError", "ProxyError", "SSLError", "timed out")):
        return "The libraries could not be fetched. Check the internet connection, and start Swampside again."
    if "No matching distribution" in complaint or "ResolutionImpossible" in complaint:
        return (
            "A library is not made for this system or this Python. Update the system. If this Python is very new, "
            "install the version before it, and delete the folder .venv."
        )
    return "The libraries could not be installed, for the reason above."


def find_the_source_from_the_environment() -> None:
    """pip records the folder's whole path, which Python misreads if it has an accent, and which a move outdates."""
    for link in (*VENV.glob("lib/*/site-packages/*swampside*.pth"), *VENV.glob("Lib/site-packages/*swampside*.pth")):
        link.write_text("import os, sys; sys.path.append(os.path.dirname(sys.prefix))\n")


def install_browser() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        packages = ("--no-install-recommends", "chromium", "fonts-dejavu-core")
        if succeeds("apt-get", "update", "-qq") and succeeds("apt-get", "install", "-y", "-qq", *packages):
            return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("The browser tests need Chromium, which could not be fetched. Install it, and run this again.")


def pytest_options(words: list[str]) -> list[str]:
    """Each file stays on one core, so that its fixtures are built once."""
    chosen = [each for word in words for each in (_QUICK_TESTS if word == "--quick" else [word])]
    return ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *chosen]


def main(words: list[str]) -> int:
    problem = unsuitable_python()
    if problem:
        sys.exit(problem)
    if words[:1] == ["test"]:
        install(".[dev]")
        install_browser()
        os.chdir(ROOT)
        program = [str(PYTHON), "-m", "pytest", *pytest_options(words[1:])]
    else:
        install(".")
        program = [str(PYTHON), "-P", "-c", _SWAMPSIDE, *words]
    if os.name == "posix":
        os.execv(program[0], program)
    return subprocess.call(program)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(0)
