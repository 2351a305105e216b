"""Parses untrusted XML into ElementTree elements, with their line numbers."""

import re
from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax

from mlquiz.errors import MlquizError
from mlquiz.importers.source import Source

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*\?>")


class _TreeHandler(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()
        self.line_numbers: dict[Element, int] = {}

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        element = self.builder.start(name, dict(attrs.items()))
        self.line_numbers[element] = self.locator.getLineNumber() or 1

    def endElement(self, name: str) -> None:
        self.builder.end(name)

    def characters(self, content: str) -> None:
        self.builder.data(content)


def parse_xml(source: Source) -> tuple[Element, dict[Element, int]]:
    """Return the root element, and the line number of each element's start tag."""
    handler = _TreeHandler()
    # The declaration is obsolete after decoding. Its newlines stay, for the line numbers.
    text = _DECLARATION.sub(lambda match: "\n" * match[0].count("\n"), _decode_source(source))
    if not text.strip():
        raise MlquizError(f"{source.path} is empty", "Export the questions again.")
    try:
        sax.parse(BytesIO(text.encode(errors="surrogatepass")), handler)
    except SAXParseException as error:
        raise MlquizError(
            f"{source.path}:{error.getLineNumber()}: not well-formed XML: {error.getMessage()}",
            "Correct that line, or export the questions again.",
        ) from None
    except DefusedXmlException:
        raise MlquizError(
            f"{source.path} declares XML entities or an external DTD, which mlquiz never expands",
            "Remove its DOCTYPE declaration.",
        ) from None
    return handler.builder.close(), handler.line_numbers


def _decode_source(source: Source) -> str:
    """Apply a declared legacy encoding. A UTF declaration often outlasts a change of encoding."""
    match = _DECLARED_ENCODING.match(source.content)
    if source.encoding or not match or match[1].lower().startswith(b"utf"):
        return source.text
    encoding = match[1].decode()
    try:
        return replace(source, encoding=encoding).text
    except LookupError:
        raise MlquizError(
            f"{source.path} declares the unknown encoding '{encoding}'",
            "Pass its actual encoding with --encoding.",
        ) from None
