"""The overwrite rule, through `new` and `history export`."""

import pytest

from tests.terminal_driver import make_statements, read_saved_answers

COMMANDS = [(["new"], "out.yaml"), (["history", "export"], "out.jsonl")]


@pytest.fixture
def answer_question(mlquiz, write_bank):
    bank = write_bank(make_statements(3))
    return lambda env=None: mlquiz("practice", "--bank", bank, "-n", 1, input="t\n", env=env)


@pytest.mark.parametrize("is_symlink", [False, True])
@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_existing_file_is_replaced_only_with_force(mlquiz, tmp_path, command, name, is_symlink):
    target = tmp_path / (f"target-{name}" if is_symlink else name)
    target.write_text("original")
    if is_symlink:
        (tmp_path / name).symlink_to(target)
    result = mlquiz(*command, name)
    assert result.returncode == 1 and "--force" in result.stderr
    assert target.read_text() == "original"
    assert mlquiz(*command, name, "--force").returncode == 0
    assert "mlquiz" in target.read_text() and (tmp_path / name).is_symlink() == is_symlink


@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_force_does_not_replace_lock_through_symlink(mlquiz, tmp_path, command, name):
    (tmp_path / "week1.lock.json").write_text("original")
    (tmp_path / name).symlink_to("week1.lock.json")
    result = mlquiz(*command, name, "--force")
    assert result.returncode == 1 and "its lock" in result.stderr
    assert (tmp_path / "week1.lock.json").read_text() == "original"


def test_force_does_not_replace_history_database(mlquiz, answer_question, tmp_path, home):
    answer_question()
    database = home / "history.sqlite3"
    (tmp_path / "link.yaml").symlink_to(database)
    (tmp_path / "link.jsonl").symlink_to(database)
    (tmp_path / "hard.jsonl").hardlink_to(database)
    exports = [["history", "export", name] for name in (database, "link.jsonl", "hard.jsonl")]
    for command in [["new", "link.yaml"], *exports]:
        result = mlquiz(*command, "--force")
        assert result.returncode == 1 and "is the history database" in result.stderr
    assert read_saved_answers() == [True]


def test_history_export_does_not_replace_bank_with_force(mlquiz, write_bank):
    bank = write_bank(make_statements(1))
    assert mlquiz("history", "export", bank, "--force").returncode == 1
    assert "Statement 0" in bank.read_text()


@pytest.mark.parametrize("has_other_answer", [False, True])
def test_history_export_replaces_backup_only_if_history_has_its_events(
    mlquiz, answer_question, tmp_path, has_other_answer
):
    answer_question()
    mlquiz("history", "export", "b.jsonl")
    backup = (tmp_path / "b.jsonl").read_bytes()
    other_home = {"MLQUIZ_HOME": str(tmp_path / "other")}
    if has_other_answer:
        answer_question(other_home)
    result = mlquiz("history", "export", "b.jsonl", env=other_home)
    assert result.returncode == 1 and "history import" in result.stderr
    assert (tmp_path / "b.jsonl").read_bytes() == backup
    mlquiz("history", "import", "b.jsonl", env=other_home)
    result = mlquiz("history", "export", "b.jsonl", env=other_home)
    assert result.returncode == 0 and f"Wrote {1 + has_other_answer} event" in result.stdout
