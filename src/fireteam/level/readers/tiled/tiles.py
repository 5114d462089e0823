"""A tile layer's numbers, in any of Tiled's encodings. Nothing is unpacked past its declared size."""

import base64
import zlib
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

_BYTES_A_TILE = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def decode_tiles(data: Any, encoding: str, compression: str, width: int, height: int) -> NDArray[np.uint32]:
    count = width * height
    if isinstance(data, str) and encoding == "base64":
        raw = _unpack(base64.b64decode(data), compression, count * _BYTES_A_TILE + 1)
        if len(raw) != count * _BYTES_A_TILE:
            raise ValueError(f"a layer's data does not unpack to its {width} x {height} tiles")
        return np.frombuffer(raw, "<u4").reshape(height, width)
    numbers = data.replace(",", " ").split(maxsplit=count) if isinstance(data, str) else data
    if len(numbers) != count:
        raise ValueError(f"a layer's data does not hold its {width} x {height} tiles")
    return np.array(list(map(int, numbers)), np.uint32).reshape(height, width)


def _unpack(packed: bytes, compression: str, most_bytes: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most_bytes)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most_bytes)
    except (zlib.error, zstandard.ZstdError) as error:
        raise ValueError(f"a layer's data is damaged ({error})") from None
    if compression:
        raise ValueError(f"'{compression}' is not one of its compressions")
    return packed
