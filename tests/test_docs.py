"""The examples in the manual run as written."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
AUTHORING = "".join(
    (ROOT / "docs" / name).read_text(encoding="utf-8")
    for name in ("authoring.md", "question-types.md")
)


def extract_code_blocks(language):
    matches = re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", AUTHORING)
    return [textwrap.dedent(block) for block in matches]


def test_authoring_walkthrough_writes_lock_file(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["sh", "-e", "-c", "".join(extract_code_blocks("sh"))],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        input=b"",
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "banks/week1.lock.json").exists()


def test_authoring_examples_pass_strict_verify(mlquiz, write_bank):
    result = mlquiz("verify", "--strict", write_bank("".join(extract_code_blocks("yaml"))))
    assert "13 questions (6 computed, 1 tested, 6 reasoned), 8 run: no problems." in result.stdout


def test_bank_workflow_runs_documented_command():
    workflow = yaml.safe_load((ROOT / ".github/workflows/banks.yml").read_text())
    assert f"{workflow['jobs']['verify']['steps'][-1]['run']}\n" in extract_code_blocks("sh")


def test_pre_commit_hooks_reject_invalid_bank(mlquiz, write_bank):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    for answer, exit_status in (("answer: A", 0), ("anser: A", 1)):
        write_bank(f"- {{id: a, type: open, prompt: P, {answer}}}", "banks/a.yaml")
        commands = [[*shlex.split(hook["entry"])[1:], *hook["args"]] for hook in hooks]
        assert [mlquiz(*command).returncode for command in commands] == [exit_status, exit_status]


def test_relative_links_name_existing_files():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        prose = re.sub(r"`[^`\n]+`", "code", page.read_text(encoding="utf-8"))
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
