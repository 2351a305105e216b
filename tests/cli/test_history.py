from pathlib import Path

from mlquiz.history.transfer import parse_export

SAMPLE = Path(__file__).parents[1] / "history" / "version-1.jsonl"


def test_history_import_is_idempotent_and_export_preserves_events(mlquiz, home, tmp_path):
    assert "Added 10 events" in mlquiz("history", "import", SAMPLE).stdout
    before = (home / "history.sqlite3").read_bytes()
    assert "Added 0 events" in mlquiz("history", "import", SAMPLE).stdout
    assert (home / "history.sqlite3").read_bytes() == before
    assert "10 events (6 answers)" in mlquiz("history", "export", "out.jsonl").stdout
    # SAMPLE has format 1 and the export has the current format, so compare them after migration.
    exported = (tmp_path / "out.jsonl").read_bytes()
    assert parse_export(exported, Path()) == parse_export(SAMPLE.read_bytes(), SAMPLE)
    other_home = {"MLQUIZ_HOME": str(tmp_path / "other")}
    mlquiz("history", "import", "out.jsonl", env=other_home)
    mlquiz("history", "export", "copy.jsonl", env=other_home)
    assert (tmp_path / "copy.jsonl").read_bytes() == exported


def test_history_import_of_truncated_file_creates_no_database(mlquiz, home, tmp_path):
    (tmp_path / "cut.jsonl").write_bytes(SAMPLE.read_bytes()[:-20])
    result = mlquiz("history", "import", "cut.jsonl")
    assert result.returncode == 1
    assert f"cut.jsonl:{len(SAMPLE.read_text().splitlines())}:" in result.stderr
    assert not (home / "history.sqlite3").exists()


def test_empty_history_export_can_be_imported(mlquiz):
    assert mlquiz("history", "export", "out.jsonl").returncode == 0
    assert "Added 0 events" in mlquiz("history", "import", "out.jsonl").stdout


def test_history_import_error_names_missing_file(mlquiz):
    result = mlquiz("history", "import", "nowhere.jsonl")
    assert result.returncode == 1 and "nowhere.jsonl" in result.stderr


def test_history_export_can_be_piped_into_import(mlquiz, write_bank, tmp_path):
    bank = write_bank("- {id: a, type: true_false, prompt: P, answer: true}")
    mlquiz("practice", "--bank", bank, input="t\n")
    exported = mlquiz("history", "export", "/dev/stdout").stdout
    other_home = {"MLQUIZ_HOME": str(tmp_path / "other_home")}
    result = mlquiz("history", "import", "/dev/stdin", input=exported, env=other_home)
    assert result.stdout.startswith("Added 1 event;")
