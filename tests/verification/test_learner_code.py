"""The verdict and message for a learner's code, in a real worker."""

import sys

import pytest

from tests.verification.code_questions import (
    BUG_QUESTION,
    CENTER_SOLUTION,
    CENTER_TEST,
    CODE_QUESTION,
    QUESTIONS,
    build_center,
)

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a memory limit and timer")


@pytest.fixture(params=QUESTIONS)
def bank(request, write_question):
    return write_question(QUESTIONS[request.param])


def get_failure(grade):
    assert grade.fraction == 0
    return next(result for result in grade.test_results if not result.passed)


@pytest.mark.parametrize(
    "source",
    [
        CENTER_SOLUTION,
        "center = lambda x: (x - np.mean(x, 0)).tolist()",
        "import numpy\r\ndef center(x):\r\n\treturn x - numpy.average(x, axis=0)\r\n",
        "def center(x):\n    x -= x.mean(axis=0)\n    return x",
        CENTER_SOLUTION + "if __name__ == '__main__':\n    print(center(input()))\n    exit(1)",
        build_center("print('x' * 10**6)", "np.log(-1)"),
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    x: 'int'\n" + CENTER_SOLUTION,
    ],
)
def test_correct_code_passes(bank, grade_code, source):
    assert grade_code(bank, source).fraction == 1


@pytest.mark.parametrize(
    ("source", "message_part"),
    [
        pytest.param(build_center("np.empty(2**29)"), "2 GiB of memory", marks=needs_linux),
        (build_center("center(x)"), "Line 2: RecursionError"),
        (build_center("import sys", "sys.exit(0)"), "Line 3: the code exits with 0"),
        (CENTER_SOLUTION + "exit()", "Line 3: the code exits"),
        (build_center("import os", "os._exit(0)"), "the process exited with status 0"),
        (build_center("raise KeyboardInterrupt"), "Line 2: KeyboardInterrupt"),
        (build_center("input('x? ')"), "Line 2: RuntimeError: input() cannot be used"),
        (build_center("x = = 1"), "Line 2: SyntaxError"),
        ("def center(x):\nreturn x", "Line 2: IndentationError"),
        (CENTER_SOLUTION + "\0", "null bytes"),
        (CENTER_SOLUTION.replace("center", "centre"), "center"),
    ],
)
def test_crashing_code_fails_with_its_cause(bank, grade_code, source, message_part):
    assert message_part in get_failure(grade_code(bank, source)).message


@pytest.mark.parametrize(
    "lines",
    [
        ("while True: pass",),
        ("while True: print('flood' * 100)",),
        ("import time", "time.sleep(60)"),
        ("sum(range(10**14))",),
        ("while True:", "    try:", "        while True: pass", "    except BaseException: pass"),
        ("try:", "    while True: pass", "except BaseException: pass"),
    ],
)
def test_endless_code_fails_by_timeout(bank, grade_code, short_time_limit, lines):
    assert "did not finish" in get_failure(grade_code(bank, build_center(*lines))).message


@needs_linux
def test_timeout_shows_line_and_output(bank, grade_code, short_time_limit):
    source = build_center("print('started')", "while True: pass")
    details = dict(get_failure(grade_code(bank, source)).details)
    assert (details["Traceback"], details["Output"]) == ("line 3: while True: pass", "started")


def test_failure_shows_inputs_values_and_truncated_output(bank, grade_code):
    source = "def center(x):\n    for i in range(20000): print('row', i)\n    return x"
    details = dict(get_failure(grade_code(bank, source)).details)
    assert "= array([[" in details["Inputs"]
    assert details["Expected"] != details["Actual"]
    assert details["Output"].startswith("row 0\n") and details["Output"].endswith("row 19999")
    assert len(details["Output"]) < 1300


def test_traceback_has_only_the_learners_lines(bank, grade_code):
    source = "def invert(x):\n    return np.linalg.inv(x)\n" + build_center("invert(x)")
    traceback = dict(get_failure(grade_code(bank, source)).details)["Traceback"]
    assert traceback == "line 4: invert(x)\nline 2: return np.linalg.inv(x)"


def test_unexpected_nan_fails(bank, grade_code):
    assert "nan" in get_failure(grade_code(bank, build_center("x = x * np.nan"))).message.lower()


@pytest.mark.parametrize("row_count", [2, 100])
def test_nan_fails_a_negated_claim(write_question, grade_code, row_count):
    check = f"means = center(np.ones(({row_count}, 3)) * [1, 2, 3])"
    bank = write_question(BUG_QUESTION | {"check": check, "claim": "not abs(means).max() > 1e-9"})
    assert grade_code(bank, CENTER_SOLUTION).fraction == 1
    assert "NaN" in get_failure(grade_code(bank, "center = lambda x: x * np.nan")).message


def test_nan_fails_a_negated_test_claim(write_question, grade_code):
    test = {"name": "small", "claim": "not abs(center(np.ones((2, 2)))).max() > 1e-9"}
    bank = write_question(CODE_QUESTION | {"tests": [test]})
    assert grade_code(bank, CENTER_SOLUTION).fraction == 1
    assert "NaN" in get_failure(grade_code(bank, "center = lambda x: x * np.nan")).message


def test_failure_on_last_seed_of_one_test_scores_zero(write_question, grade_code):
    test = {"name": "last", "call": "center(np.full((1, 1), seed))", "expected": "np.zeros((1, 1))"}
    bank = write_question(CODE_QUESTION | {"tests": [CENTER_TEST, test]})
    grade = grade_code(bank, build_center("if x[0, 0] == 9: return x"))
    assert grade.fraction == 0
    assert [(result.name, result.passed) for result in grade.test_results] == [
        ("random rows", True),
        ("last", False),
    ]


@pytest.mark.parametrize("name", ["data", "expected", "rng", "seed", "OFFSET"])
def test_learner_cannot_read_test_names(write_question, grade_code, name):
    bank = write_question(CODE_QUESTION, setup="OFFSET = 1")
    assert f"NameError: name '{name}'" in get_failure(grade_code(bank, build_center(name))).message


def test_function_cannot_read_hidden_input_as_global(bank, grade_code):
    source = "def center(x):\n    return x - data.mean(axis=0)"
    assert "Line 2: NameError: name 'data'" in get_failure(grade_code(bank, source)).message
    assert grade_code(bank, CENTER_SOLUTION + "def print_data():\n    print(data)").fraction == 1


def test_function_can_read_check_variable_that_fixed_listing_reads(write_question, grade_code):
    fields = {
        "fix": {"replace": "x.mean()", "with": "x.mean(axis=AXIS)"},
        "check": "AXIS = 0\n" + BUG_QUESTION["check"],
    }
    bank = write_question(BUG_QUESTION | fields)
    assert grade_code(bank, "center = lambda x: x - np.average(x, AXIS)").fraction == 1


def test_learner_globals_do_not_replace_test_names(write_question, grade_code):
    test = CENTER_TEST | {"expected": "reference(data)"}
    bank = write_question(
        CODE_QUESTION | {"tests": [test]}, setup="reference = lambda x: x - x.mean(0)"
    )
    assert grade_code(bank, "center = reference = lambda x: x").fraction == 0
    assert grade_code(bank, CENTER_SOLUTION + "data = rng = np = reference = None").fraction == 1


def test_missing_function_is_not_taken_from_setup(write_question, grade_code):
    bank = write_question(CODE_QUESTION, setup=CENTER_SOLUTION)
    assert get_failure(grade_code(bank, "pass")).message == "the code does not define `center`"


def test_learner_need_not_define_helper_of_solution(write_question, grade_code):
    solution = "def average(x):\n    return x.mean(0)\ndef center(x):\n    return x - average(x)"
    test = CENTER_TEST | {"setup": "average = 3\ndata = rng.normal(average, size=(4, 3))"}
    bank = write_question(CODE_QUESTION | {"solution": solution, "tests": [test]})
    assert grade_code(bank, CENTER_SOLUTION).fraction == 1


def test_input_mutation_changes_neither_expected_nor_inputs(write_question, grade_code):
    test = CENTER_TEST | {"setup": "data = np.array([[-1.0], [1.0]])", "expected": "data"}
    bank = write_question(CODE_QUESTION | {"tests": [test]})
    details = dict(get_failure(grade_code(bank, "def center(x):\n  x *= 7\n  return x")).details)
    assert ["7" in details[label] for label in ("Inputs", "Expected", "Actual")] == [0, 0, 1]


def test_input_mutation_of_file_data_does_not_affect_next_test(write_question, grade_code):
    tests = [{"name": name, "call": "center(DATA)", "expected": "[[-1], [1]]"} for name in "ab"]
    bank = write_question(CODE_QUESTION | {"tests": tests}, setup="DATA = np.array([[1.0], [3]])")
    source = "def center(x):\n    result = x - x.mean(0)\n    x[:] = 0\n    return result"
    assert grade_code(bank, source).fraction == 1


@pytest.mark.parametrize(("tolerance", "score"), [("", 0), ("0.001", 0), ("0.02", 1), ("2%", 1)])
def test_tolerance_field_decides_verdict(write_question, grade_code, tolerance, score):
    test = {"name": "t", "call": "center(np.array([1, 3]))", "expected": [-1, 1]}
    bank = write_question(CODE_QUESTION | {"tests": [test | {"tolerance": tolerance}]})
    assert grade_code(bank, build_center("x = x * 1.01")).fraction == score


@pytest.mark.parametrize("module", ["statistics", "mlquiz"])
def test_forbidden_import_fails_with_its_line(write_question, grade_code, module):
    bank = write_question(CODE_QUESTION | {"forbid": ["statistics"]})
    failure = get_failure(grade_code(bank, build_center(f"import {module} as helper")))
    assert failure.message == f"Line 2: `{module}` is not allowed in this exercise"


@pytest.mark.parametrize(
    ("expression", "feedback"), [("x - np.average(x)", ("One mean.",)), ("x", ())]
)
def test_feedback_is_shown_only_for_same_outputs(write_question, grade_code, expression, feedback):
    wrong_solutions = [
        {"replace": "x - x", "with": "x + x", "why": "The sign."},
        {"replace": "axis=0", "with": "", "why": "One mean."},
    ]
    bank = write_question(CODE_QUESTION | {"wrong_solutions": wrong_solutions})
    assert grade_code(bank, f"center = lambda x: {expression}").feedback == feedback
