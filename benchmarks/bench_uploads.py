"""The server's peak memory while it takes 65-megapixel photos, and another program's JSON. Linux only."""

import io
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import PIL.Image
import pillow_heif

from benchmarks.crashes import server

SIZE = (9280, 6960)
AT_ONCE = 4


def _photos() -> Iterator[tuple[str, bytes]]:
    """Blotches of colour, with as much detail as fits in an upload."""
    blotches = np.random.default_rng(0).integers(0, 256, (SIZE[1] // 16, SIZE[0] // 16, 3), np.uint8)
    smooth = PIL.Image.fromarray(blotches).resize(SIZE, PIL.Image.Resampling.BILINEAR)
    yield "JPEG", _saved(smooth, "JPEG", quality=92)
    pillow_heif.register_heif_opener()
    yield "HEIC in tiles", _saved(smooth, "HEIF", quality=50, tile_size=512, enc_params={"preset": "ultrafast"})
    yield (
        "PNG",
        _saved(PIL.Image.fromarray(blotches).resize(SIZE, PIL.Image.Resampling.NEAREST), "PNG", compress_level=1),
    )


def _saved(picture: PIL.Image.Image, format: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, format, **options)
    return buffer.getvalue()


def megabytes(process: int, figure: str) -> int:
    """The kernel's own count, which misses no short peak."""
    found = re.search(rf"{figure}:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    if not found:
        raise RuntimeError("The server has stopped.")
    return round(int(found[1]) * 1024 / 1e6)


def measure(label: str, photo: bytes) -> None:
    """Prints the figures of a new server."""
    with tempfile.TemporaryDirectory() as folder, server("serve", "--data", folder) as (process, client):

        def upload(_: object) -> None:
            client.post("/api/wizard/empty/photo", content=photo, timeout=None).raise_for_status()

        client.post("/api/wizard/begin", json={"name": "Kitchen"}).raise_for_status()
        idle = megabytes(process.pid, "VmRSS")
        upload(None)
        one = megabytes(process.pid, "VmHWM")
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(upload, range(AT_ONCE)))
        many, after = megabytes(process.pid, "VmHWM"), megabytes(process.pid, "VmRSS")
    print(
        f"{label}, {len(photo) / 1e6:.0f} MB: idle {idle} MB, peak {one}; {AT_ONCE} more at once {many}; then {after}"
    )


def _foreign_json() -> None:
    content = b'{"rows": [' + b'{"a": 1},' * 3_300_000 + b"{}]}"
    with tempfile.TemporaryDirectory() as folder, server("serve", "--data", folder) as (process, client):
        client.get("/").raise_for_status()
        began = time.perf_counter()
        status = client.post("/api/games/import", content=content).status_code
        seconds, peak = time.perf_counter() - began, megabytes(process.pid, "VmHWM")
    print(f"Another program's JSON, {len(content) / 1e6:.0f} MB: status {status} in {seconds:.2f} s, peak {peak} MB")


def run(data: Path | None) -> None:
    if sys.platform != "linux":
        print("This section reads /proc, which only Linux has.")
    else:
        for label, photo in _photos():
            measure(label, photo)
        _foreign_json()
