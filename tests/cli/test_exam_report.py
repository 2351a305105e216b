"""The file of `exam --report`, from its approval to a resumed exam's submission."""

import json
import subprocess

import pytest

from tests.terminal_driver import build_command, make_statements, read_saved_answers


@pytest.fixture
def run_exam(mlquiz, write_bank):
    bank = write_bank(make_statements(2))
    return lambda *options, input="t\nt\n": mlquiz("exam", "--bank", bank, *options, input=input)


def read_score(path):
    return json.loads(path.read_text(encoding="utf-8"))["score"]


@pytest.mark.parametrize(
    ("name", "options", "expected_error"),
    [
        ("notes.html", [], "already exists"),
        ("week1.lock.json", [], "its lock"),
        ("week1.lock.json", ["--force"], "its lock"),
    ],
)
def test_report_over_existing_file_is_refused_before_exam(
    run_exam, tmp_path, home, name, options, expected_error
):
    (tmp_path / name).write_text("original")
    result = run_exam("--report", name, *options)
    assert (result.returncode, result.stdout) == (2, "") and expected_error in result.stderr
    assert (tmp_path / name).read_text() == "original"
    assert not (home / "history.sqlite3").exists()


def test_forced_report_replaces_file_only_at_submission(run_exam, mlquiz, tmp_path):
    (tmp_path / "r.json").write_text("original")
    run_exam("--report", "r.json", "--force", input="t\npause\n")
    assert (tmp_path / "r.json").read_text() == "original"
    mlquiz("exam", "--resume", input="t\n")
    assert read_score(tmp_path / "r.json") == 2


def test_resumed_exam_writes_report_to_original_directory(run_exam, tmp_path):
    run_exam("--report", "r.json", input="t\npause\n")
    other_directory = tmp_path / "other"
    other_directory.mkdir()
    command = build_command("exam", "--resume")
    output = subprocess.check_output(command, input="f\n", encoding="utf-8", cwd=other_directory)
    assert read_score(tmp_path / "r.json") == 1 and not any(other_directory.iterdir())
    assert f"The report is in {tmp_path / 'r.json'}\n" in output


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_resumed_exam_keeps_file_written_after_start(run_exam, mlquiz, tmp_path, options):
    run_exam("--report", "r.json", *options, input="t\npause\n")
    for name in ("r.json", "r-2.json"):
        (tmp_path / name).write_text("original")
    result = mlquiz("exam", "--resume", input="t\n")
    assert result.returncode == 0 and "The report is in r-3.json" in result.stdout
    assert read_score(tmp_path / "r-3.json") == 2
    assert {(tmp_path / name).read_text() for name in ("r.json", "r-2.json")} == {"original"}


def test_resume_requires_new_report_path_if_directory_was_removed(run_exam, mlquiz, tmp_path):
    (tmp_path / "reports").mkdir()
    run_exam("--report", "reports/r.json", input="t\npause\n")
    (tmp_path / "reports").rmdir()
    result = mlquiz("exam", "--resume", input="t\n")
    assert result.returncode == 1 and "--resume --report FILE" in result.stderr
    assert read_saved_answers() == []
    mlquiz("exam", "--resume", "--report", "r.json", input="t\n")
    assert read_score(tmp_path / "r.json") == 2
