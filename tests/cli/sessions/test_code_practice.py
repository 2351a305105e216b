"""Writing and fixing code in `practice`."""

import signal

import pytest

from tests.terminal_driver import (
    BUG,
    CRASHING_SOURCE,
    ENTER,
    EXERCISE,
    FAILING_SOURCE,
    PASSING_SOURCE,
    STARTER,
    TWO_BUGS,
    ScriptedEditor,
    find_missing_texts,
    read_answer_events,
    read_saved_answers,
)

REFERENCE = "max(values) - min(values)"
FAILURE_TEXTS = (
    *("✗ Not yet.", "✓ starts at zero", "✗ shifted", "Inputs values = [17, 12, 19]"),
    *("Expected 7", "Actual 19", "Output count 3", "The interval need not start at zero."),
)
CRASH_TEXTS = ("IndexError", "line 2", "return values[99]")


@pytest.fixture
def run_practice(mlquiz, write_bank):
    def run_session(input_text, editor, questions=EXERCISE):
        arguments = ("--bank", write_bank(questions), "--trust", "-n", 1)
        return mlquiz("practice", *arguments, input=input_text, env=editor.env).stdout

    return run_session


def test_line_mode_describes_each_failure_and_records_only_pass(run_practice, tmp_path, home):
    editor = ScriptedEditor(tmp_path, FAILING_SOURCE, CRASHING_SOURCE, PASSING_SOURCE)
    tries, review = run_practice("\nedit\n\n", editor).split("✓ Correct.")
    assert not find_missing_texts(tries, *FAILURE_TEXTS, *CRASH_TEXTS)
    assert REFERENCE not in tries and REFERENCE in review
    [answer] = read_answer_events()
    assert (answer.score, answer.parts[0].response) == (2, PASSING_SOURCE.strip())
    first, second, _ = map(bytes.decode, editor.read_opened_files())
    assert first.startswith(STARTER) and "shortest interval" in first
    assert second.startswith(FAILING_SOURCE) and "failed shifted" in second
    [draft] = (home / "drafts").iterdir()
    assert draft.name.endswith(".passed-1.py") and draft.read_text() == PASSING_SOURCE


def test_full_screen_describes_each_failure_and_counts_hint(start_terminal, write_bank, tmp_path):
    editor = ScriptedEditor(tmp_path, FAILING_SOURCE, CRASHING_SOURCE, PASSING_SOURCE)
    terminal = start_terminal("practice", "--bank", write_bank(EXERCISE), "--trust", env=editor.env)
    terminal.wait_for_text("def get_span", "enter edit", "g give up")
    terminal.press_keys(ENTER, *FAILURE_TEXTS).press_keys("e", *CRASH_TEXTS)
    terminal.press_keys("i", "Two of the values matter.")
    assert b"min" not in terminal.output and read_saved_answers() == []
    terminal.press_keys(ENTER, "✓ Correct, with a hint.", REFERENCE)
    assert [(answer.score, answer.hint_count) for answer in read_answer_events()] == [(2, 1)]


def test_line_mode_names_commands_and_rejects_typed_code(run_practice, tmp_path):
    output = run_practice("return 1\nhint\nhint\nq\n", ScriptedEditor(tmp_path))
    expected_texts = ("written in your editor", "Two of the values", "no more hints")
    assert not find_missing_texts(output, *expected_texts)
    assert not find_missing_texts(output.split(">")[0], "hint", "solution")
    assert read_saved_answers() == []


@pytest.mark.parametrize("saves", [(), (FAILING_SOURCE,)])
def test_giving_up_records_miss_and_shows_solution(run_practice, tmp_path, saves):
    output = run_practice("\n" * len(saves) + "solution\n", ScriptedEditor(tmp_path, *saves))
    assert REFERENCE in output and "0 of 1 correct" in output
    [answer] = read_answer_events()
    expected_source = saves[0].strip() if saves else None
    assert (answer.score, answer.parts[0].response) == (0, expected_source)


def test_give_up_key_records_miss(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(EXERCISE))
    terminal.wait_for_text("g give up").press_keys("g", REFERENCE, "enter next")
    assert read_saved_answers() == [False]


@pytest.mark.parametrize(
    ("content", "expected_text"),
    [(FAILING_SOURCE.encode(), "Not yet."), (b"# caf\xe9\n" + PASSING_SOURCE.encode(), "UTF-8")],
)
def test_draft_survives_quitting(run_practice, tmp_path, home, content, expected_text):
    editor = ScriptedEditor(tmp_path, content)
    assert expected_text in run_practice("\nq\n", editor)
    assert [path.read_bytes() for path in (home / "drafts").iterdir()] == [content]
    assert expected_text in run_practice("\nq\n", editor)
    assert editor.read_opened_files()[1].startswith(content)


def test_draft_survives_sigint_while_editor_is_open(
    start_piped, run_practice, write_bank, tmp_path
):
    editor = ScriptedEditor(tmp_path, PASSING_SOURCE, shell_suffix="echo Saved; read line")
    child = start_piped("practice", "--bank", write_bank(EXERCISE), "--trust", env=editor.env)
    child.sendline("edit")
    child.expect_exact("Saved")
    child.kill(signal.SIGINT)
    assert (child.wait(), read_saved_answers()) == (130, [])
    assert "✓ Correct." in run_practice("\n", ScriptedEditor(tmp_path))


def test_unchanged_starter_is_not_graded(run_practice, tmp_path):
    output = run_practice("\nq\n", ScriptedEditor(tmp_path))
    assert "The code is unchanged." in output and "✗" not in output


def test_line_mode_lists_fixes_only_after_editor_is_declined(run_practice, tmp_path):
    output = run_practice("2\n\nq\n", ScriptedEditor(tmp_path), BUG)
    before_offer, after_offer = output.split("Fix it yourself")
    assert "w - lr" not in before_offer and "w - lr" in after_offer


def test_line_mode_accepts_letter_at_editor_offer(run_practice, tmp_path):
    output = run_practice("2\na?\n", ScriptedEditor(tmp_path), BUG)
    assert "Fix it yourself" in output and "Which change fixes it?" not in output
    [answer] = read_answer_events()
    assert answer.is_guess and answer.response_summary == "line 2, fix a"


def test_full_screen_hides_reference_fix_until_requested(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(TWO_BUGS))
    terminal.wait_for_text("Which lines").press_keys("2" + ENTER, "Partly right (1/2)", "d see")
    assert not terminal.has_text("width * height")
    terminal.press_keys("d", "+ area = width * height", "+ perimeter = 2 * (height + width)")
    assert [answer.score for answer in read_answer_events()] == [0.5]
