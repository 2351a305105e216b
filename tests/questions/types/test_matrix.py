import json
import re

import pytest

FIXED = """
- id: q
  type: matrix
  prompt: Give a null vector of <<A>>.
  given: {A: [[1, 3], [2, 6]]}
  answer: [3, -1]
  up_to: scale
  tolerance: 0.01
  check: result = np.linalg.svd(A).Vh[-1]
  traps:
    - {value: [1, 3], why: That spans the row space.}
  explanation: One is <<answer>>.
"""
DRAWN = """
- id: q
  type: matrix
  prompt: Invert the matrix with rows (<<a>>, <<b>>) and (0, 1).
  draw: a, b = rng.integers(2, 30, size=2)
  answer: [[1 / a, -b / a], [0, 1]]
  tolerance: 1%
  check: result = np.linalg.inv([[a, b], [0, 1]])
  traps:
    - {value: [[1 / a, b / a], [0, 1]], why: The sign is wrong.}
  explanation: The inverse is <<answer>>.
"""


def format_id(value):
    return value.strip()[:20]


@pytest.mark.parametrize("bank", [FIXED, DRAWN], ids=["fixed", "drawn"])
def test_verify_locks_key_that_grade_accepts(mlquiz, write_bank, bank):
    path = write_bank(bank)
    assert mlquiz("verify", "--strict", path).returncode == 0
    [entry] = json.loads(mlquiz("list", "--json", "--bank", path).stdout)
    assert entry["evidence"] == "computed"
    assert mlquiz("grade", "q", json.dumps(entry["answer"]), "--bank", path).returncode == 0
    assert mlquiz("grade", "q", "1 3", "--bank", path).returncode == 1
    assert mlquiz("grade", "q", "1 3; 2", "--bank", path).returncode == 2


@pytest.mark.parametrize(
    ("bank", "old", "new", "rule"),
    [
        (FIXED, "[3, -1]", "[3, 1]", "wrong-key"),
        (FIXED, "up_to: scale", "up_to: sign", "wrong-key"),
        (FIXED, "Vh[-1]", "Vh[-1] * 0", "wrong-key"),
        (FIXED, "Vh[-1]", "Vh", "wrong-key"),
        (FIXED, "Vh[-1]", "S[0]", "bad-value"),
        (FIXED, "value: [1, 3]", "value: [-6, 2]", "trap-too-close"),
        (FIXED, "[3, -1]", "rng.normal(size=2)", "seed-dependent"),
        (DRAWN, "[1 / a, -b / a], [0, 1]", "[1 / a, 0], [-b / a, 1]", "wrong-key"),
        (DRAWN, "<<b>>", "b", "hidden-input"),
        (DRAWN, "a, b = rng.integers(2, 30, size=2)", "a, b = 2, 3", "constant-answer"),
    ],
    ids=format_id,
)
def test_verify_applies_rules_of_numeric(mlquiz, write_bank, bank, old, new, rule):
    result = mlquiz("verify", write_bank(bank.replace(old, new)))
    assert result.returncode == 1
    assert rule in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[3, -1]", "[[3, -1], [2]]", "row 2 has 1"),
        ("[3, -1]", "3", "type: numeric"),
        ("[3, -1]", "[]", "no list may be empty"),
        ("[3, -1]", "[0, 0]", "the key is zero"),
        ("tolerance: 0.01", "tolerance: 1", "has no direction"),
        ("up_to: scale", "up_to: rotation", "up_to"),
    ],
    ids=format_id,
)
def test_validate_refuses_malformed_key(mlquiz, write_bank, old, new, message):
    result = mlquiz("validate", write_bank(FIXED.replace(old, new)))
    assert result.returncode == 1
    assert message in " ".join((result.stdout + result.stderr).split())


def test_multipart_shares_draw_with_matrix_and_matching_parts(mlquiz, write_bank):
    path = write_bank("""
        - id: q
          type: multipart
          draw: a, b = [int(value) for value in rng.integers(1, 6, size=2)]
          prompt: Let v = (<<a>>, <<b>>).
          parts:
            - type: matrix
              prompt: Double v.
              answer: [a + a, b + b]
              tolerance: 0
              check: result = 2 * np.array([a, b])
            - type: matching
              prompt: Match the entries.
              pairs: [{left: First, right: <<a>>}, {left: Second, right: <<b>>}]
          explanation: Each entry is doubled.
    """)
    assert mlquiz("verify", "--strict", path).returncode == 0
    shown = mlquiz("show", "q", "--variant", "3", "--bank", path).stdout
    a, b = re.search(r"v = \((\d), (\d)\)", shown).groups()
    result = mlquiz("grade", "q", f"2*{a} 2*{b}", "a b", "--variant", "3", "--bank", path)
    assert result.returncode == 0
