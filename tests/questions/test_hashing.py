from pathlib import Path

import pytest

from mlquiz.bank.loader import load_text
from mlquiz.questions.hashing import compute_answer_hash, compute_lock_hash
from mlquiz.questions.parameters import Parameter, serialize_parameters

BANK = r"""
course: c
topic: t
questions:
- id: q
  type: numeric
  prompt: <<x>>?
  given: {x: [1.10, 0x1F, .inf, "it's", é, true, ~], m: {3: a, '4': "b\n"}, f: {code: np.sum}}
  answer: 1.50
  explanation: E
"""


def compute_hashes(text):
    question = load_text(text, Path("bank.yaml")).questions[0]
    return compute_lock_hash(question, ""), compute_answer_hash(question)


def test_hashes_equal_those_of_format_1():
    assert compute_hashes(BANK) == ("7cabf2ecedf28c61e65e", "875c9bba")


@pytest.mark.parametrize("field", ["marks: 2.5", "hints: [Add.]", "unit: ms"])
def test_display_and_scoring_fields_do_not_change_hashes(field):
    assert compute_hashes(f"{BANK}  {field}\n") == compute_hashes(BANK)


def test_serialize_parameters_rejects_unknown_type():
    with pytest.raises(TypeError, match="complex"):
        serialize_parameters({"x": Parameter(1j, "i")})
