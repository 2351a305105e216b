"""Converts a formula's MathML to a row of Unicode or ASCII atoms."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from mlquiz.content.math import glyphs
from mlquiz.content.math.atoms import (
    Atom,
    Brace,
    Grid,
    Kind,
    Row,
    format_row,
    is_bracketed,
    is_factor,
    is_product,
    resolve_spacing,
)
from mlquiz.content.math.operators import classify_operator, merge_atoms
from mlquiz.content.math.tex import TexError, convert_to_mathml
from mlquiz.content.sanitize import sanitize_text

_BRACES = "⏟⏞⎵⎴⏝⏜"
# The space that math-core adds around function names. `resolve_spacing` replaces it.
_FUNCTION_PADDING = "0.1667em"
_RADICAL_SIGNS = {"": "√", "2": "√", "3": "∛"}


@lru_cache(maxsize=1024)
def parse_formula(tex: str, use_unicode: bool = True) -> Row:
    """Return the atoms of `tex`. Raises TexError if `tex` is invalid or nested too deeply."""
    try:
        return _MathmlConverter(use_unicode).convert_row(fromstring(convert_to_mathml(tex, True)))
    except RecursionError, ParseError:
        raise TexError("the formula cannot be laid out", "Write it more simply.") from None


@dataclass(frozen=True)
class _MathmlConverter:
    use_unicode: bool
    is_compact: bool = False

    def convert_row(self, nodes: Iterable[Element], is_continuation: bool = False) -> Row:
        return resolve_spacing(
            merge_atoms(self.convert_sequence(nodes), self.use_unicode),
            self.is_compact,
            is_continuation,
        )

    def convert_sequence(self, nodes: Iterable[Element]) -> list[Atom]:
        atoms: list[Atom] = []
        for node in nodes:
            is_padding = node.get("width") == _FUNCTION_PADDING
            if atoms and (node.text == "\u2061" or (is_padding and atoms[-1].kind == "name")):
                atoms[-1] = replace(atoms[-1], kind="function")
            else:
                atoms += self.convert_node(node)
        return atoms

    def convert_node(self, node: Element) -> list[Atom]:
        match node.tag:
            case "mi" | "mn" | "mo" | "mtext":
                return self.convert_token(node)
            case "mspace":
                return _convert_space(node.get("width", ""))
            case "mphantom":
                return [Atom("", "space", gap=1)]
            case "mfrac":
                return [self.convert_fraction(node)]
            case "msqrt":
                return [self.format_root(self.convert_row(node), "")]
            case "mroot":
                degree = format_row(self.convert_row(node[1:]))
                return [self.format_root(self.convert_row(node[:1]), degree)]
            case "mover" | "munder" if node.get("accent") or node.get("accentunder"):
                return self.convert_accent(node)
            case "mover" | "munder" if _is_brace(node[0]):
                return [self.convert_brace(node[0], format_row(self.convert_row(node[1:])))]
            case "msub" | "munder" | "msubsup" | "munderover":
                return self.attach_scripts(self.convert_node(node[0]), node[1:2], node[2:])
            case "msup" | "mover":
                return self.attach_scripts(self.convert_node(node[0]), [], node[1:])
            case "mmultiscripts":
                return self.convert_multiscripts(node)
            case "mtable":
                return [self.convert_table(node)]
            case "menclose" if "strike" in node.get("notation", ""):
                return [Atom(f"cancel({format_row(self.convert_row(node))})", "name")]
            case "menclose":
                return [Atom("[", "open"), *self.convert_sequence(node), Atom("]", "close")]
        return self.convert_sequence(node)

    def convert_multiscripts(self, node: Element) -> list[Atom]:
        tags = [child.tag for child in node]
        index = tags.index("mprescripts") if "mprescripts" in tags else len(node)
        prescripts = self.attach_scripts([], node[index + 1 :: 2], node[index + 2 :: 2])
        base = self.convert_node(node[0])
        return prescripts + self.attach_scripts(base, node[1:index:2], node[2:index:2])

    def convert_token(self, node: Element) -> list[Atom]:
        source_text = "".join(node.itertext())
        text = source_text.translate(glyphs.PORTABLE_CHARACTERS)
        if not text.strip():
            return [Atom("", "space", gap=1)] if text else []
        text = text if node.tag == "mtext" else text.strip()
        kind: Kind = "number" if node.tag == "mn" else "symbol"
        if node.tag == "mo":
            kind = classify_operator(source_text.strip(), node.attrib)
            if text == "," and node.get("rspace") == "0" and not self.is_compact:
                kind = "joiner"  # The TeX `{,}`, a thousands separator.
        elif node.tag == "mtext" or (node.tag == "mi" and sum(map(str.isalpha, text)) > 1):
            kind = "name"
        if not self.use_unicode:
            text = sanitize_text(text, "ascii") if not glyphs.is_calligraphic(text[0]) else text
            kind = "name" if kind == "symbol" and len(text) > 1 and text.isalpha() else kind
        return [Atom(text, kind)]

    def convert_fraction(self, node: Element) -> Atom:
        numerator, denominator = self.convert_row(node[:1]), self.convert_row(node[1:])
        if node.get("linethickness") == "0":
            return Atom(f"{format_row(numerator)}, {format_row(denominator)}", "stack")
        is_derivative = (
            len(denominator) > 1
            and denominator[0].text in ("∂", "d", "partial")
            and format_row(numerator).startswith(denominator[0].text)
            and is_factor(denominator[1:])
        )
        # Parenthesize a numerator that ends in an exponent, since `e^x/2` is ambiguous.
        is_simple_numerator = is_product(numerator) and not re.search(
            r"\^[^\d(]+$", numerator[-1].scripts
        )
        numerator_text = _format_operand(numerator, is_simple_numerator)
        denominator_text = _format_operand(denominator, is_derivative or is_factor(denominator))
        return Atom(f"{numerator_text}/{denominator_text}", "fraction")

    def format_root(self, body: Row, degree: str) -> Atom:
        radicand = format_row(body)
        if not self.use_unicode or degree not in _RADICAL_SIGNS:
            return Atom(f"root({degree}, {radicand})" if degree else f"sqrt({radicand})", "name")
        is_single_group = len(body) == 1 or is_bracketed(body)
        if is_single_group and is_factor(body) and not body[-1].scripts:
            return Atom(_RADICAL_SIGNS[degree] + radicand, "root")
        return Atom(f"{_RADICAL_SIGNS[degree]}({radicand})")

    def convert_accent(self, node: Element) -> list[Atom]:
        if _is_brace(node):
            return [self.convert_brace(node, "")]
        accent, body = node[1].text or "", self.convert_row(node[:1])
        if accent not in glyphs.ACCENTS:
            return self.attach_scripts(list(body), [], node[1:])
        name, combining = glyphs.ACCENTS[accent]
        if node.tag == "munder":
            name, combining = f"under{name}", "\u0332" if name == "bar" else "\u0330"
        letters = [
            character
            for atom in body
            for character in atom.text
            if not unicodedata.combining(character)
        ]
        if self.use_unicode and len(body) == len(letters) == 1:
            return [replace(body[0], text=unicodedata.normalize("NFC", body[0].text + combining))]
        return [Atom(f"{name}({format_row(body)})", "name")]

    def convert_brace(self, node: Element, label: str) -> Atom:
        row = self.convert_row(node[:1])
        body = _format_operand(row, is_product(row))
        annotation = f" [{'←' if self.use_unicode else '<-'} {label}]" if label else ""
        return Atom(
            body + annotation, multiline_form=Brace(body, label, is_below=node.tag == "munder")
        )

    def attach_scripts(
        self, base: list[Atom], subscript_nodes: list[Element], superscript_nodes: list[Element]
    ) -> list[Atom]:
        *leading_atoms, last_atom = merge_atoms(base, self.use_unicode) or [Atom("")]
        if last_atom.kind == "space":
            last_atom = Atom("")
        elif last_atom.kind in ("fraction", "root") or _has_conflicting_scripts(
            last_atom, subscript_nodes, superscript_nodes
        ):
            row = resolve_spacing([*leading_atoms, last_atom], self.is_compact)
            leading_atoms, last_atom = [], Atom(f"({format_row(row)})")
        subscript = self.format_script(subscript_nodes, "_", glyphs.SUBSCRIPTS)
        superscript = self.format_script(superscript_nodes, "^", glyphs.SUPERSCRIPTS)
        if subscript.startswith("_") and superscript and not superscript.startswith("^"):
            if last_atom.kind == "big":
                superscript = self.format_script(superscript_nodes, "^", {})
            else:
                # `σ²_y`, since in `σ_y²` the exponent appears to apply to y.
                subscript, superscript = superscript, subscript
        # A superscript * needs a separator, since `w*x` denotes a product.
        needs_separator = (superscript or subscript).startswith(("_", "^")) or superscript == "*"
        scripts = last_atom.scripts + subscript + superscript
        last_atom = replace(last_atom, scripts=scripts, needs_separator=needs_separator)
        return [*leading_atoms, last_atom]

    def format_script(
        self, nodes: list[Element], prefix: str, script_glyphs: dict[str, str]
    ) -> str:
        row = replace(self, is_compact=True).convert_row(nodes)
        text = format_row(row).strip()
        if not text or (prefix == "^" and not text.strip("'")):
            return text
        letters = "".join(run for run, style in glyphs.iter_styled_runs(text) if not style)
        # Words are not converted to Unicode scripts, which lack some letters: x_train and x_obs
        # would differ in form.
        is_word = any(atom.kind == "name" and len(atom.text) > 2 for atom in row)
        is_nested = any(atom.scripts for atom in row)
        has_all_glyphs = len(letters) == len(text) and set(letters) <= script_glyphs.keys()
        if self.use_unicode and has_all_glyphs and not is_word and not is_nested:
            return "".join(script_glyphs[letter] for letter in letters)
        is_single = len(row) == 1 and not is_nested and re.fullmatch(r"[^ /(,]+", text)
        is_closed = is_bracketed(row) and text[0] == "(" and not row[-1].scripts
        return prefix + (text if is_single or is_closed else f"({text})")

    def convert_table(self, node: Element) -> Atom:
        styles = [cell.get("style", "") for cell in max(node, key=len, default=node)]
        alignments = tuple(_parse_alignment(style) for style in styles)
        is_aligned = bool(styles) and "end;padding-right: 0" in styles[0]
        rows = tuple(
            tuple(
                self.convert_row(
                    cell, is_continuation=is_aligned and index == 1 and not len(line[0])
                )
                for index, cell in enumerate(line)
            )
            for line in node
        )
        separators = tuple(
            " | " if "border-right" in style else " " if is_aligned and index % 2 == 0 else "  "
            for index, style in enumerate(styles)
        )
        ruled_row_indexes = tuple(
            index
            for index, child in enumerate(node)
            if len(child) and "border-top" in child[0].get("style", "")
        )
        cell_separator = " " if is_aligned else ", "
        lines = (
            cell_separator.join(format_row(cell).rstrip(", ") for cell in row if cell)
            for row in rows
        )
        text = ("," if self.is_compact else "; ").join(lines)
        return Atom(
            text, "stack", multiline_form=Grid(rows, alignments, separators, ruled_row_indexes)
        )


def _format_operand(row: Row, is_unambiguous: bool) -> str:
    return format_row(row) if is_unambiguous else f"({format_row(row)})"


def _convert_space(width: str) -> list[Atom]:
    match = re.fullmatch(r"([\d.]+)(\w+)", width)
    if not match or width == _FUNCTION_PADDING:
        return []
    return [Atom("", "space", gap=2 if match[2] == "em" and float(match[1]) >= 1 else 1)]


def _has_conflicting_scripts(
    base: Atom, subscript_nodes: list[Element], superscript_nodes: list[Element]
) -> bool:
    """Return whether new scripts would merge with those of `base`, turning `(x²)³` into `x²³`."""
    existing_scripts = base.scripts.strip("′″‴'*")
    has_subscript = any(letter in glyphs.SUBSCRIPTS.values() for letter in existing_scripts)
    has_superscript = any(letter in glyphs.SUPERSCRIPTS.values() for letter in existing_scripts)
    return (
        base.needs_separator
        or bool(subscript_nodes and has_subscript)
        or bool(superscript_nodes and has_superscript)
    )


def _is_brace(node: Element) -> bool:
    return node.tag in ("munder", "mover") and (node[1].text or " ") in _BRACES


def _parse_alignment(style: str) -> str:
    return next(
        (alignment for alignment in ("left", "right") if f"align: {alignment}" in style), "center"
    )
