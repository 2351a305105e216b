"""Kills practice sessions and exams at random times, and counts the answers lost.

    python benchmarks/kills.py [--kills 200] [--seed 0]

An answer is acknowledged once its verdict is printed or, in an exam, once the next question is.
Every session shares one history, so each also starts from the state after the last kill.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mlquiz.cli.clock import get_current_time
from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.exam import load_unfinished_exams

QUESTION_COUNT = 200
ACKNOWLEDGEMENT = {
    "practice": re.compile(r"Correct\.|Wrong\."),
    "exam": re.compile(rf"^\W+ (?!1/)\d+/{QUESTION_COUNT} ", re.MULTILINE),
}


def write_bank(path: Path) -> None:
    rows = (
        f"- {{id: q{n}, type: true_false, prompt: Statement {n}., answer: true, explanation: So.}}"
        for n in range(QUESTION_COUNT)
    )
    path.write_text("\n".join(["course: kills", "topic: kills", "questions:", *rows]), "utf-8")


def count_saved_answers(home: Path) -> int:
    """Opening the history also checks the whole file for corruption."""
    with EventStore(home / "history.sqlite3") as store:
        exams = load_unfinished_exams(LearnerState(store, get_current_time))
        return len(store.get_events(AnswerEvent)) + sum(
            len(exam.variants) - len(exam.unanswered) for exam in exams
        )


def kill_session(command: str, bank: Path, home: Path, rng: Random) -> int:
    """Pipe responses to a session, kill it, and return how many it acknowledged."""
    arguments = [command, "--bank", str(bank), "-n", str(QUESTION_COUNT)]
    with subprocess.Popen(
        [sys.executable, "-m", "mlquiz", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"MLQUIZ_HOME": str(home), "PYTHONIOENCODING": "utf-8"},
        bufsize=0,
    ) as child:
        # One response is omitted, so that an exam is unfinished when it is killed.
        child.stdin.write("".join(rng.choices(["t\n", "f\n"], k=QUESTION_COUNT - 1)).encode())
        if rng.random() < 0.1:  # During start-up, when files are being created.
            output, delay = b"", rng.uniform(0, 0.4)
        else:
            output, delay = child.stdout.read(1), rng.uniform(0, 0.2)
        time.sleep(delay)
        child.kill()
        output += child.stdout.readall()
    if child.returncode >= 0 and os.name == "posix":
        raise SystemExit(f"{command} ended by itself, with status {child.returncode}")
    return len(ACKNOWLEDGEMENT[command].findall(output.decode("utf-8", "replace")))


def run_kills(kills: int, seed: int) -> tuple[int, int]:
    """Return the number of acknowledged answers, and how many of those were lost."""
    rng, acknowledged, lost, before = Random(seed), 0, 0, 0
    with TemporaryDirectory() as directory:
        bank, home = Path(directory, "bank.yaml"), Path(directory, "home")
        write_bank(bank)
        for kill in range(kills):
            session_count = kill_session("exam" if kill % 4 == 3 else "practice", bank, home, rng)
            after = count_saved_answers(home)
            acknowledged += session_count
            lost += max(0, session_count - (after - before))
            # At most one answer is saved and not yet acknowledged.
            if after - before > session_count + 1:
                raise SystemExit(
                    f"{after - before} answers were saved, but {session_count} were counted"
                )
            before = after
    return acknowledged, lost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    acknowledged, lost = run_kills(options.kills, options.seed)
    print(f"{options.kills} kills, {acknowledged} answers acknowledged, {lost} lost")
    sys.exit(1 if lost or not acknowledged else 0)
