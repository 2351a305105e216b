"""Declared variables, their shapes and their names in TeX. It imports neither lark nor numpy."""

import re
from collections.abc import Iterable
from typing import NamedTuple

type Size = int | str
type Shape = tuple[Size, Size]  # Rows and columns. A vector is a column.

SCALAR: Shape = (1, 1)
UNSIZED: Shape = ("?", "?")  # Of `I`, until another operand determines its size.
GREEK_LETTERS = dict(
    zip(
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
        "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split(),
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        strict=True,
    )
)
ACCENTS = ("hat", "bar", "tilde")


class Variable(NamedTuple):
    name: str
    dimensions: tuple[Size, ...] = ()  # Empty for a scalar; one size for a vector.
    bounds: tuple[float, float] | None = None  # Of each entry, or of the eigenvalues if definite.
    is_symmetric: bool = False
    is_positive_definite: bool = False

    @property
    def shape(self) -> Shape:
        row_count, column_count, *_ = (*self.dimensions, 1, 1)
        return row_count, column_count


def list_size_names(variables: Iterable[Variable]) -> list[str]:
    sizes = (size for variable in variables for size in variable.dimensions)
    return list(dict.fromkeys(size for size in sizes if isinstance(size, str)))


def is_column(shape: Shape) -> bool:
    return shape[0] != 1 and shape[1] == 1


def is_row(shape: Shape) -> bool:
    return shape[0] == 1 and shape[1] != 1


def is_square(shape: Shape) -> bool:
    return shape[0] == shape[1] != 1


def describe_shape(shape: Shape) -> str:
    if shape == SCALAR:
        return "a scalar"
    if shape == UNSIZED:
        return "a square matrix"
    noun = (
        "a column vector" if is_column(shape) else "a row vector" if is_row(shape) else "a matrix"
    )
    return f"{noun} ({shape[0]} × {shape[1]})"


def split_subscript(name: str) -> tuple[str, str]:
    """Return `("x", "1")` for both `x_1` and `x1`."""
    match = re.fullmatch(r"([A-Za-z]+)_?(.*)", name)
    return (match[1], match[2]) if match else (name, "")


def format_name_tex(name: str) -> str:
    base, subscript = split_subscript(name)
    if base in GREEK_LETTERS:
        base = f"\\{base}"
    elif len(base) > 1:
        base = rf"\mathrm{{{base}}}"
    if subscript in ACCENTS:
        return rf"\{subscript}{{{base}}}"
    subscript = subscript.replace("_", ",")
    return f"{base}_{{{subscript}}}" if subscript else base
