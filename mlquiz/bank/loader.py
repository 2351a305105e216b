"""Converts the text of one file to questions, and collects the diagnostics within that file."""

import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from mlquiz.bank.diagnostics import Diagnostic
from mlquiz.bank.discovery import MAX_BYTES
from mlquiz.bank.file_model import BankMetadata
from mlquiz.bank.lock import Lock
from mlquiz.bank.schema_errors import convert_validation_error
from mlquiz.bank.source_map import SourceMap
from mlquiz.bank.yaml_parser import parse_yaml
from mlquiz.errors import MlquizError, suggest_names
from mlquiz.execution.requests import FILE_SETUP, CodeStep, FieldPath
from mlquiz.files import decode_text
from mlquiz.questions.code_lint import lint_fixed_seed, lint_syntax
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.parts import QUESTION_ONLY_FIELDS, locate_in_part
from mlquiz.questions.question import Question
from mlquiz.questions.registry import QUESTION_TYPES, normalize_type_name
from mlquiz.questions.validation import validate_question
lazy from mlquiz.content.macros import Macros, find_macro_errors
lazy from mlquiz.questions.macro_expansion import expand_question_macros

type _ParsedQuestion = tuple[Question | None, list[FieldDiagnostic]]

# In a question with a YAML error, a diagnostic of any other rule may be a consequence of it.
_RULES_INDEPENDENT_OF_YAML = ("unknown-field", "unknown-type", "bad-value", "unknown-slot")


@dataclass
class Bank:
    path: Path
    source_map: SourceMap
    metadata: BankMetadata | None = None  # None if there is an error outside the questions.
    course: str = ""
    ids: list[str | None] = field(default_factory=list)  # Includes the invalid questions.
    question_locations: list[tuple[int, int]] = field(default_factory=list)  # Line and column.
    questions: dict[int, Question] = field(default_factory=dict)  # The valid ones, by index.
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def locate_diagnostic(self, index: int | None, diagnostic: FieldDiagnostic) -> Diagnostic:
        """Add the file location to a diagnostic of question `index`, or of the file if None."""
        line, column = self._locate_field(index, diagnostic.path, diagnostic.line)
        traceback = "".join(
            f"\nline {self._locate_field(index, frame.path, frame.line)[0]}: {frame.source}"
            for frame in diagnostic.trace
        )
        return Diagnostic(
            str(self.path),
            line,
            column,
            None if index is None else self.ids[index],
            diagnostic.rule,
            diagnostic.severity,
            diagnostic.message + traceback,
            diagnostic.remedy,
        )

    def _locate_field(self, index: int | None, path: FieldPath, line: int) -> tuple[int, int]:
        if path == FILE_SETUP:
            return self.source_map.find_location(("setup",), line)
        if index is None:
            return self.source_map.find_location(path, line)
        if not path and index < len(self.question_locations):
            return self.question_locations[index]
        return self.source_map.find_location(("questions", index, *path), line)


def load_file(path: Path, content: bytes, lock: Lock | None = None) -> Bank:
    """With `lock`, a question that has a current result skips its slow validation."""
    if len(content) > MAX_BYTES:
        message = f"the file is larger than {MAX_BYTES // 2**20} MiB"
        return _build_invalid_bank(path, "too-large", message, "Split it into several files.")
    try:
        return load_text(decode_text(content, path), path, lock)
    except MlquizError as error:
        return _build_invalid_bank(path, "encoding", error.message, error.remedy)


def _build_invalid_bank(path: Path, rule: str, message: str, remedy: str) -> Bank:
    diagnostic = Diagnostic(str(path), 1, 1, None, rule, "error", message, remedy)
    return Bank(path, SourceMap(""), diagnostics=[diagnostic])


def load_text(text: str, path: Path, lock: Lock | None = None) -> Bank:
    document = parse_yaml(text, str(path))
    bank = Bank(path, SourceMap(text), question_locations=document.question_locations)
    data = document.data
    questions_value = data.get("questions") if isinstance(data, dict) else None
    raw_questions = questions_value if isinstance(questions_value, list) else []
    bank.ids = [_get_text_field(fields, "id") for fields in raw_questions]
    for index, yaml_errors in document.errors.items():
        question_id = bank.ids[index] if index is not None and index < len(bank.ids) else None
        bank.diagnostics += [error._replace(id=question_id) for error in yaml_errors]
    if data is None:
        return bank
    # Compiling a bank's code can emit a SyntaxWarning, as for an invalid escape sequence.
    with warnings.catch_warnings(action="ignore"):
        setup = _load_metadata(bank, data)
        macros = _load_macros(bank, data)
        if None in document.errors:
            bank.metadata = None
        for index, fields in enumerate(raw_questions):
            question, diagnostics = _load_question(fields, setup, macros, lock)
            if index in document.errors:
                diagnostics = [
                    diagnostic
                    for diagnostic in diagnostics
                    if diagnostic.rule in _RULES_INDEPENDENT_OF_YAML
                ]
            elif question and not _has_error(diagnostics):
                bank.questions[index] = question
            bank.diagnostics += [bank.locate_diagnostic(index, item) for item in diagnostics]
    return bank


def _has_error(diagnostics: list[FieldDiagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def _get_text_field(fields: Any, name: str) -> str | None:
    value = fields.get(name) if isinstance(fields, dict) else None
    return str(value) if isinstance(value, str) else None


def _load_metadata(bank: Bank, data: Any) -> CodeStep:
    """Set `bank.course` and `bank.metadata` from `data`, and return the file's setup."""
    bank.course = _get_text_field(data, "course") or ""
    setup = CodeStep(FILE_SETUP, _get_text_field(data, "setup") or "", "setup")
    diagnostics = [*lint_syntax(setup), *lint_fixed_seed(setup.path, setup.source)]
    if not isinstance(data, dict) or not data:
        message = "this file is not a question bank"
        remedy = "It needs `course`, `topic` and `questions`. `mlquiz new FILE` writes a starter."
        diagnostics.append(FieldDiagnostic((), "not-a-bank", message, remedy))
    elif "sections" in data and "questions" not in data:
        message = "this file is a blueprint, not a question bank"
        remedy = "Use it with `mlquiz exam --blueprint FILE`."
        diagnostics.append(FieldDiagnostic((), "not-a-bank", message, remedy))
    else:
        try:
            metadata = BankMetadata.model_validate(data)
            if not _has_error(diagnostics):
                bank.metadata = metadata.model_copy(update={"questions": []})
        except ValidationError as error:
            diagnostics += convert_validation_error(error, BankMetadata)
    bank.diagnostics += [bank.locate_diagnostic(None, diagnostic) for diagnostic in diagnostics]
    return setup


def _load_macros(bank: Bank, data: Any) -> Macros:
    """Return the file's macros. After an error they are empty, so that no use repeats it."""
    definitions = data.get("macros") if isinstance(data, dict) else None
    if not isinstance(definitions, dict):
        return {}
    macros = {str(name): str(text) for name, text in definitions.items() if isinstance(text, str)}
    errors = list(find_macro_errors(macros))
    for name, error in errors:
        diagnostic = FieldDiagnostic(("macros", name), "bad-macro", error.message, error.remedy)
        bank.diagnostics.append(bank.locate_diagnostic(None, diagnostic))
        bank.metadata = None
    return dict.fromkeys(macros, "{}") if errors else macros


def _load_question(
    fields: Any, setup: CodeStep, macros: Macros, lock: Lock | None
) -> _ParsedQuestion:
    question, diagnostics = _parse_question(fields)
    if question and macros:
        question, diagnostics = expand_question_macros(question, macros)
    if question is None or diagnostics:
        return None, diagnostics
    if lock and question.is_slow_to_validate and lock.get_current_result(question, setup.source):
        return question, validate_question(question.mark_verified(), setup)
    return question, validate_question(question, setup)


def _parse_part(fields: Any) -> _ParsedQuestion:
    if not isinstance(fields, dict):
        message, remedy = "a part must be a mapping of fields", "Give it `type` and `prompt`."
        return None, [FieldDiagnostic((), "bad-value", message, remedy)]
    if normalize_type_name(_get_text_field(fields, "type") or "") == "multipart":
        message, remedy = "a part cannot have parts", "List its parts in the outer `parts`."
        return None, [FieldDiagnostic(("type",), "bad-part", message, remedy)]
    part, diagnostics = _parse_question(fields | {"id": "part"})
    for name in QUESTION_ONLY_FIELDS:
        if name in fields:
            remedy = "Remove it. Only the whole question has this field."
            diagnostics.append(
                FieldDiagnostic((name,), "unknown-field", f"a part has no field `{name}`", remedy)
            )
    return part, diagnostics


def _parse_question(fields: Any) -> _ParsedQuestion:
    if not isinstance(fields, dict):
        message = "a question must be a mapping of fields"
        remedy = "Give it at least `id`, `type` and `prompt`."
        return None, [FieldDiagnostic((), "bad-value", message, remedy)]
    raw_type = _get_text_field(fields, "type")
    type_name = normalize_type_name(raw_type or "")
    if type_name not in QUESTION_TYPES:
        message = f"there is no question type '{raw_type}'" if raw_type else "`type` is missing"
        rule = "unknown-type" if raw_type else "missing-field"
        remedy = suggest_names(type_name, QUESTION_TYPES)
        return None, [FieldDiagnostic(("type",), rule, message, remedy)]
    model = QUESTION_TYPES[type_name]
    fields = fields | {"type": type_name}
    diagnostics = []
    if type_name == "multipart" and isinstance(fields.get("parts"), list):
        parsed_parts = list(map(_parse_part, fields["parts"]))
        fields["parts"] = [part for part, _ in parsed_parts]
        for index, (_, part_diagnostics) in enumerate(parsed_parts):
            diagnostics += [locate_in_part(item, index, ()) for item in part_diagnostics]
    try:
        question = model.model_validate(fields)
    except ValidationError as error:
        errors = convert_validation_error(error, model)
        # An invalid part has already been reported.
        return None, diagnostics + [
            item for item in errors if not (diagnostics and item.path[:1] == ("parts",))
        ]
    return None if diagnostics else question, diagnostics
