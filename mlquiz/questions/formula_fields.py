"""The `variables` field of a `formula` question, and its validation."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, FiniteFloat, WithJsonSchema

from mlquiz.expressions.names import FUNCTIONS, list_spellings
from mlquiz.expressions.variables import SCALAR, Variable, is_square, list_size_names
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.fields import StrictModel
from mlquiz.questions.parameters import RESERVED_NAMES

MAX_VARIABLE_COUNT = 20
MAX_SIZE = 12
_MAX_SIZE_NAME_COUNT = 6
_NAME = re.compile(r"[A-Za-z]{1,20}(?:[0-9]{1,3}|_[A-Za-z0-9]{1,20})?")
_NAME_REMEDY = "Use ASCII letters with an optional subscript, as in x, lambda, w_1 or y_hat."


class VariableFields(StrictModel):
    shape: tuple[Annotated[str, WithJsonSchema({"type": ["string", "integer"]})], ...] = Field(
        (), max_length=2, description="[d] for a column vector, or [n, d] for a matrix."
    )
    range: tuple[FiniteFloat, FiniteFloat] | None = Field(
        None, description="[low, high] of each entry; of the eigenvalues, if positive definite."
    )
    symmetric: bool = False
    positive_definite: bool = False

    def build_variable(self, name: str) -> Variable:
        dimensions = tuple(
            int(size) if re.fullmatch("[0-9]{1,9}", size) else str(size) for size in self.shape
        )
        return Variable(str(name), dimensions, self.range, self.symmetric, self.positive_definite)


def _fill_scalar_variables(value: Any) -> Any:
    """Accept a list of names, and a name with no value, as scalars with the default range."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return {name: {} for name in value}
    if isinstance(value, dict):
        return {
            name: {} if item in ("", None, "null", "~") else item for name, item in value.items()
        }
    return value


VariableMap = Annotated[
    dict[str, VariableFields],
    Field(min_length=1, max_length=MAX_VARIABLE_COUNT),
    BeforeValidator(
        _fill_scalar_variables,
        json_schema_input_type=dict[str, VariableFields | None] | list[str],
    ),
]


def validate_variables(variables: Sequence[Variable]) -> Iterator[FieldDiagnostic]:
    size_names = list_size_names(variables)
    if len(size_names) > _MAX_SIZE_NAME_COUNT:
        message = f"the shapes have more than {_MAX_SIZE_NAME_COUNT} size names"
        yield FieldDiagnostic(("variables",), "bad-value", message, "Simplify the question.")
    names_by_spelling: dict[str, str] = {}
    for variable in variables:
        path = ("variables", variable.name)
        for message, remedy in _iter_errors(variable, variable.name in size_names):
            yield FieldDiagnostic(path, "bad-value", message, remedy)
        other = names_by_spelling.setdefault(min(list_spellings(variable.name)), variable.name)
        if other != variable.name:
            message = f"{other} and {variable.name} are two spellings of one name"
            yield FieldDiagnostic(path, "bad-value", message, "Rename one of them.")


def _iter_errors(variable: Variable, is_size: bool) -> Iterator[tuple[str, str]]:
    """Yield each message with its remedy."""
    for name in (variable.name, *list_size_names([variable])):
        if not _NAME.fullmatch(name):
            yield f"'{name[:40]}' is not a valid name", _NAME_REMEDY
        elif name in FUNCTIONS or name in RESERVED_NAMES:
            yield f"the name {name} is reserved", "Rename it."
    if any(isinstance(size, int) and not 1 <= size <= MAX_SIZE for size in variable.dimensions):
        yield f"a fixed size must be from 1 to {MAX_SIZE}", "Use a size name, as in [n, d]."
    if (variable.is_symmetric or variable.is_positive_definite) and not is_square(variable.shape):
        yield f"{variable.name} is not a square matrix", "Give it a shape such as [d, d]."
    if is_size and variable.shape != SCALAR:
        yield f"{variable.name} is a size, so it cannot have a shape", "Rename one of them."
    if variable.bounds is None:
        return
    lower, upper = variable.bounds
    if not -1e100 < lower < upper < 1e100:
        yield f"[{lower:g}, {upper:g}] is not a valid range", "Write [low, high], with low < high."
    elif variable.is_positive_definite and lower <= 0:
        yield "the eigenvalues must be positive", "Start `range` above 0, or remove it."
    elif is_size and not 1 <= math.ceil(lower) < math.floor(upper) <= MAX_SIZE:
        message = f"the range of a size must have two integers or more, from 1 to {MAX_SIZE}"
        yield message, "Write a range such as [2, 8], or remove it."
