"""Times whole processes. It imports little, since a child's peak memory starts at its parent's."""

import os
import select
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

MLQUIZ = str(Path(sys.executable).with_name("mlquiz"))
TRIVIAL_TYPER = (sys.executable, "-c", "import typer\ndef main(): print('hello')\ntyper.run(main)")
_READING_SECONDS = 0.5  # Seconds that the learner spends on the first question.
_KEY_PRESS_COUNT = 30

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled only once.


class Measurement(NamedTuple):
    seconds: float
    mebibytes: float


def run_command(command: Sequence[str | Path], expected_status: int = 0) -> Measurement:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with child.stderr:
        error_text = child.stderr.read().decode()
    mebibytes = _wait_for_peak_memory(child)
    if child.returncode != expected_status:
        sys.exit(f"{command} ended with {child.returncode}:\n{error_text}")
    return Measurement(time.perf_counter() - start, mebibytes)


def time_first_question(command: Sequence[str | Path]) -> Measurement:
    """Return the time until the first screen is complete, and the peak memory until then."""
    start = time.perf_counter()
    session = TerminalSession(command)
    seconds = time.perf_counter() - start
    return Measurement(seconds, session.terminate_process())


def time_key_press(command: Sequence[str | Path]) -> Measurement:
    """Return the median latency from a key press to its verdict, and the peak memory."""
    session = TerminalSession([*command, "--type", "true_false", "-n", str(_KEY_PRESS_COUNT + 1)])
    time.sleep(_READING_SECONDS)
    latencies = []
    for _ in range(_KEY_PRESS_COUNT):
        latencies.append(session.press_key(b"t", b"enter"))
        session.press_key(b"\r", b"true")
    return Measurement(median(latencies), session.terminate_process())


class TerminalSession:
    def __init__(self, command: Sequence[str | Path], ready_text: bytes = b"help") -> None:
        self._terminal, child_terminal = os.openpty()
        termios.tcsetwinsize(child_terminal, (24, 80))
        env = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"}
        self._child = subprocess.Popen(
            command, stdin=child_terminal, stdout=child_terminal, stderr=child_terminal, env=env
        )
        os.close(child_terminal)
        self.wait_for_text(ready_text)

    def press_key(self, key: bytes, expected: bytes) -> float:
        while select.select([self._terminal], [], [], 0.01)[0]:
            os.read(self._terminal, 65536)
        start = time.perf_counter()
        os.write(self._terminal, key)
        self.wait_for_text(expected)
        return time.perf_counter() - start

    def terminate_process(self) -> float:
        self._child.terminate()
        try:
            while os.read(self._terminal, 65536):
                pass
        except OSError:  # Linux raises EIO once the child has closed the pseudo-terminal.
            pass
        os.close(self._terminal)
        return _wait_for_peak_memory(self._child)

    def wait_for_text(self, expected: bytes) -> None:
        """`expected` should be in the last row to be drawn, such as the key legend."""
        output = b""
        while expected not in output:
            output += os.read(self._terminal, 65536)


def _wait_for_peak_memory(child: subprocess.Popen) -> float:
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / 1024
