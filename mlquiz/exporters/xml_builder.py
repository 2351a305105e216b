"""Builds and serializes the XML documents of Moodle XML and QTI."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring


def add_element(
    parent: Element, path: str, text: str | None = None, /, **attributes: str
) -> Element:
    """Add the nested elements of `path`, such as `a/b`. Set up and return the innermost."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def serialize_xml(root: Element, comment: str = "Exported by mlquiz") -> str:
    indent(root)
    body = tostring(root, encoding="unicode").replace("\ufffe", "").replace("\uffff", "")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {comment} -->\n{body}\n'
