"""Starts the installed demo, and fetches each game's pages with all that they load. Run it outside the checkout."""

import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

_ASSETS = re.compile(r'(?:href|src)="(/(?:static|new|tools|editions)/[^"#?]+)')


def crawl(address: str) -> int:
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    waiting, seen = ["/", "/devices", "/history"], set()
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            waiting += _ASSETS.findall(fetch(address + path, timeout=30).read().decode())
    return len(seen)


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        words = [str(Path(sys.executable).with_name("swampside")), "demo", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen([*words, "--data", data], stdout=subprocess.PIPE, text=True) as demo:
            try:
                address = re.search(r"http://\S+", demo.stdout.readline() if demo.stdout else "")
                if not address:
                    sys.exit("The installed demo did not start.")
                print(f"The installed demo served {crawl(address[0])} pages and files.")
            finally:
                demo.terminate()


if __name__ == "__main__":
    main()
