"""Draws a PNG or JPEG image with half blocks, two pixels to a cell."""

from functools import lru_cache

from PIL.Image import Image, Resampling

from mlquiz.content.raster import load_rgb_picture
from mlquiz.content.wrapping import Line

_MAX_SIZE = 400  # Pixels a side, which is more than a page has columns.


def draw_image(content: bytes, width: int, max_row_count: int) -> list[Line]:
    picture = _load_picture(content)
    scale = min(width / picture.width, 2 * max_row_count / picture.height)
    # A small image is enlarged by an integer factor, so that its pixels stay equal and sharp.
    scale, resampling = (int(scale), Resampling.NEAREST) if scale >= 1 else (scale, Resampling.BOX)
    column_count, height = (max(1, round(size * scale)) for size in picture.size)
    pixels = picture.resize((column_count, height), resampling).tobytes()
    colors = [f"#{pixels[offset : offset + 3].hex()}" for offset in range(0, len(pixels), 3)]
    colors += ["default"] * (column_count * (height % 2))
    return [
        [
            ("▀", f"{colors[index]} on {colors[index + column_count]}")
            for index in range(start, start + column_count)
        ]
        for start in range(0, len(colors), 2 * column_count)
    ]


@lru_cache(maxsize=16)
def _load_picture(content: bytes) -> Image:
    return load_rgb_picture(content, _MAX_SIZE)
