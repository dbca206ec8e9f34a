"""One OpenCV capture."""

import cv2
import numpy as np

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
        if self._capture is not None:
            self._capture.release()
            self._capture = None

    def _adopt(self, capture: cv2.VideoCapture) -> bool:
        self.close()
        if capture.isOpened():
            self._capture = capture
        return self._capture is not None

    def _property(self, key: int) -> float:
        return self._capture.get(key) if self._capture is not None else 0.0

    def _next_image(self) -> Image | None:
        if self._capture is None:
            return None
        try:
            ok, image = self._capture.read()
        except cv2.error:
            return None
        return np.asarray(image, np.uint8) if ok and image.ndim == 3 else None
