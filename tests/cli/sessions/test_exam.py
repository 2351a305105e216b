import json
import signal
import time

import pytest

from tests.terminal_driver import (
    CHOICE,
    ENTER,
    ESCAPE,
    LEFT,
    NUMBER,
    OPEN,
    RIGHT,
    make_statements,
    read_saved_answers,
)


def test_exam_submits_responses_after_navigation_and_flagging(start_terminal, write_bank):
    terminal = start_terminal(
        "exam", "--bank", write_bank(make_statements(3) + OPEN), "--timed"
    ).wait_for_text("1/3", "left")
    terminal.press_keys("t", "2/3").press_keys("!", "Flagged").press_keys(
        LEFT, "1/3", "Your answer: True"
    )
    terminal.wait_for_text("━●━", "─!─").press_keys("f", "2/3", "─●!─")
    terminal.press_keys(RIGHT, "3/3").press_keys("t", "1 of 3 unanswered. 1 flagged")
    terminal.press_keys("9" + ENTER, "numbered 1 to 3").press_keys(ENTER, "2/3").press_keys(
        "t", "3/3", "x clear"
    )
    terminal.press_keys("xq", "1 of 3 unanswered").press_keys(ESCAPE, "3/3").press_keys(
        "q", "Hand in?"
    )
    assert not any(word in terminal.output for word in (b"Because", b"Correct", b"Wrong"))
    final_output = terminal.press_keys("y").wait_for_exit()
    assert "Score: 1/3" in final_output and final_output.count("Because of reason") == 2
    assert sorted(read_saved_answers()) == [False, True]


def test_exam_saves_draft_and_asks_confidence_on_right_arrow(start_terminal, write_bank):
    terminal = start_terminal(
        "exam", "--bank", write_bank(NUMBER), "--marking", "confidence"
    ).wait_for_text("1/1")
    terminal.press_keys("0.5" + RIGHT, "How sure").press_keys("3", "Every question is answered.")
    assert "Score: 3/3" in terminal.press_keys("y").wait_for_exit()


def test_exam_clears_response_when_every_option_is_deselected(start_terminal, write_bank):
    terminal = start_terminal("exam", "--bank", write_bank(CHOICE)).wait_for_text("1/1")
    terminal.press_keys("ac" + ENTER, "Every question is answered.").press_keys(LEFT, "[x] a)")
    terminal.press_keys("ac" + RIGHT, "1 of 1 unanswered")


def test_exam_ignores_key_pressed_while_suspended_past_deadline(start_terminal, write_bank):
    terminal = start_terminal(
        "exam", "--bank", write_bank(make_statements(2)), "--minutes", 0.04
    ).wait_for_text("1/2")
    terminal.press_keys("t", "2/2").child.kill(signal.SIGSTOP)
    time.sleep(2.4)
    terminal.press_keys("t").child.kill(signal.SIGCONT)
    assert "1 right, 0 wrong, 1 unanswered" in terminal.wait_for_exit()


def test_exam_lists_unanswered_questions_and_reviews_correct_guess(mlquiz, write_bank):
    output = mlquiz("exam", "--bank", write_bank(make_statements(3)), input="s\nt?\nt\n").stdout
    exam_output, final_output = " ".join(output.split()).split("Handed in.")
    assert "answering hands in. Unanswered: 1." in exam_output
    assert "2 questions to go over" in final_output and "Correct, but a guess." in final_output


def test_full_screen_exam_submits_draft_at_deadline(start_terminal, write_bank):
    terminal = start_terminal("exam", "--bank", write_bank(NUMBER), "--minutes", 0.05)
    terminal.wait_for_text("left").press_keys("0.5", "0:01 left")
    final_output = terminal.wait_for_exit()
    # A draft that was typed before the deadline is graded.
    assert "Time is up." in final_output and "Score: 1/1" in final_output
    assert terminal.child.exitstatus == 0


def test_line_mode_exam_ends_at_deadline_while_stdin_is_open(start_piped, write_bank):
    child = start_piped("exam", "--bank", write_bank(make_statements(3)), "--minutes", 0.05)
    child.sendline("t")
    child.expect(r"(?s)2/3.*Time is up.*Score: 1/3")
    assert (child.wait(), read_saved_answers()) == (0, [True])


def test_exam_resumes_after_sigkill_another_exam_and_bank_deletion(start_piped, write_bank, mlquiz):
    bank = write_bank(make_statements(3))
    child = start_piped("exam", "--bank", bank)
    child.sendline("t")
    child.expect_exact("2/3")
    child.kill(signal.SIGKILL)
    child.wait()
    assert "unfinished exam" in mlquiz("exam", "--bank", bank, input="q\n").stdout
    bank.unlink()
    assert "Score: 2/3" in mlquiz("exam", "--resume", input="t\nf\n").stdout
    result = mlquiz("exam", "--resume")
    assert result.returncode == 1 and "no unfinished exam" in result.stderr


def test_exam_resumes_after_ctrl_c(start_terminal, write_bank, mlquiz):
    terminal = (
        start_terminal("exam", "--bank", write_bank(make_statements(2)))
        .wait_for_text("1/2")
        .press_keys("t", "2/2")
    )
    final_output = terminal.press_keys("\x03").wait_for_exit()
    assert "1 of 2 answered" in final_output and "Score" not in final_output
    assert "Score: 2/2" in mlquiz("exam", "--resume", input="t\n").stdout


@pytest.mark.parametrize(
    ("marking", "input_text", "score"),
    [
        ("plain", "t\nwhat\nf\ns\n", "1/3"),
        ("plain", "t\n", "1/3"),
        ("plain", "f\n!\nlist\ngo 7\ngo 1\nt\nt\nback\nclear\nq\n", "1/3"),
        ("negative", "t\nf\nf\n", "-1/3"),
        ("confidence", "t\n3\nf\n9\n2\nf\n3\n", "-5/9"),
        ("confidence", "t\nq\n", "1/9"),
    ],
)
def test_line_mode_exam_applies_scoring_scheme(mlquiz, write_bank, marking, input_text, score):
    result = mlquiz(
        "exam", "--bank", write_bank(make_statements(3)), "--marking", marking, input=input_text
    )
    exam_output, final_output = result.stdout.split("Handed in.")
    assert result.returncode == 0 and f"Score: {score} " in final_output
    assert not any(word in exam_output for word in ("Because", "Correct", "Wrong"))


def test_exam_writes_json_and_html_reports(mlquiz, write_bank, tmp_path):
    bank = write_bank(CHOICE.replace("Which are prime?", "Is <script>$x^2$</script> prime?"))
    mlquiz("exam", "--bank", bank, "--report", "r.json", input="b\n")
    report = json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))
    [question] = report["questions"]
    assert (report["score"], report["out_of"]) == (0, 1)
    assert (question["id"], question["given"], question["expected"]) == ("primes", "b", "a, c")
    mlquiz("exam", "--bank", bank, "--report", "R.HTML", input="a c\n")
    page = (tmp_path / "R.HTML").read_text(encoding="utf-8")
    assert all(
        part in page for part in ("Score: 1/1", "&lt;script&gt;", "<math", "It is a square.")
    )
    assert not any(part in page for part in ("<script", "src=", "<link"))


@pytest.mark.parametrize(
    ("option", "value", "expected_error"),
    [
        ("--report", "r.txt", "no report format"),
        ("--report", "missing/r.json", "cannot be written"),
        ("--report", "directory.json", "is a directory"),
        ("--minutes", "0", "above 0"),
        ("--minutes", "nan", "above 0"),
    ],
)
def test_exam_rejects_invalid_option_before_starting(
    mlquiz, write_bank, tmp_path, option, value, expected_error
):
    (tmp_path / "directory.json").mkdir()
    result = mlquiz("exam", "--bank", write_bank(make_statements(1)), option, value, input="t\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert expected_error in result.stderr


def test_exam_says_when_resume_opens_earlier_paused_exam(mlquiz, write_bank):
    bank = ("--bank", write_bank(make_statements(3)))
    mlquiz("exam", *bank, input="t\npause\n")
    output = mlquiz("exam", *bank, "-n", 1, input="t\n").stdout
    exam_output, final_output = " ".join(output.split()).split("Handed in.")
    assert "`mlquiz exam --resume` opens it once this one is handed in." in exam_output
    assert final_output.endswith("is kept: `mlquiz exam --resume` opens it.")
    output = mlquiz("exam", "--resume", input="t\nt\n").stdout
    assert "Score: 3/3" in output and "unfinished" not in output
