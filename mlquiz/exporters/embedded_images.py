"""Moves the images of rendered HTML, which are `data:` URLs, into files."""

import re
from base64 import b64decode
from hashlib import sha256

from mlquiz.content.images import Image

# Rendered HTML escapes every `<` outside a tag, so the text of a question cannot match.
_IMAGE_SOURCE = re.compile(r'(<img\b[^>]*?\bsrc=")data:([\w/+]+);base64,([^"]*)')


def has_image(html: str) -> bool:
    return "<img" in html


def extract_images(html: str, url_prefix: str) -> tuple[str, dict[str, bytes]]:
    """Return `html` with each image at `url_prefix` plus a file name, and the files by name.

    A name is a hash of the content, since the author's file name may reveal the key.
    """
    files = {}

    def replace_source(match: re.Match[str]) -> str:
        image = Image(match[2], b64decode(match[3]))
        name = f"mlquiz-{sha256(image.content).hexdigest()[:16]}{image.suffix}"
        files[name] = image.content
        return match[1] + url_prefix + name

    return _IMAGE_SOURCE.sub(replace_source, html), files
