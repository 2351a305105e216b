"""No checked question passes with a wrong key."""

import shutil

import pytest
import yaml

from mlquiz.bank.discovery import BUNDLED_DIRECTORY, get_lock_path
from mlquiz.execution.requirements import find_missing_modules
from mlquiz.questions.edits import Fix
from mlquiz.verification.banks import VerificationRun, VerificationSettings

FILES = sorted({*BUNDLED_DIRECTORY.rglob("*.yaml")} - {*BUNDLED_DIRECTORY.glob("blueprints/*")})


def get_fields(node):
    return {key.value: value for key, value in node.value}


def make_scalar(text):
    return yaml.ScalarNode("tag:yaml.org,2002:str", text)


def remove_fields(node, *names):
    node.value = [pair for pair in node.value if pair[0].value not in names]


def apply_edit(source, edit_node):
    fields = get_fields(edit_node)
    return Fix(**{name: fields[name].value for name in ("replace", "with")}).apply_edit(source)


def replace_key(question):
    """Change the key by editing YAML nodes, which preserves the other scalars."""
    fields = get_fields(question)
    question_type = fields["type"].value
    if question_type == "true_false":
        fields["answer"].value = "false" if fields["answer"].value == "true" else "true"
    elif question_type == "numeric":
        fields["answer"].value = f"({fields['answer'].value}) * 1.5 + 1"
        fields["answer"].tag, fields["answer"].style = "tag:yaml.org,2002:str", "'"
        if "tolerance" not in fields:
            question.value.append((make_scalar("tolerance"), make_scalar("1%")))
    elif question_type == "formula":
        fields["answer"].value = f"1.5 ({fields['answer'].value})"
        fields["answer"].tag, fields["answer"].style = "tag:yaml.org,2002:str", "'"
    elif question_type == "choice":
        options = fields["options"].value
        correct_fields = [
            [pair for pair in option.value if pair[0].value == "correct"] for option in options
        ]
        for option, correct_field in zip(
            options, [*correct_fields[1:], correct_fields[0]], strict=True
        ):
            option.value = [
                pair for pair in option.value if pair[0].value != "correct"
            ] + correct_field
    elif question_type == "code":
        fields["solution"].value = apply_edit(
            fields["solution"].value, fields["wrong_solutions"].value[0]
        )
        remove_fields(question, "wrong_solutions", "equivalent")
    else:
        remove_fields(question, "equivalent")  # Its edits apply to the fixed code.
        fix, wrong = fields["fix"], fields["wrong_fixes"].value[0]
        why = [pair for pair in wrong.value if pair[0].value == "why"]
        fix.value, wrong.value = [pair for pair in wrong.value if pair not in why], fix.value + why


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_verify_names_every_flipped_key(file, bundled_questions, tmp_path):
    root = yaml.compose(file.read_text(encoding="utf-8"), yaml.CSafeLoader)
    requires = get_fields(root).get("requires")
    if requires and (missing := find_missing_modules(node.value for node in requires.value)):
        pytest.skip(f"{', '.join(missing)} is not installed")
    checked_ids = {
        loaded.question.id for loaded in bundled_questions if loaded.question.is_checked()
    }
    flipped_ids = set()
    for question in get_fields(root)["questions"].value:
        if (name := get_fields(question)["id"].value) in checked_ids:
            replace_key(question)
            flipped_ids.add(name)
    bank = tmp_path / file.name
    bank.write_text(yaml.serialize(root, Dumper=yaml.CSafeDumper, width=10**6), encoding="utf-8")
    shutil.copy(get_lock_path(file), tmp_path)

    verification = VerificationRun([bank], VerificationSettings(time_limit=3, runs_mutants=False))
    assert len(verification.pending_paths) == len(flipped_ids), (
        "a flipped key must pass static validation"
    )
    diagnostics = verification.verify_banks().diagnostics
    assert {item.id for item in diagnostics if item.severity == "error"} == flipped_ids
