"""Sets Swampside up in .venv, then runs `test`, or any swampside command: `demo`, `serve --camera 0`, ..."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
BROWSERS = ("chromium", "google-chrome", "chromium-browser")


def succeeds(*words: str | Path) -> bool:
    return subprocess.run(words, cwd=ROOT, check=False).returncode == 0


def install(target: str) -> None:
    """Does nothing if this was installed from the same pyproject.toml, so that game night needs no internet."""
    stamp = (
        VENV / f"installed-{hashlib.sha256(target.encode() + (ROOT / 'pyproject.toml').read_bytes()).hexdigest()[:12]}"
    )
    if stamp.exists():
        return
    print("Setting up in .venv. This takes a minute or two, once.", flush=True)
    if not shutil.which("pip", path=PROGRAMS) and not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if not succeeds(
        PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target
    ):
        sys.exit("The libraries could not be installed. Check the internet connection, and run this again.")
    stamp.touch()


def install_browser() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        packages = ("--no-install-recommends", "chromium", "fonts-dejavu-core")
        if succeeds("apt-get", "update", "-qq") and succeeds("apt-get", "install", "-y", "-qq", *packages):
            return
    if not succeeds(PROGRAMS / "python", "-m", "playwright", "install", "chromium"):
        sys.exit("The browser tests need Chromium, which could not be fetched. Install it, and run this again.")


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Swampside needs Python 3.11 or newer. Get it from python.org.")
    if words[:1] == ["test"]:
        install(".[dev]")
        install_browser()
        os.chdir(ROOT)
        program = [str(PROGRAMS / "python"), "-m", "pytest", *words[1:]]
    else:
        install(".")
        program = [str(PROGRAMS / "swampside"), *words]
    if os.name == "posix":
        os.execv(program[0], program)
    try:
        return subprocess.call(program)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
