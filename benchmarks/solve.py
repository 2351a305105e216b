"""Times `solve` from a save to its verdict, on every bundled exercise. Linux only.

python benchmarks/solve.py
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from processes import MLQUIZ, TRIVIAL_TYPER, TerminalSession, run_command

# How long the learner reads before the first save, by the exercise's `requires`.
READING_SECONDS = {"numpy": 3, "torch": 8}
BASELINE_RUN_COUNT = 3


def time_save(exercise: dict, reading_seconds: float) -> float:
    """The save is correct, which is the slowest verdict: every test runs on every seed."""
    session = TerminalSession([MLQUIZ, "solve", exercise["id"]], b"to test it")
    time.sleep(reading_seconds)
    start = time.perf_counter()
    Path(f"{exercise['id']}.py").write_text(exercise["solution"])
    session.wait_for_text(b"Correct")
    seconds = time.perf_counter() - start
    session.terminate_process()
    return seconds


def main() -> None:
    listing = subprocess.check_output([MLQUIZ, "list", "--type", "code", "--json"])
    results: dict[str, list[tuple[float, float, str]]] = {}
    for exercise in json.loads(listing):
        library = "torch" if exercise["requires"] else "numpy"
        seconds = time_save(exercise, READING_SECONDS[library])
        baseline = median(run_command(TRIVIAL_TYPER).seconds for _ in range(BASELINE_RUN_COUNT))
        results.setdefault(library, []).append((seconds / baseline, seconds, exercise["id"]))
        print(f"{exercise['id']}: {1000 * seconds:.0f} ms, {seconds / baseline:.2f} x Typer")
    for library, rows in results.items():
        ratios, durations, _ = zip(*rows, strict=True)
        worst_ratio, _, worst_id = max(rows)
        print(
            f"{len(rows)} {library} exercises: median {1000 * median(durations):.0f} ms, "
            f"{median(ratios):.2f} x Typer; slowest {worst_ratio:.2f} x ({worst_id})"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        os.environ["MLQUIZ_HOME"] = f"{directory}/home"
        main()
