"""Times `verify` against a new interpreter for each run of a check. Linux only.

python benchmarks/verifier.py
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from inputs import write_generated
from processes import MLQUIZ, run_command

from mlquiz.bank.discovery import BUNDLED_DIRECTORY, MAX_BYTES
from mlquiz.processes import get_cpu_count

CHECK_COUNT = 500
SIDE_COUNT = 2  # A statement and its twin.
BASELINE_SCRIPT = """from sklearn.linear_model import LinearRegression
LinearRegression().fit([[0], [1]], [0, 1])"""
HEADING = "course: c\ntopic: t\nquestions:"
ALIASES = "".join(f"\n- &a{n + 1} [{f'*a{n}, ' * 10}]" for n in range(12))
OVER_LIMIT_BANKS = {
    "size": HEADING + " " * MAX_BYTES,
    "nesting": f"{HEADING} {'[' * 10**6}",
    "aliases": f"{HEADING}\n- &a0 [x]{ALIASES}",
}


def time_verify(*arguments: str | Path) -> tuple[float, int, float]:
    """Return the elapsed seconds, the number of questions run, and the CPU utilization."""
    idle, start = read_idle_seconds(), time.perf_counter()
    process = subprocess.run(
        [MLQUIZ, "verify", *arguments], capture_output=True, text=True, check=True
    )
    seconds = time.perf_counter() - start
    count = re.search(r"([\d,]+) run:", process.stdout)[1].replace(",", "")
    return seconds, int(count), 1 - (read_idle_seconds() - idle) / seconds / os.cpu_count()


def read_idle_seconds() -> float:
    return float(Path("/proc/uptime").read_text().split()[1])


def main(directory: Path) -> None:
    baseline_seconds = median(
        run_command([sys.executable, "-c", BASELINE_SCRIPT]).seconds for _ in range(7)
    )
    print(
        f"A new interpreter that runs a trivial scikit-learn check: "
        f"{1000 * baseline_seconds:.0f} ms"
    )

    write_generated(directory / "checks", CHECK_COUNT, checked_every=1)
    for jobs in sorted({1, get_cpu_count()}):
        seconds, count, utilization = time_verify(
            "--all", "--jobs", str(jobs), directory / "checks"
        )
        side_seconds = seconds / count / SIDE_COUNT
        print(
            f"{count} such questions, --jobs {jobs}: {seconds:.1f} s, "
            f"{1000 * side_seconds:.1f} ms a side, "
            f"1/{baseline_seconds / side_seconds:.0f} of that; {utilization:.0%} of all cores busy"
        )

    large = directory / "large"
    write_generated(large, 10_000)
    time_verify(large)
    print("10,000 questions, none edited: {:.2f} s, {} run".format(*time_verify(large)))
    edited = large / "bank0.yaml"
    edited.write_text(edited.read_text().replace("fitted > 0", "0 < fitted"))
    print("10,000 questions, one edited: {:.2f} s, {} run".format(*time_verify(large)))

    seconds, count, _ = time_verify("--check", BUNDLED_DIRECTORY)
    print(
        f"Bundled banks, --check: {seconds:.1f} s for {count} questions, "
        f"{count * SIDE_COUNT * baseline_seconds / seconds:.0f} times as fast "
        "as two new interpreters each"
    )

    for limit, text in OVER_LIMIT_BANKS.items():
        (directory / "bank.yaml").write_text(text)
        seconds = run_command(
            [MLQUIZ, "validate", directory / "bank.yaml"], expected_status=1
        ).seconds
        print(f"Past the limit on {limit}: refused in {seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        os.environ["MLQUIZ_HOME"] = temporary_directory
        main(Path(temporary_directory))
