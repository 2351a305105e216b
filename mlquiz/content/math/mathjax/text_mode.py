r"""Translation of text mode: the arguments of \text, \textbf and similar commands.

MathJax 2 and 3 print a command inside \text verbatim, whereas MathJax 4 interprets it. Plain
characters are the only portable content, so fonts and special characters move to math mode.
"""

import re
lazy from xml.etree.ElementTree import Element, fromstring

from mlquiz.content.math.tex import convert_to_mathml, escape_text_spaces

_NATIVE_COMMANDS = {r"\text", r"\textbf", r"\textit", r"\textrm", r"\textsf", r"\texttt"}
TEXT_COMMANDS = _NATIVE_COMMANDS | {
    f"\\{name}"
    for name in "emph fbox hbox mbox raisebox tag textmd textnormal textsc textup underbar".split()
}
_MATH_MODE_CHARACTERS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"{\backslash}",
    "\u2002": r"\enspace",
    "\u2003": r"\quad",
    "\u2004": r"\;",
    "\u2009": r"\,",
    "\u205f": r"\:",
}
_MATH_MODE_CHARACTER = re.compile(f"([{re.escape(''.join(_MATH_MODE_CHARACTERS))}])")
# The keys of these three tables are the tags, classes and styles in math-core's MathML.
_FONTS = {
    "b": r"\textbf",
    "i": r"\textit",
    "em": r"\textit",
    "code": r"\texttt",
    "math-core-sans-serif-font": r"\textsf",
}
_DECORATIONS = {
    "u": r"\underline",
    "s": r"\require{enclose}\enclose{horizontalstrike}",
    "menclose": r"\boxed",
}
_SIZES = {
    f"font-size:{percentage}%": f"\\{name}"
    for percentage, name in zip(
        (50, 60, 70, 80, 90, 120, 140, 170, 200, 250),
        "tiny tiny scriptsize small small large Large LARGE huge Huge".split(),
        strict=True,
    )
}


def translate_text(command: str, arguments: str) -> str:
    """Return one math-mode atom for `command`, which is in TEXT_COMMANDS, and its `arguments`."""
    if command in _NATIVE_COMMANDS and re.fullmatch(r"\s*\{[^\\{}~]*\}", arguments):
        return command + arguments
    mathml = convert_to_mathml(command + escape_text_spaces(arguments))
    tex = _translate_element(fromstring(mathml), r"\text")
    return tex if re.fullmatch(r"\\text\w*\{[^{}]*\}", tex) else f"{{{tex}}}"


def convert_css_length(length: str) -> str:
    """Return the TeX form of a `length` in math-core's MathML, which may be `0` or in `rem`."""
    return "0em" if length == "0" else length.replace("rem", "em")


def _translate_element(element: Element, font: str) -> str:
    if element.tag == "mspace":
        return rf"\hspace{{{convert_css_length(element.get('width', '0'))}}}"
    font = _FONTS.get(element.get("class", element.tag), font)
    tex = "".join(
        _MATH_MODE_CHARACTERS.get(segment) or f"{font}{{{segment}}}"
        for segment in _MATH_MODE_CHARACTER.split((element.text or "").replace("\xa0", " "))
        if segment
    )
    tex += "".join(_translate_element(child, font) for child in element)
    if decoration := _DECORATIONS.get(element.tag):
        return f"{decoration}{{{tex}}}"
    if size := _SIZES.get(element.get("style", "")):
        return f"{{{size}{tex}}}"
    if offset := element.get("voffset"):
        return rf"\raise{{{convert_css_length(offset)}}}{{{tex}}}"
    return tex
