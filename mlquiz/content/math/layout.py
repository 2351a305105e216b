"""Lays out a formula as terminal words. Matrices, cases and braces span multiple lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mlquiz.content.math import glyphs
from mlquiz.content.math.atoms import Atom, Brace, Grid, Row, format_row, iter_bracket_depths
from mlquiz.content.math.formula import parse_formula
from mlquiz.content.sanitize import sanitize_text
from mlquiz.content.wrapping import (
    MAX_BREAK_PENALTY,
    Line,
    Run,
    Word,
    get_line_width,
    join_horizontally,
    pad_line,
    wrap_words,
)

# The top, extension, bottom and center glyphs of each multiline bracket.
_BRACKET_GLYPHS = {
    "(": "⎛⎜⎝⎜", ")": "⎞⎟⎠⎟", "[": "⎡⎢⎣⎢", "]": "⎤⎥⎦⎥", "{": "⎧⎪⎩⎨", "}": "⎫⎪⎭⎬", "|": "││││",
}  # fmt: skip
_MIN_MULTILINE_WIDTH = 12


def lay_out_formula(tex: str, width: int, use_unicode: bool = True) -> list[Word]:
    """Return the words of `tex`, with no multiline word wider than `width`. Raises TexError."""
    row = parse_formula(tex, use_unicode)
    typesetter = _Typesetter(use_unicode, glyphs.find_ambiguous_letters(format_row(row)))
    return typesetter.lay_out_row(row, width)


def format_formula_line(tex: str, use_unicode: bool = True) -> str:
    """Return `tex` as one unstyled line. Raises TexError."""
    text = format_row(parse_formula(tex, use_unicode)).strip()
    typesetter = _Typesetter(use_unicode, glyphs.find_ambiguous_letters(text))
    return "".join(run for run, _ in typesetter.build_runs(text))


@dataclass(frozen=True)
class _Typesetter:
    use_unicode: bool
    preserved_letters: str

    def build_runs(self, text: str) -> tuple[Run, ...]:
        if self.use_unicode:
            return tuple(glyphs.iter_styled_runs(sanitize_text(text), self.preserved_letters))
        for letter in self.preserved_letters:
            text = text.replace(letter, f"cal({glyphs.normalize_letter(letter)})")
        return ((sanitize_text(text, "ascii"), ""),)

    def lay_out_row(self, row: Row, width: int) -> list[Word]:
        words: list[Word] = []
        gap, previous = 0, Atom("")
        for atom, depth in iter_bracket_depths(row):
            gap += atom.gap
            break_penalty = _compute_break_penalty(previous, atom, depth)
            previous = atom
            if multiline_word := self.lay_out_multiline_form(atom, width):
                penalty = break_penalty if gap else MAX_BREAK_PENALTY
                words.append(replace(multiline_word, gap=gap, break_penalty=penalty))
                gap = 0
                continue
            for fragment in re.split(r"( +)", atom.text + atom.scripts):
                if fragment.strip():
                    penalty = break_penalty if gap else MAX_BREAK_PENALTY - 1
                    words.append(Word((self.build_runs(fragment),), gap, penalty))
                    gap, break_penalty = 0, 20 if fragment.endswith(";") else 21
                else:
                    gap += len(fragment)
        return words

    def lay_out_multiline_form(self, atom: Atom, width: int) -> Word | None:
        if atom.multiline_form is None or width < _MIN_MULTILINE_WIDTH:
            return None
        if isinstance(atom.multiline_form, Brace):
            word = self.lay_out_brace(atom.multiline_form)
        else:
            word = self.lay_out_grid(atom.multiline_form, width - len(atom.scripts))
        if atom.scripts:
            is_subscript = atom.scripts[0] in (*glyphs.SUBSCRIPTS.values(), "_")
            line_index = len(word.lines) - 1 if is_subscript else 0
            scripts = Word((self.build_runs(atom.scripts),), baseline=word.baseline - line_index)
            word = join_horizontally([word, scripts])
        return word if word.width <= width else None

    def lay_out_brace(self, brace: Brace) -> Word:
        body, label = self.build_runs(brace.body), self.build_runs(brace.label)
        brace_glyphs = ("└─┬┘" if brace.is_below else "┌─┴┐") if self.use_unicode else "+-++"
        left, extension, center, right = tuple(brace_glyphs)
        body_width = get_line_width(body)
        rule = left + center.center(body_width - 2, extension) + right if body_width > 2 else center
        parts = [body, ((rule, "dim"),), *([label] if brace.label else [])]
        width = max(map(get_line_width, parts))
        lines = tuple(tuple(pad_line(part, width, "center")) for part in parts)
        return Word(lines) if brace.is_below else Word(lines[::-1], baseline=len(lines) - 1)

    def lay_out_grid(self, grid: Grid, width: int) -> Word:
        left = grid.left + " " * (grid.left == "{")
        available_width = width - len(left + grid.right)
        lines = self.lay_out_columns(grid, available_width)
        is_matrix = bool(grid.right)
        if not is_matrix and max(map(get_line_width, lines)) > available_width:
            lines = [
                line for row in grid.rows for line in self.wrap_cells(row, available_width)
            ] or [[]]
        content_width = max(map(get_line_width, lines))
        left_glyphs = self.build_bracket(grid.left, len(lines))
        right_glyphs = self.build_bracket(grid.right, len(lines))
        bracketed_lines = tuple(
            ((opening + left[len(grid.left) :], ""), *pad_line(line, content_width), (closing, ""))
            for opening, line, closing in zip(left_glyphs, lines, right_glyphs, strict=True)
        )
        return Word(bracketed_lines, baseline=(len(lines) - 1) // 2)

    def lay_out_columns(self, grid: Grid, available_width: int) -> list[Line]:
        cells = [
            [join_horizontally(self.lay_out_row(cell, available_width)) for cell in row]
            for row in grid.rows
        ]
        widths = [
            max(row[column_index].width for row in cells if column_index < len(row))
            for column_index in range(len(grid.alignments))
        ]
        # Right-align numeric cells, so that a minus sign does not offset the digits.
        atoms = (atom for row in grid.rows for cell in row for atom in cell)
        is_numeric = all(atom.kind in ("number", "sign") for atom in atoms)
        alignments = [
            "right" if is_numeric and alignment == "center" else alignment
            for alignment in grid.alignments
        ]
        lines: list[Line] = []
        for row_index, row in enumerate(cells):
            parts = []
            for column_index, cell in enumerate(row):
                width, alignment = widths[column_index], alignments[column_index]
                if column_index:
                    parts.append(Word((((grid.separators[column_index - 1], ""),),)))
                aligned = tuple(tuple(pad_line(line, width, alignment)) for line in cell.lines)
                parts.append(replace(cell, lines=aligned))
            joined_row = join_horizontally(parts)
            if row_index in grid.ruled_row_indexes:
                lines.append([(("─" if self.use_unicode else "-") * joined_row.width, "")])
            lines += map(list, joined_row.lines)
        return lines or [[]]

    def wrap_cells(self, cells: Sequence[Row], available_width: int) -> list[Line]:
        """Wrap the `cells` of a row of equations or cases that is too wide for columns."""
        words: list[Word] = []
        for cell in cells:
            if cell_words := self.lay_out_row(cell, available_width - 2):
                gap = 1 if cell[0].kind == "relation" else 2
                words += [replace(cell_words[0], gap=gap, break_penalty=1), *cell_words[1:]]
        return wrap_words(words, available_width, hanging_indent=2)

    def build_bracket(self, delimiter: str, height: int) -> list[str]:
        if not self.use_unicode or height == 1 or delimiter not in _BRACKET_GLYPHS:
            return [delimiter] * height
        top, extension, bottom, center = tuple(_BRACKET_GLYPHS[delimiter])
        inner_glyphs = (
            center if index == (height - 1) // 2 else extension for index in range(1, height - 1)
        )
        return [top, *inner_glyphs, bottom]


def _compute_break_penalty(previous: Atom, atom: Atom, depth: int) -> int:
    """Return the penalty for a break before `atom`: lowest at a relation, highest in brackets."""
    if atom.gap > 1 or previous.kind == "punctuation":
        rank = 1
    elif previous.kind in ("relation", "binary"):
        rank = 5
    else:
        rank = {"relation": 2, "binary": 3}.get(atom.kind, 4)
    return min(rank + 5 * depth, 19)
