"""Typed and pasted text on the full screen, and commands as whole lines in both modes."""

import pytest

from tests.terminal_driver import (
    BACKSPACE,
    DELETE,
    END,
    ENTER,
    ESCAPE,
    HOME,
    LEFT,
    NUMBER,
    OPEN,
    RIGHT,
    format_paste,
    make_statements,
    read_saved_answers,
)

THREE_NUMBERS = "".join(NUMBER.replace("half", f"half-{n}") for n in range(3))


@pytest.mark.parametrize("command", ["practice", "exam"])
@pytest.mark.parametrize("keys", ["sqrt(2)/2", format_paste("sqrt(2)/2\r")], ids=["type", "paste"])
def test_numeric_input_runs_no_character_as_command(start_terminal, write_bank, command, keys):
    terminal = start_terminal(command, "--bank", write_bank(THREE_NUMBERS)).wait_for_text("1/3")
    terminal.press_keys(keys, "› sqrt(2)/2_", "1/3").press_keys("\x15" + "0.5" + ENTER)
    terminal.wait_for_text("✓ Correct." if command == "practice" else "2/3")


@pytest.mark.parametrize("keys", ["least squares", format_paste("least\rsquares")])
def test_open_input_shows_typed_text_beside_model_answer(start_terminal, write_bank, keys):
    terminal = start_terminal("practice", "--bank", write_bank(OPEN)).wait_for_text("hold data")
    terminal.press_keys(keys, "› least squares_")
    assert not terminal.has_text("optimistic")
    terminal.press_keys(ENTER, "Your answer: least squares", "optimistic")
    terminal.press_keys("y", "✓ You had it.")
    assert read_saved_answers() == [True]


def test_open_response_ending_in_question_mark_is_not_guess(mlquiz, write_bank):
    output = mlquiz("practice", "--bank", write_bank(OPEN), input="overfitting?\ny\n").stdout
    assert "Your answer: overfitting?" in output and "✓ You had it." in output


def test_unknown_command_does_not_reveal_model_answer(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(OPEN)).wait_for_text("hold data")
    terminal.press_keys(":qq" + ENTER, ":qq is not a command here")
    assert not terminal.has_text("optimistic")
    assert "no answers" in terminal.press_keys(BACKSPACE + ENTER).wait_for_exit()


def test_paste_at_single_key_input_is_ignored(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(make_statements(2)))
    terminal.wait_for_text("1/2").press_keys(format_paste("f"), "Type t or f.")
    terminal.press_keys(format_paste("sq") + "t", "✓ Correct.", "1/2")
    assert read_saved_answers() == [True]


def test_editing_keys_correct_draft_before_submission(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(NUMBER)).wait_for_text("1/1")
    terminal.press_keys("92x4" + LEFT + BACKSPACE + "/" + HOME + DELETE + END, "› 2/4_")
    terminal.press_keys(ENTER, "✓ Correct.")


def test_arrow_keys_change_question_only_at_either_end_of_draft(start_terminal, write_bank):
    terminal = start_terminal("exam", "--bank", write_bank(THREE_NUMBERS)).wait_for_text("1/3")
    terminal.press_keys("05" + LEFT + "." + RIGHT, "› 0.5_", "1/3").press_keys(RIGHT, "2/3")
    terminal.press_keys("2" + LEFT + "1/", "› 1/2", "2/3")
    terminal.press_keys(LEFT * 3, "1/3", "Your answer: 0.5").press_keys("q" + ENTER, "Hand in?")
    assert "Score: 2/3" in terminal.press_keys("y").wait_for_exit()


def test_space_scrolls_long_question_while_draft_is_empty(start_terminal, write_bank):
    context = "  context: |\n" + "".join(f"    Paragraph {n}.\n\n" for n in range(12))
    terminal = start_terminal("practice", "--bank", write_bank(NUMBER + context))
    assert not terminal.wait_for_text("Paragraph 0.", "more").has_text("2θ = 1")
    terminal.press_keys(" ", "2θ = 1", "above")


@pytest.mark.parametrize(
    ("prefix", "skip", "undo", "flag", "show_help", "stop"),
    [
        ("", "s", "u", "!", "h", "q"),
        (":", "s", "u", "!", "h", "q"),
        ("", "SKIP", "undo", "flag", "help", "quit"),
    ],
)
def test_practice_commands_run_as_whole_lines_on_full_screen(
    start_terminal, write_bank, mlquiz, prefix, skip, undo, flag, show_help, stop
):
    terminal = start_terminal("practice", "--bank", write_bank(THREE_NUMBERS)).wait_for_text("1/3")
    terminal.press_keys(prefix + skip + ENTER, "Skipped.")
    terminal.press_keys("0.5" + ENTER, "✓ Correct.").press_keys(ENTER, "2/2")
    terminal.press_keys(prefix + undo + ENTER, "taken back")
    terminal.press_keys(prefix + show_help + ENTER, "Keys here").press_keys(ESCAPE, "› _")
    terminal.press_keys(f"{prefix}{flag} a typo{ENTER}", "Flagged and hidden")
    assert "1 skipped" in terminal.press_keys(prefix + stop + ENTER).wait_for_exit()
    assert read_saved_answers() == [] and "  a typo" in mlquiz("flags").stdout


@pytest.mark.parametrize("prefix", ["", ":"])
def test_exam_commands_run_as_whole_lines_on_full_screen(start_terminal, write_bank, prefix):
    terminal = start_terminal("exam", "--bank", write_bank(THREE_NUMBERS)).wait_for_text("1/3")
    terminal.press_keys("0.5" + ENTER, "2/3").press_keys("0.5" + ENTER, "3/3")
    for command, expected_text in [
        ("back", "2/3"),
        ("!", "Flagged."),
        ("go 1", "1/3"),
        ("s", "2/3"),
    ]:
        terminal.press_keys(prefix + command + ENTER, expected_text)
    terminal.press_keys(f"{prefix}clear{ENTER}{prefix}list{ENTER}", "2 of 3 unanswered. 1 flagged")
    terminal.press_keys(ESCAPE, "2/3").press_keys(f"{prefix}pause{ENTER}")
    assert "1 of 3 answered" in terminal.wait_for_exit()


@pytest.mark.parametrize(
    ("input_text", "expected_output"),
    [
        ("s\nq\n", "no answers (1 skipped)"),
        (":s\n:q\n", "no answers (1 skipped)"),
        ("Skip\nQUIT\n", "no answers (1 skipped)"),
        ("\ny\nundo\nq\n", "Summary: no answers"),
        ("flag a typo\n", "Flagged and hidden"),
        ("!a typo\n", "Flagged and hidden"),
    ],
)
def test_line_mode_runs_commands_at_open_question(mlquiz, write_bank, input_text, expected_output):
    bank = write_bank(OPEN + OPEN.replace("why-split", "other"))
    assert expected_output in mlquiz("practice", "--bank", bank, input=input_text).stdout
