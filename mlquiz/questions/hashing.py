"""The format-1 hashes of a question. Locks and histories store them, so their input is frozen.

`marks`, `hints`, `unit` and explanations are not hashed: they do not affect verification.
"""

import json
from hashlib import sha256
from zlib import crc32

from mlquiz.execution.requests import CodeStep
from mlquiz.questions.parameters import serialize_parameters
from mlquiz.questions.question import Question

# Format 1 lists code by top-level field in this order. Other fields follow, sorted by name.
_CODE_FIELD_ORDER = (
    "given twin options setup code fix wrong_fixes draw solve check claim answer traps".split()
)


def compute_answer_hash(question: Question) -> str:
    return f"{crc32(question.get_answer_signature().encode()):08x}"


def compute_lock_hash(question: Question, file_setup: str) -> str:
    steps = sorted(question.iter_code_steps(), key=_get_step_rank)
    question_input = [
        question.type,
        question.prompt.strip(),
        question.context.strip(),
        question.get_answer_signature(),
        serialize_parameters(question.get_parameters()),
        [[step.name, step.source.strip()] for step in steps],
        *question.list_hash_inputs(),
    ]
    return sha256(json.dumps([file_setup.strip(), question_input]).encode()).hexdigest()[:20]


def _get_step_rank(step: CodeStep) -> tuple[int, str]:
    field_name = str(step.path[0])
    if field_name in _CODE_FIELD_ORDER:
        return _CODE_FIELD_ORDER.index(field_name), ""
    return len(_CODE_FIELD_ORDER), field_name
