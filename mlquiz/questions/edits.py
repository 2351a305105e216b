"""Text edits of a listing or a solution: fixes, wrong solutions and equivalent mutants."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mlquiz.execution.requests import FieldPath
from mlquiz.questions.field_roles import ListingRole
from mlquiz.questions.fields import NonEmptyString, NonEmptyTemplate, StrictModel, Template, Text
lazy from mlquiz.questions.diagnostics import FieldDiagnostic


class Fix(StrictModel):
    replace: Annotated[NonEmptyString, ListingRole(is_fragment=True)] = Field(
        description="Text that occurs exactly once in the code."
    )
    with_: Annotated[Text, ListingRole(is_fragment=True)] = Field(alias="with")

    def apply_edit(self, code: str) -> str:
        # A `|` block ends in a line feed, and a one-line scalar does not.
        needs_line_feed = self.replace.endswith("\n") and self.with_[-1:].strip()
        return code.replace(self.replace, self.with_ + "\n" * bool(needs_line_feed))

    def validate_target(
        self, code: str, path: FieldPath, subject: str
    ) -> Iterator[FieldDiagnostic]:
        """`subject` names `code` in the message."""
        offset = code.find(self.replace)
        if offset < 0 or offset != code.rfind(self.replace):
            frequency = "more than once" if offset >= 0 else "nowhere"
            yield FieldDiagnostic(
                (*path, "replace"),
                "fix-mismatch",
                f"'{self.replace.strip()}' occurs {frequency} in {subject}",
                f"Copy it from {subject}, spaces included, with enough of the line to be unique.",
            )


class WrongFix(Fix):
    why: Template = ""


class EquivalentEdit(Fix):
    """An edit of the correct code that no correct caller could notice."""

    why: NonEmptyTemplate
