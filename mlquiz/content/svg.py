"""Refuses an SVG image that can run code, load another resource or exhaust its viewer."""

import re
from base64 import b64decode
from graphlib import CycleError, TopologicalSorter
from io import BytesIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from mlquiz.content.images import ImageError
lazy from mlquiz.content.raster import MAX_PIXEL_COUNT, validate_raster

MAX_ELEMENT_COUNT = 500_000  # With each <use> counted as a copy of its target.

_ROOT_TAG = "{http://www.w3.org/2000/svg}svg"
_HTML_NAMESPACE = "{http://www.w3.org/1999/xhtml}"
_ACTIVE_ELEMENTS = frozenset({"script", "handler", "listener", "foreignobject", "iframe"})
_URL_ATTRIBUTES = frozenset({"href", "src", "base"})
_EMBEDDED_RASTER = re.compile(r"data:image/(?:png|jpe?g);base64,(.*)", re.DOTALL)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)
_CSS_REFERENCE = re.compile(
    r"""@import|(?:image-set|image|src)\(|url\(\s*+["']?+(?!\#|data:(?:application/(?:x-)?)?font)""",
    re.IGNORECASE,
)
_REMEDY = "Save it as plain SVG with everything embedded, or as PNG."


def validate_svg(content: bytes) -> None:
    """Raises ImageError."""
    elements = _parse_elements(content)
    if elements[0].tag != _ROOT_TAG:
        raise ImageError(
            'the root element is not <svg xmlns="http://www.w3.org/2000/svg">',
            "Use a PNG, JPEG or SVG image. An SVG needs that xmlns attribute.",
        )
    pixel_count = 0
    for element in elements:
        tag = _get_local_name(element.tag)
        if tag in _ACTIVE_ELEMENTS or element.tag.startswith(_HTML_NAMESPACE):
            raise ImageError(f"the SVG has a <{tag}> element, which can run code", _REMEDY)
        if tag == "style":
            _validate_css("".join(element.itertext()))
        for name, value in element.items():
            pixel_count += _validate_attribute(_get_local_name(name), value.strip())
            if pixel_count and pixel_count > MAX_PIXEL_COUNT:
                message = f"the images in the SVG have more than {MAX_PIXEL_COUNT:,} pixels"
                raise ImageError(message, "Scale them down.")
    _validate_element_count(elements)


def _parse_elements(content: bytes) -> list[Element]:
    """Return every element in document order."""
    elements = []
    try:
        for event, element in iterparse(BytesIO(content), ("start", "pi")):
            if event == "start":
                elements.append(element)
            elif (element.text or "").startswith("xml-stylesheet"):
                raise ImageError("the SVG refers to an external style sheet", _REMEDY)
            if len(elements) > MAX_ELEMENT_COUNT:
                raise _build_size_error()
    except DefusedXmlException:
        raise ImageError("the SVG declares XML entities", _REMEDY) from None
    except (ParseError, LookupError, ValueError) as error:
        raise ImageError(f"the SVG is not well-formed XML: {error}", _REMEDY) from None
    return elements


def _get_local_name(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2].lower()


def _validate_attribute(name: str, value: str) -> int:
    """Return the pixel count of the image that the attribute embeds, or 0."""
    if name.startswith("on"):
        raise ImageError(f"the SVG has a script in the attribute {name}", _REMEDY)
    if name == "attributename" and re.fullmatch(r"href|src|base|on.*", _get_local_name(value)):
        raise ImageError(f"the SVG animates the attribute {value[:40]}", _REMEDY)
    if name not in _URL_ATTRIBUTES:
        _validate_css(value)
    elif match := _EMBEDDED_RASTER.fullmatch(value):
        try:
            return validate_raster(b64decode(unquote(match[1])))
        except ValueError:
            raise ImageError("an image in the SVG is not valid Base64", _REMEDY) from None
    elif not value.startswith("#"):
        raise ImageError(f"the SVG has an external reference, {value[:60]!r}", _REMEDY)
    return 0


def _validate_css(css: str) -> None:
    css = _CSS_ESCAPE.sub(lambda match: match[2] or chr(min(int(match[1], 16), 0x7F)), css)
    if match := _CSS_REFERENCE.search(css):
        excerpt = css[match.start() : match.start() + 60]
        raise ImageError(f"the SVG has an external reference, {excerpt!r}", _REMEDY)


def _validate_element_count(elements: list[Element]) -> None:
    elements_by_id = {element.get("id"): element for element in reversed(elements)}
    children = {element: list(element) for element in elements}
    for element in elements:
        if _get_local_name(element.tag) == "use":
            urls = (url for name, url in element.items() if _get_local_name(name) == "href")
            targets = (elements_by_id.get(unquote(url.strip()[1:])) for url in urls)
            children[element] += (target for target in targets if target is not None)
    counts: dict[Element, int] = {}
    try:
        for element in TopologicalSorter(children).static_order():
            counts[element] = 1 + sum(counts[child] for child in children[element])
            if counts[element] > MAX_ELEMENT_COUNT:
                raise _build_size_error()
    except CycleError:
        raise ImageError("a <use> element of the SVG contains itself", _REMEDY) from None


def _build_size_error() -> ImageError:
    return ImageError(f"the SVG has more than {MAX_ELEMENT_COUNT:,} elements", "Save it as PNG.")
