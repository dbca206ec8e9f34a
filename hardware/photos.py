"""Still pictures in and out: files and uploads as phones make them, and JPEG for the screens."""

import io
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

from hardware.errors import DeviceError
from hardware.heif_tiles import shrink_tiled
from hardware.notice import Notice

Image = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue-green-red order."""

MAX_BYTES = 100_000_000
MAX_PIXELS = 65_000_000

_ANY_PICTURE = Notice("The picture")
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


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


def decode_photo(data: bytes, name: str = _ANY_PICTURE, within: tuple[int, int] | None = None) -> Image:
    """The picture in some bytes, upright. `name` is what messages call it.

    With `within`, a larger picture is shrunk to fit that (width, height) as it is read, which takes far less memory.
    """
    return read_photo(io.BytesIO(data), name, within)


def read_photo(file: BinaryIO, name: str, within: tuple[int, int] | None = None) -> Image:
    """As `decode_photo`, from an open file, so that its bytes need not be in memory too."""
    if not (length := file.seek(0, io.SEEK_END)):
        raise DeviceError("{name} is empty. Take or copy it again.", name=name)
    if length > MAX_BYTES:
        raise DeviceError(
            "{name} is larger than {n} MB. Save it as a JPEG, or make it smaller.", name=name, n=MAX_BYTES // 1_000_000
        )
    too_large = DeviceError(
        "{name} has more than {n} megapixels. Make it smaller.", name=name, n=MAX_PIXELS // 1_000_000
    )
    try:
        with warnings.catch_warnings():
            # Pillow warns of huge sizes, which are refused below, and of odd EXIF tags, which do no harm.
            warnings.simplefilter("ignore")
            with _open(file) as picture:
                if picture.width * picture.height > MAX_PIXELS:
                    raise too_large
                if within and max(picture.size) > min(within):
                    return _shrunk(picture, file, within)
                PIL.ImageOps.exif_transpose(picture, in_place=True)
                return _to_bgr(picture)
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except PIL.UnidentifiedImageError:
        raise DeviceError(
            "{name} is not a picture that can be read. Use a JPEG, PNG or HEIC photo.", name=name
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise DeviceError("{name} is damaged or was cut short. Take or copy it again.", name=name) from None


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


def _open(file: BinaryIO) -> PIL.Image.Image:
    file.seek(0)
    head = file.read(12)
    if head[4:8] == b"ftyp" and head[8:] in _HEIC_BRANDS:
        import pillow_heif  # Slow to import, and rarely needed.

        pillow_heif.register_heif_opener()
        return PIL.Image.open(file, formats=("HEIF",))
    return PIL.Image.open(file, formats=_FORMATS)


def _shrunk(picture: PIL.Image.Image, file: BinaryIO, within: tuple[int, int]) -> Image:
    file.seek(0)
    if picture.format not in ("HEIF", "BMP"):
        return _shrunk_by_vips(file, within)
    # Both formats are upright once opened.
    scale = min(1, within[0] / picture.width, within[1] / picture.height)
    size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    if picture.format == "HEIF" and picture.mode == "RGB" and (small := shrink_tiled(file.read(), size)) is not None:
        return _swap_red_and_blue(small)
    return _to_bgr(picture.resize(size, PIL.Image.Resampling.BOX))


def _shrunk_by_vips(file: BinaryIO, within: tuple[int, int]) -> Image:
    """libvips shrinks a few rows at a time, where Pillow and OpenCV would first hold all of a PNG."""
    import pyvips  # Slow to import, and rarely needed.

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)  # Each thread would hold rows of its own.
    source = pyvips.SourceCustom()
    source.on_read(file.read)
    source.on_seek(file.seek)
    try:
        small = pyvips.Image.thumbnail_source(
            source, within[0], height=within[1], size="down", option_string="fail_on=truncated"
        ).colourspace("srgb")
        if small.hasalpha():
            small = small.flatten(background=255)
        pixels = small.write_to_memory()
    except pyvips.Error as fault:
        raise ValueError from fault
    return _swap_red_and_blue(np.frombuffer(pixels, np.uint8).reshape(small.height, small.width, 3))


def _swap_red_and_blue(image: NDArray[np.uint8]) -> Image:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2BGR), np.uint8)


def _to_bgr(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey to white instead of scaling it.
        picture = PIL.Image.fromarray((np.asarray(picture).clip(0, 0xFFFF) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        paper = PIL.Image.new("RGBA", picture.size, "white")
        picture = PIL.Image.alpha_composite(paper, picture.convert("RGBA"))
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    return _swap_red_and_blue(np.asarray(picture))
