"""The field types that question models share. They convert scalars, which are parsed as text."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
)

from mlquiz.questions.field_roles import ParametersRole, ProseRole, TemplateRole
from mlquiz.questions.parameters import Parameter, parse_parameter, validate_parameter_name
lazy from mlquiz.interactions.tolerance import parse_literal

MAX_MARKS = 1000
SLUG_PATTERN = r"\w[\w.+-]*"


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _split_commas(value: Any) -> Any:
    return [item.strip() for item in value.split(",")] if isinstance(value, str) else value


def convert_to_lowercase(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _parse_marks(value: Any) -> Decimal:
    marks = parse_literal(str(value))
    if marks is None:
        requirement = "be a number"
    elif not 0 < marks <= MAX_MARKS:
        requirement = f"be greater than 0 and at most {MAX_MARKS}"
    elif marks != round(marks, 2):
        requirement = "have at most 2 decimal places"
    else:
        return marks
    raise ValueError(
        f"`marks` must {requirement}, not '{' '.join(str(value).split())[:40]}'\n"
        "Write the maximum score, such as 2 or 1.5. The decimal separator is a point."
    )


# An editor parses `1.10` as a number and `No` as a Boolean, and must accept them in a text field.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean", "null"]})

Text = Annotated[str, _ANY_SCALAR]
NonEmptyString = Annotated[str, StringConstraints(pattern=r"\S"), _ANY_SCALAR]
Prose = Annotated[Text, ProseRole()]
Template = Annotated[Text, TemplateRole()]
NonEmptyTemplate = Annotated[NonEmptyString, TemplateRole()]
Slug = Annotated[str, StringConstraints(pattern=f"^{SLUG_PATTERN}$"), _ANY_SCALAR]
StringList = Annotated[
    tuple[NonEmptyString, ...],
    BeforeValidator(_split_commas),
    WithJsonSchema({"type": ["array", "string"]}),
]
Marks = Annotated[
    Decimal,
    BeforeValidator(_parse_marks),
    WithJsonSchema({"type": "number", "exclusiveMinimum": 0, "maximum": MAX_MARKS}),
]
Parameters = Annotated[
    dict[
        Annotated[str, PlainValidator(validate_parameter_name)],
        Annotated[Parameter, PlainValidator(parse_parameter)],
    ],
    ParametersRole(),
    WithJsonSchema({"type": "object"}),
    Field(default_factory=dict, description="Inputs: plain data, or {text: words, code: Python}."),
]


class PlotFields(StrictModel):
    """The variables of the check that are plotted for the learner."""

    x: NonEmptyString
    y: Annotated[StringList, Field(min_length=1)]

    @property
    def variable_names(self) -> tuple[str, ...]:
        return (self.x, *self.y)
