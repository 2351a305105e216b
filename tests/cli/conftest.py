import os
import shlex
import signal
import sys
from functools import partial

import pytest
from pexpect.popen_spawn import PopenSpawn

from tests.terminal_driver import TIMEOUT_SECONDS, TerminalDriver, build_command


@pytest.fixture
def start_terminal():
    processes = []

    def start_driver(*arguments, **options):
        processes.append(TerminalDriver(arguments, **options))
        return processes[-1]

    yield start_driver
    for process in processes:
        process.child.close(force=True)


@pytest.fixture
def start_piped():
    """Returns a function that starts a session whose stdin pipe stays open."""
    # Tests run as a background job ignore Ctrl-C, and the session would inherit that.
    restore_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"timeout": TIMEOUT_SECONDS, "encoding": "utf-8", "preexec_fn": restore_sigint}
    processes = []

    def start_process(*arguments, env=None):
        processes.append(
            PopenSpawn(build_command(*arguments), env=os.environ | (env or {}), **options)
        )
        return processes[-1]

    yield start_process
    for process in processes:
        with process.proc:
            process.proc.kill()
            process.sendeof()
            process.read()  # Lets the reading thread end before its pipe is closed.


@pytest.fixture
def write_verified_bank(write_bank, mlquiz):
    def write_and_verify(questions):
        bank = write_bank(questions)
        result = mlquiz("verify", bank, "--trust")
        assert result.returncode == 0, result.stdout + result.stderr
        return bank

    return write_and_verify


@pytest.fixture
def make_editor_env(tmp_path):
    """Returns a function that builds a VISUAL which applies the first matching replacement."""
    script = tmp_path / "my editor.py"
    script.write_text(
        "import sys, pathlib\n"
        "*edits, name = sys.argv[1:]\n"
        "text = pathlib.Path(name).read_text()\n"
        "old, new = next(pair for pair in zip(edits[::2], edits[1::2]) if pair[0] in text)\n"
        "pathlib.Path(name).write_text(text.replace(old, new))\n"
    )
    return lambda *edits: {"VISUAL": shlex.join([sys.executable, str(script), *edits])}
