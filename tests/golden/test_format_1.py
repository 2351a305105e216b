"""Files written by mlquiz 0.1.0 open whole, and its JSON outputs keep their keys and values.

`format-1/` stands for what users have on disk. Never regenerate it to make a test pass.
"""

import json
import shutil
from pathlib import Path

import pytest

GOLDEN_DIRECTORY = Path(__file__).with_name("format-1")
BANK = ("--bank", "bank.yaml")
RECORDING_TIME = "2026-11-10T10:00+01:00"
# The values of these keys are prose for a person, which may be reworded.
PROSE_KEYS = ("message", "remedy", "why")


@pytest.fixture
def run_json(mlquiz, tmp_path, set_clock):
    shutil.copytree(GOLDEN_DIRECTORY, tmp_path, dirs_exist_ok=True)
    set_clock(RECORDING_TIME)
    return lambda *arguments: json.loads(mlquiz(*arguments).stdout)


@pytest.fixture
def database(home):
    home.mkdir()
    return Path(shutil.copy(GOLDEN_DIRECTORY / "history.sqlite3", home))


def read_golden(file_name):
    return json.loads((GOLDEN_DIRECTORY / file_name).read_text(encoding="utf-8"))


def read_json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_superset(actual, expected, path="$"):
    """`actual` may add object keys; every value in `expected` must keep its type and value."""
    assert type(actual) is type(expected), path
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in actual, f"{path}.{key}"
            if key in PROSE_KEYS:
                assert isinstance(actual[key], str) and actual[key], f"{path}.{key}"
            else:
                assert_superset(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            assert_superset(*pair, f"{path}[{index}]")
    else:
        assert actual == expected, path


@pytest.mark.parametrize(
    ("file_name", "arguments"),
    [
        ("list.json", ("list", *BANK, "--json")),
        ("stats.json", ("stats", *BANK, "--json")),
        ("flags.json", ("flags", "--json")),
        ("validate.json", ("validate", "faulty.yaml", "--format", "json")),
        ("verify.json", ("verify", "--check", "--trust", "faulty.yaml", "--format", "json")),
    ],
)
def test_json_output_keeps_released_keys_and_values(run_json, database, file_name, arguments):
    assert_superset(run_json(*arguments), read_golden(file_name))


def test_schema_keeps_every_released_field(run_json):
    def list_fields(schema):
        branches = schema["properties"]["questions"]["items"]["allOf"]
        return {(name,) for name in schema["properties"]} | {
            (branch["if"]["properties"]["type"]["const"], name)
            for branch in branches
            for name in schema["$defs"][branch["then"]["$ref"].split("/")[-1]]["properties"]
        }

    assert list_fields(run_json("schema")) >= list_fields(read_golden("schema.json"))


def test_lock_has_no_stale_entry_and_is_not_rewritten(run_json, mlquiz, tmp_path):
    assert run_json("verify", "--check", "--trust", "bank.yaml", "--format", "json") == []
    assert ", 0 run: no problems" in mlquiz("verify", "bank.yaml").stdout
    lock = "bank.lock.json"
    assert (tmp_path / lock).read_bytes() == (GOLDEN_DIRECTORY / lock).read_bytes()


def test_paused_exam_resumes_with_its_responses(run_json, mlquiz, database, tmp_path):
    mlquiz("exam", "--resume", "--report", "actual.json", input="q\n")
    report = json.loads((tmp_path / "actual.json").read_text(encoding="utf-8"))
    assert_superset(report, read_golden("report.json"))
    assert_superset(run_json("stats", *BANK, "--json"), read_golden("stats-after-exam.json"))


def test_history_export_imports_to_the_same_statistics(run_json, mlquiz):
    assert mlquiz("history", "import", "history.jsonl").returncode == 0
    assert_superset(run_json("stats", *BANK, "--json"), read_golden("stats.json"))


def test_history_export_adds_nothing_to_its_own_database(run_json, mlquiz, database):
    assert "Added 0 events" in mlquiz("history", "import", "history.jsonl").stdout


def test_history_export_keeps_every_released_event_field(run_json, mlquiz, database, tmp_path):
    mlquiz("history", "export", "actual.jsonl")
    actual, expected = (
        read_json_lines(tmp_path / name) for name in ("actual.jsonl", "history.jsonl")
    )
    card_ids = {line["id"] for line in actual if line["kind"] == "card"}
    assert {line["card"] for line in actual if line["kind"] == "answer"} == card_ids
    assert len(card_ids) == sum(line["kind"] == "card" for line in expected)
    # A card id is the hash of the card's JSON, so it depends on the history version.
    assert_superset(
        [line | {"card": ""} for line in actual if "at" in line],
        [line | {"card": ""} for line in expected if "at" in line],
    )


def test_practice_reports_no_changed_key_for_old_answers(run_json, mlquiz, database):
    mlquiz("flags", "--clear", read_golden("flags.json")[0]["question"])
    output = ""
    for question_type, responses in {
        "true_false": "t\n",
        "choice": "a\n",
        "numeric": "1\n",
        "code_bug": "1\n",
        "open": "\ny\n",
    }.items():
        output += mlquiz("practice", *BANK, "--type", question_type, input=responses * 9).stdout
    assert output.count("Evidence:") >= len(read_golden("list.json"))
    assert "has been changed" not in output
