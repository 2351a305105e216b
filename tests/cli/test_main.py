"""Behaviour common to all commands: help, broken pipes, and startup without POSIX modules."""

import os
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from mlquiz import __version__
from mlquiz.cli.main import COMMANDS, app

STATEMENT = "- {id: a, type: true_false, prompt: P, answer: true, explanation: E}"
POSIX_ONLY = "curses fcntl grp pty pwd readline resource termios tty py_landlock pyseccomp".split()


@pytest.mark.parametrize("command", ["", *COMMANDS, "history export", "history import"])
def test_help_fits_80_columns_and_has_valid_examples(command):
    def get_help(*words):
        result = CliRunner().invoke(app, [*words, "--help"], env={"COLUMNS": "80"})
        assert result.exit_code == 0, result.output
        return result.output

    page = get_help(*command.split())
    assert max(map(len, page.splitlines())) <= 80
    assert not any(line.endswith("...") for line in page.splitlines()[1:])
    examples = page.partition("Examples:\n")[2].splitlines()
    assert examples
    for example in examples:
        assert example.split()[: 1 + len(command.split())] == ["mlquiz", *command.split()]
        get_help(*shlex.split(example)[1:])  # An unknown option is refused even beside --help.


def test_main_prints_version_and_suggests_misspelt_command(mlquiz):
    assert mlquiz("--version").stdout == f"mlquiz {__version__}\n"
    misspelt = mlquiz("practise")
    assert misspelt.returncode == 2
    assert "'practice'" in misspelt.stderr


@pytest.mark.parametrize("command", ["--help", "list", "show", "schema", "practice", "exam"])
def test_command_prints_no_error_on_broken_pipe(write_bank, command):
    read_fd, write_fd = os.pipe()
    os.close(read_fd)
    result = subprocess.run(
        [sys.executable, "-m", "mlquiz", command],
        input=b"t\n",
        stdout=write_fd,
        stderr=subprocess.PIPE,
        env=os.environ | {"MLQUIZ_BANKS": str(write_bank(STATEMENT))},
    )
    os.close(write_fd)
    assert result.stderr == b""


@pytest.mark.parametrize("command", ["practice", "exam --timed", "stats", "verify bank.yaml", "-h"])
def test_command_runs_without_posix_only_modules(write_bank, command):
    script = f"""
import os, signal, sys
sys.modules.update(dict.fromkeys({POSIX_ONLY}))
for name in "fork killpg SIGHUP SIGKILL SIGALRM".split():
    for module in (os, signal):
        vars(module).pop(name, None)
from mlquiz.cli.main import main
main()
"""
    bank = write_bank(STATEMENT)
    result = subprocess.run(
        [sys.executable, "-c", script, *command.split()],
        input=b"t\n",
        capture_output=True,
        cwd=bank.parent,
        env=os.environ | {"MLQUIZ_BANKS": str(bank)},
    )
    assert (result.returncode, result.stderr) == (0, b"")
