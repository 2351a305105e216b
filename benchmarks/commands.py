"""Times every command as a whole process, beside two baselines, and prints Markdown. Linux only.

python benchmarks/commands.py [--only WORDS] [bundled 1000 10000 100000 one-file copies]
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from processes import (
    MLQUIZ,
    TRIVIAL_TYPER,
    Measurement,
    run_command,
    time_first_question,
    time_key_press,
)

INPUTS = (sys.executable, Path(__file__).with_name("inputs.py"))
BUNDLED = Path(__file__).resolve().parent.parent / "banks"
SIZES = {"bundled": 500, "one-file": 10_000, "copies": 10_000}
ANSWER_COUNT = 100_000
BARE_LOAD = """import pathlib, sys, yaml
for file in pathlib.Path(sys.argv[1]).rglob("*.yaml"):
    yaml.load(file.read_bytes(), yaml.CSafeLoader)"""
MAX_ROUNDS = 15
TIME_BUDGET_SECONDS = 6  # A job that has run for this long gets no further rounds.

Job = tuple[str, Callable[[], Measurement]]


def make_job(*arguments: str | Path) -> Callable[[], Measurement]:
    return partial(run_command, [MLQUIZ, *arguments])


def add_setup(
    setup: Callable[[], object], job: Callable[[], Measurement]
) -> Callable[[], Measurement]:
    def run_job() -> Measurement:
        setup()
        return job()

    return run_job


def iter_jobs(banks: Path, size: int, question_id: str) -> Iterator[Job]:
    """Yield the jobs in dependency order: each creates the files that later ones read."""
    home = Path(os.environ["MLQUIZ_HOME"])
    clear_cache = partial(shutil.rmtree, home / "cache", ignore_errors=True)
    edited = min(banks.rglob("*.yaml"))
    practice, exam = [MLQUIZ, "practice"], [MLQUIZ, "exam", "--timed"]

    def edit_bank() -> None:
        edited.write_bytes(edited.read_bytes() + b"# edited\n")

    yield "bare C `yaml.load`", partial(run_command, [sys.executable, "-c", BARE_LOAD, banks])
    yield "`--version`", make_job("--version")
    yield "`--help`", make_job("--help")
    yield "`schema`", make_job("schema")
    yield "`new`", add_setup(partial(Path("new.yaml").unlink, True), make_job("new", "new.yaml"))
    yield "`validate`, nothing cached", add_setup(clear_cache, make_job("validate", banks))
    yield "`validate`, one file changed", add_setup(edit_bank, make_job("validate", banks))
    run_command([MLQUIZ, "verify", banks])
    yield "`verify`, nothing to rerun", make_job("verify", banks)
    yield (
        "`practice`, nothing cached",
        add_setup(clear_cache, partial(time_first_question, practice)),
    )
    run_command([MLQUIZ, "topics"])
    yield "`topics`", make_job("topics")
    yield "`list`", make_job("list")
    yield "`show ID`", make_job("show", question_id)
    yield "`export -n 50`", make_job("export", "-n", "50", "-o", "paper.html", "--force")
    yield "`export` to Moodle", make_job("export", "-o", "all.xml", "--force", "--variants", "1")
    run_command([*INPUTS, "table", "table.csv", str(size)])
    yield "`import` of a CSV", make_job("import", "table.csv", "-o", "table.yaml", "--force")

    yield "`stats`, no history", make_job("stats")
    yield "`practice`, no history", partial(time_first_question, practice)
    yield "`exam`, no history", partial(time_first_question, exam)

    (home / "history.sqlite3").unlink(missing_ok=True)
    run_command([*INPUTS, "history", banks, str(ANSWER_COUNT)])
    clear_snapshot = partial(shutil.rmtree, home / "cache" / "progress", ignore_errors=True)
    yield "`stats`, long history, not cached", add_setup(clear_snapshot, make_job("stats"))
    run_command([MLQUIZ, "stats"])
    yield "`stats`, long history", make_job("stats")
    yield "`practice`, long history", partial(time_first_question, practice)
    yield "`practice`, key press", partial(time_key_press, practice)
    yield "`exam`, long history", partial(time_first_question, exam)
    yield "`flags`", make_job("flags")
    planned = [*practice, "--exam-date", "2999-01-01"]
    yield "`practice --exam-date`, long history", partial(time_first_question, planned)
    yield "`history export`", make_job("history", "export", "history.jsonl")
    clear_home = partial(shutil.rmtree, home)
    yield "`history import`", add_setup(clear_home, make_job("history", "import", "history.jsonl"))


def measure_with_baseline(job: Callable[[], Measurement]) -> tuple[Measurement, float]:
    """Return the medians of `job` and of the trivial Typer command, run alternately."""
    measurements, baselines = [], []
    while (
        len(measurements) < MAX_ROUNDS
        and sum(result.seconds for result in measurements) < TIME_BUDGET_SECONDS
    ):
        baselines.append(run_command(TRIVIAL_TYPER).seconds)
        measurements.append(job())
        if measurements[-1].seconds < baselines[-1] / 4:  # A key press is already a median.
            break
    return Measurement(*map(median, zip(*measurements, strict=True))), median(baselines)


def measure_bank(name: str, label_filter: str) -> dict[str, tuple[Measurement, float]]:
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        banks = Path(directory, "banks")
        os.environ.update(MLQUIZ_HOME=f"{directory}/home", MLQUIZ_BANKS=str(banks))
        size = SIZES.get(name) or int(name)
        if name == "bundled":
            shutil.copytree(BUNDLED, banks)
        else:
            run_command([*INPUTS, "generated" if name.isdigit() else name, banks, str(size)])
        results = {}
        for label, job in iter_jobs(
            banks, size, "gaussian-kernel-valid" if name in ("bundled", "copies") else "q1"
        ):
            if label_filter in label:
                (seconds, mebibytes), baseline = results[label] = measure_with_baseline(job)
                progress = f"{seconds:.3f} s, {seconds / baseline:.2f} x Typer, {mebibytes:.0f} MiB"
                print(f"{name}: {label}: {progress}", file=sys.stderr)
        return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "banks", nargs="*", default=["bundled", "1000", "10000", "100000", "one-file", "copies"]
    )
    parser.add_argument("--only", default="", help="time only the rows with these words")
    options = parser.parse_args()
    columns = {name: measure_bank(name, options.only) for name in options.banks}
    baselines = [median(baseline for _, baseline in column.values()) for column in columns.values()]
    print(f"| ms (times Typer), MiB | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    baseline_cells = (f"{1000 * baseline:.0f}" for baseline in baselines)
    print(f"| trivial Typer command | {' | '.join(baseline_cells)} |")
    for label in columns[options.banks[0]]:
        cells = (
            f"{1000 * seconds:,.0f} ({seconds / baseline:.2f}), {mebibytes:,.0f}"
            for (seconds, mebibytes), baseline in (column[label] for column in columns.values())
        )
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
