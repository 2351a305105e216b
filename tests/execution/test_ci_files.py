"""The pre-commit hooks and the sample workflow, which run in other people's repositories."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


def read_project_file(relative_path):
    return (ROOT / relative_path).read_text(encoding="utf-8")


def test_pre_commit_hooks_request_the_required_python_version():
    requirement = tomllib.loads(read_project_file("pyproject.toml"))["project"]["requires-python"]
    hooks = yaml.safe_load(read_project_file(".pre-commit-hooks.yaml"))
    assert {hook["language_version"] for hook in hooks} == {requirement.replace(">=", "python")}


def test_workflow_contains_the_documented_install_source_line():
    workflow = read_project_file(".github/workflows/banks.yml")
    assert "${{" not in workflow  # A fork's pull request gets no variables or secrets.
    assert 'MLQUIZ_SOURCE: ".[torch]"' in workflow
    assert 'MLQUIZ_SOURCE: ".[torch]"' in read_project_file("docs/authoring.md")
