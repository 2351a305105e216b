"""`verify` on `code` and `code_bug` questions: solutions, fixes, mutants and `requires`."""

import json
from fractions import Fraction

import pytest
import yaml

from mlquiz.bank.discovery import get_lock_path
from mlquiz.errors import MlquizError
from mlquiz.interactions.base import GradingContext
from tests.verification.code_questions import (
    BUG_QUESTION,
    CENTER_SOLUTION,
    CENTER_TEST,
    CODE_QUESTION,
    QUESTIONS,
    build_center,
)

pytestmark = pytest.mark.usefixtures("use_shared_pool")
# With one column, the mean of each column is also the mean of the whole array.
WEAK_QUESTIONS = {
    "code": CODE_QUESTION | {"tests": [CENTER_TEST | {"setup": "data = rng.normal(size=(4, 1))"}]},
    "code_bug": BUG_QUESTION
    | {
        "code": CENTER_SOLUTION.replace("-", "+"),
        "fix": {"replace": "+", "with": "-"},
        "check": BUG_QUESTION["check"].replace("(4, 3)", "(4, 1)"),
    },
}
TWO_BUGS = {key: value for key, value in BUG_QUESTION.items() if key != "fix"} | {
    "code": BUG_QUESTION["code"].replace("-", "+"),
    "fixes": [BUG_QUESTION["fix"], {"replace": "+", "with": "-"}],
}
OTHER_FIX = {"replace": "x - mean", "with": "x - x.mean(0)"}


def list_rules(report):
    return [(diagnostic.rule, diagnostic.severity) for diagnostic in report.diagnostics]


def read_mutant_counts(bank):
    return json.loads(get_lock_path(bank).read_text())["questions"]["q"].get("mutants")


def score_text(variant, text):
    interaction = variant.parts[0].interaction
    return interaction.grade_response(interaction.parse_response(text), GradingContext()).fraction


@pytest.fixture
def describe_pass(grade_code, load_variant):
    def build_feedback_text(bank):
        interaction = load_variant(bank).parts[0].interaction
        response = interaction.get_code_task().build_response(None, CENTER_SOLUTION)
        return str(interaction.build_feedback_blocks(response, grade_code(bank, CENTER_SOLUTION)))

    return build_feedback_text


@pytest.mark.parametrize(
    ("question", "rule", "message_part"),
    [
        (CODE_QUESTION | {"solution": "center = abs"}, "wrong-key", "the solution fails the test"),
        (CODE_QUESTION | {"solution": build_center("1 / 0")}, "wrong-key", "ZeroDivisionError"),
        (CODE_QUESTION | {"other_solutions": ["center = abs"]}, "wrong-key", "other solution 1"),
        (
            CODE_QUESTION | {"solution": build_center("np.pi"), "forbid": ["numpy.pi"]},
            "wrong-key",
            "not allowed",
        ),
        (CODE_QUESTION | {"starter": CENTER_SOLUTION}, "cannot-fail", "the starter"),
        (
            CODE_QUESTION | {"wrong_solutions": [{"replace": "axis=0", "with": "0"}]},
            "cannot-fail",
            "wrong solution 1",
        ),
        (
            CODE_QUESTION | {"equivalent": [{"replace": "-", "with": "+", "why": "No."}]},
            "wrong-key",
            "equivalent edit 1",
        ),
        (
            CODE_QUESTION | {"wrong_solutions": [{"replace": "absent", "with": ""}]},
            "fix-mismatch",
            "nowhere",
        ),
        (CODE_QUESTION | {"tests": [CENTER_TEST | {"expected": "center(data)"}]}, "crash", "Name"),
        (CODE_QUESTION | {"tests": [CENTER_TEST | {"expected": ""}]}, "missing-field", "either"),
        (CODE_QUESTION | {"tests": [CENTER_TEST | {"claim": "True"}]}, "bad-value", "either"),
        (CODE_QUESTION | {"tests": [{"name": "t", "claim": "center"}]}, "not-boolean", "claim"),
        (
            BUG_QUESTION | {"other_fixes": [{"replace": "-", "with": "+"}]},
            "wrong-key",
            "other fix 1",
        ),
        (
            BUG_QUESTION | {"equivalent": [{"replace": "-", "with": "+", "why": "No."}]},
            "wrong-key",
            "equivalent edit 1",
        ),
        (
            TWO_BUGS | {"code": BUG_QUESTION["code"], "fixes": [BUG_QUESTION["fix"], OTHER_FIX]},
            "cannot-fail",
            "only bug 2",
        ),
        (TWO_BUGS | {"fixes": [BUG_QUESTION["fix"]] * 2}, "fix-mismatch", "overlaps"),
    ],
)
def test_verify_rejects_faulty_question(write_question, verify, question, rule, message_part):
    bank = write_question(question)
    errors = [item for item in verify(bank).diagnostics if item.severity == "error"]
    assert any(item.rule == rule and message_part in item.message for item in errors), errors
    assert not get_lock_path(bank).exists()


@pytest.mark.parametrize(
    "statement", ["return = 1;", "exit();", "while True:", "x = x * np.nan; return"]
)
def test_verify_accepts_wrong_solution_that_does_not_complete(
    write_question, verify, short_time_limit, statement
):
    wrong_solutions = [{"replace": "return", "with": statement}]
    bank = write_question(CODE_QUESTION | {"wrong_solutions": wrong_solutions})
    assert list_rules(verify(bank, runs_mutants=False)) == []


def test_verify_rejects_solution_too_slow_for_a_learner(write_question, verify, short_time_limit):
    source = build_center(
        "from time import process_time as now", "end = now() + 0.7", "while now() < end: pass"
    )
    bank = write_question(CODE_QUESTION | {"other_solutions": [source]})
    assert list_rules(verify(bank)) == [("wrong-key", "error")]


@pytest.mark.parametrize("question_type", QUESTIONS)
def test_strong_judge_records_and_shows_mutant_counts(
    write_question, verify, describe_pass, question_type
):
    bank = write_question(QUESTIONS[question_type])
    assert list_rules(verify(bank)) == list_rules(verify(bank, check=True)) == []
    tried = read_mutant_counts(bank)["tried"]
    assert tried >= 4
    assert read_mutant_counts(bank) == {"tried": tried, "killed": tried, "equivalent": 0}
    assert f"These tests reject {tried} of {tried} mutants" in describe_pass(bank)


@pytest.mark.parametrize("question_type", QUESTIONS)
def test_survivor_is_a_warning_until_listed_as_equivalent(
    write_question, verify, describe_pass, question_type
):
    question = WEAK_QUESTIONS[question_type]
    bank = write_question(question)
    [warning] = verify(bank).diagnostics
    for check in (False, True):
        assert list_rules(verify(bank, check=check)) == [("weak-check", "warning")]
    tried = read_mutant_counts(bank)["tried"]
    expected = f"only that the question's check passed: it rejects just {tried - 1} of {tried}"
    assert expected in describe_pass(bank)

    edit = yaml.safe_load(warning.message.partition("passes: ")[2])
    assert edit == {"replace": "return x - x.mean(axis=0)", "with": "return x - x.mean()"}
    write_question(question | {"equivalent": [edit | {"why": "It has one column."}]})
    assert list_rules(verify(bank)) == []
    assert read_mutant_counts(bank) == {"tried": tried, "killed": tried - 1, "equivalent": 1}


@pytest.mark.parametrize("question_type", QUESTIONS)
def test_lock_without_mutant_counts_is_current(
    write_question, verify, describe_pass, question_type
):
    bank = write_question(WEAK_QUESTIONS[question_type])
    assert list_rules(verify(bank, runs_mutants=False)) == []
    assert read_mutant_counts(bank) is None
    assert "check passed: it has not been mutation-tested" in describe_pass(bank)
    assert verify(bank).timings == []
    assert list_rules(verify(bank, check=True)) == [("weak-check", "warning")]
    verify(bank, rerun_all=True)
    counts = read_mutant_counts(bank)
    verify(bank, rerun_all=True, runs_mutants=False)
    assert read_mutant_counts(bank) == counts is not None


def test_check_rejects_lock_that_overstates_killed_mutants(write_question, verify):
    bank = write_question(WEAK_QUESTIONS["code"])
    verify(bank)
    lock = json.loads(get_lock_path(bank).read_text())
    lock["questions"]["q"]["mutants"]["killed"] += 1
    get_lock_path(bank).write_text(json.dumps(lock))
    assert ("wrong-lock", "error") in list_rules(verify(bank, check=True))


@pytest.mark.parametrize(
    "fields",
    [
        {"solution": build_center("pass")},
        {"starter": "center = None"},
        {"forbid": ["scipy"]},
        {"tests": [CENTER_TEST | {"tolerance": "1%"}]},
        {"tests": [CENTER_TEST | {"expected": "data - data.mean(0)"}]},
        {"wrong_solutions": [{"replace": "-", "with": "+"}]},
    ],
)
def test_editing_judge_makes_lock_stale(write_question, verify, load_variant, fields):
    bank = write_question(CODE_QUESTION)
    verify(bank, runs_mutants=False)
    assert load_variant(bank).evidence == "tested"
    assert load_variant(write_question(CODE_QUESTION | fields)).evidence == "unverified"


def test_endless_mutant_is_killed(write_question, verify):
    question = CODE_QUESTION | {
        "starter": "def count(n): ...",
        "solution": "def count(n):\n    i = 0\n    while i != n:\n        i += 1\n    return i",
        "tests": [{"name": "t", "call": "count(seed)", "expected": "seed"}],
    }
    bank = write_question(question)
    assert list_rules(verify(bank)) == []
    assert read_mutant_counts(bank)["killed"] >= 5


def test_fixes_score_bugs_found_minus_wrong_lines(write_question, verify, load_variant, grade_code):
    bank = write_question(TWO_BUGS)
    assert list_rules(verify(bank)) == []
    half = Fraction(1, 2)
    scores = {"2 3": 1, "3, 2": 1, "2": half, "2 2": half, "1 2 3": half, "1 2": 0, "1": 0, "n": 0}
    assert {text: score_text(load_variant(bank), text) for text in scores} == scores
    assert grade_code(bank, CENTER_SOLUTION).fraction == 1
    assert grade_code(bank, BUG_QUESTION["code"]).fraction == 0


def test_lines_of_other_fixes_are_correct(write_question, verify, load_variant):
    bank = write_question(BUG_QUESTION | {"other_fixes": [OTHER_FIX]})
    assert list_rules(verify(bank)) == []
    assert [score_text(load_variant(bank), text) for text in "123"] == [0, 1, 1]


def test_twin_without_bug_is_labelled_tested(write_question, verify):
    bank = write_question(BUG_QUESTION | {"twin": {"explanation": "It is correct."}})
    [loaded] = verify(bank, runs_mutants=False).questions
    assert [loaded.get_evidence(index) for index in (0, 1)] == ["computed", "tested"]


@pytest.mark.parametrize("prompt", ["Write it.", "An edit that makes the entry stale."])
def test_missing_requirement_is_not_run_and_keeps_lock(write_question, verify, prompt):
    bank = write_question(CODE_QUESTION)
    verify(bank, runs_mutants=False)
    lock = get_lock_path(bank).read_bytes()
    write_question(CODE_QUESTION | {"prompt": prompt}, requires=["absent_module"])
    for rerun_all in (False, True):
        report = verify(bank, rerun_all=rerun_all)
        assert (list_rules(report), report.timings) == ([("not-run", "warning")], [])
    assert ("not-run", "error") in list_rules(verify(bank, check=True))
    assert get_lock_path(bank).read_bytes() == lock


def test_missing_requirement_prevents_only_running_code(write_question, load_variant, grade_code):
    bank = write_question(BUG_QUESTION, requires=["absent_module"])
    assert score_text(load_variant(bank), "2") == 1
    with pytest.raises(MlquizError, match="absent_module, which is not installed"):
        grade_code(bank, CENTER_SOLUTION)
