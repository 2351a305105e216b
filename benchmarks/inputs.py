"""Banks and histories for the benchmarks, made from a fixed seed.

python benchmarks/inputs.py generated|one-file|copies DIRECTORY QUESTIONS
python benchmarks/inputs.py history DIRECTORY ANSWERS     (written to MLQUIZ_HOME)
python benchmarks/inputs.py table FILE QUESTIONS
"""

import shutil
import sys
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.discovery import BUNDLED_DIRECTORY
from mlquiz.cli.clock import get_current_time
from mlquiz.files import get_history_path
from mlquiz.history.events import AnswerEvent
from mlquiz.history.schema_v2 import encode_card, serialize_variant
from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import get_event_time

FILE_COUNT = 100
CHECKED_EVERY = 100
HISTORY_DAYS = 365

TRUE_FALSE = """type: true_false
    answer: {truth}
    twin:
      prompt: {other}."""
CHOICE = """type: choice
    options:
      - {{text: {a}, correct: true}}
      - {{text: {b}, why: {other}.}}
      - {{text: {c}}}
      - {{text: {d}}}"""
NUMERIC = """type: numeric
    answer: {n}.5
    tolerance: 1%"""
CODE_BUG = """type: code_bug
    code: |
      for x, y in zip(xs, ys):
          error = w @ x - y
          w += error * x / {n}
    fix: {{replace: '+=', with: '-='}}"""
OPEN = """type: open
    answer: {other}."""
CHECKED = """type: true_false
    given: {{slope: {n}}}
    answer: true
    check: |
      from sklearn.linear_model import LinearRegression
      fitted = LinearRegression().fit([[0], [1]], [0, slope]).coef_[0]
    claim: fitted > 0
    twin: {{given: {{slope: -{n}}}}}"""
MIX = (TRUE_FALSE, CHOICE, NUMERIC, TRUE_FALSE, CHOICE, CODE_BUG, OPEN)


class QuestionGenerator:
    """Questions of all five types in random words. Every third has a formula of its own."""

    def __init__(self) -> None:
        self._rng = Random(0)
        syllables = [a + b for a in "bdfgklmnprstv" for b in "aeiou"]
        self._words = ["".join(self._rng.choices(syllables, k=3)) for _ in range(5000)]

    def generate_words(self, count: int) -> str:
        return " ".join(self._rng.choices(self._words, k=count))

    def generate_question(self, n: int, checked: bool = False) -> str:
        prompt = self.generate_words(14) + (
            f" $\\lVert w \\rVert^2 \\le \\frac{{{n}}}{{N}}$" * (n % 3 == 0)
        )
        options = {letter: self.generate_words(3) for letter in "abcd"}
        fields = (CHECKED if checked else MIX[n % len(MIX)]).format(
            n=n, truth=n % 2 == 0, other=self.generate_words(12), **options
        )
        return (
            f"  - id: q{n}\n    prompt: {prompt}{' <<slope>>' * checked}.\n"
            f"    explanation: {self.generate_words(18)}.\n    {fields}\n"
        )


def write_generated(
    directory: Path, size: int, file_count: int = FILE_COUNT, checked_every: int = CHECKED_EVERY
) -> None:
    generator = QuestionGenerator()
    directory.mkdir(parents=True)
    for file in range(file_count):
        numbers = range(1 + file * size // file_count, 1 + (file + 1) * size // file_count)
        questions = "".join(generator.generate_question(n, n % checked_every == 0) for n in numbers)
        heading = f"course: c\ntopic: part{file % 5}/week{file % 20}\nquestions:\n"
        (directory / f"bank{file}.yaml").write_text(heading + questions, encoding="utf-8")


def write_copies(directory: Path, size: int) -> None:
    """Copy the bundled banks and locks under new course names, to about `size` questions."""
    for copy in range(round(size / len(open_catalog([BUNDLED_DIRECTORY]).entries))):
        for file in shutil.copytree(BUNDLED_DIRECTORY, directory / f"copy{copy}").rglob("*.yaml"):
            file.write_bytes(file.read_bytes().replace(b"course: ml", b"course: ml%d" % copy, 1))


def write_table(file: Path, size: int) -> None:
    generator = QuestionGenerator()
    rows = ("{}?,{},{},A\n".format(*map(generator.generate_words, (14, 3, 3))) for _ in range(size))
    file.write_text("question,A,B,answer\n" + "".join(rows), encoding="utf-8")


def write_history(directory: Path, answer_count: int) -> None:
    rng, catalog = Random(0), open_catalog([directory])
    start = get_current_time() - timedelta(days=HISTORY_DAYS + 1)
    questions = rng.choices(catalog.entries, k=answer_count)
    cards = {
        question: encode_card(serialize_variant(catalog.load_variant(question, 0)))
        for question in set(questions)
    }
    outcomes = [rng.random() < 0.8 for _ in questions]
    events = (
        AnswerEvent(
            **get_event_time(start + timedelta(days=HISTORY_DAYS * index / answer_count)),
            uid=question.uid,
            answer_hash=question.answer_hash,
            variant_id=cards[question][0],
            variant_index=0,
            is_correct=is_correct,
            score=float(is_correct),
        )
        for index, (question, is_correct) in enumerate(zip(questions, outcomes, strict=True))
    )
    with EventStore(get_history_path()) as store:
        store.add_events(events, dict(cards.values()))


if __name__ == "__main__":
    kind, output_path, count = sys.argv[1:]
    writers = {
        "generated": write_generated,
        "one-file": partial(write_generated, file_count=1),
        "copies": write_copies,
        "history": write_history,
        "table": write_table,
    }
    writers[kind](Path(output_path), int(count))
