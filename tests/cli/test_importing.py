import shlex

import pytest

GIFT = "Convex? {T}\n\nPair. {=a -> 1 =b -> 2}\n\nMean? {#2.5:0.1}\n"


@pytest.fixture
def gift(tmp_path):
    path = tmp_path / "Week 3.GIFT"
    path.write_text(GIFT)
    return path


def test_import_writes_bank_that_passes_validate_and_practice(mlquiz, gift, tmp_path):
    result = mlquiz("import", gift.name, "-o", "b.yaml", "--topic", "RL/Value Iteration")
    assert result.returncode == 0
    assert "Imported 2 questions (1 true_false, 1 numeric) into b.yaml; skipped 1." in result.stdout
    assert "Week 3.GIFT:3: skipped: unsupported type: matching" in result.stderr
    assert (
        (tmp_path / "b.yaml").read_text().startswith("course: week-3\ntopic: rl/value-iteration\n")
    )
    assert mlquiz("validate", "b.yaml").returncode == 0
    session = mlquiz("practice", "--bank", "b.yaml", "--type", "numeric", input="2.45\n")
    assert (session.returncode, "Mean?" in session.stdout) == (0, True)


def test_import_overwrites_only_with_force_and_never_its_input(mlquiz, gift, tmp_path):
    bank = tmp_path / "b.yaml"
    bank.write_text(GIFT)
    unforced_result = mlquiz("import", gift, "-o", bank)
    assert (unforced_result.returncode, "--force" in unforced_result.stderr) == (1, True)
    assert mlquiz("import", bank, "--from", "gift", "-o", bank, "--force").returncode == 1
    assert bank.read_text() == GIFT
    assert mlquiz("import", gift, "-o", bank, "--force").returncode == 0
    assert "type: numeric" in bank.read_text()


@pytest.mark.parametrize(
    ("name", "content", "options", "exit_code", "message"),
    [
        ("a.gift", "Pair. {=a -> 1 =b -> 2}", [], 1, "no question could be imported"),
        ("a.gift", "", [], 1, "no question could be imported"),
        ("a.gift", None, [], 1, "a.gift"),
        ("a.txt", GIFT, [], 2, "--from"),
        ("a.txt", GIFT, ["--from", "gif"], 2, "gift?"),
        ("a.gift", GIFT, ["--key", "text"], 2, "tables"),
        ("a.gift", GIFT, ["--column", "prompt=1"], 2, "tables"),
        ("a.gift", GIFT, ["--encoding", "hex"], 2, "not a text encoding"),
        ("a.csv", "P?,x", ["--column", "prompt"], 2, "ROLE=COLUMN"),
        ("a.csv", "P?,x", ["--column", "promt=1"], 2, "no role"),
        ("a.csv", "P?,x", ["--column", "prompt=0"], 2, "count from 1"),
        ("a.csv", "P?,x", ["--column", "id=1", "--column", "id=2"], 2, "only one column"),
        ("a.csv", "question,A,B,C,answer\nP?,x,y,z,1", [], 1, "--key from-0 or --key from-1"),
    ],
)
def test_failed_import_writes_no_output(
    mlquiz, tmp_path, name, content, options, exit_code, message
):
    if content is not None:
        (tmp_path / name).write_text(content)
    result = mlquiz("import", name, "-o", "b.yaml", *options)
    assert result.returncode == exit_code
    assert message in result.stderr
    assert not (tmp_path / "b.yaml").exists()


def test_key_option_resolves_ambiguous_keys(mlquiz, tmp_path):
    (tmp_path / "a.csv").write_text("question,A,B,C,answer\nP?,p,q,r,1")
    assert mlquiz("import", "a.csv", "-o", "b.yaml", "--key", "from-0").returncode == 0
    assert "text: q\n        correct: true" in (tmp_path / "b.yaml").read_text()


def test_heading_error_prints_command_that_imports_the_table(mlquiz, tmp_path):
    text = "Вопрос;Вариант 1;Вариант 2;Ключ\nПотеря?;log;hinge;2"
    (tmp_path / "week 3.csv").write_text(text, encoding="cp1251")
    options = ["-o", "b.yaml", "--encoding", "cp1251", "--key", "from-1", "--course", "ml"]
    result = mlquiz("import", "week 3.csv", *options)
    assert (result.returncode, "4: Ключ" in result.stderr) == (1, True)
    assert mlquiz(*shlex.split(result.stderr.splitlines()[-1])[1:]).returncode == 0
    bank_text = (tmp_path / "b.yaml").read_text()
    assert bank_text.startswith("course: ml\n")
    assert "text: hinge\n        correct: true" in bank_text


def test_import_reports_detected_encoding(mlquiz, tmp_path):
    (tmp_path / "a.csv").write_text("question,answer\nIs it naïve?,true", encoding="cp1252")
    result = mlquiz("import", "a.csv", "-o", "b.yaml")
    assert "a.csv: warning: decoded as Windows-1252" in result.stderr
    assert "Is it naïve?" in (tmp_path / "b.yaml").read_text()
