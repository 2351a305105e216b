"""The images that a question's Markdown refers to."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
lazy from base64 import b64encode

from mlquiz.errors import MlquizError
lazy from mlquiz.content.document import Inline, iter_inlines
lazy from mlquiz.content.markdown import parse_markdown
lazy from mlquiz.content.raster import validate_raster
lazy from mlquiz.content.svg import validate_svg

PNG, JPEG, SVG = "image/png", "image/jpeg", "image/svg+xml"
MAX_IMAGE_BYTES = 5_000_000


class Image(NamedTuple):
    media_type: str  # PNG, JPEG or SVG.
    content: bytes

    @property
    def suffix(self) -> str:
        return {PNG: ".png", JPEG: ".jpg", SVG: ".svg"}[self.media_type]


# By the destination of `![alt](destination)`, as the parsed Markdown holds it.
type ImageMap = Mapping[str, Image]

NO_IMAGES: ImageMap = frozendict()


class ImageError(MlquizError):
    """An image that is too large, damaged, unsafe or of another type."""


def iter_image_inlines(markdown: str) -> Iterator[Inline]:
    """Yield each local image. A remote one is parsed as a link, so it is never fetched."""
    if "![" in markdown:
        yield from (item for item in iter_inlines(parse_markdown(markdown)) if item.kind == "image")


def find_image_destinations(markdown: str) -> list[str]:
    """Return the distinct destinations of the local images, in order and not percent-decoded."""
    return list(dict.fromkeys(inline.destination for inline in iter_image_inlines(markdown)))


def decode_image(content: bytes) -> Image:
    """Return `content` with the media type that it has. Raises ImageError."""
    if len(content) > MAX_IMAGE_BYTES:
        raise ImageError(
            f"the image is larger than {MAX_IMAGE_BYTES // 10**6} MB",
            "Scale it down, or save it as JPEG.",
        )
    for media_type, signature in ((PNG, b"\x89PNG\r\n\x1a\n"), (JPEG, b"\xff\xd8\xff")):
        if content.startswith(signature):
            validate_raster(content)
            return Image(media_type, content)
    if b"svg" not in content or not content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        raise ImageError("the file is not a PNG, JPEG or SVG image", "Convert it to one of these.")
    validate_svg(content)
    return Image(SVG, content)


def format_data_url(image: Image) -> str:
    return f"data:{image.media_type};base64,{b64encode(image.content).decode('ascii')}"


def build_data_urls(images: ImageMap) -> dict[str, str]:
    """Return the `image_urls` with which `render_html` embeds `images`."""
    return {destination: format_data_url(image) for destination, image in images.items()}
