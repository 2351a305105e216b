"""Small banks, and a driver that plays a real session through a pseudo-terminal."""

import os
import shlex
import sys
import time
from pathlib import Path
from tempfile import mkdtemp

import pexpect
import pyte

from mlquiz.files import get_history_path
from mlquiz.history.events import AnswerEvent, UndoEvent
from mlquiz.history.store import EventStore

TIMEOUT_SECONDS = 60  # Only a failing test reaches it.
ENTER, ESCAPE, DOWN, RIGHT, LEFT, END = "\r", "\x1b", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[F"
HOME, DELETE, BACKSPACE, TAB, F2 = "\x1b[H", "\x1b[3~", "\x7f", "\t", "\x1bOQ"


def format_paste(text):
    """Return `text` as a terminal sends it in bracketed paste mode."""
    return f"\x1b[200~{text}\x1b[201~"


def make_statements(count):
    return "".join(
        f"- {{id: s{n}, type: true_false, prompt: Statement {n} holds., answer: true, "
        f"explanation: Because of reason {n}.}}\n"
        for n in range(count)
    )


CHOICE = """
- id: primes
  type: choice
  multiple: true
  shuffle: false
  prompt: Which are prime?
  options:
    - {text: two, correct: true, why: It has two divisors.}
    - {text: four, why: It is a square.}
    - {text: five, correct: true}
  explanation: Count the divisors.
"""
NUMBER = """
- id: half
  type: numeric
  prompt: What is $\\theta$ if $2\\theta = 1$?
  answer: 0.5
  traps: [{value: 2, why: That is the reciprocal.}]
  explanation: Divide by two.
"""
OPEN = """
- id: why-split
  type: open
  prompt: Why hold data out?
  answer: Training error is optimistic.
  points: [Names the bias]
"""
BUG = """
- id: bug-uphill
  type: code_bug
  prompt: This should take one step downhill. Is a line wrong?
  setup: w, lr = 3.0, 0.25
  code: |
    g = 2 * w
    w = w + lr * g
  fix: {replace: w + lr, with: w - lr}
  wrong_fixes:
    - {replace: lr * g, with: g, why: That is a longer step uphill.}
  claim: w == 1.5
  explanation: Descent goes against the gradient.
"""
TWO_BUGS = """
- id: two-bugs
  type: code_bug
  prompt: This should measure a 3 by 5 rectangle. Which lines are wrong?
  code: |
    width, height = 3, 5
    area = width + height
    perimeter = 2 * (width - height)
  fixes:
    - {replace: width + height, with: width * height}
    - {replace: width - height, with: height + width}
  claim: (area, perimeter) == (15, 16)
  explanation: Multiply for the area, and add for the perimeter.
"""
STARTER = "def get_span(values):\n    ..."
SOLUTION = "def get_span(values):\n    return max(values) - min(values)"
# Each has the outputs of the solution or the wrong solution, but not its text.
PASSING_SOURCE = "def get_span(values):\n    return np.ptp(values)\n"
FAILING_SOURCE = "def get_span(values):\n    print('count', len(values))\n    return max(values)\n"
CRASHING_SOURCE = "def get_span(values):\n    return values[99]\n"
EXERCISE = """
- id: write-span
  type: code
  marks: 2
  prompt: Write `get_span(values)`, the length of the shortest interval that holds them.
  hints: [Two of the values matter.]
  starter: |
    def get_span(values):
        ...
  solution: |
    def get_span(values):
        return max(values) - min(values)
  tests:
    - {name: starts at zero, call: 'get_span([0, 4, 1])', expected: '4'}
    - {name: shifted, setup: 'values = [17, 12, 19]', call: get_span(values), expected: '7'}
  wrong_solutions:
    - {replace: ' - min(values)', with: '', why: The interval need not start at zero.}
  explanation: Subtract the extremes.
"""
DRAW = """
- id: negated
  type: numeric
  draw: n = rng.integers(100, 1000)
  prompt: Negate <<n>>.
  answer: -n
  tolerance: 0
  check: result = np.negative(n)
  explanation: Change the sign.
"""
HINTED_NUMBER = NUMBER + "  marks: 2.5\n  hints: [Isolate the unknown., Halve both sides.]\n"
EXPERIMENT = """
- id: grows
  type: true_false
  prompt: The powers of <<base>> grow.
  given: {base: 2}
  answer: true
  check: |
    steps = [1, 2, 3, 4]
    powers = [base**step for step in steps]
    last = powers[-1]
  claim: last > 1
  plot: {x: steps, y: [powers]}
  explanation: Each step multiplies by the base.
  twin: {given: {base: 0.5}}
"""


def read_answer_events():
    """Return each answer that has not been undone, oldest first."""
    with EventStore(get_history_path()) as store:
        undone = {undo.answer_id for undo in store.get_events(UndoEvent)}
        return [answer for answer in store.get_events(AnswerEvent) if answer.id not in undone]


def read_saved_answers():
    return [answer.is_correct for answer in read_answer_events()]


def find_missing_texts(output, *expected_texts):
    """Ignores line wrapping and indentation."""
    return [text for text in expected_texts if text not in " ".join(output.split())]


class ScriptedEditor:
    """A VISUAL that writes the next of `saves` at each launch, and then runs `shell_suffix`."""

    def __init__(self, directory, *saves, shell_suffix=""):
        self._directory = Path(mkdtemp(prefix="editor-", dir=directory))
        for index, save in enumerate(saves):
            content = save if isinstance(save, bytes) else save.encode()
            (self._directory / f"save-{index}").write_bytes(content)
        script = (
            'n=0; while [ -e "$0/opened-$n" ]; do n=$((n + 1)); done; cp "$1" "$0/opened-$n"; '
            f'[ ! -e "$0/save-$n" ] || cp "$0/save-$n" "$1"; {shell_suffix}'
        )
        self.env = {"VISUAL": shlex.join(["sh", "-c", script, str(self._directory)])}

    def read_opened_files(self):
        """Return the content of the file at each launch."""
        return [path.read_bytes() for path in sorted(self._directory.glob("opened-*"))]


def build_command(*arguments):
    return [sys.executable, "-m", "mlquiz", *map(str, arguments)]


class TerminalDriver:
    """A terminal emulator with mlquiz running in it."""

    def __init__(self, arguments, columns=80, rows=24, env=None):
        program, *program_arguments = build_command(*arguments)
        environment = (
            os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | (env or {})
        )
        self.child = pexpect.spawn(
            program, program_arguments, env=environment, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def has_text(self, expected_text):
        return expected_text in " ".join(self.text.split())

    def wait_for_text(self, *expected_texts):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not all(map(self.has_text, expected_texts)):
            is_alive = self._read_output()
            assert is_alive and time.monotonic() < deadline, (
                f"{expected_texts} is not in:\n{self.text}"
            )
        return self

    def press_keys(self, keys, *expected_texts):
        self.child.send(keys)
        return self.wait_for_text(*expected_texts)

    def resize_window(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def wait_for_exit(self):
        """Return the output that follows the exit from the alternate screen."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._read_output():
            assert time.monotonic() < deadline, f"the process is still running:\n{self.text}"
        self.child.wait()
        assert b"Traceback" not in self.output, self.output.decode()
        _, exit_sequence, final_output = self.output.decode().rpartition("\x1b[?1049l")
        assert exit_sequence or b"\x1b[?1049h" not in self.output
        return final_output

    def _read_output(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.2)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(data)
        return True
