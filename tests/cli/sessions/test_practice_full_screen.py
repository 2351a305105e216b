import signal
import termios

import pytest

from tests.terminal_driver import (
    BUG,
    CHOICE,
    END,
    ENTER,
    ESCAPE,
    EXPERIMENT,
    LEFT,
    NUMBER,
    OPEN,
    make_statements,
    read_saved_answers,
)

LONG = (
    "- id: long\n  type: code_bug\n  prompt: Is a line wrong?\n  code: |\n"
    + "".join(f"    value_{n} = {n}\n" for n in range(1, 41))
    + "  fix: {replace: '= 12', with: '= -12'}\n  explanation: |\n"
    + "".join(f"    Paragraph {n}.\n\n" for n in range(30))
)


def test_practice_handles_keys_from_first_question_to_summary(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(make_statements(5)), "-n", 2)
    terminal.wait_for_text("1/2", "True or false?", "t true")
    assert not terminal.has_text("Because") and not terminal.has_text("reasoned")
    terminal.press_keys(
        "f", "✗ Wrong. You said False. The answer is True.", "Because of", "it has no check"
    )
    terminal.press_keys("u", "taken back", "1/2").press_keys("?", "(a guess)")
    terminal.press_keys("T", "✓ Correct, but a guess.").press_keys(ENTER, "2/2", "True or false?")
    terminal.press_keys("h", "Keys here").press_keys(ESCAPE, "holds.").press_keys(
        "z", "Type t or f."
    )
    terminal.press_keys("t", "✓ Correct.").press_keys(ENTER)
    assert "2 of 2 correct" in terminal.wait_for_exit()
    assert (terminal.child.exitstatus, read_saved_answers()) == (0, [True, True])


def test_practice_reads_keys_typed_during_startup_without_echo(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(NUMBER), "-n", 1).wait_for_text(
        "Answer exactly"
    )
    terminal.press_keys("0.50000" + ENTER, "✓ Correct")
    assert b"0.50000" + b"\r\n" not in terminal.output


def test_multiple_choice_toggles_options_and_submits_on_enter(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(CHOICE)).wait_for_text("[ ] a) two")
    terminal.press_keys("abcc", "[x] a) two", "[x] b) four", "[ ] c) five")
    terminal.press_keys(
        ENTER, "You said a, b. The answer is a, c.", "✗ b) four It is a square.", "✓ c) five"
    )
    terminal.wait_for_text("five You left this one out.")


def test_reviewing_last_answer_preserves_question_and_draft(start_terminal, write_bank):
    terminal = start_terminal(
        "practice", "--bank", write_bank(NUMBER + NUMBER.replace("half", "again"))
    )
    terminal.wait_for_text("1/2").press_keys("2" + ENTER, "Wrong").press_keys(
        ENTER, "2/3"
    ).press_keys("0.", "0._")
    terminal.press_keys(LEFT * 3, "You said 2.", "Divide by two.").press_keys(ENTER, "2/3", "0._")
    terminal.press_keys("5" + ENTER, "✓ Correct")
    assert read_saved_answers() == [False, True]


def test_numeric_input_keeps_invalid_text_for_editing(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(NUMBER)).wait_for_text("2θ = 1")
    terminal.press_keys("4/0" + ENTER, "divides by zero", "4/0")
    terminal.press_keys("\x7f2" + ENTER, "You said 4/2", "That is the reciprocal.")
    assert read_saved_answers() == [False]


def test_open_question_reveals_model_answer_for_self_assessment(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(OPEN)).wait_for_text(
        "Why hold data out?"
    )
    assert not terminal.has_text("optimistic")
    terminal.press_keys(ENTER, "optimistic", "Names the bias").press_keys("y", "✓ You had it.")


def test_flag_key_saves_note_and_hides_question(start_terminal, write_bank, mlquiz):
    terminal = start_terminal("practice", "--bank", write_bank(make_statements(1))).wait_for_text(
        "holds."
    )
    terminal.press_keys("!", "Note").press_keys(ESCAPE, "True or false?").press_keys(
        "!Is q just [b]?" + ENTER
    )
    terminal.wait_for_exit()
    assert "test/s0  Is q just [b]?" in mlquiz("flags").stdout


def test_long_page_scrolls_and_redraws_after_resize(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(LONG)).wait_for_text(
        "value_1 =", "more", "q quit"
    )
    assert not terminal.has_text("value_40")
    terminal.press_keys(END, "value_40", "above", "q quit")
    terminal.press_keys(
        "12" + ENTER, "✓ Correct. The answer is line 12.", "+ value_12 = -12", "enter next"
    )
    terminal.resize_window(40, 15)
    terminal.wait_for_text("✓ Correct.", "enter next", "q quit").press_keys(
        END, "Paragraph 29.", "Evidence"
    )
    # No cell of the wide page remains.
    assert {row[-1] for row in terminal.screen.display} == {" "}


def test_full_screen_renders_without_colour_or_unicode(start_terminal, write_bank):
    env = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    terminal = start_terminal("practice", "--bank", write_bank(NUMBER), columns=40, env=env)
    terminal.wait_for_text("theta").press_keys("2" + ENTER, "x Wrong.", "q quit")
    assert terminal.output.isascii() and "?" not in terminal.text.split("Wrong")[1]
    colours = {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
    assert colours == {"default"}


@pytest.mark.parametrize(("method", "exit_status"), [("ctrl-c", 130), ("term", 143)])
def test_interrupt_restores_terminal_and_keeps_answers(
    start_terminal, write_bank, method, exit_status
):
    terminal = start_terminal("practice", "--bank", write_bank(make_statements(5))).wait_for_text(
        "holds."
    )
    terminal.press_keys("t", "Correct").press_keys(ENTER, "2/5").press_keys("f", "Wrong")
    terminal.press_keys("\x03") if method == "ctrl-c" else terminal.child.kill(signal.SIGTERM)
    final_output = terminal.wait_for_exit()
    assert "1 of 2 correct" in final_output and "\x1b[?25h" in final_output
    expected = termios.ECHO | termios.ICANON | termios.ISIG
    assert termios.tcgetattr(terminal.child.child_fd)[3] & expected == expected
    assert (terminal.child.exitstatus, read_saved_answers()) == (exit_status, [True, False])


def test_closing_terminal_ends_process_and_keeps_answers(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(make_statements(5))).wait_for_text(
        "holds."
    )
    terminal.press_keys("t", "Correct")
    terminal.child.ptyproc.fileobj.close()
    terminal.child.wait()
    assert read_saved_answers() == [True]


def test_plain_option_writes_no_escape_codes_to_terminal(start_terminal, write_bank):
    terminal = start_terminal(
        "practice", "--bank", write_bank(make_statements(2)), "--plain"
    ).wait_for_text("True or false?")
    terminal.press_keys("t" + ENTER, "Correct", "2/2").press_keys("\x04").wait_for_exit()
    assert b"\x1b" not in terminal.output and terminal.has_text("1 of 1 correct")


def test_edit_key_grades_learner_fix_by_running_it(
    start_terminal, write_verified_bank, make_editor_env
):
    # The second replacement applies only if the first edit is still there.
    env = make_editor_env("w + lr * g", "w - lr * gg", "lr * gg", "g * lr")
    terminal = start_terminal(
        "practice", "--bank", write_verified_bank(BUG), "--trust", env=env
    ).wait_for_text("Which line")
    assert not any(map(terminal.has_text, ["bug-uphill", "fix", "w - lr"]))
    terminal.press_keys("2", "That is the line.", "e try a fix").press_keys(
        "e", "Not fixed", "NameError"
    )
    assert read_saved_answers() == []
    terminal.press_keys("e", "✓ Correct.", "✓ w == 1.5", "+ w = w - g * lr", "+ w = w - lr * g")
    assert read_saved_answers() == [True]


def test_correct_line_offers_editor_before_listing_fixes(start_terminal, write_verified_bank):
    terminal = start_terminal("practice", "--bank", write_verified_bank(BUG))
    terminal.wait_for_text("Which line").press_keys("2", "Fix it yourself", "enter list fixes")
    assert not terminal.has_text("w - lr")
    terminal.press_keys(ENTER, "Which change fixes it?", "w - lr * g", "e try a fix")
    assert read_saved_answers() == []


def test_experiment_keys_show_recorded_and_rerun_results(start_terminal, write_verified_bank):
    terminal = start_terminal(
        "practice", "--bank", write_verified_bank(EXPERIMENT), "--trust", rows=50
    ).wait_for_text("powers of")
    assert not terminal.has_text("show me")
    terminal.press_keys("t", "x show me")
    terminal.press_keys(
        "x", "last > 1", "last = 16", "last = 0.0625", "holds", "fails", "o powers", "base**"
    )
    terminal.press_keys("r", "Run just now, on seed", "same verdict as recorded", "last = 16")


@pytest.mark.parametrize(
    ("locale_encoding", "requested_encoding", "expected_text"),
    [("ISO-8859-1", "", "theta"), ("ISO-8859-1", "utf-8", "θ"), ("ANSI_X3.4-1968", "", "θ")],
)
def test_terminal_output_uses_locale_encoding(
    start_terminal, write_bank, tmp_path, locale_encoding, requested_encoding, expected_text
):
    # Few systems have such a locale installed.
    patch_source = f"import locale; locale.getencoding = lambda: {locale_encoding!r}"
    (tmp_path / "sitecustomize.py").write_text(patch_source)
    env = {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": requested_encoding}
    terminal = start_terminal("practice", "--bank", write_bank(NUMBER), env=env).wait_for_text(
        ":q quit"
    )
    assert terminal.has_text(expected_text)
