"""new, schema, validate and verify, as an author runs them."""

import json

import jsonschema
import pytest
import yaml

UNEXPLAINED = "- {id: a, type: true_false, prompt: P, answer: true}\n"
MISSPELT = "- {id: b, type: open, prompt: '[/] $\\thetta$ 5%', answer: A}\n"


def test_starter_bank_passes_strict_verification(mlquiz, tmp_path):
    assert mlquiz("new", "banks/first.yaml").returncode == 0
    process = mlquiz("verify", "--strict", "--explain", "banks")
    assert process.returncode == 0
    assert "13 questions (5 computed, 2 tested, 6 reasoned), 8 run: no problems." in process.stdout
    for part in ("Slowest: ", "sample's mean", "sample's median", "after = 182", "after = 3"):
        assert part in " ".join(process.stdout.split())
    assert ", 0 run" in mlquiz("verify", "banks").stdout


def test_new_does_not_overwrite_existing_file(mlquiz, tmp_path):
    (tmp_path / "mine.yaml").write_text("mine")
    assert mlquiz("new", "mine.yaml").returncode == 1
    assert (tmp_path / "mine.yaml").read_text() == "mine"


def test_schema_accepts_starter_and_rejects_unknown_field(mlquiz, tmp_path):
    mlquiz("new", "first.yaml")
    schema = json.loads(mlquiz("schema").stdout)
    bank = yaml.safe_load((tmp_path / "first.yaml").read_text())
    jsonschema.validate(bank, schema)
    bank["questions"][2]["multipel"] = True
    with pytest.raises(jsonschema.ValidationError, match="multipel"):
        jsonschema.validate(bank, schema)


def test_warnings_fail_only_with_strict(mlquiz, write_bank):
    path = write_bank(UNEXPLAINED)
    assert [mlquiz("validate", *flag, path).returncode for flag in ([], ["--strict"])] == [0, 1]


@pytest.mark.parametrize("command", ["validate", "verify"])
def test_diagnostics_are_printed_as_text_json_and_annotations(mlquiz, write_bank, command):
    write_bank(UNEXPLAINED + MISSPELT, "a,b.yaml")
    text, as_json, github = (
        mlquiz(command, "a,b.yaml", "--format", output_format)
        for output_format in ("text", "json", "github")
    )
    assert text.returncode == as_json.returncode == github.returncode == 1
    assert "a,b.yaml:5:31: bad-tex: " in text.stdout
    assert [
        (row["file"], row["line"], row["id"], row["rule"], row["severity"])
        for row in json.loads(as_json.stdout)
    ] == [
        ("a,b.yaml", 4, "a", "no-explanation", "warning"),
        ("a,b.yaml", 5, "b", "bad-tex", "error"),
    ]
    warning, error, _ = github.stdout.splitlines()
    assert warning.startswith("::warning file=a%2Cb.yaml,line=4,col=3,title=no-explanation in a::")
    assert error.startswith("::error file=a%2Cb.yaml,line=5,")


@pytest.mark.parametrize("command", ["validate", "verify"])
def test_command_fails_when_no_bank_is_found(mlquiz, tmp_path, command):
    (tmp_path / "empty").mkdir()
    assert [mlquiz(command, *path).returncode for path in ([], ["empty"], ["typo"])] == [2, 1, 1]


def test_output_is_correct_in_ascii_locale(mlquiz, write_bank):
    path = write_bank("- {id: θ, type: true_false, prompt: Is θ naïve?, answer: true}")
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "[theta]" in mlquiz("validate", path, env=env).stdout
    (row,) = json.loads(mlquiz("list", "--json", "--bank", path, env=env).stdout)
    assert row["prompt"] == "Is θ naïve?"


def test_commands_other_than_verify_execute_no_bank_code(mlquiz, write_bank, tmp_path):
    path = write_bank(UNEXPLAINED)
    path.write_text(f"setup: open({str(tmp_path / 'ran')!r}, 'w')\n{path.read_text()}")
    for command in ("validate", "list --bank", "show --bank", "practice --bank"):
        assert mlquiz(*command.split(), path).returncode == 0
    assert not (tmp_path / "ran").exists()


def test_schema_declares_marks_as_positive_number(mlquiz):
    schema = json.loads(mlquiz("schema").stdout)["$defs"]["OpenQuestion"]["properties"]["marks"]
    validator = jsonschema.Draft202012Validator(schema)
    assert (schema["type"], schema["default"]) == ("number", 1)
    assert list(map(validator.is_valid, [0.5, 2, 0, -1, "1,5"])) == [
        True,
        True,
        False,
        False,
        False,
    ]
