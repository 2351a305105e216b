"""Decodes PNG and JPEG images with Pillow, within a limit on their pixel count."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from mlquiz.content.images import ImageError

MAX_PIXEL_COUNT = 25_000_000


def validate_raster(content: bytes) -> int:
    """Return the pixel count of `content`. Raises ImageError."""
    picture = _load_picture(content)
    return picture.width * picture.height


def load_rgb_picture(content: bytes, max_size: int) -> Image.Image:
    """Return `content` upright and on white, scaled down to at most `max_size` pixels a side."""
    picture = _load_picture(content)
    if picture.mode == "I;16":  # `convert` would clip 16-bit samples instead of scaling them.
        picture = picture.point(lambda sample: sample / 257)
    picture = picture.convert("RGBA")
    picture.thumbnail((max_size, max_size))
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _load_picture(content: bytes) -> Image.Image:
    try:
        # Pillow warns about damaged metadata, and about a size that is refused here.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
            if picture.width * picture.height > MAX_PIXEL_COUNT:
                raise Image.DecompressionBombError
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
    except Image.DecompressionBombError:
        raise ImageError(
            f"the image has more than {MAX_PIXEL_COUNT:,} pixels", "Scale it down."
        ) from None
    except Exception:  # Pillow's decoders raise many types for malformed data.
        raise ImageError(
            "the image is damaged or incomplete", "Save it again as PNG or JPEG."
        ) from None
    return picture
