import json

import pytest

from tests.terminal_driver import BUG, CHOICE, DRAW, EXPERIMENT, NUMBER, OPEN

NEGATIVE = "- {id: negative, type: numeric, prompt: Negate a half., answer: -0.5, marks: 2}\n"
SHUFFLED = (
    "- {id: single, type: choice, prompt: Which is even?,\n"
    "   options: [{text: one}, {text: three}, {text: two, correct: true}, {text: five}]}\n"
)


@pytest.fixture
def run_grade(mlquiz, write_bank, home):
    """Returns a function that grades against a bank of `questions`, verified if it has code."""

    def run_command(questions, *arguments):
        bank = write_bank(questions)
        if questions in (BUG, DRAW, EXPERIMENT) and not bank.with_suffix(".lock.json").exists():
            assert mlquiz("verify", bank, "--trust").returncode == 0
        result = mlquiz("grade", *arguments, "--bank", bank)
        assert not (home / "history.sqlite3").exists()
        return result

    return run_command


@pytest.mark.parametrize(
    ("questions", "question_id", "correct", "incorrect", "invalid"),
    [
        (EXPERIMENT, "grows", "true", "f", "maybe"),
        (CHOICE, "test/primes", "c, a", "a", "z"),
        (SHUFFLED, "single", "C", "a", "a c"),
        (NUMBER, "half", "1/2", "2", "1/0"),
        (NEGATIVE, "negative", "-5e-1", "-1", "-x"),
        (BUG, "bug-uphill", "2", "none", "3"),
    ],
    ids=["true_false", "multiple", "single", "numeric", "negative", "code_bug"],
)
def test_grade_exits_0_if_correct_1_if_incorrect_2_if_invalid(
    run_grade, questions, question_id, correct, incorrect, invalid
):
    results = [run_grade(questions, question_id, text) for text in (correct, incorrect, invalid)]
    assert [result.returncode for result in results] == [0, 1, 2]
    assert "✓ Correct." in results[0].stdout and "✗ Wrong." in results[1].stdout
    assert results[2].stdout == "" and f"'{invalid}' cannot be read" in results[2].stderr


def test_grade_json_has_score_max_score_and_feedback(run_grade):
    result = run_grade(NEGATIVE, "negative", "--json", "-0.5")
    assert json.loads(result.stdout) == {"score": 2, "out_of": 2, "feedback": [], "tests": []}
    result = run_grade(NUMBER, "half", "2", "--json")
    expected = {"score": 0, "out_of": 1, "feedback": ["That is the reciprocal."], "tests": []}
    assert (result.returncode, json.loads(result.stdout)) == (1, expected)


def test_grade_variant_selects_twin(run_grade):
    results = [run_grade(EXPERIMENT, "grows", "f", "--variant", index) for index in range(3)]
    assert [result.returncode for result in results] == [1, 0, 2]
    assert "has 2 variants" in results[2].stderr


def test_grade_variant_selects_same_draw_as_show(run_grade, mlquiz):
    run_grade(DRAW, "negated", "0")
    output = mlquiz("show", "negated", "--variant", 5, "--bank", "bank.yaml").stdout
    answer = output.split("Answer: ")[1].split()[0]
    assert run_grade(DRAW, "negated", answer, "--variant", 5).returncode == 0
    assert run_grade(DRAW, "negated", answer).returncode == 1


def test_grade_file_tests_whole_listing(run_grade, tmp_path):
    for source, is_correct in [
        ("\ufeffw -= 2 * w * lr\r\n", True),
        ("g = 2 * w\nw = w + lr * g\n", False),
        ("w = (\n", False),
        ("raise SystemExit(0)\n", False),
    ]:
        (tmp_path / "fix.py").write_bytes(source.encode())
        result = run_grade(BUG, "bug-uphill", "--file", "fix.py", "--json", "--trust")
        report = json.loads(result.stdout)
        assert (result.returncode, report["score"]) == (1 - is_correct, is_correct), source
        assert {test["passed"] for test in report["tests"]} == {is_correct}
        assert all(test["name"] for test in report["tests"])
    result = run_grade(BUG, "bug-uphill", "--file", "missing.py", "--trust")
    assert result.returncode == 2 and "missing.py" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["why-split", "y"], "self-assessed"),
        (["halv", "0.5"], "Did you mean half?"),
        (["half"], "either a RESPONSE or --file"),
        (["half", "0.5", "--file", "bank.yaml"], "either a RESPONSE or --file"),
        (["half", "--file", "bank.yaml"], "has no tests for code"),
        (["half", "1", "2"], "takes 1 response, not 2"),
        (["half", "0.5", "--jsn"], "no option --jsn"),
    ],
)
def test_grade_exits_2_on_usage_error(run_grade, arguments, expected_error):
    result = run_grade(NUMBER + OPEN, *arguments)
    assert (result.returncode, result.stdout) == (2, "") and expected_error in result.stderr
