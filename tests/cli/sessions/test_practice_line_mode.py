import signal

import pytest

from tests.terminal_driver import (
    BUG,
    CHOICE,
    EXPERIMENT,
    NUMBER,
    OPEN,
    make_statements,
    read_saved_answers,
)

UNCHECKED_BUG = BUG.replace("  claim: w == 1.5\n", "").replace("  setup: w, lr = 3.0, 0.25\n", "")


@pytest.mark.parametrize(
    ("questions", "input_text", "expected_answers", "expected_output"),
    [
        (
            make_statements(9),
            "t\nF\n\ns\nmaybe\nt?\nt\n",
            [True, False, True],
            "(1 guessed, 1 skipped)",
        ),
        (make_statements(9), "\ufefft\r\nq\r\nt\r\n", [True], "1 of 1 correct"),
        (make_statements(9), "u\nf\nu\nhelp\nt", [True], "take back your last answer"),
        (make_statements(9), "", [], "no answers"),
        (make_statements(1), "f\nf\nt\nt\n", [False, False, True], "3/3"),
        (CHOICE, "z\nC, a\n", [True], "The answer is a, c."),
        (NUMBER, "nan\n16,000\n1/2\n", [True], "could mean two things"),
        (OPEN, "show that it is biased\nperhaps\ny\n", [True], "Names the bias"),
        (OPEN, "\nq\n", [], "optimistic"),
        (UNCHECKED_BUG, "none\n1\n", [False, False], "+ w = w - lr * g"),
        (UNCHECKED_BUG, "2\n", [], "Which change fixes it?"),
    ],
    ids=range(11),
)
def test_practice_grades_and_saves_piped_responses(
    mlquiz, write_bank, questions, input_text, expected_answers, expected_output
):
    result = mlquiz("practice", "--bank", write_bank(questions), "-n", 3, input=input_text)
    assert (result.returncode, read_saved_answers()) == (0, expected_answers)
    assert expected_output in " ".join(result.stdout.split())
    assert "\x1b" not in result.stdout


def test_practice_grades_code_bug_by_selected_fix(mlquiz, write_bank):
    verdicts = []
    for letter in "ab":
        arguments = ("--bank", write_bank(UNCHECKED_BUG), "-n", 1, "--seed", 1)
        env = {"MLQUIZ_HOME": f"home-{letter}"}
        output = mlquiz("practice", *arguments, input=f"2\n{letter}\n", env=env).stdout
        offered = output.split(f" {letter}) ")[1].split("\n")[1]
        verdicts.append(("w - lr" in offered, "✓ Correct" in output, f"✗ {letter}) " in output))
        assert "longer step uphill" in output  # Every fix is explained, whichever was picked.
    assert sorted(verdicts) == [(False, False, True), (True, True, False)]


MARKUP_LIKE_TEXT = r"""
- id: awkward
  type: choice
  prompt: 'x[i] E[y] [/] X[:100:2] w*x*y a<b :smile: costs $50 or $5, `$a$`'
  context: 'So $\frac{a+b}{c+d}$, $\lVert w \rVert^2$, $e^{-x^2}$ and θ.'
  options: [{text: No, why: "\e[2J"}, {text: 1.10}, {text: All of the above, correct: true}]
  explanation: '[bold]Plain[/bold]'
"""


@pytest.mark.parametrize(
    ("encoding", "expected_math"),
    [
        ("utf-8", "So (a + b)/(c + d), ‖w‖², e^(−x²) and θ."),
        ("cp1252", "So (a + b)/(c + d), ||w||^2, e^(-x^2) and theta."),
    ],
)
def test_practice_prints_markup_like_text_verbatim(mlquiz, write_bank, encoding, expected_math):
    arguments = ("--bank", write_bank(MARKUP_LIKE_TEXT), "-n", 1, "--seed", 1)
    output = mlquiz("practice", *arguments, input="a\n", env={"PYTHONIOENCODING": encoding}).stdout
    expected = [
        *(expected_math, "x[i] E[y] [/] X[:100:2] w*x*y a<b :smile: costs $50 or $5, $a$"),
        *("a) No b) 1.10 c) All of the above", r"\x1b[2J", "[bold]Plain[/bold]"),
    ]
    assert [part for part in expected if part not in " ".join(output.split())] == []
    assert "\x1b" not in output


def test_practice_flushes_prompts_and_keeps_answers_on_sigint(start_piped, write_bank):
    child = start_piped("practice", "--bank", write_bank(make_statements(5)))
    child.expect_exact("True or false?")
    child.sendline("t")
    child.expect(r"(?s)Correct.*True or false\?")
    child.kill(signal.SIGINT)
    child.expect_exact("1 of 1 correct")
    assert (child.wait(), read_saved_answers()) == (130, [True])


def test_practice_prints_next_question_with_same_prompt_after_skip(mlquiz, write_bank):
    other = CHOICE.replace("primes", "more").replace("five", "seven")
    output = mlquiz("practice", "--bank", write_bank(CHOICE + other), input="s\n").stdout
    assert "five" in output and "seven" in output


def test_flag_commands_apply_to_current_or_previous_question(mlquiz, write_bank):
    output = mlquiz(
        "practice", "--bank", write_bank(make_statements(2)), input="t\n!! old\n! new\n"
    ).stdout
    first, second = (part[0] for part in output.split("Statement ")[1:3])
    flags = mlquiz("flags").stdout
    assert f"s{first}  old" in flags and f"s{second}  new" in flags


def test_practice_mistakes_asks_nothing_without_mistakes(mlquiz, write_bank):
    result = mlquiz("practice", "--bank", write_bank(make_statements(2)), "--mistakes", input="t\n")
    assert (result.returncode, read_saved_answers()) == (0, [])
    assert "mistake" in result.stdout


def test_edit_command_shows_reference_only_after_passing_fix(
    mlquiz, write_verified_bank, make_editor_env
):
    env = make_editor_env("w + lr * g", "w - 2 * lr * g", "2 * lr * g", "g * lr")
    input_text = "1\nedit\nedit\nq\n"
    output = mlquiz(
        "practice", "--bank", write_verified_bank(BUG), "--trust", input=input_text, env=env
    ).stdout
    failed, passed = output.split("Not fixed yet.")[1].split("Your fix passes.")
    assert "w = 0" in failed and "+ w = w - lr * g" not in failed
    assert "+ w = w - lr * g" in passed
    assert read_saved_answers() == [False]


def test_practice_imports_neither_numpy_nor_sklearn(mlquiz, write_verified_bank):
    env = {"PYTHONPROFILEIMPORTTIME": "1"}
    result = mlquiz(
        "practice", "--bank", write_verified_bank(EXPERIMENT), input="t?\nshow\nq\n", env=env
    )
    assert "last = 16" in result.stdout
    imported = {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert "rich" in imported
    assert not imported & {"numpy", "sklearn", "scipy", "prompt_toolkit"}
