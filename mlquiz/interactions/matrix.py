"""Type a vector or a matrix."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, DetailList, Mistake, MistakeList, PlainText, Tone
from mlquiz.interactions.base import Grade, GradingContext, Interaction, JsonObject, TestResponses
from mlquiz.interactions.input_spec import SUBMIT_LEGEND, InputSpec
from mlquiz.interactions.matrix_comparison import (
    Equivalence,
    MatrixKey,
    compute_norm,
    compute_tolerances,
    flatten_rows,
    get_shape,
    normalize_vector,
)
from mlquiz.interactions.matrix_parser import Rows, parse_matrix, transpose_rows
from mlquiz.interactions.tolerance import Tolerance

_MAX_LISTED_ENTRIES = 6


class MatrixDistractor(NamedTuple):
    value: Rows[Decimal]
    feedback: str  # Markdown.


class MatrixResponse(NamedTuple):
    text: str  # As typed.
    rows: Rows[Fraction]  # A vector is one row.


@dataclass(frozen=True)
class MatrixInteraction(Interaction[MatrixResponse]):
    kind: ClassVar[str] = "matrix"

    correct_value: Rows[Decimal]  # A vector is one row.
    tolerance: Tolerance  # Of each entry.
    display_value: Rows[str]  # `correct_value`, rounded for display.
    distractors: tuple[MatrixDistractor, ...] = ()
    unit: str = ""  # Plain text.
    up_to: Equivalence = ""

    @property
    def tolerances(self) -> Rows[Decimal]:
        """The absolute tolerance of each entry of `correct_value`."""
        return self._build_key(self.correct_value).tolerances

    @property
    def is_vector(self) -> bool:
        return len(self.correct_value) == 1

    @property
    def answer_tex(self) -> str:
        rows = transpose_rows(self.display_value) if self.is_vector else self.display_value
        body = r" \\ ".join(
            " & ".join(rf"\text{{{entry}}}" if "e" in entry.lower() else entry for entry in row)
            for row in rows
        )
        return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"

    @property
    def precision(self) -> str:
        amount, is_percentage = self.tolerance
        if is_percentage:
            return f"{self.tolerance}{' of each value' * bool(amount)}"
        return f"{self.tolerance}{' at unit length' * bool(amount and self.up_to == 'scale')}"

    @property
    def instruction(self) -> str:
        """The unit, precision and equivalence, as they complete the sentence "Answer ..."."""
        equivalence = {"": "", "sign": ", up to sign", "scale": ", up to scale"}
        unit = f"in {self.unit}, " if self.unit else ""
        return f"{unit}{self.precision}{equivalence[self.up_to]}"

    def _build_key(self, rows: Rows[Decimal]) -> MatrixKey:
        return MatrixKey(rows, compute_tolerances(rows, self.tolerance, self.up_to), self.up_to)

    def get_input_spec(self, value: MatrixResponse | None = None) -> InputSpec:
        return InputSpec(
            f"Answer {self.instruction}.",
            "a vector such as 1 2 3, or a matrix such as 1 2; 3 4 or [[1, 2], [3, 4]]",
            legend=(SUBMIT_LEGEND, ("1 2; 3 4", "rows")),
            is_text=True,
            unit=self.unit,
            allows_guess=True,
            draft=value.text if value else "",
        )

    def parse_response(self, text: str) -> MatrixResponse:
        return MatrixResponse(text, normalize_vector(parse_matrix(text, self.unit)))

    def grade_response(self, value: MatrixResponse, context: GradingContext) -> Grade:
        if self._build_key(self.correct_value).is_accepted(value.rows):
            return Grade(Fraction(1))
        feedback = (
            feedback
            for rows, feedback in self.distractors
            if self._build_key(rows).is_accepted(value.rows)
        )
        return Grade(Fraction(0), (*self._describe_mistakes(value.rows), *feedback))

    def _describe_mistakes(self, rows: Rows[Fraction]) -> Iterator[str]:
        key = self._build_key(self.correct_value)
        if not key.has_same_shape(rows):
            yield f"The shape is wrong: {_describe_shape(rows)}, not {_describe_shape(key.rows)}."
        elif self.up_to == "scale":
            is_zero = not any(flatten_rows(rows))
            yield "Every entry is zero." if is_zero else "That is not a multiple of the answer."
        else:
            indices, column_count = key.find_incorrect_indices(rows), len(rows[0])
            positions = [
                str(index + 1)
                if self.is_vector
                else f"({index // column_count + 1}, {index % column_count + 1})"
                for index in indices[:_MAX_LISTED_ENTRIES]
            ]
            omitted_count = len(indices) - len(positions)
            yield (
                f"Wrong {'entries' if indices[1:] else 'entry'}"
                f"{'' if self.is_vector else ' (row, column)'}: {', '.join(positions)}"
                f"{f' and {omitted_count} more' if omitted_count else ''}."
            )
        if not self.is_vector and key.is_accepted(transpose_rows(rows)):
            yield "That is the transpose of the answer."

    def get_correct_response(self) -> MatrixResponse:
        rows = tuple(tuple(map(Fraction, row)) for row in self.correct_value)
        return MatrixResponse(f"{format_matrix(self.display_value)} {self.unit}".strip(), rows)

    def summarize_response(self, value: MatrixResponse) -> str:
        return " ".join(value.text.replace("\n", "; ").split())

    def has_same_key(self, previous: Self) -> bool:
        """The multiples that were correct for `previous` must also remain correct."""
        equivalences = ("", "sign", "scale")
        is_stricter = equivalences.index(self.up_to) < equivalences.index(previous.up_to)
        return not is_stricter and super().has_same_key(previous)

    def build_test_responses(self) -> TestResponses:
        key = self.correct_value
        correct = [self.summarize_correct_response(), _format_rows(self.display_value)]
        incorrect = [format_matrix(((*flatten_rows(key), Decimal(1)),))]
        incorrect += [format_matrix(distractor.value) for distractor in self.distractors]
        if self.up_to:
            correct.append(format_matrix(tuple(tuple(-entry for entry in row) for row in key)))
        if self.up_to == "scale":
            incorrect.append(format_matrix(tuple((0,) * len(row) for row in key)))
        else:
            offset = 3 * (compute_norm(key) + compute_norm(self.tolerances)) + 1
            incorrect.append(format_matrix(((key[0][0] + offset, *key[0][1:]), *key[1:])))
        return TestResponses(
            tuple((text,) for text in correct),
            tuple((text,) for text in incorrect),
            (("1 2; 3",), ("[1, 2",), ("1/0 2",)),
        )

    def build_feedback_blocks(
        self, value: MatrixResponse | None, grade: Grade
    ) -> tuple[Block, ...]:
        blocks = super().build_feedback_blocks(value, grade)
        key = self._build_key(self.correct_value)
        if value is None or grade.is_correct:
            return blocks
        is_comparable = key.has_same_shape(value.rows) and self.up_to != "scale"
        indices = key.find_incorrect_indices(value.rows) if is_comparable else ()
        entries = tuple(tuple(map(_format_number, row)) for row in value.rows)
        grids = ("You", _format_grid(entries, indices)), ("Key", _format_grid(self.display_value))
        return (*blocks, DetailList(grids))

    def build_solution_blocks(self) -> tuple[Block, ...]:
        key = (f"Answer: {self.summarize_correct_response()}", Tone.SUCCESS)
        answer = PlainText((key, (f" ({self.instruction})", Tone.PLAIN)))
        mistakes = tuple(
            Mistake(feedback, format_matrix(tuple(tuple(map(_format_number, row)) for row in rows)))
            for rows, feedback in self.distractors
        )
        return (answer, MistakeList(mistakes)) if mistakes else (answer,)

    def serialize(self) -> JsonObject:
        return {
            "answer": _serialize_rows(self.correct_value),
            "tolerance": str(self.tolerance.amount),
            "percentage": self.tolerance.is_percentage,
            "shown": _serialize_rows(self.display_value),
            "traps": [
                {"value": _serialize_rows(rows), "why": why} for rows, why in self.distractors
            ],
            "unit": self.unit,
            "up_to": self.up_to,
        }

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(
            _deserialize_rows(data["answer"]),
            Tolerance(Decimal(data["tolerance"]), data["percentage"]),
            tuple(map(tuple, data["shown"])),
            tuple(
                MatrixDistractor(_deserialize_rows(trap["value"]), trap["why"])
                for trap in data["traps"]
            ),
            data["unit"],
            data["up_to"],
        )

    def serialize_response(self, value: MatrixResponse) -> Any:
        return value.text

    def deserialize_response(self, data: Any) -> MatrixResponse:
        return self.parse_response(data)

    def serialize_key(self) -> JsonObject:
        return {
            "answer": convert_to_lists(self.correct_value),
            "tolerance": convert_to_lists(self.tolerances),
            "unit": self.unit or None,
            "up_to": self.up_to or None,
        }


def convert_to_lists(rows: Rows[Decimal]) -> list[Any]:
    """Return a list of floats for a vector, and a list of such lists for a matrix."""
    lists = [list(map(float, row)) for row in rows]
    return lists[0] if len(lists) == 1 else lists


def _describe_shape(rows: Rows[object]) -> str:
    row_count, column_count = get_shape(rows)
    if row_count > 1:
        return f"a {row_count} × {column_count} matrix"
    return f"a vector of length {column_count}" if column_count > 1 else "one number"


def _format_number(number: Fraction | Decimal) -> str:
    """Decimal, unlike float, has the range of a typed number."""
    numerator, denominator = number.as_integer_ratio()
    return f"{Decimal(numerator) / denominator:.6g}"


def format_matrix(rows: Rows[object]) -> str:
    text = ", ".join(f"[{', '.join(map(str, row))}]" for row in rows)
    return text if len(rows) == 1 else f"[{text}]"


def _format_rows(rows: Rows[str]) -> str:
    return "; ".join(map(" ".join, rows))


def _format_grid(rows: Rows[str], marked_indices: Collection[int] = ()) -> str:
    """Align the columns, and mark the entries with `marked_indices`, in row-major order."""
    widths = [max(map(len, column)) for column in transpose_rows(rows)]
    lines = (
        " ".join(
            entry.rjust(width) + ("✗" if row_index * len(row) + index in marked_indices else " ")
            for index, (entry, width) in enumerate(zip(row, widths, strict=True))
        )
        for row_index, row in enumerate(rows)
    )
    return "\n".join(f"[ {line}]" for line in lines)


def _serialize_rows(rows: Rows[object]) -> list[list[str]]:
    return [list(map(str, row)) for row in rows]


def _deserialize_rows(data: list[list[str]]) -> Rows[Decimal]:
    return tuple(tuple(map(Decimal, row)) for row in data)
