"""Writing code in `exam`."""

import json
import signal
import time

import pytest

from mlquiz.files import get_history_path
from mlquiz.history.store import EventStore
from tests.terminal_driver import (
    ENTER,
    EXERCISE,
    FAILING_SOURCE,
    PASSING_SOURCE,
    STARTER,
    TIMEOUT_SECONDS,
    TWO_BUGS,
    ScriptedEditor,
    find_missing_texts,
    read_answer_events,
    read_saved_answers,
)

VERDICT_TEXTS = ("Correct", "Not yet", "Not solved", "shifted", "Expected", "min(values)")


@pytest.fixture
def exam_arguments(write_bank):
    return "exam", "--bank", write_bank(EXERCISE), "--trust"


def test_exam_tests_code_only_after_submission(mlquiz, exam_arguments, tmp_path):
    editor = ScriptedEditor(tmp_path, FAILING_SOURCE)
    output = mlquiz(*exam_arguments, input="hint\n\n", env=editor.env).stdout
    exam_output, review = output.split("Handed in.")
    assert not any(text in exam_output for text in (*VERDICT_TEXTS, "Two of the values"))
    expected_texts = ("Score: 0/2", "✗ shifted", "Actual 19", "need not start", "- min(values)")
    assert not find_missing_texts(review, *expected_texts)
    assert read_saved_answers() == [False]


def test_paused_exam_keeps_code_and_is_graded_without_bank(
    start_terminal, mlquiz, exam_arguments, tmp_path
):
    editor = ScriptedEditor(tmp_path, FAILING_SOURCE, PASSING_SOURCE)
    terminal = start_terminal(*exam_arguments, env=editor.env).wait_for_text("enter edit")
    terminal.press_keys(ENTER, "Your code", "return max(values)").press_keys("q", "Hand in?")
    assert "1 of 1 answered" in terminal.press_keys("p").wait_for_exit()
    assert not any(text.encode() in terminal.output for text in VERDICT_TEXTS)
    assert read_saved_answers() == []
    (tmp_path / "bank.yaml").unlink()
    output = mlquiz("exam", "--resume", input="edit\n", env=editor.env).stdout
    assert "return max(values)" in output and "Score: 2/2" in output
    assert editor.read_opened_files()[1].startswith(FAILING_SOURCE.encode())


def test_exam_does_not_open_draft_of_practice_or_earlier_exam(mlquiz, exam_arguments, tmp_path):
    editor = ScriptedEditor(tmp_path, FAILING_SOURCE, FAILING_SOURCE)
    for command in ("practice", "exam", "exam"):
        mlquiz(command, *exam_arguments[1:], input="\n", env=editor.env)
    assert [b"max" in content for content in editor.read_opened_files()] == [False] * 3


@pytest.mark.parametrize(
    ("early_source", "late_source", "expected_score"),
    [(PASSING_SOURCE, FAILING_SOURCE, 2), (FAILING_SOURCE, PASSING_SOURCE, 0)],
)
def test_exam_grades_last_save_before_deadline(
    mlquiz, exam_arguments, tmp_path, early_source, late_source, expected_score
):
    # The editor stays open for the whole 3 seconds of the exam, and then saves again.
    suffix = 'sleep 3.1; cp "$0/save-1" "$1"'
    editor = ScriptedEditor(tmp_path, early_source, late_source, shell_suffix=suffix)
    output = mlquiz(*exam_arguments, "--minutes", 0.05, input="\n", env=editor.env).stdout
    assert "Time is up." in output and b"The exam ends at" in editor.read_opened_files()[0]
    [answer] = read_answer_events()
    assert (answer.score, answer.parts[0].response) == (expected_score, early_source.strip())


@pytest.mark.parametrize(
    ("source", "expected_score"), [(PASSING_SOURCE, "6/6"), (FAILING_SOURCE, "-12/6")]
)
def test_exam_asks_confidence_after_code(mlquiz, exam_arguments, tmp_path, source, expected_score):
    env = ScriptedEditor(tmp_path, source).env
    output = mlquiz(*exam_arguments, "--marking", "confidence", input="\n3\n", env=env).stdout
    assert "How sure" in output and f"Score: {expected_score} " in output


def test_reopening_editor_until_deadline_keeps_confidence(start_terminal, exam_arguments, tmp_path):
    suffix = '[ "$n" = 0 ] || sleep 5.1'
    env = ScriptedEditor(tmp_path, PASSING_SOURCE, shell_suffix=suffix).env
    options = ("--marking", "confidence", "--minutes", 5 / 60)
    terminal = start_terminal(*exam_arguments, *options, env=env).wait_for_text("enter edit")
    terminal.press_keys(ENTER, "How sure").press_keys("3", "confidence 3").press_keys(ENTER)
    assert "Score: 6/6" in terminal.wait_for_exit()


def test_exam_grades_save_made_before_session_is_killed(
    start_piped, mlquiz, exam_arguments, tmp_path
):
    env = ScriptedEditor(tmp_path, PASSING_SOURCE, shell_suffix="echo Saved; read line").env
    child = start_piped(*exam_arguments, env=env)
    child.sendline("edit")
    child.expect_exact("Saved")
    deadline = time.monotonic() + TIMEOUT_SECONDS
    with EventStore(get_history_path()) as store:
        while "np.ptp" not in store.get_exam_attempts()[0][2]:
            assert time.monotonic() < deadline, "the save is not in the exam's state"
            time.sleep(0.05)
    child.kill(signal.SIGKILL)
    child.wait()
    assert "Score: 2/2" in mlquiz("exam", "--resume", input="q\n").stdout


def test_restoring_starter_clears_response(start_terminal, exam_arguments, tmp_path):
    env = ScriptedEditor(tmp_path, FAILING_SOURCE, STARTER).env
    terminal = start_terminal(*exam_arguments, env=env).wait_for_text("enter edit")
    terminal.press_keys(ENTER, "Your code").press_keys(ENTER, "The code is unchanged.")
    terminal.press_keys("q", "1 of 1 unanswered")


def test_exam_reports_contain_code_and_test_results(mlquiz, exam_arguments, tmp_path):
    source = FAILING_SOURCE.replace("count", "<script>")
    for name in ("report.json", "report.html"):
        env = ScriptedEditor(tmp_path, source).env
        mlquiz(*exam_arguments, "--report", name, input="\n", env=env)
    [question] = json.loads((tmp_path / "report.json").read_bytes())["questions"]
    assert (question["type"], question["marks"], question["out_of"]) == ("code", 0, 2)
    assert question["reasons"] == ["The interval need not start at zero."]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    expected_texts = ("Your code", "shifted", "&lt;script&gt; 3", "The reference solution")
    assert not find_missing_texts(page, *expected_texts) and "<script" not in page


def test_exam_gives_partial_score_for_one_of_two_bugs(mlquiz, write_bank):
    output = mlquiz("exam", "--bank", write_bank(TWO_BUGS), input="3\n").stdout
    assert "Score: 0.5/1" in output and "+ area = width * height" in output
