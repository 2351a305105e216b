"""The top-level fields of a bank file."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints

from mlquiz.execution.requests import Runtime
from mlquiz.questions.field_roles import PythonRole
from mlquiz.questions.fields import SLUG_PATTERN, Prose, Slug, StrictModel, StringList, Text

BANK_FORMAT = 1


def _validate_import_names(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not name.isidentifier():
            raise ValueError(f"'{name}' is not a top-level import name\nWrite it like `torch`.")
    return names


class BankMetadata(StrictModel):
    """A bank of questions on one topic."""

    course: Slug = Field(description="Progress is keyed by the course and each question's id.")
    topic: Annotated[str, StringConstraints(pattern=f"^{SLUG_PATTERN}(/{SLUG_PATTERN})*$")] = Field(
        description="A path such as rl/td."
    )
    title: Prose = ""
    format: int = Field(BANK_FORMAT, ge=1, le=BANK_FORMAT)
    setup: Annotated[Text, PythonRole("setup")] = Field(
        "", description="Python that runs before all code in the file."
    )
    requires: Annotated[StringList, AfterValidator(_validate_import_names)] = Field(
        (), description="Import names that the file's code needs, such as [torch]."
    )
    macros: dict[str, Text] = Field(
        default_factory=dict, description=r"TeX macros, as in {norm: '\lVert #1 \rVert'}."
    )
    questions: list[Any] = Field(min_length=1)

    @property
    def runtime(self) -> Runtime:
        return Runtime(self.setup, self.requires)
