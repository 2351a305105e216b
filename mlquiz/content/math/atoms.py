"""The atoms of a formula, and the rules for spacing and parenthesizing a row of atoms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

type Kind = Literal[
    "symbol", "number", "name", "fraction", "root", "function", "big", "sign", "binary",
    "slash", "relation", "punctuation", "open", "close", "bar", "space", "stack", "joiner",
]  # fmt: skip
_VALUE_KINDS: tuple[Kind, ...] = ("symbol", "number", "name", "fraction", "root", "stack")
_VALUE_END_KINDS: tuple[Kind, ...] = (*_VALUE_KINDS, "close")
_VALUE_START_KINDS: tuple[Kind, ...] = (*_VALUE_KINDS, "open", "function", "big")
_ADDITIVE_OPERATORS = ("+", "−", "±", "∓", "-", "+/-", "-/+")


@dataclass(frozen=True)
class Atom:
    text: str  # The single-line form.
    kind: Kind = "symbol"
    scripts: str = ""
    # True if adjacent text would appear to extend the script, as after `x_b`.
    needs_separator: bool = False
    gap: int = 0  # The number of preceding spaces.
    # Replaces `text` where multiple lines are allowed.
    multiline_form: Grid | Brace | None = None


type Row = tuple[Atom, ...]


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[Row, ...], ...]
    alignments: tuple[str, ...]  # "left", "right" or "center" for each column.
    separators: tuple[str, ...]  # The separator after each column.
    ruled_row_indexes: tuple[int, ...]  # Rows that have a horizontal rule above them.
    left: str = ""
    right: str = ""


@dataclass(frozen=True)
class Brace:
    body: str
    label: str
    is_below: bool


def format_row(row: Sequence[Atom]) -> str:
    return "".join(" " * atom.gap + atom.text + atom.scripts for atom in row)


def iter_bracket_depths(row: Sequence[Atom]) -> Iterator[tuple[Atom, int]]:
    """Yield each atom with its bracket depth. A bracket has the depth of its enclosing group."""
    depth = 0
    for atom in row:
        depth = max(0, depth - (atom.kind == "close" and atom.text != "!"))
        yield atom, depth
        depth += atom.kind == "open"


def get_top_level_atoms(row: Sequence[Atom]) -> list[Atom]:
    return [atom for atom, depth in iter_bracket_depths(row) if depth == 0]


def is_bracketed(row: Sequence[Atom]) -> bool:
    top_level_atoms = get_top_level_atoms(row)
    return [atom.kind for atom in top_level_atoms] == ["open", "close"] and top_level_atoms[
        1
    ] is row[-1]


def is_product(row: Sequence[Atom]) -> bool:
    """Return whether `row` can be the numerator of an inline fraction without parentheses."""
    top_level_atoms = get_top_level_atoms(row)
    for atom, next_atom in zip(top_level_atoms, [*top_level_atoms[1:], None], strict=False):
        if atom.kind == "function" and next_atom and next_atom.kind == "open":
            continue
        if atom.kind not in ("symbol", "number", "name", "open", "close", "sign"):
            return False
    return bool(top_level_atoms) and all(map(_is_single_term, top_level_atoms))


def is_factor(row: Sequence[Atom]) -> bool:
    """Return whether `row` can be a denominator without parentheses: `n!` or `p(x)`, not `2n`."""
    if len(row) > 1 and row[-1].text == "!":
        row = row[:-1]
    if len(row) == 1:
        return row[0].kind in ("symbol", "number", "name", "root") and _is_single_term(row[0])
    if len(row) > 1 and row[0].kind in ("symbol", "name", "function") and row[1].text in ("(", "["):
        # `p(1 − p)` and `σ(2π)ᵈ` may be products instead of function calls.
        has_sum = any(atom.kind in ("binary", "slash", "fraction") for atom in row)
        is_call = row[0].kind == "function" or not (has_sum or row[-1].scripts)
        return is_call and is_bracketed(row[1:])
    return is_bracketed(row)


def _is_single_term(atom: Atom) -> bool:
    return " " not in atom.text or bool(re.fullmatch(r"[^ (]*\(.*\)", atom.text))


def resolve_spacing(
    atoms: Sequence[Atom], is_compact: bool = False, is_continuation: bool = False
) -> Row:
    """Return `atoms` with each `kind` resolved from adjacent atoms, and each `gap` computed.

    `is_compact` omits the spaces around operators, as in a subscript. If `is_continuation` is true,
    the row may start with a binary operator.
    """
    row: list[Atom] = []
    gap = 0
    for atom in atoms:
        if atom.kind == "space":
            gap = min(2, gap + atom.gap)
        else:
            row.append(replace(atom, gap=gap))
            gap = 0
    if row and row[-1].text == ".":
        row[-1] = replace(row[-1], kind="punctuation")
    _classify_bars(row)
    for index, atom in enumerate(row):
        follows_value = row[index - 1].kind in _VALUE_END_KINDS if index else is_continuation
        if atom.kind == "binary" and not follows_value:
            row[index] = replace(
                atom, kind="sign" if atom.text in _ADDITIVE_OPERATORS else "symbol"
            )
    row = [_wrap_ambiguous_atom(row, index) for index in range(len(row))]
    spaced_atoms = [replace(atom, gap=0) for atom in row[:1]]
    for previous, atom in pairwise(row):
        spaced_atoms.append(replace(atom, gap=_compute_gap(previous, atom, is_compact)))
    return tuple(spaced_atoms)


def _classify_bars(row: list[Atom]) -> None:
    """Classify each bar in `row` as an opening, closing or conditioning bar, per bracket group."""
    groups: dict[tuple[int, str], list[int]] = {}
    open_indexes = [-1]
    for index, atom in enumerate(row):
        if atom.kind == "open":
            open_indexes.append(index)
        elif atom.kind == "close" and atom.text != "!" and len(open_indexes) > 1:
            open_indexes.pop()
        elif atom.kind == "bar":
            groups.setdefault((open_indexes[-1], atom.text), []).append(index)
    # Classify from left to right, since a bar's kind depends on the preceding atom.
    bar_positions = {
        index: (key, len(bars) - ordinal - 1)
        for key, bars in groups.items()
        for ordinal, index in enumerate(bars)
    }
    unclosed_counts = dict.fromkeys(groups, 0)
    for index, (key, remaining_count) in sorted(bar_positions.items()):
        follows_value = index > 0 and row[index - 1].kind in _VALUE_END_KINDS
        kind: Kind
        if unclosed_counts[key] and (follows_value or remaining_count < unclosed_counts[key]):
            kind = "close"
            unclosed_counts[key] -= 1
        elif row[index].scripts or index == len(row) - 1:
            kind = "symbol"  # An evaluation bar.
        elif remaining_count % 2 or (remaining_count and not follows_value):
            kind = "open"
            unclosed_counts[key] += 1
        else:
            kind = "relation"
        row[index] = replace(row[index], kind=kind)


def _wrap_ambiguous_atom(row: Sequence[Atom], index: int) -> Atom:
    """Return `row[index]`, parenthesized if it would be ambiguous, as in `1/2x` or `√2x`."""
    atom = row[index]
    if atom.kind == "stack" and (index or (len(row) > 1 and row[1].kind != "punctuation")):
        return replace(atom, text=f"({atom.text})")
    if atom.kind not in ("fraction", "root"):
        return atom
    neighbors = (
        [(row[index + 1], _VALUE_START_KINDS, row[index + 1].gap)] if index + 1 < len(row) else []
    )
    if atom.kind == "fraction" and index:
        neighbors.append((row[index - 1], (*_VALUE_END_KINDS, "function"), atom.gap))
    for neighbor, factor_kinds, gap in neighbors:
        is_prose = neighbor.text != neighbor.text.strip() or gap > 1
        is_multiplication = neighbor.kind == "binary" and neighbor.text not in _ADDITIVE_OPERATORS
        if (
            (neighbor.kind in factor_kinds and not is_prose)
            or (is_multiplication and atom.kind == "fraction")
            or neighbor.kind == "slash"
            or neighbor.text == "!"
        ):
            return replace(atom, text=f"({atom.text})", kind="symbol", needs_separator=False)
    return atom


def _compute_gap(previous: Atom, atom: Atom, is_compact: bool) -> int:
    last_character, first_character = (previous.text + previous.scripts)[-1:], atom.text[:1]
    if " " in (last_character, first_character):
        return max(0, atom.gap - 1)
    if atom.gap > 1:
        return atom.gap
    if previous.kind == "open" or atom.kind in ("close", "punctuation"):
        return 0
    if previous.kind == atom.kind == "relation":
        return int(previous.text not in (":", "=", "<", ">", "⊥") or bool(previous.scripts))
    if {previous.kind, atom.kind} & {"relation", "binary"} or previous.kind == "punctuation":
        operator = previous if previous.kind in ("relation", "binary", "punctuation") else atom
        return int(not is_compact or operator.text.isalpha())
    if atom.kind == "slash" or previous.kind in ("slash", "sign"):
        is_word = previous.kind == "sign" and previous.text.isalpha()
        return int(is_word or (previous.needs_separator and "^" in previous.scripts))
    if (
        previous.kind == "big"
        or atom.kind in ("big", "function")
        or previous.multiline_form
        or atom.multiline_form
    ):
        return 1
    if atom.kind == "open" and first_character in "([{":
        return atom.gap if previous.kind != "function" else 0
    if previous.kind == "function" and first_character == "(" and not previous.scripts:
        return 0
    if previous.kind == "function" or previous.needs_separator:
        return 1
    if atom.kind == "name" and first_character.isalpha() and previous.text not in ("∂", "∇"):
        return 1
    return int(
        bool(atom.gap)
        or (previous.kind == "name" and (last_character.isalnum() and first_character.isalnum()))
    )
