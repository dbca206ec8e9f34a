"""One OpenCV capture."""

import io

import cv2
import numpy as np
import PIL.Image

from hardware.photos import Image

# OpenCV warns at length about every camera that is not there. Ours is the message that says what to do.
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Capture:
    """The base of the frame sources that read through OpenCV."""

    def __init__(self) -> None:
        self._capture: cv2.VideoCapture | None = None

    @property
    def codec(self) -> str:
        """Four letters, such as MJPG or YUYV. Empty when it is closed or does not say."""
        code = int(self._property(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
        letters = code.to_bytes(4, "little").decode("latin-1")
        return letters.strip().upper() if letters.isascii() and letters.isprintable() else ""

    def close(self) -> None:
        self._release()

    def _release(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None

    def _adopt(self, capture: cv2.VideoCapture) -> bool:
        self._release()
        if capture.isOpened():
            self._capture = capture
        return self._capture is not None

    def _take_jpegs_undecoded(self) -> None:
        """OpenCV's decoder prints "Corrupt JPEG data" for each of a C270's padded frames. Pillow's is quiet."""
        if self._capture is not None and self.codec == "MJPG":
            self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)

    def _property(self, key: int) -> float:
        return self._capture.get(key) if self._capture is not None else 0.0

    def _next_image(self) -> Image | None:
        if self._capture is None:
            return None
        try:
            ok, image = self._capture.read()
        except cv2.error:
            return None
        if not ok:
            return None
        return np.asarray(image, np.uint8) if image.ndim == 3 else _decoded(image.tobytes())


def _decoded(jpeg: bytes) -> Image | None:
    try:
        with PIL.Image.open(io.BytesIO(jpeg), formats=("JPEG",)) as picture:
            return np.asarray(cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
    except (OSError, PIL.Image.DecompressionBombError):
        return None
