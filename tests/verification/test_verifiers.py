"""Each invalid question differs from a valid one by one edit, and must be rejected."""

import pytest

pytestmark = pytest.mark.usefixtures("use_shared_pool")

RANK = "rank = np.linalg.matrix_rank(A)"
MEAN = "mean = name(size=4000).mean()"
VARIANCE = "result = np.var(sample)"
ACCURACY = "result = accuracy_score([1] * (right + wrong), [1] * right + [0] * wrong)"
DRAW = "rng.integers(50, 90), rng.integers(5, 30)"
TWIN = "    twin:\n      given: {A: [[1, 2], [3, 4]]}"

# The question, the old text, the new text, the rule, and a part of the message.
# fmt: off
INVALID_EDITS = [
    # The computed answer equals the key, which the code cannot read.
    ("exact", "answer: false", "answer: true", "wrong-key", "rank = 1"),
    ("exact", "rank == 2", "rank != 2", "wrong-key", "rank = 1"),
    ("sampled", "answer: true", "answer: false", "wrong-key", "mean = "),
    ("pick", "{x: -2}", "{x: 2}", "wrong-key", "y = 0.964"),
    ("fixed-number", "4.67", "4.68", "wrong-key", "4.66666"),
    ("fixed-number", "np.var(sample)", "np.var(sample, ddof=1)", "wrong-key", "gives 7"),
    ("bug", "X.mean(axis=0)}", "np.median(X)}", "wrong-key", "error = "),
    ("exact", "rank == 2", "answer", "crash", "'answer' is not defined"),
    ("fixed-number", VARIANCE, "result = answer + 0 * sample[0]", "crash", "'answer' is not"),
    ("drawn-number", ACCURACY, "result = right / total", "crash", "'total' is not defined"),
    # The check can fail.
    ("exact", TWIN, "", "cannot-fail", "the opposite value"),
    ("exact", TWIN, "    twin: {prompt: It is singular.}", "cannot-fail", "the opposite value"),
    ("exact", "[3, 4]]", "[3, 6]]", "cannot-fail", "rank = 1"),
    ("exact", "rank == 2", "rank == 2 and False", "cannot-fail", "rank = 2"),
    ("sampled", "mean > 0.3", "mean > -5", "cannot-fail", "mean = "),
    ("exact", "matrix <<A>> is", "matrix is", "same-twin", "The matrix is invertible"),
    ("sampled", "text: standard normal", "text: standard exponential", "same-twin", "exponential"),
    ("pick", "y < 0", "y < 1", "wrong-key", "y = 0.135"),
    ("pick", "{code: np.square}", "{code: np.cbrt}", "wrong-key", "y = -1.25"),
    ("bug", "error < 1e-9", "error < 1e9", "cannot-fail", "as shown passes the claim, with error"),
    ("bug", "[0, 5, 9], size=(20, 3)", "size=(20, 1)", "cannot-fail", "as shown passes"),
    ("bug", "with: X / means", "with: X - X.mean(0)", "cannot-fail", "wrong fix 1 passes"),
    ("bug", "error = abs(Z.mean(axis=0))", "error = abs((X - X.mean(0)).mean(0))", "cannot-fail", "error"),
    # Every input is used.
    ("exact", "{A: [[1, 2], [2, 4]]}", "{A: [[1, 2], [2, 4]], n: 2}", "unused-given", "n = 2"),
    ("exact", RANK, f"A = np.ones((2, 2)); {RANK}", "unused-given", "A = [[1, 2], [2, 4]]"),
    ("exact", "[3, 4]]}", "[3, 4]], B: 7}", "unused-given", "B = 7"),
    ("pick", "y = f(x)", "y = f(-2)", "unused-given", "x = -2"),
    ("pick", "y = f(x)", "y = f(-2) if True else f(x)", "unused-given", "x = -2"),
    ("fixed-number", "np.var(sample)", "np.var([1, 2, 6])", "unused-given", "[1, 2, 6]"),
    ("fixed-number", VARIANCE, "result = 4.67  # sample", "ignores-inputs", "4.67"),
    ("drawn-number", ACCURACY, "result = 0.8", "ignores-inputs", "0.8"),
    # The verdict holds on every seed, for any source of randomness.
    ("sampled", "size=4000", "size=2", "seed-dependent", "mean = "),
    ("exact", RANK, f"{RANK} + (seed == 7)", "seed-dependent", "seed 7"),
    ("exact", RANK, f"{RANK} + np.random.randint(2)", "seed-dependent", "rank = "),
    ("exact", RANK, f"{RANK} + np.random.default_rng().integers(2)", "seed-dependent", "rank = "),
    ("exact", RANK, f"import random; {RANK} + random.randrange(2)", "seed-dependent", "rank = "),
    ("exact", RANK, f"import random; {RANK} + random.Random().randrange(2)", "seed-dependent", "of 10"),
    ("pick", "y = f(x)", "y = f(x) + rng.normal()", "seed-dependent", "y = "),
    ("bug", "[0, 5, 9], size=(20, 3)", "size=(20, 1 + seed % 2)", "seed-dependent", "error = "),
    ("fixed-number", VARIANCE, f"{VARIANCE} + rng.normal(0, 0.005)", "seed-dependent", "gives 4.6"),
    # A crash, exit, time-out, NaN or non-boolean is never "false".
    ("exact", RANK, "rank = len(np.linalg.inv(A))", "crash", "LinAlgError"),
    ("exact", RANK, f"{RANK}; assert rank == 2", "crash", "AssertionError"),
    ("exact", RANK, f"{RANK}; raise SystemExit(0)", "exit", "exits with 0"),
    ("exact", RANK, f"import os; {RANK}; os._exit(0)", "exit", "status 0"),
    ("exact", RANK, f"{RANK}\n      while rank < 2: pass", "timeout", "3 s"),
    ("exact", "rank == 2", "rank - 1", "not-boolean", "0"),
    ("exact", "rank == 2", "np.array([rank]) == 2", "not-boolean", "array([False])"),
    ("pick", "y < 0", "y < 0 or None", "not-boolean", "None"),
    ("sampled", MEAN, "mean = np.exp(np.log(name(size=4000))).mean()", "nan", "mean contains a NaN"),
    ("pick", "y < 0", "np.sqrt(-y) > 0", "nan", "compares a NaN"),
    ("pick", "y < 0", "np.isclose(np.sqrt(-y), np.sqrt(abs(y)))", "nan", "compares a NaN"),
    ("fixed-number", "np.var(sample)", "np.sqrt(-np.var(sample))", "nan", "result is nan"),
    ("fixed-number", "np.var(sample)", "np.var(sample, keepdims=True)", "bad-value", "[4.66667]"),
    ("fixed-number", VARIANCE, "variance = np.var(sample)", "bad-value", "never sets result"),
    ("bug", "means = X.mean()", "means = X.mean() + offset", "crash", "NameError"),
    ("bug", "with: X / means", "with: X @ means", "crash", "ValueError"),
    ("raises", "    fails_by: ValueError\n", "", "crash", "ValueError"),
    ("raises", "fails_by: ValueError", "fails_by: TypeError", "crash", "ValueError"),
    ("raises", "reshape(3, 2)", "reshape(3, 3)", "crash", "cannot reshape"),
    ("raises", "arange(6.0).reshape(3, 2)", "eye(3)", "wrong-failure", "terminates normally"),
    ("hangs", "with: '*= 0.5'", "with: '*= 1.0'", "timeout", "fixed"),
    ("hangs", "step = 1.0", "step = 0.001", "wrong-failure", "step = 0.001"),
    # `solve` and `check` agree on every draw, the key varies, and no trap is close to it.
    ("drawn-number", "answer: right / total", "answer: right / (total + 1)", "wrong-key", "right = "),
    ("drawn-number", "answer: right / total", "answer: min(right / total, 0.88)", "wrong-key", "0.88"),
    ("drawn-number", DRAW, "80, 20", "constant-answer", "0.8"),
    ("drawn-number", DRAW, "rng.integers(1, 9) * np.array([4, 1])", "constant-answer", "0.8"),
    ("drawn-number", "value: wrong / total", "value: right / total + 0.008", "trap-too-close", "300"),
    ("drawn-number", " and <<wrong>> wrong", "", "hidden-input", "two draws have the same text"),
    ("fixed-number", "    check:", "    traps: [{value: 4.668, why: No.}]\n    check:", "trap-too-close", "4.668"),
    # No run can read another's variables.
    ("sampled", MEAN, f"last = mean if seed else 0; {MEAN}", "crash", "'mean' is not defined"),
    ("exact", RANK, "np.runs = getattr(np, 'runs', 0) + 1; rank = np.runs + 0 * len(A)", "cannot-fail", "rank = 1"),
    ("drawn-number", "total = right + wrong", "total = right + wrong + 0 * result", "crash", "'result'"),
]
# fmt: on


def test_valid_questions_pass_with_expected_evidence(write_valid_bank, verify):
    report = verify(write_valid_bank())
    # Its claim also holds for another initial `step`.
    assert [(item.id, item.rule) for item in report.diagnostics] == [("hangs", "weak-check")]
    assert {loaded.question.id: loaded.get_evidence() for loaded in report.questions} == {
        "exact": "computed",
        "sampled": "tested",
        "pick": "tested",
        "fixed-number": "computed",
        "drawn-number": "computed",
        "bug": "computed",
        "raises": "computed",
        "hangs": "computed",
    }
    assert [loaded.result.seed_count for loaded in report.questions] == [1, 10, 1, 1, 30, 10, 1, 1]


@pytest.mark.parametrize(("name", "old", "new", "rule", "message_part"), INVALID_EDITS)
def test_invalid_question_is_rejected(write_valid_bank, verify, name, old, new, rule, message_part):
    path = write_valid_bank(name, old=old, new=new)
    diagnostics = verify(path).diagnostics
    matching = [
        error for error in diagnostics if error.rule == rule and message_part in error.message
    ]
    assert matching, diagnostics
    assert (matching[0].id, matching[0].severity) == (name, "error")
    assert matching[0].remedy
    assert not path.with_suffix(".lock.json").exists()


HUNDREDFOLD = """
- id: q
  type: numeric
  prompt: What is 100 times the sum of <<x:.1f>>?
  {}
  tolerance: {}
  check: result = sum(100 * list(x))
  explanation: It is <<answer>>.
"""
DRAWN = "draw: x = rng.uniform(1, 900, size=1)\n  answer: 100 * x.sum()"


@pytest.mark.parametrize("fields", [DRAWN, "given: {x: [0.26]}\n  answer: 26"])
def test_key_that_depends_on_hidden_digits_is_rejected(write_bank, verify, fields):
    (diagnostic,) = verify(write_bank(HUNDREDFOLD.format(fields, 0.01))).diagnostics
    assert (diagnostic.rule, diagnostic.line) == ("rounded-input", 6)


def test_draw_with_rounding_error_is_replaced(write_bank, verify):
    (loaded,) = verify(write_bank(HUNDREDFOLD.format(DRAWN, 2))).questions
    parts = [loaded.build_variant(index).parts[0] for index in range(loaded.variant_count)]
    displayed_inputs = [float(part.prompt.partition("[")[2].rstrip("]?")) for part in parts]
    assert [float(part.interaction.correct_value) / 100 for part in parts] == pytest.approx(
        displayed_inputs, abs=0.02
    )
    assert len(parts) == 30


def test_additional_seeds_detect_rare_failure(write_valid_bank, verify):
    path = write_valid_bank("exact", old=RANK, new=f"{RANK} + (seed == 31)")
    assert verify(path).diagnostics == []
    assert {diagnostic.rule for diagnostic in verify(path, seed_count=40).diagnostics} == {
        "seed-dependent"
    }


def test_traceback_refers_to_bank_lines(write_valid_bank, verify):
    check = "def invert(M):\n          return np.linalg.inv(M)\n      rank = len(invert(A))"
    path = write_valid_bank("exact", old=RANK, new=check)
    (diagnostic,) = verify(path).diagnostics
    lines = path.read_text().split("\n")
    assert lines[diagnostic.line - 1].strip() == "return np.linalg.inv(M)"
    assert f"line {diagnostic.line + 1}: rank = len(invert(A))" in diagnostic.message
    assert "site-packages" not in str(diagnostic)


@pytest.mark.parametrize(
    "side_effect",
    [
        "print('{}' * 50_000)",
        "import os; os.write(1, b'[]'); os.write(2, b'x')",
        "import sys; sys.stdout.close()",
        "np.var = lambda x: 0",
        "import json; json.dumps = json.loads = None",
        "import builtins; builtins.isinstance = None",
        "np.seterr(all='raise'); np.random.seed(seed)",
    ],
)
def test_side_effect_does_not_change_other_results(write_valid_bank, verify, side_effect):
    path = write_valid_bank("exact", "fixed-number", old=RANK, new=f"{RANK}; {side_effect}")
    report = verify(path)
    assert report.diagnostics == []
    assert [loaded.result.values[0] for loaded in report.questions] == [
        {"rank": 1},
        {"result": 4.66666666667},
    ]


def test_aborted_check_does_not_stop_other_checks(write_valid_bank, verify):
    path = write_valid_bank("exact", "pick", old=RANK, new=f"import os; {RANK}; os.abort()")
    report = verify(path)
    assert [(diagnostic.id, diagnostic.rule) for diagnostic in report.diagnostics] == [
        ("exact", "exit")
    ]
    assert [loaded.get_evidence() for loaded in report.questions] == ["unverified", "tested"]


def test_check_cannot_read_variables_of_another_question(write_valid_bank, verify):
    path = write_valid_bank("exact", "pick", old="y = f(x)", new="y = f(x) * rank")
    assert [(diagnostic.id, diagnostic.rule) for diagnostic in verify(path).diagnostics] == [
        ("pick", "crash")
    ]


@pytest.mark.parametrize(("error", "rules"), [("5e-10", ["wrong-key"]), ("5e-16", [])])
def test_exact_key_allows_only_floating_point_error(write_bank, verify, error, rules):
    path = write_bank(
        "- {id: q, type: numeric, prompt: <<x>>?, given: {x: 1}, answer: 1, explanation: E,"
        f" check: result = x + {error}}}"
    )
    assert [diagnostic.rule for diagnostic in verify(path).diagnostics] == rules


CODE_BUG_WITH_TWIN = """
- id: q
  type: code_bug
  prompt: Doubles x?
  code: x = 3; y = x + 2; z = y + 1
  fix: {replace: x + 2, with: x * 2}
  claim: y == 6
  hints: [z is <<z>>.]
  explanation: E
  twin: {explanation: E}
"""
STATEMENT_WITH_TWIN = """
- id: q
  type: true_false
  prompt: Is <<x>> below 6?
  answer: true
  given: {x: 5}
  check: z = x + 1
  claim: x < 6
  hints: [z is <<z>>.]
  explanation: E
  twin: {given: {x: 6}}
"""


def test_bug_free_twin_is_labelled_tested(write_bank, verify):
    (loaded,) = verify(write_bank(CODE_BUG_WITH_TWIN)).questions
    assert [variant.evidence for variant in loaded.build_twin_pair()] == ["computed", "tested"]


@pytest.mark.parametrize("question", [CODE_BUG_WITH_TWIN, STATEMENT_WITH_TWIN])
def test_hint_uses_computed_values_of_each_twin(write_bank, verify, question):
    (loaded,) = verify(write_bank(question)).questions
    hints = [variant.parts[0].hints for variant in loaded.build_twin_pair()]
    assert hints == [("z is 6.",), ("z is 7.",)]
