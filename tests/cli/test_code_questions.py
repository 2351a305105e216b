"""`requires`, `list --json` and `export`, for exercises and listings with several bugs."""

import json

import pytest

from tests.terminal_driver import (
    EXERCISE,
    PASSING_SOURCE,
    SOLUTION,
    STARTER,
    TWO_BUGS,
    make_statements,
    read_saved_answers,
)


@pytest.fixture
def write_bank_with_missing_module(write_bank):
    return lambda questions: write_bank(f"{questions}requires: [absent_module]\n")


@pytest.mark.parametrize("command", ["practice", "exam"])
def test_session_excludes_exercise_with_missing_module(
    mlquiz, write_bank_with_missing_module, command
):
    bank = write_bank_with_missing_module(EXERCISE + make_statements(1))
    result = mlquiz(command, "--bank", bank, "--trust", input="t\nt\n")
    assert "1 coding exercise left out: absent_module is not installed" in result.stderr
    assert "get_span" not in result.stdout
    assert (result.returncode, read_saved_answers()) == (0, [True])


@pytest.mark.parametrize(
    ("arguments", "exit_status"),
    [
        (["practice"], 1),
        (["solve"], 1),
        (["solve", "write-span"], 1),
        (["grade", "write-span", "--file", "answer.py"], 2),
    ],
)
def test_command_names_missing_module_and_remedy(
    mlquiz, write_bank_with_missing_module, tmp_path, arguments, exit_status
):
    (tmp_path / "answer.py").write_text(PASSING_SOURCE)
    result = mlquiz(*arguments, "--bank", write_bank_with_missing_module(EXERCISE), "--trust")
    assert (result.returncode, result.stdout) == (exit_status, "")
    assert "not installed" in result.stderr and "Install absent_module" in result.stderr
    assert not (tmp_path / "write-span.py").exists()


def test_list_json_has_requires_starter_and_solution(mlquiz, write_bank_with_missing_module):
    bank = write_bank_with_missing_module(EXERCISE + TWO_BUGS)
    exercise, listing = json.loads(mlquiz("list", "--bank", bank, "--json").stdout)
    assert exercise["requires"] == listing["requires"] == ["absent_module"]
    assert (exercise["starter"], exercise["solution"]) == (STARTER, SOLUTION)
    assert listing["answer"] == [2, 3]
    assert listing["solution"].endswith("area = width * height\nperimeter = 2 * (height + width)")


@pytest.mark.parametrize("name", ["quiz.gift", "quiz.xml", "quiz.zip"])
def test_lms_export_warns_about_essay_fallback(mlquiz, write_verified_bank, name):
    result = mlquiz("export", "--bank", write_verified_bank(EXERCISE + TWO_BUGS), "-o", name)
    warnings = " ".join(line for line in result.stderr.splitlines() if "as an essay" in line)
    assert result.returncode == 0 and "write-span" in warnings and "two-bugs" in warnings
