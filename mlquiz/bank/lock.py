"""`NAME.lock.json`: the results of `verify`, stored so that a session executes no bank code."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mlquiz.bank.discovery import get_lock_path
from mlquiz.errors import MlquizError
from mlquiz.execution.judging.results import deserialize_mutant_counts, serialize_mutant_counts
from mlquiz.files import decode_text
from mlquiz.questions.hashing import compute_lock_hash
from mlquiz.questions.question import Question
from mlquiz.questions.verifiers.base import VerificationResult

LOCK_FORMAT = 1
_TOP_LEVEL_TYPES = {"format": int, "libraries": dict, "questions": dict}
_LOCK_KEY_OR_CONFLICT = re.compile(r'(?m)"(?:libraries|hash|seeds)"|"format": ?\d|^<{7}')


class LockEntry(NamedTuple):
    hash: str
    result: VerificationResult


@dataclass
class Lock:
    entries: dict[str, LockEntry] = field(default_factory=dict)  # By question id.
    library_versions: dict[str, str] = field(default_factory=dict)
    parse_error: str = ""
    is_unrelated_file: bool = False  # The content is not a lock, and must not be overwritten.

    def get_current_result(self, question: Question, file_setup: str) -> VerificationResult | None:
        """Return the result for `question`, unless it is missing, stale or incomplete."""
        entry = self.entries.get(question.id)
        if entry is None or entry.hash != compute_lock_hash(question, file_setup):
            return None
        verifier = question.build_verifier()
        if verifier is None or not verifier.is_result_complete(entry.result):
            return None
        # `figure` is not hashed, so an edited one may name stored values that it cannot draw.
        return entry.result if question.has_drawable_figures(entry.result) else None


def parse_lock(content: bytes, bank_path: Path) -> Lock:
    """Return a lock without entries if `content` is invalid. Raise if its format is newer."""
    if not content:
        return Lock()
    path = get_lock_path(bank_path)
    try:
        text = decode_text(content, path)
        data = json.loads(text, parse_constant=str)
    except MlquizError:
        return Lock(parse_error="the file is not UTF-8 text")
    except json.JSONDecodeError as error:
        return Lock(
            parse_error=f"invalid JSON at line {error.lineno}",
            is_unrelated_file=_is_unrelated_text(text),
        )
    except ValueError, RecursionError:
        return Lock(parse_error="the JSON is nested too deeply, or has an oversized integer")
    if _is_unrelated_json(data):
        return Lock(is_unrelated_file=True)
    try:
        if data["format"] > LOCK_FORMAT:
            raise MlquizError(f"{path} was written by a newer mlquiz", "Upgrade mlquiz.")
        entries = {key: _deserialize_entry(entry) for key, entry in data["questions"].items()}
        return Lock(entries, {name: str(version) for name, version in data["libraries"].items()})
    except AttributeError, KeyError, TypeError, ValueError, OverflowError:
        return Lock(parse_error="expected a JSON object with format, libraries and questions")


def _is_unrelated_json(data: object) -> bool:
    """A corrupt lock still has two of its top-level fields, or has no other field."""
    if isinstance(data, dict):
        match_count = sum(
            type(data.get(key)) is value_type for key, value_type in _TOP_LEVEL_TYPES.items()
        )
        return match_count < min(2, len(data))
    return isinstance(data, list) and bool(data)


def _is_unrelated_text(text: str) -> bool:
    """A truncated or conflicted lock has a lock key or a conflict marker by its third line."""
    return text.strip().count("\n") >= 2 and not _LOCK_KEY_OR_CONFLICT.search(text)


def _deserialize_entry(data: Any) -> LockEntry:
    values = [{**case_values} for case_values in data["values"]]
    mutants = deserialize_mutant_counts(data.get("mutants"))
    result = VerificationResult(int(data["seeds"]), values, mutants=mutants)
    return LockEntry(str(data["hash"]), result)


def serialize_lock(lock: Lock) -> bytes:
    """Sort the entries by id and write one line for each case or variant, to keep diffs small."""

    def encode_json(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    entries = []
    for question_id, entry in sorted(lock.entries.items()):
        values = ",\n".join(f"      {encode_json(values)}" for values in entry.result.values)
        fields = f'"hash": {encode_json(entry.hash)}, "seeds": {entry.result.seed_count}'
        if entry.result.mutants:
            fields += f', "mutants": {encode_json(serialize_mutant_counts(entry.result.mutants))}'
        entries.append(
            f'    {encode_json(question_id)}: {{{fields}, "values": [\n{values}\n    ]}}'
        )
    lines = [
        "{",
        f'  "format": {LOCK_FORMAT},',
        f'  "libraries": {encode_json(lock.library_versions)},',
        '  "questions": {',
        ",\n".join(entries),
        "  }",
        "}\n",
    ]
    return "\n".join(lines).encode(errors="backslashreplace")
