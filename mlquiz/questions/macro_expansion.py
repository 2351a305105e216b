"""Expands a file's TeX macros in the displayed text of a question."""

from typing import Any

from pydantic import BaseModel

from mlquiz.content.macros import MacroError, Macros, expand_macros
from mlquiz.execution.requests import FieldPath
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.field_roles import ParametersRole, TemplateRole, describe_fields
from mlquiz.questions.question import Question


def expand_question_macros(
    question: Question, macros: Macros
) -> tuple[Question, list[FieldDiagnostic]]:
    diagnostics = []

    def expand_text(text: str, path: FieldPath) -> str:
        try:
            return expand_macros(text, macros)
        except MacroError as error:
            diagnostics.append(FieldDiagnostic(path, "bad-macro", error.message, error.remedy))
            return text

    def expand_display_value(value: Any, path: FieldPath) -> Any:
        if isinstance(value, list):
            return [expand_display_value(item, path) for item in value]
        if not isinstance(value, str) or "\\" not in value:
            return value
        if "$" in value:
            return expand_text(value, path)
        return expand_text(f"${value}$", path)[1:-1]  # TeX for a placeholder inside a formula.

    def expand_value(value: Any, path: FieldPath, role: object) -> Any:
        if isinstance(role, ParametersRole):
            return {
                name: parameter._replace(
                    display_value=expand_display_value(parameter.display_value, (*path, name))
                )
                for name, parameter in value.items()
            }
        if type(value) is tuple:
            return tuple(
                expand_value(item, (*path, index), role) for index, item in enumerate(value)
            )
        if isinstance(value, BaseModel):
            return expand_model(value, path)
        is_template = isinstance(role, TemplateRole) and isinstance(value, str)
        return expand_text(value, path) if is_template else value

    def expand_model[Model: BaseModel](model: Model, path: FieldPath) -> Model:
        changes = {
            attribute: expand_value(getattr(model, attribute), (*path, yaml_name), role)
            for attribute, yaml_name, role, _, _ in describe_fields(type(model))
            if attribute in model.model_fields_set
        }
        return model.model_copy(update=changes)

    return expand_model(question, ()), diagnostics
