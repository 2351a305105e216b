"""Parses and escapes Markdown: CommonMark with tables and TeX, preserving plain-text formulas.

Single-line text is always a paragraph, so options such as `1.`, `> 0` and `# of trees` are not
parsed as block syntax.
"""

import re
from functools import lru_cache

from mlquiz.content.document import Blocks, Paragraph
from mlquiz.content.masking import MaskedText
from mlquiz.content.sanitize import sanitize_text
lazy from mlquiz.content.commonmark import parse_blocks, parse_line

# Text that matches neither pattern takes the fast path, which avoids importing markdown-it.
_INLINE_SYNTAX = re.compile(r"\\[^a-zA-Z]|(?<![^\W_])[*_]\S|\]\(|<[^\s<>]+>|&#?\w+;")
_BLOCK_SYNTAX = re.compile(r"^(?:[^\S\n]|[-+*>#=_~`:|]|\d+[.)](?!\S))|[^\S\n]$", re.MULTILINE)

_NEEDS_ESCAPE = re.compile(
    r"""
      (?P<literal>(?<=[^\W_])(?:\*++|_++)|(?<=\S[ ])[*_](?=[ ]))
    | \\(?![a-zA-Z0-9])|[`$*_]|\](?=\()|<(?=<|[^\s<>]+>)|&(?=\#?\w+;)
    """,
    re.VERBOSE,
)
_BLOCK_MARKER = re.compile(
    r"^([ \t]*+)(\d++(?=[.)](?!\S))|(?=>|~~~|(?:\+|-|\#+)(?!\S)|[-=:|][-=:|\s]*$))"
)


@lru_cache(maxsize=1024)
def parse_markdown(markdown: str) -> Blocks:
    masked = MaskedText(sanitize_text(markdown))
    text = masked.text.rstrip().lstrip("\n")
    is_single_line = "\n" not in text
    if _INLINE_SYNTAX.search(text) or (not is_single_line and _BLOCK_SYNTAX.search(text)):
        return parse_line(text.strip(), masked) if is_single_line else parse_blocks(text, masked)
    paragraphs = (part.strip().replace("\n", " ") for part in re.split(r"\n\n+", text))
    return tuple(Paragraph(tuple(masked.unmask_inlines(part))) for part in paragraphs if part)


def escape_markdown(text: str) -> str:
    """Return Markdown that renders `text` and its line breaks, with no formula or placeholder."""
    lines = [_escape_line(line) for line in text.replace("\r\n", "\n").split("\n")]
    for index, line in enumerate(lines[:-1]):
        if line.strip() and lines[index + 1].strip():
            lines[index] = line.rstrip() + "\\"
    if sum(bool(line.strip()) for line in lines) > 1:
        # Encode leading whitespace, which would start a code block or be stripped.
        lines = [
            re.sub(r"^\s(?=\s*\S)", lambda match: f"&#{ord(match[0])};", line) for line in lines
        ]
    return "\n".join(lines)


def _escape_line(line: str) -> str:
    line = _NEEDS_ESCAPE.sub(lambda match: match["literal"] or "\\" + match[0], line)
    return _BLOCK_MARKER.sub(r"\1\2\\", line)
