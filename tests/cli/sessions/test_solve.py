import signal

import pytest

from tests.terminal_driver import (
    BUG,
    CRASHING_SOURCE,
    EXERCISE,
    FAILING_SOURCE,
    PASSING_SOURCE,
    STARTER,
    find_missing_texts,
    read_answer_events,
    read_saved_answers,
)

WATCHING_TEXT = "Save write-span.py to test it."


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "write-span.py"


@pytest.fixture
def arguments(write_bank, path):
    return "solve", "--bank", write_bank(BUG + EXERCISE), "--trust"


@pytest.fixture
def start_solve(start_piped, arguments):
    def start_watching():
        child = start_piped(*arguments, "write-span")
        child.expect_exact(WATCHING_TEXT)
        return child

    return start_watching


def save_and_read_verdict(child, path, content):
    path.write_bytes(content)
    child.expect_exact(WATCHING_TEXT)
    return child.before


def test_solve_tests_each_save_and_records_one_answer(start_solve, path):
    child = start_solve()
    assert path.read_text() == f"{STARTER}\n"
    verdict = save_and_read_verdict(child, path, FAILING_SOURCE.encode())
    expected_texts = ("Try 1", "✗ shifted", "Expected 7", "Actual 19", "count 3", "need not start")
    assert not find_missing_texts(verdict, *expected_texts) and "min(values)" not in verdict

    temporary_path = path.with_suffix(".tmp")
    temporary_path.write_text(CRASHING_SOURCE)
    temporary_path.replace(path)
    child.expect(r"(?s)Try 2.*return values\[99\]")

    child.sendline("hint")
    child.expect_exact("Two of the values matter.")
    content = f"\ufeff{PASSING_SOURCE}".replace("\n", "\r\n").encode()
    path.write_bytes(content)
    child.expect(r"(?s)✓ Correct, with a hint.*min\(values\)")
    assert (child.wait(), path.read_bytes()) == (0, content)
    assert [(answer.score, answer.hint_count) for answer in read_answer_events()] == [(2, 1)]


def test_solve_keeps_watching_after_stdin_closes(start_solve, path):
    child = start_solve()
    child.sendeof()
    assert "Try 1" in save_and_read_verdict(child, path, FAILING_SOURCE.encode())
    path.write_text(PASSING_SOURCE)
    assert (child.wait(), read_saved_answers()) == (0, [True])


def test_solve_keeps_watching_after_save_that_is_not_utf8(start_solve, path):
    child = start_solve()
    path.write_bytes(b"# caf\xe9\n")
    child.expect_exact("UTF-8")
    path.write_text(PASSING_SOURCE)
    assert (child.wait(), read_saved_answers()) == (0, [True])


def test_solve_records_miss_and_keeps_file_on_sigint(start_solve, path):
    child = start_solve()
    save_and_read_verdict(child, path, FAILING_SOURCE.encode())
    child.kill(signal.SIGINT)
    child.expect_exact("Recorded as a miss")
    assert (child.wait(), read_saved_answers(), path.read_text()) == (130, [False], FAILING_SOURCE)


def test_solve_continues_unfinished_file(mlquiz, arguments, path):
    path.write_text(FAILING_SOURCE)
    result = mlquiz(*arguments, "write-span", input="q\n")
    expected_texts = ("Going on with write-span.py", "Actual 19", "Nothing was recorded")
    assert not find_missing_texts(result.stdout, *expected_texts)
    assert (result.returncode, path.read_text(), read_saved_answers()) == (1, FAILING_SOURCE, [])


def test_solve_writes_starter_to_empty_file(mlquiz, arguments, path):
    path.touch()
    mlquiz(*arguments, "write-span", input="q\n")
    assert path.read_text() == f"{STARTER}\n"


def test_solve_renames_passed_file_without_overwriting(mlquiz, arguments, path):
    path.write_text(PASSING_SOURCE)
    assert mlquiz(*arguments, "write-span").returncode == 0  # It was finished while not watched.
    path.with_suffix(".passed-1.py").write_text("older")
    assert "write-span.passed-2.py" in mlquiz(*arguments, "write-span", input="q\n").stdout
    assert {item.name: item.read_text() for item in path.parent.glob("*.py")} == {
        "write-span.py": f"{STARTER}\n",
        "write-span.passed-1.py": "older",
        "write-span.passed-2.py": PASSING_SOURCE,
    }
    assert read_saved_answers() == [True]


def test_solve_without_id_selects_exercise_and_records_giving_up(mlquiz, arguments, path):
    result = mlquiz(*arguments, input="solution\n")
    assert "max(values) - min(values)" in result.stdout
    assert (result.returncode, read_saved_answers()) == (1, [False])
    assert path.read_text() == f"{STARTER}\n"


@pytest.mark.parametrize(
    ("question_id", "expected_error"),
    [("bug-uphill", "not a coding exercise"), ("write-spam", "Did you mean write-span?")],
)
def test_solve_rejects_id_of_no_exercise(mlquiz, arguments, path, question_id, expected_error):
    result = mlquiz(*arguments, question_id)
    assert result.returncode == 1 and expected_error in result.stderr
    assert not list(path.parent.glob("*.py"))
