"""Resolves elements that are not plain visible text: formulas, translations, media and links."""

import re
from urllib.parse import quote, unquote

from bs4.element import NavigableString, Tag

from mlquiz.importers.conversion import (
    ATTACHMENT,
    IMAGE,
    RECORDING,
    VIDEO,
    Conversion,
    describe_media,
)
from mlquiz.importers.html.tree import (
    find_ancestor,
    get_attribute,
    get_style,
    has_class,
    iter_elements,
    replace_element,
)

_MEDIA_BY_ELEMENT = {
    "audio": RECORDING,
    "video": VIDEO,
    "math": "a MathML formula",
    **dict.fromkeys(("img", "svg", "canvas"), IMAGE),
    **dict.fromkeys(("iframe", "object", "embed"), "embedded content"),
}
_EQUATION_IMAGE_CLASSES = (
    "texrender",
    "equation_image",
    "latex",
    "mwe-math-fallback-image-inline",
    "mwe-math-fallback-image-display",
)
_CODECOGS_URL = re.compile(r"https?://latex\.codecogs\.com/[\w.]+\?(.+)")
_REMOTE_URL = re.compile(r"https?://", re.IGNORECASE)


def replace_formulas(root: Tag, conversion: Conversion) -> None:
    """Replace each rendered formula that includes its TeX source."""
    has_mathjax_source = any(_get_tex(script) for script in iter_elements(root, "script"))
    for element in iter_elements(root):
        if has_mathjax_source and get_attribute(element, "class").startswith("MathJax"):
            element.decompose()
        elif tex := _get_tex(element):
            is_display = (
                get_attribute(element, "block") == "true"
                or get_attribute(element, "display") == "block"
                or "mode=display" in get_attribute(element, "type")
            )
            replace_element(element, conversion.add_formula(tex, is_display=is_display))


def _get_tex(element: Tag) -> str:
    if element.name in ("tex", "anki-mathjax"):
        return element.get_text()
    if element.name == "script" and get_attribute(element, "type").startswith("math/tex"):
        return element.get_text()
    if element.name == "img":
        if url_match := _CODECOGS_URL.match(get_attribute(element, "src")):
            return unquote(url_match[1]).replace("&space;", " ")
        alt = get_attribute(element, "alt") if has_class(element, *_EQUATION_IMAGE_CLASSES) else ""
        return get_attribute(element, "data-equation-content") or alt.removeprefix("LaTeX: ")
    # KaTeX and MediaWiki wrap the MathML together with a second rendering of the formula.
    if element.name == "math" or has_class(element, "katex", "mwe-math-element"):
        for annotation in iter_elements(element, "annotation"):
            if get_attribute(annotation, "encoding").lower().endswith("tex"):
                return annotation.get_text()
        return get_attribute(element, "alttext")
    return ""


def select_translations(root: Tag, conversion: Conversion) -> None:
    """Of adjacent Moodle multilang spans keep the English one, or else the first."""
    for first in iter_elements(root, "span", "lang"):
        translations: dict[str, Tag] = {}
        node = first
        while (language := _get_language(node)) and language not in translations:
            translations[language] = node
            sibling = node.next_sibling
            if isinstance(sibling, NavigableString) and not sibling.strip():
                sibling = sibling.next_sibling
            if not isinstance(sibling, Tag):
                break
            node = sibling
        if len(translations) > 1:
            language = "en" if "en" in translations else next(iter(translations))
            del translations.pop(language)["lang"]
            for translation in translations.values():
                translation.decompose()
            conversion.warnings.append(f"of its translations, only '{language}' is kept")


def _get_language(element: Tag) -> str:
    is_translation = element.name == "lang" or has_class(element, "multilang")
    return get_attribute(element, "lang").lower() if is_translation else ""


def remove_inactive_text(root: Tag, conversion: Conversion) -> None:
    """Remove hidden and struck-through text, which Markdown would show as normal text."""
    for element in iter_elements(root):
        if element.name in ("head", "style", "noscript"):
            element.decompose()
        elif description := _describe_inactive_element(element):
            conversion.report_dropped_text(description, element.get_text())
            element.decompose()
        elif element.name == "details" and not element.has_attr("open"):
            conversion.warnings.append("the content of a collapsed <details> is always shown")


def _describe_inactive_element(element: Tag) -> str:
    if element.name == "script":
        return "a script"
    decoration = get_style(element, "text-decoration(?:-line)?")
    if element.name in ("del", "s", "strike") or "line-through" in decoration:
        return "struck-through text"
    is_hidden = (
        element.has_attr("hidden")
        or has_class(element, "hidden", "d-none", "accesshide", "sr-only", "visually-hidden")
        or get_style(element, "display") == "none"
        or get_style(element, "visibility") == "hidden"
    )
    return "hidden text" if is_hidden else ""


def resolve_media(root: Tag, conversion: Conversion) -> None:
    """Replace each media element with a link, or record it in `conversion.omitted_media`."""
    for element in iter_elements(root, "a", *_MEDIA_BY_ELEMENT):
        if element.name == "a":
            _resolve_link(element, conversion)
            continue
        url_elements = (element, *iter_elements(element, "source"))
        url = next(filter(None, (get_attribute(each, "src") for each in url_elements)), "")
        description = describe_media(url, _MEDIA_BY_ELEMENT[element.name])
        if conversion.links_remote_media and _REMOTE_URL.match(url):
            link = Tag(name="a", attrs={"href": _quote_url(url)})
            link.string = get_attribute(element, "alt") or description.split()[-1]
            if parent_link := find_ancestor(element, "a"):
                parent_link.name = "span"  # Links cannot nest.
            replace_element(element, link)
            conversion.warnings.append(f"{description} is replaced by a link to it")
        else:
            conversion.omitted_media.append(description)
            element.decompose()


def _resolve_link(link: Tag, conversion: Conversion) -> None:
    url = get_attribute(link, "href")
    if _REMOTE_URL.match(url) or url.startswith("mailto:"):
        link.attrs = {"href": _quote_url(url)}
        return
    link.name = "span"
    if url.startswith(("@@PLUGINFILE@@", "data:")):
        conversion.omitted_media.append(describe_media(url, ATTACHMENT))
    elif url and not url.startswith("#"):
        conversion.report_dropped_text("a link target that is not an http(s) URL", url)


def _quote_url(url: str) -> str:
    """Percent-encode the characters that have a meaning in a bank's Markdown."""
    return quote(url, safe="%/:?#@!&=+,;")
