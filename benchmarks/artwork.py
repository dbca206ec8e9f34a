"""Photographs and drawings from Debian's packages, as textures for rendered tables. docs/vision.md credits them.

Training and the benchmark each get their own share of the files, so no benchmark picture shows art that was trained on.
"""

import pickle
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
import PIL.Image
from numpy.random import Generator
from platformdirs import user_cache_path

from vision.arrays import Array

Share = Literal["training", "benchmark"]

PACKAGES = (
    "openclipart-png mate-backgrounds lomiri-wallpapers-16.04 lomiri-wallpapers-20.04 plasma-workspace-wallpapers"
)
_ROOT = Path("/usr/share")
_PHOTOS = ("backgrounds/*.jpg", "backgrounds/mate/nature/*.jpg", "wallpapers/*/contents/images/2560x1600.*")
_SUBJECTS = ("animals", "plants", "food", "recreation", "decorations", "people", "buildings", "transportation")
_LARGEST_DRAWING_BYTES = 150_000
_LARGEST_DRAWING_PIXELS = 1_500_000
_DRAWING_SIDE = 128
_PHOTO_SIDE = 1280
_BENCHMARK_EVERY = 5


@dataclass(frozen=True)
class Artwork:
    photos: list[Array]
    """Red-green-blue bytes."""
    drawings: list[Array]
    """Red-green-blue-alpha bytes."""

    def photo(self, rng: Generator, size: int) -> Array:
        """A square from one of the photographs, at a random scale and turn."""
        photo = self.photos[rng.integers(len(self.photos))]
        side = int(min(photo.shape[:2]) * rng.uniform(0.4, 1) ** 2)
        top, left = (rng.integers(length - side + 1) for length in photo.shape[:2])
        square = cv2.resize(photo[top : top + side, left : left + side], (size, size), interpolation=cv2.INTER_AREA)
        return np.ascontiguousarray(np.rot90(square, int(rng.integers(4))))

    def drawing(self, rng: Generator) -> Array:
        return self.drawings[rng.integers(len(self.drawings))]


def stamp(canvas: Array, colours: Array, alpha: Array, at: Array, width: float, degrees: float) -> None:
    """Paints a picture on the canvas, with its middle `at` a pixel. `alpha` runs from 0 to 1."""
    zoom, reach = width / max(alpha.shape), int(0.72 * width) + 1
    low = np.maximum(np.rint(at).astype(int) - reach, 0)
    high = np.minimum(np.rint(at).astype(int) + reach, canvas.shape[1::-1])
    if (high <= low).any():
        return
    middle = (np.array(alpha.shape[::-1]) - 1) / 2
    matrix = cv2.getRotationMatrix2D(middle.tolist(), degrees, zoom)
    matrix[:, 2] += at - middle - low
    layer = np.dstack([colours * alpha[..., None], alpha]).astype(np.float32)
    if zoom < 0.7:
        layer = np.asarray(cv2.GaussianBlur(layer, (0, 0), 0.35 / zoom), np.float32)
    laid = cv2.warpAffine(layer, matrix, (high - low).tolist())
    window = canvas[low[1] : high[1], low[0] : high[0]]
    window[:] = window * (1 - laid[..., 3:]) + laid[..., :3]


@cache
def artwork(share: Share) -> Artwork:
    """Decoding takes half a minute, so the result is kept in the user's cache folder."""
    kept = user_cache_path("swampside", ensure_exists=True) / f"artwork-{share}.pickle"
    if not kept.exists():
        photos = [_shrunk(file, "RGB", _PHOTO_SIDE) for file in _files(_PHOTOS, share)]
        drawings = _files(tuple(f"openclipart/png/{subject}/**/*.png" for subject in _SUBJECTS), share)
        if not photos or not drawings:
            raise SystemExit(f"The artwork is missing. On Debian: apt-get install {PACKAGES}")
        small = [_shrunk(file, "RGBA", _DRAWING_SIDE) for file in drawings if _is_small(file)]
        kept.write_bytes(pickle.dumps((photos, [drawing for drawing in small if drawing[..., 3].mean() > 40])))
    return Artwork(*pickle.loads(kept.read_bytes()))


def _files(patterns: tuple[str, ...], share: Share) -> list[Path]:
    files = sorted({file.resolve() for pattern in patterns for file in _ROOT.glob(pattern)})
    return [file for file in files if (zlib.crc32(bytes(file)) % _BENCHMARK_EVERY == 0) == (share == "benchmark")]


def _is_small(file: Path) -> bool:
    if file.stat().st_size > _LARGEST_DRAWING_BYTES:
        return False
    with PIL.Image.open(file) as picture:
        return picture.width * picture.height < _LARGEST_DRAWING_PIXELS


def _shrunk(file: Path, mode: str, side: int) -> Array:
    with PIL.Image.open(file) as opened:
        opened.draft(mode, (side, side))
        picture = opened.convert(mode)
    picture.thumbnail((side, side), PIL.Image.Resampling.BOX)
    return np.array(picture)
