"""Classifies operators, and merges sequences of atoms that form one symbol."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from mlquiz.content.math.atoms import Atom, Grid, Kind

_CHARACTERS_BY_KIND: dict[Kind, str] = {
    "binary": "+−-±∓×÷·⋅∗*⋆∘∙•⊙⊗⊕⊖⊘∪∩∖⧵∧∨⊔⊓⊎⋄†‡",
    "big": "∑∏∐∫∬∭∮⋃⋂⋀⋁⨁⨂⨀⨄⨆",
    "punctuation": ",;",
    "slash": "/∕",
    "bar": "|‖",
    "sign": "¬",
    "close": "!",
    "symbol": ".…⋯⋮⋱′″‴∀∃∄∂∇%?\\",
}
_KIND_BY_CHARACTER = {
    character: kind for kind, characters in _CHARACTERS_BY_KIND.items() for character in characters
}
_KIND_BY_CATEGORY: dict[str, Kind] = {"Ps": "open", "Pe": "close"}


def classify_operator(text: str, attributes: Mapping[str, str]) -> Kind:
    if text[0].isalpha():
        return "function"
    kind = _KIND_BY_CHARACTER.get(text[0]) or _KIND_BY_CATEGORY.get(
        unicodedata.category(text[0]), "relation"
    )
    if kind == "bar" and attributes.get("form") in ("prefix", "postfix"):
        return "open" if attributes["form"] == "prefix" else "close"
    return kind


def merge_atoms(atoms: Sequence[Atom], use_unicode: bool) -> list[Atom]:
    row: list[Atom] = []
    for atom in _merge_double_bars(atoms, "‖" if use_unicode else "||"):
        row.append(atom)
        _merge_trailing_atoms(row)
    # A `cases` environment has only a left brace.
    for index in reversed(range(1, len(row))):
        if row[index].kind == "stack" and row[index].multiline_form and row[index - 1].text == "{":
            row[index - 1 : index + 1] = [_add_delimiters(row[index - 1], row[index], Atom(""))]
    return _merge_digit_groups(row)


def _merge_double_bars(atoms: Sequence[Atom], double_bar: str) -> Sequence[Atom]:
    """Replace each `||` with `double_bar` if all bars are paired: in `||w||`, not in `|a||b|`."""
    runs = [
        (is_bar, list(run))
        for is_bar, run in groupby(atoms, lambda atom: atom.kind == "bar" and atom.text == "|")
    ]
    bar_runs = [run for is_bar, run in runs if is_bar]
    if any(len(run) % 2 or any(bar.scripts for bar in run[::2]) for run in bar_runs):
        return atoms
    return [
        replace(atom, text=double_bar) if is_bar else atom
        for is_bar, run in runs
        for atom in (run[1::2] if is_bar else run)
    ]


def _merge_trailing_atoms(row: list[Atom]) -> None:
    match row[-3:]:
        case [
            Atom("(") as left,
            Atom(kind="stack", multiline_form=None) as stack,
            Atom(")") as right,
        ]:
            row[-3:] = [Atom("C"), left, replace(stack, kind="symbol"), right]
        case [
            Atom(kind="open" | "bar") as left,
            Atom(kind="stack") as stack,
            Atom(kind="close" | "bar") as right,
        ]:
            row[-3:] = [_add_delimiters(left, stack, right)]
        case [Atom(".", scripts=""), Atom(".", scripts=""), Atom(".") as last]:
            row[-3:] = [replace(last, text="...")]


def _add_delimiters(left: Atom, stack: Atom, right: Atom) -> Atom:
    multiline_form = stack.multiline_form
    if isinstance(multiline_form, Grid):
        multiline_form = replace(multiline_form, left=left.text, right=right.text)
    text = left.text + left.scripts + stack.text + stack.scripts + (right.text or "}")
    return replace(right, text=text, kind="symbol", multiline_form=multiline_form)


def _merge_digit_groups(atoms: Sequence[Atom]) -> list[Atom]:
    """Merge numbers around a thousands separator, as in `10,000` but not in `[0,100]`."""
    row: list[Atom] = []
    depth = 0
    for atom in atoms:
        depth += (atom.kind == "open") - (atom.kind == "close")
        row.append(atom)
        match row[-3:]:
            case [Atom(head, "number", ""), Atom(",", comma_kind, ""), Atom(tail, "number")]:
                digits = tail.partition(".")[0]
                is_list = head == "0" or "." in head or (depth > 0 and digits[:1] != "0")
                if comma_kind == "joiner" or (len(digits) == 3 and not is_list):
                    row[-3:] = [replace(atom, text=f"{head},{tail}")]
    return [replace(atom, kind="punctuation") if atom.kind == "joiner" else atom for atom in row]
