"""Shrinks a HEIC photo one row of tiles at a time. Phones store them in tiles, but pillow-heif only decodes them whole.

This calls the libheif that pillow-heif ships, by the C interface in its `heif_tiling.h`.
"""

import ctypes
import ctypes.util
import importlib.metadata
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

_COLORSPACE_RGB = 1
_CHROMA_INTERLEAVED_RGB = 10
_CHANNEL_INTERLEAVED = 10


class _Error(ctypes.Structure):
    _fields_ = [("code", c_int), ("subcode", c_int), ("message", c_char_p)]


class _Tiling(ctypes.Structure):
    _fields_ = [
        ("version", c_int),
        *((name, c_uint32) for name in ("columns", "rows", "tile_width", "tile_height", "width", "height")),
        # A turned photo has its partly filled tiles at the top or the left.
        ("top_offset", c_uint32),
        ("left_offset", c_uint32),
        ("extra_dimensions", c_uint8),
        ("extra_sizes", c_uint32 * 8),
    ]


def shrink_tiled(data: bytes, size: tuple[int, int]) -> NDArray[np.uint8] | None:
    """The upright photo at (width, height), in red-green-blue order. None if it is cropped, or not in tiles."""
    heif, handle, tiling, stored = _libheif(), c_void_p(), _Tiling(), _Tiling()
    with ExitStack() as stack:
        context = c_void_p(heif.heif_context_alloc())
        stack.callback(heif.heif_context_free, context)
        _check(heif.heif_context_read_from_memory_without_copy(context, data, c_size_t(len(data)), None))
        _check(heif.heif_context_get_primary_image_handle(context, byref(handle)))
        stack.callback(heif.heif_image_handle_release, handle)
        _check(heif.heif_image_handle_get_image_tiling(handle, 1, byref(tiling)))
        _check(heif.heif_image_handle_get_image_tiling(handle, 0, byref(stored)))
        if tiling.rows < 2 or tiling.width * tiling.height != stored.width * stored.height:
            return None
        # libheif 1.23 gives the filled part of a tile as the offset, and not its padding. So they only say which side.
        above = tiling.rows * tiling.tile_height - tiling.height if tiling.top_offset else 0
        left = tiling.columns * tiling.tile_width - tiling.width if tiling.left_offset else 0
        small, scale = np.zeros((size[1], size[0], 3), np.uint8), size[1] / tiling.height
        for row in range(tiling.rows):
            start = row * tiling.tile_height - above
            top, bottom = max(0, start), min(tiling.height, start + tiling.tile_height)
            target = small[round(top * scale) : max(0, round(bottom * scale))]
            if len(target):
                strip = np.hstack([_tile(handle, column, row) for column in range(tiling.columns)])
                strip = strip[top - start : bottom - start, left : left + tiling.width]
                if not strip.size:
                    raise ValueError("the tiles do not cover the picture")
                target[:] = cv2.resize(strip, (size[0], len(target)), interpolation=cv2.INTER_AREA)
        return small


def _tile(handle: c_void_p, column: int, row: int) -> NDArray[np.uint8]:
    heif, image, stride = _libheif(), c_void_p(), c_int()
    layout = (_COLORSPACE_RGB, _CHROMA_INTERLEAVED_RGB)
    _check(heif.heif_image_handle_decode_image_tile(handle, byref(image), *layout, None, column, row))
    try:
        width = heif.heif_image_get_width(image, _CHANNEL_INTERLEAVED)
        height = heif.heif_image_get_height(image, _CHANNEL_INTERLEAVED)
        plane = heif.heif_image_get_plane_readonly(image, _CHANNEL_INTERLEAVED, byref(stride))
        rows = np.ctypeslib.as_array(plane, (height, stride.value))
        return np.array(rows[:, : 3 * width].reshape(height, width, 3), np.uint8)
    finally:
        heif.heif_image_release(image)


def _check(error: _Error) -> None:
    if error.code:
        raise ValueError(error.message)


@cache
def _libheif() -> ctypes.CDLL:
    shipped = [file for file in importlib.metadata.files("pillow_heif") or () if file.name.startswith("libheif")]
    heif = ctypes.CDLL(str(shipped[0].locate()) if shipped else ctypes.util.find_library("heif"))
    heif.heif_context_alloc.restype = c_void_p
    heif.heif_image_get_plane_readonly.restype = POINTER(c_uint8)
    for function in (
        heif.heif_context_read_from_memory_without_copy,
        heif.heif_context_get_primary_image_handle,
        heif.heif_image_handle_get_image_tiling,
        heif.heif_image_handle_decode_image_tile,
    ):
        function.restype = _Error
    return heif
