"""Splits Markdown into code, formula and prose spans."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

type Kind = Literal["prose", "code", "math", "display"]

# Inline math follows Pandoc: no space directly inside the delimiters, and no digit after them.
# An inline span contains no blank line or fence, and a formula contains no backtick.
# An unclosed backtick run is scanned to the end of the paragraph, so its length is limited to 16.
_SOFT_LINE_BREAK = r"\n(?![ \t\r]*+(?:\n|```++[^`\n]*+$|~~~))"
_SPAN_PATTERN = re.compile(
    rf"""
      \\[^\n]
    | (?P<fenced>^[ \t>]*(?:(?:[-*+]|\d+[.)])[ ]+)?
        (?:(?P<ticks>`{{3,}}+)[^`\n]*|(?P<tildes>~{{3,}}+)[^\n]*)
        (?:\n(?s:.*?)(?:^[ \t>]*(?(ticks)(?P=ticks)`*|(?P=tildes)~*)[ \t\r]*$|\Z)|\Z))
    | (?P<code>(?<!`)(?P<run>`{{1,16}}+)(?!`)
        (?:[^`\n]++|{_SOFT_LINE_BREAK}|(?!(?P=run)(?!`))`++)++(?P=run)(?!`))
    | `++
    | \$\$(?P<display>(?:[^\\$`]++|\\(?s:.)|\$(?!\$))++)\$\$
    | \$(?![\s$])(?P<math>(?:[^\\$`\n]++|\\(?s:.)|{_SOFT_LINE_BREAK})++)(?<!\s)\$(?!\d)
    """,
    re.VERBOSE | re.MULTILINE,
)


class Span(NamedTuple):
    kind: Kind
    # Includes the delimiters. The sources of all spans concatenate to the text.
    source: str

    @property
    def tex(self) -> str:
        """The TeX source without its dollar delimiters."""
        return self.source[2:-2] if self.kind == "display" else self.source[1:-1]


def split_spans(text: str) -> Iterator[Span]:
    offset = 0
    for match in _SPAN_PATTERN.finditer(text):
        if match.lastgroup is None:
            continue
        if match.start() > offset:
            yield Span("prose", text[offset : match.start()])
        yield Span(_KIND_BY_GROUP[match.lastgroup], match[0])
        offset = match.end()
    if offset < len(text):
        yield Span("prose", text[offset:])


_KIND_BY_GROUP: dict[str, Kind] = {
    "fenced": "code",
    "code": "code",
    "math": "math",
    "display": "display",
}
