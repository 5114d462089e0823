"""Arrays as small text for a page. `static/tracks.js` reads them back."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Json = dict[str, Any]

_WORD_BYTES = 4


def pack(values: ArrayLike, scale: float = 1.0, order: int = 1) -> Json:
    """Round to 1 / scale, and keep each column's differences of that order down the first axis.

    What changes smoothly leaves small numbers. With their low bytes all together, and their high ones, those
    deflate well.
    """
    numbers = np.rint(np.asarray(values, float) * scale).astype(np.int64)
    for _ in range(order):
        numbers = np.diff(numbers, axis=0, prepend=0) if len(numbers) else numbers
    words = np.moveaxis(numbers, 0, -1).ravel().astype(np.int32)
    unsigned = ((words << 1) ^ (words >> 31)).astype("<i4")
    planes = unsigned.view(np.uint8).reshape(-1, _WORD_BYTES).T.tobytes()
    text = base64.b64encode(zlib.compress(planes)).decode()
    return {"shape": numbers.shape, "scale": scale, "order": order, "bytes": text}
