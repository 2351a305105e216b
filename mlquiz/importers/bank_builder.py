"""Builds a valid bank from a reader's output, with a diagnostic for each omission."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

from mlquiz.bank.validation import validate_text
from mlquiz.errors import MlquizError
from mlquiz.importers import yaml_writer
from mlquiz.importers.fields import Fields, build_fields, make_slug
from mlquiz.importers.model import (
    ImportDiagnostic,
    ImportedQuestion,
    SourceLocation,
    UnsupportedQuestionError,
)


@dataclass(frozen=True)
class ImportResult:
    text: str  # The bank's YAML.
    questions: list[Fields]
    diagnostics: list[ImportDiagnostic]  # In source order.


@dataclass(frozen=True)
class _ConvertedQuestion:
    source: ImportedQuestion
    fields: Fields
    signature: str  # Equal for duplicates, whatever their answer key or option order.
    warnings: list[str]


def build_bank(
    items: Iterable[ImportedQuestion | ImportDiagnostic], course: str, topic: str, path: Path
) -> ImportResult:
    diagnostics: list[ImportDiagnostic] = []
    questions = _convert_questions(items, diagnostics)
    fields = [
        {"id": question_id, **question.fields}
        for question_id, question in zip(_assign_ids(questions), questions, strict=True)
    ]
    header = yaml_writer.format_header(course, topic)
    blocks = dict(enumerate(map(yaml_writer.format_question, fields)))
    # Questions that the validator rejects are removed, so the output is always valid.
    while blocks and (errors := _validate_blocks(header, blocks, path)):
        for index, message in errors.items():
            diagnostics.append(
                ImportDiagnostic(questions[index].source.location, "skipped", message)
            )
            del blocks[index]
    for index in blocks:
        question = questions[index]
        diagnostics += [
            ImportDiagnostic(
                question.source.location, "warning", f"{fields[index]['id']}: {warning}"
            )
            for warning in dict.fromkeys(question.warnings)
        ]
    diagnostics.sort(key=lambda diagnostic: (diagnostic.location.sheet, diagnostic.location.line))
    text = header + "\n".join(blocks.values())
    return ImportResult(text, [fields[index] for index in blocks], diagnostics)


def _convert_questions(
    items: Iterable[ImportedQuestion | ImportDiagnostic], diagnostics: list[ImportDiagnostic]
) -> list[_ConvertedQuestion]:
    questions = []
    first_occurrences: dict[str, tuple[SourceLocation, object]] = {}
    for item in items:
        if isinstance(item, ImportDiagnostic):
            diagnostics.append(item)
            continue
        warnings = list(item.warnings)
        try:
            fields = build_fields(item, warnings)
            signature, answer_key = _get_signature(fields), _get_answer_key(fields)
            if signature in first_occurrences:
                location, first_answer_key = first_occurrences[signature]
                if answer_key != first_answer_key:
                    raise UnsupportedQuestionError(
                        f"it repeats the question on {location} with a conflicting key"
                    )
                warnings.append(f"it repeats the question on {location}")
        except UnsupportedQuestionError as error:
            diagnostics.append(ImportDiagnostic(item.location, "skipped", str(error)))
        else:
            first_occurrences.setdefault(signature, (item.location, answer_key))
            questions.append(_ConvertedQuestion(item, fields, signature, warnings))
    return questions


def _get_signature(fields: Fields) -> str:
    option_texts = sorted(option["text"] for option in fields.get("options", ()))
    return "\0".join([fields["type"], fields["prompt"], *option_texts])


def _get_answer_key(fields: Fields) -> object:
    if "options" in fields:
        return {option["text"] for option in fields["options"] if "correct" in option}
    return fields["answer"]


def _assign_ids(questions: list[_ConvertedQuestion]) -> list[str]:
    """Use the source's id or name if it is unique, and otherwise a hash of the signature.

    No id depends on a question's index, so reordering the source changes none.
    """
    names = [
        make_slug(question.source.id, 100) or make_slug(question.source.name)
        for question in questions
    ]
    name_counts = Counter(names)
    used_ids = {name for name in names if name_counts[name] == 1}
    collision_counts: Counter[str] = Counter()
    ids = []
    for name, question in zip(names, questions, strict=True):
        if name and name_counts[name] == 1:
            ids.append(name)
            continue
        words = re.findall(r"[a-z0-9]+", make_slug(question.fields["prompt"][:200]))[:5]
        prefix = name or make_slug("-".join(words), 40) or "question"
        question_id = base_id = f"{prefix}-{_hash_signature(question.signature)}"
        while question_id in used_ids:
            collision_counts[base_id] += 1
            question_id = f"{base_id}-{collision_counts[base_id] + 1}"
        used_ids.add(question_id)
        ids.append(question_id)
    return ids


def _hash_signature(signature: str) -> str:
    """Ignore what other editors change: whitespace, quotation marks and Unicode normal forms."""
    normalized = unicodedata.normalize("NFKC", signature).casefold()
    parts = re.sub(r"""[\s'"‘’“”]""", "", normalized).split("\0")
    return sha256("\0".join(sorted(parts)).encode()).hexdigest()[:6]


def _validate_blocks(header: str, blocks: dict[int, str], path: Path) -> dict[int, str]:
    """Return the first validation error of each invalid block, under its key in `blocks`."""
    line_counts = (block.count("\n") + 1 for block in blocks.values())
    start_lines = list(accumulate(line_counts, initial=header.count("\n") + 1))
    indexes = list(blocks)
    errors: dict[int, str] = {}
    for diagnostic in validate_text(header + "\n".join(blocks.values()), path):
        if diagnostic.severity != "error":
            continue
        if diagnostic.line < start_lines[0]:
            raise MlquizError(diagnostic.message, "Set it with --course or --topic.")
        index = indexes[min(bisect_right(start_lines, diagnostic.line), len(blocks)) - 1]
        errors.setdefault(index, f"it would not be valid: {diagnostic.message}")
    return errors
