"""Reads the image files of a bank. A file can change while the bank does not, so it is reread."""

import re
from hashlib import blake2b
from pathlib import Path
from urllib.parse import unquote

from mlquiz.bank import cache
from mlquiz.content.images import MAX_IMAGE_BYTES, Image, ImageError, decode_image

_ABSOLUTE_DESTINATION = re.compile(r"[/\\]|[a-zA-Z][a-zA-Z0-9+.-]*:")
_PATH_REMEDY = "Put the file in the bank's directory, and write its relative path: ![alt](a.png)."


def read_image(directory: Path, destination: str, use_cache: bool = True) -> Image:
    """Return the image at `destination`, relative to `directory`. Raises ImageError."""
    relative_path = unquote(destination)
    if not relative_path or _ABSOLUTE_DESTINATION.match(relative_path):
        raise ImageError("its destination is not a relative path", _PATH_REMEDY)
    try:
        path = (directory / relative_path).resolve()
        if not path.is_relative_to(directory.resolve()):
            raise ImageError("the file is outside the bank's directory", _PATH_REMEDY)
        if not path.is_file():  # Opening a FIFO would block.
            reason = "it is not a regular file" if path.exists() else "the file does not exist"
            raise ImageError(reason, _PATH_REMEDY)
        with path.open("rb") as stream:
            content = stream.read(MAX_IMAGE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise ImageError(f"the file cannot be read: {reason}", _PATH_REMEDY) from None
    if not use_cache:
        return decode_image(content)
    digest = blake2b(content).hexdigest()
    if media_type := cache.load_entry("images", str(path), digest):
        return Image(media_type, content)
    image = decode_image(content)
    cache.store_entry("images", str(path), digest, image.media_type)
    return image


def describe_image_error(destination: str, error: ImageError) -> str:
    return f"the image '{destination[:80]}' cannot be used: {error.message}"
