"""Resolves the style inheritance and the number formats of an OpenDocument spreadsheet."""

import re
from functools import cache

from odfdo import Document, Element

from mlquiz.importers.table.cells import Script, TextStyle

# LibreOffice may write either property without the other.
_LINE_THROUGH_KEYS = ("style:text-line-through-style", "style:text-line-through-type")
_EMPHASIS_DEFAULTS = {
    "fo:font-weight": "normal",
    "fo:font-style": "normal",
    "style:text-underline-style": "none",
    "fo:color": "#000000",
    "fo:background-color": "transparent",
}


class StyleResolver:
    def __init__(self, document: Document) -> None:
        # By family and name. A number style has no family.
        self._styles = {
            (style.attributes.get("style:family", ""), style.attributes["style:name"]): style
            for part in (document.styles, document.content)
            for style in part.root.get_elements(
                "*[self::office:styles or self::office:automatic-styles]/*[@style:name]"
            )
        }
        self.get_text_style = cache(self._resolve_text_style)
        self.get_format_code = cache(self._resolve_format_code)

    def get_properties(self, family: str, name: str) -> dict[str, str]:
        """Return the style's attributes and properties, including the inherited ones."""
        properties: dict[str, str] = {}
        visited_names = set()
        while name not in visited_names and (style := self._styles.get((family, name))) is not None:
            visited_names.add(name)
            for element in (style, *style.children):
                properties = element.attributes | properties
            name = style.attributes.get("style:parent-style-name", "")
        return properties

    def _resolve_text_style(self, style_names: tuple[str, ...]) -> TextStyle:
        """`style_names` has the cell's style, then the style of each enclosing span."""
        properties: dict[str, str] = {}
        is_struck = False
        for depth, name in enumerate(style_names):
            overrides = self.get_properties("text" if depth else "table-cell", name)
            properties |= overrides
            if line_values := [overrides[key] for key in _LINE_THROUGH_KEYS if key in overrides]:
                is_struck = "none" not in line_values
        return TextStyle(
            is_struck,
            _parse_text_position(properties.get("style:text-position", "0%")),
            tuple(properties.get(name, default) for name, default in _EMPHASIS_DEFAULTS.items()),
            properties.get("style:font-name", "").rstrip("0123456789"),  # As in "Symbol1".
        )

    def _resolve_format_code(self, cell_style_name: str) -> str:
        """Return the format code for positive numbers, or "" if it displays no digits."""
        name = self.get_properties("table-cell", cell_style_name).get("style:data-style-name", "")
        if (style := self._styles.get(("", name))) is None:
            return ""
        if conditions := style.get_elements("style:map"):
            style = self._styles.get(
                ("", conditions[0].attributes["style:apply-style-name"]), style
            )
        tokens = [_convert_format_element(element) for element in style.children]
        return "".join(tokens) if any(token.startswith(("0", "?")) for token in tokens) else ""


def _convert_format_element(element: Element) -> str:
    attributes = element.attributes
    match element.tag:
        case "number:text" | "number:currency-symbol":
            return "".join(f"\\{character}" for character in element.text or "")
        case "number:fraction":
            return "?/?"
        case "number:number" | "number:scientific-number":
            if "number:display-factor" in attributes:
                return "0,"
            return "0" * min(max(int(attributes.get("number:min-integer-digits", 1)), 1), 64)
    return ""


def _parse_text_position(text_position: str) -> Script:
    """`text_position` starts with "super", "sub" or a signed percentage of the font height."""
    if re.match(r"[-+]?[0.]+%", text_position):
        return "baseline"
    return "subscript" if text_position.startswith(("sub", "-")) else "superscript"
