"""Still pictures in and out: files and uploads as phones make them, and JPEG for the screens."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageCms
import PIL.ImageOps
import pillow_heif
from numpy.typing import NDArray

from hardware.errors import DeviceError
from hardware.notice import Notice

Image = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue-green-red order, and in sRGB."""

MAX_BYTES = 100_000_000
MAX_PIXELS = 65_000_000
"""The most that are decoded. A JPEG may have more, since it can be decoded at an eighth of its width."""
MAX_JPEG_PIXELS = 220_000_000
_LONGEST_SIDE = 4096
"""A JPEG with more than MAX_PIXELS is read at about this size, unless a smaller one is asked for."""

_ANY_PICTURE = Notice("The picture")
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF", "HEIF")
_HARMLESS_INFO = {
    "jfif",
    "jfif_version",
    "jfif_unit",
    "jfif_density",
    "dpi",
    "progressive",
    "progression",
    "icc_profile",
}

pillow_heif.register_heif_opener()
PIL.Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS
# Pillow warns of odd EXIF tags, which do no harm, and of sizes that are refused here. The filter is set once, because
# `catch_warnings` is not safe among the server's threads.
warnings.filterwarnings("ignore", module=r"PIL\.")


def load_photo(path: str | Path) -> Image:
    """The picture in a file, upright. The file's name says nothing about its format."""
    path = Path(path)
    try:
        if path.is_dir():
            raise DeviceError("{path} is a folder, not a picture. Name the pictures in it.", path=path)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise DeviceError("There is no picture at {path}. Check the name and the folder.", path=path) from None
    except OSError as fault:
        raise DeviceError(
            "Cannot open {path}: {problem}. Check that you may read it.", path=path, problem=fault.strerror
        ) from None
    return decode_photo(data, name=str(path))


def decode_photo(data: bytes, name: str = _ANY_PICTURE, within: int | None = None) -> Image:
    """The picture in some bytes, upright. `name` is what messages call it.

    With `within`, a larger picture is shrunk until neither side has more pixels than that.
    """
    return read_photo(io.BytesIO(data), name, within)


def read_photo(file: BinaryIO, name: str, within: int | None = None) -> Image:
    """As `decode_photo`, from an open file, so that its bytes need not be in memory too."""
    with _opened(file, name) as picture:
        whole = picture.width * picture.height
        within = within or (_LONGEST_SIDE if whole > MAX_PIXELS else max(picture.size))
        width, height = (max(1, side * within // max(picture.size)) for side in picture.size)
        picture.draft(None, (width, height))
        # A progressive JPEG is held whole in memory, however small it is read.
        if (whole if picture.info.get("progressive") else picture.width * picture.height) > MAX_PIXELS:
            raise _too_large(name)
        # Pillow's own conversion clips 16-bit grey to white instead of scaling it.
        shown = (
            picture.convert("I").point(lambda level: level / 256).convert("L") if picture.mode[0] == "I" else picture
        )
        shown.thumbnail((within, within), PIL.Image.Resampling.BOX)
        PIL.ImageOps.exif_transpose(shown, in_place=True)
        return np.asarray(cv2.cvtColor(np.asarray(_in_srgb(shown)), cv2.COLOR_RGB2BGR), np.uint8)


def without_metadata(data: bytes) -> bytes:
    """The same picture, with nothing that says where or when it was taken. A file that is bare is kept as it is."""
    with _opened(io.BytesIO(data), _ANY_PICTURE) as picture:
        if picture.format == "PNG":
            picture.load()  # Its text may follow its pixels.
        segments = {marker for marker, _ in getattr(picture, "applist", ())}
        is_bare = (
            picture.format in ("JPEG", "PNG") and picture.info.keys() <= _HARMLESS_INFO and segments <= {"APP0", "APP2"}
        )
    return data if is_bare else encode_jpeg(decode_photo(data), 95)


def encode_jpeg(image: Image, quality: int = 85, max_width: int | None = None) -> bytes:
    """A JPEG of the picture, shrunk if it is wider than `max_width`."""
    height, width = image.shape[:2]
    if max_width is not None and width > max_width:
        image = shrink(image, (max_width, max(1, round(height * max_width / width))))
    _, encoded = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))
    return encoded.tobytes()


def shrink(image: Image, size: tuple[int, int]) -> Image:
    """The picture at a smaller (width, height). Halving first is as smooth as area averaging, and far quicker."""
    smaller: cv2.typing.MatLike = image
    while smaller.shape[1] >= 2 * size[0] and smaller.shape[0] >= 2 * size[1]:
        smaller = cv2.resize(smaller, (smaller.shape[1] // 2, smaller.shape[0] // 2))
    return np.asarray(cv2.resize(smaller, size), np.uint8)


@contextmanager
def _opened(file: BinaryIO, name: str) -> Iterator[PIL.Image.Image]:
    if not (length := file.seek(0, io.SEEK_END)):
        raise DeviceError("{name} is empty. Take or copy it again.", name=name)
    if length > MAX_BYTES:
        raise DeviceError(
            "{name} is larger than {n} MB. Save it as a JPEG, or make it smaller.", name=name, n=MAX_BYTES // 1_000_000
        )
    try:
        with PIL.Image.open(file, formats=_FORMATS) as picture:
            if picture.width * picture.height > MAX_JPEG_PIXELS:
                raise _too_large(name)
            yield picture
    except PIL.Image.DecompressionBombError:
        raise _too_large(name) from None
    except PIL.UnidentifiedImageError:
        raise DeviceError(
            "{name} is not a picture that can be read. Use a JPEG, PNG or HEIC photo.", name=name
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise DeviceError("{name} is damaged or was cut short. Take or copy it again.", name=name) from None


def _too_large(name: str) -> DeviceError:
    return DeviceError(
        "{name} has more than {n} megapixels. Switch off the camera's high-resolution mode, and take it again.",
        name=name,
        n=MAX_PIXELS // 1_000_000,
    )


def _in_srgb(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Phones save photos in Display P3, whose numbers would be read as duller colours."""
    profile = picture.info.get("icc_profile")
    if picture.has_transparency_data:
        picture = PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    if profile and picture.mode in ("RGB", "RGBA", "CMYK"):
        # A browser too shows a picture with a damaged profile as if it had none.
        with suppress(PIL.ImageCms.PyCMSError):
            if picture.mode == "CMYK" or not _is_srgb(profile):
                picture = _converted(picture, profile)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _converted(picture: PIL.Image.Image, profile: bytes) -> PIL.Image.Image:
    srgb = PIL.ImageCms.createProfile("sRGB")
    return PIL.ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB") or picture


@lru_cache(maxsize=2)
def _is_srgb(profile: bytes) -> bool:
    """A browser tags every live frame as sRGB, and converting one would take longer than decoding it."""
    colours = np.array([list(product(range(0, 256, 51), repeat=3))], np.uint8)
    return bool(np.abs(np.asarray(_converted(PIL.Image.fromarray(colours), profile), int) - colours).max() <= 1)
