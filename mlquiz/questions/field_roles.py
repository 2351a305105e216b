"""Annotations that declare what a model field contains.

YAML lint, placeholder validation and code validation read these annotations, so they apply to a
new field without a list of field names.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, cast, get_args

from pydantic import BaseModel

from mlquiz.execution.requests import FieldPath, StepKind


class FieldRole:
    """The base class of the markers that go in `Annotated`."""


class ProseRole(FieldRole):
    """Natural-language text."""


class TemplateRole(ProseRole):
    """Text that is displayed to the learner after its placeholders are substituted."""


@dataclass(frozen=True)
class ListingRole(FieldRole):
    """Source code that is displayed to the learner."""

    is_fragment: bool = False


@dataclass(frozen=True)
class PythonRole(FieldRole):
    """Python that a worker executes as a step of the kind `step_kind`."""

    step_kind: StepKind = "run"
    allows_fixed_seed: bool = False


class ParametersRole(FieldRole):
    """A mapping of input names to `Parameter` values."""


class FieldDescription(NamedTuple):
    attribute: str
    yaml_name: str
    role: FieldRole | None
    nested_models: tuple[type[BaseModel], ...]
    is_optional_boolean: bool


@cache
def describe_fields(model: type[BaseModel]) -> tuple[FieldDescription, ...]:
    descriptions = []
    for attribute, field in model.model_fields.items():
        members = [*field.metadata, *_flatten_annotation(field.annotation)]
        role = next((member for member in members if isinstance(member, FieldRole)), None)
        nested_models = tuple(
            member
            for member in members
            if isinstance(member, type) and issubclass(member, BaseModel)
        )
        is_optional_boolean = field.annotation is bool and not field.is_required()
        descriptions.append(
            FieldDescription(
                attribute, field.alias or attribute, role, nested_models, is_optional_boolean
            )
        )
    return tuple(descriptions)


def _flatten_annotation(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _flatten_annotation(argument)


@cache
def _select_fields(model: type[BaseModel], role_type: type) -> tuple[FieldDescription, ...]:
    """Return the fields of `model` that have `role_type` or contain a field that has it."""
    return tuple(
        field
        for field in describe_fields(model)
        if isinstance(field.role, role_type)
        or any(_select_fields(nested, role_type) for nested in field.nested_models)
    )


def list_field_values[Role: FieldRole](
    model: BaseModel, role_type: type[Role], parent_path: FieldPath = ()
) -> list[tuple[FieldPath, Any, Role]]:
    """Return the non-empty values with `role_type` in `model`, its lists and its nested models."""
    values: list[tuple[FieldPath, Any, Role]] = []
    for attribute, yaml_name, role, _, _ in _select_fields(type(model), cast("type", role_type)):
        if not (value := getattr(model, attribute)):
            continue
        path = (*parent_path, yaml_name)
        is_list = type(value) is tuple
        for index, item in enumerate(value if is_list else (value,)):
            item_path = (*path, index) if is_list else path
            if isinstance(role, role_type):
                values.append((item_path, item, role))
            elif isinstance(item, BaseModel):
                values += list_field_values(item, role_type, item_path)
    return values
