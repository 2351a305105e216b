"""Configures markdown-it and converts its tokens to document blocks."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import override

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, heading, lheading, list_block, table
from markdown_it.rules_inline import StateInline, emphasis, image
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from mlquiz.content.document import (
    Block,
    Blocks,
    CodeBlock,
    Inline,
    Inlines,
    ListBlock,
    Paragraph,
    Quote,
    Table,
    ThematicBreak,
)
from mlquiz.content.masking import MASK_START, MaskedText

_VALID_BEFORE_EMPHASIS = "([{\"'“‘«—–-/*_"
_INVALID_EMPHASIS_STARTS = ")]},;"
_MAX_NESTING_DEPTH = 40
_MAX_ITEM_LINE_COUNT = 20  # The number of lines searched for a list's second item.
_SENTENCE_END = re.compile(r"""[:.?!][*_)"'”’]*$""")

type _BlockRule = Callable[[StateBlock, int, int, bool], bool]


def parse_line(text: str, masked: MaskedText) -> Blocks:
    return (Paragraph(_convert_inlines(_get_parser().parseInline(text)[0].children or [], masked)),)


def parse_blocks(text: str, masked: MaskedText) -> Blocks:
    tokens = _get_parser().parse(text)
    # markdown-it drops tokens that are nested deeper than `maxNesting`.
    if any(token.level >= _MAX_NESTING_DEPTH - 1 for token in tokens):
        return (CodeBlock(masked.unmask_source(text), ""),)
    # Detach inline tokens: SyntaxTreeNode recurses into emphasis, whose depth is unbounded.
    for token in tokens:
        token.meta["inlines"], token.children = _convert_inlines(token.children or [], masked), None
    return _convert_blocks(SyntaxTreeNode(tokens), masked)


class _Parser(MarkdownIt):
    @override
    def validateLink(self, url: str) -> bool:
        """Accept only web and mail URLs, so that `f[i](x)` is parsed as text."""
        return url.lower().startswith(("http://", "https://", "mailto:"))

    @override
    def normalizeLink(self, url: str) -> str:
        return url

    @override
    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def _get_parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "maxNesting": _MAX_NESTING_DEPTH}).enable(
        "table"
    )
    # Inline code is already masked, and the reference rule would consume a line like `[a]: b`.
    parser.disable(["backticks", "reference"])
    parser.inline.ruler.at("emphasis", _tokenize_emphasis)
    parser.inline.ruler.at("image", _tokenize_image)
    parser.block.ruler.at("table", _parse_table, {"alt": ["paragraph"]})
    parser.block.ruler.at("lheading", _parse_setext_heading)
    for name, rule, marker_pattern in (
        ("list", list_block, r"([-+*]|\d+[.)])\s"),
        ("blockquote", blockquote, r"(>)"),
        ("heading", heading, r"(#+)"),
    ):
        interruptible_rules = ["paragraph", "blockquote", *["list"] * (name == "blockquote")]
        parser.block.ruler.at(
            name,
            _skip_continuation_lines(rule, re.compile(marker_pattern)),
            {"alt": interruptible_rules},
        )
    return parser


@cache
def _get_image_parser() -> MarkdownIt:
    """Return a copy of the parser that accepts any destination, such as a relative path."""
    parser = copy(_get_parser())
    vars(parser)["validateLink"] = lambda url: True
    return parser


def _tokenize_image(state: StateInline, silent: bool) -> bool:
    parser, state.md = state.md, _get_image_parser()
    try:
        return image(state, silent)
    finally:
        state.md = parser


def _tokenize_emphasis(state: StateInline, silent: bool) -> bool:
    """Tokenize emphasis delimiters, and disable those that are not at a word boundary."""
    start, delimiter_count = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    previous_character, next_character = (
        state.src[start - 1 : start],
        state.src[state.pos : state.pos + 1],
    )
    is_dunder = state.src.startswith("__", start)
    can_open = (
        previous_character.strip() in _VALID_BEFORE_EMPHASIS
        and next_character not in _INVALID_EMPHASIS_STARTS
    )
    can_close = not next_character.isalnum() and next_character != MASK_START
    # Check the character before the previous delimiter too, as in `x_*y*`.
    if previous_character in ("*", "_"):
        can_open = can_open and not state.src[start - 2 : start - 1].isalnum()
    for delimiter in state.delimiters[delimiter_count:]:
        delimiter.open = delimiter.open and can_open and not is_dunder
        delimiter.close = delimiter.close and can_close and not is_dunder
    return True


def _skip_continuation_lines(rule: _BlockRule, marker_pattern: re.Pattern[str]) -> _BlockRule:
    """Wrap `rule` so that it rejects a continuation line starting with `- b`, `> 0` or `1.`."""

    def apply_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        interrupts_paragraph = silent and state.parentType == "paragraph"
        # A nested list may follow an item that has no final punctuation.
        is_nested_list = rule is list_block and state.blkIndent > 0
        if interrupts_paragraph and not is_nested_list and state.sCount[start] >= state.blkIndent:
            match = marker_pattern.match(_get_line(state, start))
            if match and _is_continuation_line(state, start, end, match[1]):
                return False
        return rule(state, start, end, silent)

    return apply_rule


def _is_continuation_line(state: StateBlock, start: int, end: int, marker: str) -> bool:
    """Return whether line `start` continues a sentence and no second list item follows it."""
    if len(marker) > 1 and marker[0] == "#":
        return False
    if _SENTENCE_END.search(_get_line(state, start - 1)[-20:].rstrip()):
        return False
    second_item_prefixes = (f"{marker} ", f"2{marker[-1]} ")
    for line_index in range(start + 1, min(end, start + _MAX_ITEM_LINE_COUNT)):
        if (line := _get_line(state, line_index)).startswith(second_item_prefixes):
            return False
        if line and not _get_line(state, line_index - 1):
            break
    return True


def _parse_setext_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a setext heading, unless its underline is a single `=` or `-` from an equation."""
    token_count = len(state.tokens)
    if not lheading(state, start, end, silent):
        return False
    if len(_get_line(state, state.line - 1).strip()) > 1:
        return True
    state.line = start
    del state.tokens[token_count:]
    return False


def _get_line(state: StateBlock, line_index: int) -> str:
    return state.src[state.bMarks[line_index] + state.tShift[line_index] : state.eMarks[line_index]]


def _parse_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a table, unless a row has more cells than the header: markdown-it drops those."""
    token_count = len(state.tokens)
    if start < state.env.get("ragged_until", 0) or not table(state, start, end, silent):
        return False
    if silent:
        return True
    rows = (_get_line(state, index) for index in range(start, state.line))
    header_separator_count, *body_separator_counts = (
        len(re.findall(r"(?<!\\)\|", row.strip()[1:-1])) for row in rows
    )
    if max(body_separator_counts) <= header_separator_count:
        return True
    state.env["ragged_until"], state.line = state.line, start
    del state.tokens[token_count:]
    return False


def _convert_blocks(parent: SyntaxTreeNode, masked: MaskedText) -> Blocks:
    return tuple(_convert_block(node, masked) for node in parent.children)


def _convert_block(node: SyntaxTreeNode, masked: MaskedText) -> Block:
    match node.type:
        case "paragraph":
            return Paragraph(_get_inlines(node))
        case "heading":
            return Paragraph(_get_inlines(node), heading_level=int(node.tag[1]))
        case "fence" | "code_block":
            language = masked.unmask_source(node.info).strip().partition(" ")[0]
            return CodeBlock(masked.unmask_source(node.content).removesuffix("\n"), language)
        case "blockquote":
            return Quote(_convert_blocks(node, masked))
        case "bullet_list" | "ordered_list":
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return ListBlock(tuple(_convert_blocks(item, masked) for item in node.children), start)
        case "table":
            rows = [row.children for section in node.children for row in section.children]
            alignment_by_style = {"text-align:right": "right", "text-align:center": "center"}
            alignments = tuple(
                alignment_by_style.get(str(cell.attrs.get("style")), "left") for cell in rows[0]
            )
            return Table(tuple(tuple(map(_get_inlines, row)) for row in rows), alignments)
    return ThematicBreak()


def _get_inlines(node: SyntaxTreeNode) -> Inlines:
    inlines: Inlines = node.children[0].meta["inlines"]
    return inlines


def _convert_inlines(tokens: Sequence[Token], masked: MaskedText) -> Inlines:
    return tuple(_iter_styled_inlines(tokens, masked))


def _convert_image(token: Token, masked: MaskedText, style: Inline) -> Iterator[Inline]:
    destination = masked.unmask_source(str(token.attrs["src"]))
    if destination.lower().startswith(("http://", "https://")):
        link_style = replace(style, link=destination)
        yield from masked.unmask_inlines(f"[image: {token.content}]", link_style)
    else:
        alt = " ".join(masked.unmask_source(token.content).replace("![", "[").split())
        yield replace(style, kind="image", text=alt, destination=destination)


def _iter_styled_inlines(tokens: Sequence[Token], masked: MaskedText) -> Iterator[Inline]:
    depth = {"strong": 0, "em": 0}
    style = Inline("text")
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
            style = replace(style, bold=depth["strong"] > 0, italic=depth["em"] > 0)
        elif token.tag == "a":
            style = replace(style, link=masked.unmask_source(str(token.attrs.get("href", ""))))
        elif token.type == "image":
            yield from _convert_image(token, masked, style)
        elif token.type == "hardbreak":
            yield Inline("break")
        else:
            yield from masked.unmask_inlines(
                " " if token.type == "softbreak" else token.content, style
            )
