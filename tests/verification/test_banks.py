import json
import os
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.discovery import get_lock_path
from mlquiz.bank.loader import load_file
from mlquiz.errors import MlquizError
from mlquiz.questions.hashing import compute_lock_hash

pytestmark = pytest.mark.usefixtures("use_shared_pool")
FAST_IDS = ("exact", "sampled", "pick", "fixed-number", "drawn-number", "bug")


@pytest.fixture
def bank(write_valid_bank, verify):
    path = write_valid_bank(*FAST_IDS)
    assert verify(path).diagnostics == []
    return path


def replace_text(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def edit_lock_value(bank, question, name, change):
    lock = json.loads(get_lock_path(bank).read_text())
    values = lock["questions"][question]["values"][0]
    values[name] = change(values[name])
    get_lock_path(bank).write_text(json.dumps(lock))


def list_rules(report):
    return [(diagnostic.id, diagnostic.rule) for diagnostic in report.diagnostics]


def test_unchanged_bank_starts_no_worker(bank, verify, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr("subprocess.Popen", None)
    report = verify(bank)
    assert (report.diagnostics, report.timings, report.written_paths) == ([], [], [])


def test_unchanged_bank_is_reparsed_only_with_check(bank, verify, monkeypatch):
    parsed = []
    monkeypatch.setattr(
        "mlquiz.bank.validation.load_file", lambda *file: parsed.append(file[0]) or load_file(*file)
    )
    cached = verify(bank)
    assert parsed == []
    assert verify(bank, check=True).questions == cached.questions
    assert parsed == [bank]


def test_wrong_key_with_same_size_and_timestamp_fails_every_run(bank, verify):
    stat = bank.stat()
    replace_text(bank, "y < 0", "y > 0")
    os.utime(bank, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    first = verify(bank).diagnostics
    assert {diagnostic.id for diagnostic in first} == {"pick"}
    assert verify(bank).diagnostics == first


def test_edit_reruns_one_question_and_changes_one_lock_line(bank, verify):
    before = get_lock_path(bank).read_text().split("\n")
    replace_text(bank, "y < 0", "y < -0.5")
    assert [name for _, name in verify(bank).timings] == ["pick"]
    after = get_lock_path(bank).read_text().split("\n")
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1


@pytest.mark.parametrize(
    ("old", "new", "rerun"),
    [
        ("Only tanh keeps the sign.", "The others are positive.", []),
        ("<<buggy.error:.1f>>", "<<fixed.means:.1f>>", ["bug"]),
        ("is negative at", "is positive at", ["pick"]),
        ("text: square", "text: cube", ["pick"]),
        ("text: standard normal", "text: Gaussian", ["sampled"]),
        ("tolerance: 0.005", "tolerance: 0.004", ["drawn-number"]),
        ("[0, 5, 9]", "[0, 5, 8]", ["bug"]),
        ("import accuracy_score", "import accuracy_score, f1_score", sorted(FAST_IDS)),
    ],
)
def test_edit_reruns_dependent_questions(bank, verify, old, new, rerun):
    replace_text(bank, old, new)
    assert sorted(name for _, name in verify(bank).timings) == rerun


def test_check_reruns_everything_and_writes_nothing(bank, verify):
    before = get_lock_path(bank).read_bytes()
    replace_text(bank, "y < 0", "y < -0.5")
    report = verify(bank, check=True)
    assert len(report.timings) == len(FAST_IDS)
    assert list_rules(report) == [("pick", "stale-lock")]
    assert get_lock_path(bank).read_bytes() == before


def test_check_fails_on_missing_lock(write_valid_bank, verify):
    path = write_valid_bank("exact")
    assert list_rules(verify(path, check=True)) == [(None, "missing-lock")]
    assert not get_lock_path(path).exists()


@pytest.mark.parametrize(
    ("question", "name", "change", "is_rejected"),
    [
        ("drawn-number", "answer", lambda key: key + 0.006, True),
        ("drawn-number", "answer", lambda key: key + 1e-7, False),
        ("drawn-number", "right", lambda count: count + 1, True),
        ("sampled", "mean", lambda mean: mean * 1.1, True),
        ("sampled", "mean", lambda mean: mean * 1.03, False),
        ("exact", "rank", lambda rank: rank + 1, True),
        ("bug", "error", lambda error: error * 2, True),
    ],
)
def test_check_compares_stored_values_with_recomputed_values(
    bank, verify, question, name, change, is_rejected
):
    edit_lock_value(bank, question, name, change)
    assert list_rules(verify(bank, check=True)) == [(question, "wrong-lock")] * is_rejected
    verify(bank, rerun_all=True)
    assert verify(bank, check=True).diagnostics == []


def test_check_detects_wrong_key_despite_matching_hash(bank, verify):
    replace_text(bank, "answer: false", "answer: true")
    catalog = open_catalog([bank])
    lock = json.loads(get_lock_path(bank).read_text())
    loaded = load_file(bank, bank.read_bytes())
    lock["questions"]["exact"]["hash"] = compute_lock_hash(
        loaded.questions[0], loaded.metadata.setup
    )
    get_lock_path(bank).write_text(json.dumps(lock))
    assert catalog.entries[0].evidence == "unverified"
    assert list_rules(verify(bank, check=True)) == [("exact", "wrong-key")]


def test_additional_seeds_do_not_change_lock(bank, verify):
    assert verify(bank, seed_count=35).written_paths == []


def test_removed_question_is_deleted_from_lock(bank, write_valid_bank, verify):
    write_valid_bank("exact")
    assert list_rules(verify(bank, check=True)) == [(None, "stale-lock")]
    verify(bank)
    assert list(json.loads(get_lock_path(bank).read_text())["questions"]) == ["exact"]


def test_invalid_yaml_preserves_lock_entries(bank, verify):
    before = get_lock_path(bank).read_bytes()
    for old, new in (("claim: y < 0", "clam: y < 0"), ("clam: y < 0", "claim: [y < 0")):
        replace_text(bank, old, new)
        assert verify(bank).diagnostics
        assert get_lock_path(bank).read_bytes() == before


def test_bank_without_code_has_no_lock(write_bank, verify):
    path = write_bank("- {id: a, type: open, prompt: Why?, answer: Because.}")
    assert verify(path).diagnostics == verify(path, check=True).diagnostics == []
    assert not get_lock_path(path).exists()


@pytest.mark.parametrize(
    "content",
    [
        "<<<<<<< HEAD\n{",
        "[]",
        '{"format": 1, "questions": {"a": 1}}',
        "{}",
        "not JSON",
        "\0" * 99,
        '{\n  "format": 1,\n  "libr',
        '{"formt": 1, "libraries": {}, "questions": {}}',
        '{\n  "format": 1,\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}',
    ],
)
def test_corrupt_lock_is_reported_and_rebuilt(bank, verify, content):
    before = get_lock_path(bank).read_bytes()
    get_lock_path(bank).write_text(content)
    assert {entry.evidence for entry in open_catalog([bank]).entries} == {"unverified"}
    assert list_rules(verify(bank, check=True)) == [(None, "wrong-lock")]
    verify(bank)
    assert get_lock_path(bank).read_bytes() == before


def test_newer_lock_format_is_rejected(bank, verify):
    replace_text(get_lock_path(bank), '"format": 1', '"format": 2')
    with pytest.raises(MlquizError, match="newer mlquiz"):
        verify(bank)


def test_bom_and_crlf_keep_lock_current(bank, verify):
    for path in (bank, get_lock_path(bank)):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert verify(bank).timings == []


def test_format_1_lock_stays_current(write_valid_bank):
    path = write_valid_bank()
    shutil.copy(Path(__file__).with_name("valid.lock.json"), get_lock_path(path))
    assert {entry.evidence for entry in open_catalog([path]).entries} == {"computed", "tested"}


UNRELATED_FILES = [
    (Path(__file__).parents[1] / "golden/format-1" / name).read_text(encoding="utf-8")
    for name in ("report.json", "history.jsonl", "list.json")
] + [
    '{"lockfileVersion": 3, "packages": {}}',
    '{"version": 3, "libraries": {}}',
    '{"format": 2, "tool": "other"}',
    '{"questions": [{"prompt": "P"}]}',
    "# Notes\n\nWeek 1\n",
]


@pytest.mark.parametrize("content", UNRELATED_FILES, ids=range(len(UNRELATED_FILES)))
@pytest.mark.parametrize("has_code", [True, False])
def test_unrelated_file_at_lock_path_is_preserved(write_bank, verify, content, has_code):
    answer = "1 + 1, tolerance: 0" if has_code else "2"
    path = write_bank(f"- {{id: a, type: numeric, prompt: P, answer: {answer}, explanation: E}}")
    get_lock_path(path).write_text(content, encoding="utf-8")
    with pytest.raises(MlquizError, match=r"bank\.lock\.json is not an mlquiz lock") as raised:
        verify(path)
    assert raised.value.remedy.startswith("Rename")
    assert get_lock_path(path).read_text(encoding="utf-8") == content
    assert len(open_catalog([path]).entries) == 1


def set_locked_numpy_version(bank, numpy_version):
    replace_text(
        get_lock_path(bank), f'"numpy": "{version("numpy")}"', f'"numpy": "{numpy_version}"'
    )


def assert_names_numpy_versions(diagnostic):
    assert diagnostic.rule == "wrong-lock"
    summary = diagnostic.message.split("\n")[0]
    assert "numpy 1.0.0" in summary and f"numpy {version('numpy')}" in summary
    assert "scipy" not in summary and "key" not in summary + diagnostic.remedy
    assert "numpy==1.0.0" in diagnostic.remedy and "verify --all" in diagnostic.remedy


def test_changed_value_after_library_upgrade_names_both_versions(bank, verify):
    set_locked_numpy_version(bank, "1.0.0")
    assert verify(bank, check=True).diagnostics == []
    edit_lock_value(bank, "drawn-number", "right", lambda count: count + 1)
    (diagnostic,) = verify(bank, check=True).diagnostics
    assert_names_numpy_versions(diagnostic)


@pytest.mark.parametrize("settings", [{"check": True}, {"rerun_all": True}])
def test_failure_after_library_upgrade_names_both_versions(bank, verify, settings):
    # A current hash with a failing claim simulates a library whose results have changed.
    replace_text(bank, "answer: false", "answer: true")
    loaded = load_file(bank, bank.read_bytes())
    lock = json.loads(get_lock_path(bank).read_text())
    replace_text(
        get_lock_path(bank),
        lock["questions"]["exact"]["hash"],
        compute_lock_hash(loaded.questions[0], loaded.metadata.setup),
    )
    set_locked_numpy_version(bank, "1.0.0")
    (diagnostic,) = verify(bank, **settings).diagnostics
    assert_names_numpy_versions(diagnostic)


def test_edited_key_after_library_upgrade_is_wrong_key(bank, verify):
    set_locked_numpy_version(bank, "1.0.0")
    replace_text(bank, "answer: false", "answer: true")
    assert list_rules(verify(bank)) == [("exact", "wrong-key")]


def test_lock_keeps_library_versions_until_every_entry_is_recomputed(bank, verify):
    set_locked_numpy_version(bank, "1.0.0")
    for old, new, rerun_all, expected in [
        ("y < 0", "y < -0.5", False, "1.0.0"),
        ("y < -0.5", "y < 0", True, version("numpy")),
    ]:
        replace_text(bank, old, new)
        assert verify(bank, rerun_all=rerun_all).written_paths
        assert json.loads(get_lock_path(bank).read_text())["libraries"]["numpy"] == expected
