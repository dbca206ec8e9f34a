"""Starts the installed product and uses each of its libraries. Run it outside the checkout."""

import io
import re
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import PIL.Image

from hardware.photos import decode_photo

_SWAMPSIDE = str(Path(sys.executable).with_name("swampside"))
_ASSETS = re.compile(r'(?:href|src)="(/(?:static|new|tools|editions)/[^"#?]+)')
_PATIENCE = 120


def fetch(url: str, body: bytes | None = None, language: str = "en") -> bytes:
    request = urllib.request.Request(url, body, {"Accept-Language": language})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=_PATIENCE) as reply:
        return bytes(reply.read())


@contextmanager
def started(*words: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as data:
        command = [_SWAMPSIDE, *words, "--host", "127.0.0.1", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = re.search(r"http://\S+", process.stdout.readline() if process.stdout else "")
                if not address:
                    sys.exit(f"The installed `{words[0]}` did not start.")
                yield address[0]
            finally:
                process.terminate()


def crawl(address: str) -> int:
    waiting, seen = ["/", "/devices", "/history", "/openapi.json"], set()
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            waiting += _ASSETS.findall(fetch(address + path).decode(errors="replace"))
    return len(seen)


def play(address: str) -> None:
    setup = b'{"id": "a", "kind": "nenuphar", "setup": {"players": [{"colour": "red"}, {"colour": "blue"}]}}'
    fetch(f"{address}/api/games", setup)
    for language in ("en", "es", "fr"):
        if f'<html lang="{language}"'.encode() not in fetch(f"{address}/games/a", language=language):
            sys.exit(f"The installed product does not speak {language}.")


def wait_for_a_picture(address: str) -> None:
    for _ in range(_PATIENCE):
        try:
            if fetch(f"{address}/api/camera.jpg"):
                return
        except urllib.error.HTTPError as refusal:
            refusal.close()
        time.sleep(1)
    sys.exit("The installed product showed no picture from its camera.")


def write_video(folder: Path) -> str:
    path = folder / "clip.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for number in range(50):
        writer.write(np.full((480, 640, 3), 100 + number, np.uint8))
    writer.release()
    return str(path)


@contextmanager
def streaming() -> Iterator[str]:
    """An MJPEG stream, as a network camera gives it."""

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                for number in count():
                    jpeg = cv2.imencode(".jpg", np.full((480, 640, 3), 100 + number % 50, np.uint8))[1].tobytes()
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    self.wfile.write(head.encode() + jpeg + b"\r\n")
                    time.sleep(0.05)

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/video"
        server.shutdown()


def read_photos() -> None:
    for kind in ("JPEG", "HEIF", "AVIF"):
        PIL.Image.new("RGB", (400, 200), "red").save(file := io.BytesIO(), kind)
        if decode_photo(file.getvalue(), within=100).shape != (50, 100, 3):
            sys.exit(f"The installed product misread a {kind} photo.")


def read_the_demos_box(address: str) -> None:
    """Runs the networks, which an older OpenCV may be unable to load."""
    fetch(f"{address}/api/games/a/photo", fetch(f"{address}/api/camera.jpg"))


def main() -> None:
    for words in (["--help"], ["serve", "--help"], ["scale", "--help"]):
        subprocess.run([_SWAMPSIDE, *words], stdout=subprocess.DEVNULL, check=True)
    read_photos()
    with tempfile.TemporaryDirectory() as folder, started("serve", "--camera", write_video(Path(folder))) as address:
        wait_for_a_picture(address)
    with streaming() as stream, started("serve", "--camera", stream) as address:
        wait_for_a_picture(address)
    with started("demo") as address:
        play(address)
        wait_for_a_picture(address)
        read_the_demos_box(address)
        print(
            f"The installed product showed a video, a stream and photos, and served {crawl(address)} pages and files."
        )


if __name__ == "__main__":
    main()
