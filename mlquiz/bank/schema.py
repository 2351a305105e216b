"""The JSON Schema of a bank file, for completion and validation in an editor."""

from typing import Any

from pydantic.json_schema import models_json_schema

from mlquiz.bank.file_model import BankMetadata
from mlquiz.questions.parts import QUESTION_ONLY_FIELDS
from mlquiz.questions.registry import QUESTION_TYPES


def build_bank_schema() -> dict[str, Any]:
    references, definitions = models_json_schema(
        [(model, "validation") for model in QUESTION_TYPES.values()]
    )
    models = definitions["$defs"]
    question_references = {
        name: references[model, "validation"] for name, model in QUESTION_TYPES.items()
    }
    part_references = {}
    for name, model in QUESTION_TYPES.items():
        if name != "multipart":
            models[f"{model.__name__}Part"] = _build_part_schema(models[model.__name__])
            part_references[name] = {"$ref": f"#/$defs/{model.__name__}Part"}
    parts = models[QUESTION_TYPES["multipart"].__name__]["properties"]["parts"]
    parts["items"] = _build_type_dispatch(part_references, ["type", "prompt"])
    question = _build_type_dispatch(question_references, ["id", "type", "prompt"])
    schema = BankMetadata.model_json_schema()
    schema["properties"]["questions"]["items"] = question
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **schema, "title": "mlquiz bank", **definitions}


def _build_type_dispatch(references: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "required": required,
        "properties": {"type": {"enum": list(references)}},
        # With a branch for each type, an editor suggests and accepts only that type's fields.
        "allOf": [
            {
                "if": {"required": ["type"], "properties": {"type": {"const": name}}},
                "then": reference,
            }
            for name, reference in references.items()
        ],
    }


def _build_part_schema(question: dict[str, Any]) -> dict[str, Any]:
    excluded = {*QUESTION_ONLY_FIELDS, "draw"}
    return question | {
        "properties": {
            name: field for name, field in question["properties"].items() if name not in excluded
        },
        "required": [name for name in question["required"] if name not in excluded],
    }
