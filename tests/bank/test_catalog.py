import os

import pytest

from mlquiz import processes
from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.validation import load_paths, validate_paths
from mlquiz.errors import MlquizError

BANK = """
- {id: a, type: true_false, prompt: Is it 1?, answer: yes, explanation: E}
- {id: b, type: numeric, prompt: <<x>>?, draw: x = rng.random(), answer: x, tolerance: 1%}
"""


def load_snapshot(path):
    catalog = open_catalog([path])
    variants = [catalog.load_variants(entry) for entry in catalog.entries]
    banks, report = load_paths([path], use_cache=True)
    assert report == validate_paths([path])
    return catalog.entries, variants, ([bank.questions for bank in banks], report)


def test_question_without_required_lock_entry_has_no_variants(write_bank):
    catalog = open_catalog([write_bank(BANK)])
    assert [entry.variant_count for entry in catalog.entries] == [1, 0]
    assert "mlquiz verify" in catalog.describe_unavailable(catalog.entries[1:])


def test_open_catalog_detects_edit_with_same_size_and_timestamp(write_bank):
    path = write_bank(BANK)
    (before, _), _, _ = load_snapshot(path)
    stat = path.stat()
    path.write_text(path.read_text().replace("answer: yes", "answer: no "))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    (after, _), ((variant,), _), _ = load_snapshot(path)
    assert variant.parts[0].interaction.answer is False
    assert after.answer_hash != before.answer_hash


@pytest.mark.parametrize(
    "corrupt_file",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"Is it 1", b"Is it 2")),
        lambda file: (file.unlink(), file.mkdir()),
    ],
)
@pytest.mark.parametrize("cache_kind", ["items", "entries", "checks"])
def test_open_catalog_rebuilds_corrupt_cache_file(write_bank, home, corrupt_file, cache_kind):
    path = write_bank(BANK)
    expected = load_snapshot(path)
    files = list((home / "cache" / cache_kind).iterdir())
    assert len(files) == (2 if cache_kind == "checks" else 1)  # validate and verify keep one each.
    for file in files:
        corrupt_file(file)
    assert load_snapshot(path) == expected


def test_open_catalog_ignores_unwritable_cache(write_bank, home):
    path = write_bank(BANK)
    home.mkdir()
    (home / "cache").write_text("a file where the directory should be")
    assert [entry.id for entry in load_snapshot(path)[0]] == ["a", "b"]


def test_open_catalog_reports_location_of_error(write_bank):
    with pytest.raises(MlquizError, match=r"bank\.yaml:4:\d+: unknown-field"):
        open_catalog([write_bank(BANK.replace("prompt: Is", "promt: Is"))])


def test_open_catalog_reads_each_bank_once_and_skips_other_yaml(write_bank, tmp_path):
    path = write_bank(BANK, "deep/BANK.YML")
    (tmp_path / "mkdocs.yml").write_text("site_name: Notes")
    write_bank(BANK, ".old/bank.yaml")
    assert len(open_catalog([tmp_path, path]).entries) == 2


def test_open_catalog_rejects_id_in_two_files(write_bank):
    with pytest.raises(MlquizError, match=r"one\.yaml and .*two\.yaml"):
        open_catalog([write_bank(BANK, "one.yaml"), write_bank(BANK, "two.yaml")])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")  # The test runner has threads.
def test_parallel_loading_matches_serial_results_and_errors(write_bank, home, monkeypatch):
    paths = [write_bank(BANK.replace("id: ", f"id: n{n}"), f"banks/{n}.yaml") for n in range(5)]
    serial_snapshot = load_snapshot(paths[0].parent)
    monkeypatch.setattr(processes, "BYTES_PER_PROCESS", 1)
    monkeypatch.setattr(processes, "get_cpu_count", lambda: 2)
    for cache_kind in ("entries", "checks"):
        for file in sorted((home / "cache" / cache_kind).iterdir())[:-2]:
            file.unlink()
    assert load_snapshot(paths[0].parent) == serial_snapshot
    for path in paths[2:]:
        path.write_text(path.read_text().replace("prompt: Is", "promt: Is"))
    with pytest.raises(MlquizError, match=r"2\.yaml has") as raised:
        open_catalog([paths[0].parent])
    assert "mlquiz validate" in raised.value.remedy
