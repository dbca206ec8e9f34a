"""The array type of the stages."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
"""OpenCV's functions do not say which element type they return, so the stages do not either."""
