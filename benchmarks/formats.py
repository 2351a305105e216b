"""Times import and export of every format, as whole processes with nothing cached.

    python benchmarks/formats.py [SMALL LARGE]

Exits with 1 if time grows more than 1.2 times as fast as the number of questions.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook

from mlquiz.exporters import registry

QUESTIONS = (
    "{{id: q{n}, type: true_false, prompt: 'Is $\\lVert w \\rVert^{{{n}}}$ convex?', answer: true,"
    " explanation: A power of a *norm* is.}}",
    "{{id: q{n}, type: choice, prompt: 'Which loss suits task {n}?', explanation: It is proper.,"
    " options: [{{text: '$\\log p$', correct: true}}, {{text: hinge, why: It is not.}}]}}",
    "{{id: q{n}, type: numeric, prompt: 'What is {n} + 0.5?', answer: {n}.5, explanation: Add.}}",
    '{{id: q{n}, type: code_bug, prompt: Find the bug., code: "for x in xs:\\n    w += {n} * x",'
    " fix: {{replace: '+=', with: '-='}}, explanation: It climbs.}}",
    "{{id: q{n}, type: open, prompt: 'Why is $x^{{{n}}}$ smooth?', answer: It is a polynomial.}}",
)


def write_inputs(directory: Path, size: int) -> None:
    questions = (QUESTIONS[n % len(QUESTIONS)].format(n=n) for n in range(size))
    rows = [["question", "A", "B", "answer"]]
    rows += [[f"Is $x^{{{n}}}$ convex?", "yes", "no", "A"] for n in range(size)]
    texts = {
        "bank.yaml": "course: c\ntopic: t\nquestions:\n" + "".join(f"- {q}\n" for q in questions),
        "in.aiken": "".join(f"Is {n} even?\nA. yes\nB. no\nANSWER: A\n\n" for n in range(size)),
        "in.csv": "".join(",".join(row) + "\n" for row in rows),
        "in.anki.txt": "".join(f"<b>Why</b> \\(x^{{{n}}}\\)?\tAs<br>{n}.\n" for n in range(size)),
    }
    for name, text in texts.items():
        (directory / name).write_text(text, encoding="utf-8")
    write_workbook(directory / "in.xlsx", rows)


def write_workbook(path: Path, rows: list[list[str]]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(path)


def measure_cpu_seconds(directory: Path, size: int, *arguments: str) -> float:
    """CPU time depends less on other load than wall-clock time does."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as home:
        process = subprocess.run(
            [sys.executable, "-m", "mlquiz", *arguments],
            cwd=directory,
            env=os.environ | {"MLQUIZ_HOME": home},
            capture_output=True,
            text=True,
            check=False,
        )
    if f"ported {size:,} questions" not in process.stdout:
        sys.exit(
            f"mlquiz {' '.join(arguments)} lost questions:\n{process.stdout}{process.stderr[-900:]}"
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure_formats(size: int) -> dict[str, float]:
    jobs = {
        f"export {name}": ("export", "--bank", "bank.yaml", "-o", f"out{extensions[0]}")
        for name, extensions in registry.WRITERS.items()
    }
    for file in ("out.gift", "out.xml", "in.aiken", "in.csv", "in.xlsx", "in.anki.txt"):
        jobs[f"import {file.partition('.')[2]}"] = ("import", file, "-o", "new.yaml", "--force")
    with tempfile.TemporaryDirectory() as directory:
        write_inputs(Path(directory), size)
        return {
            job: measure_cpu_seconds(Path(directory), size, *arguments)
            for job, arguments in jobs.items()
        }


def main() -> int:
    small, large = map(int, sys.argv[1:] or (1_000, 10_000))
    small_seconds, large_seconds = measure_formats(small), measure_formats(large)
    print(f"| Processor seconds | {small:,} questions | {large:,} | Ratio |\n|---|---|---|---|")
    ratios = {job: large_seconds[job] / small_seconds[job] for job in small_seconds}
    for job, ratio in ratios.items():
        print(f"| {job} | {small_seconds[job]:.2f} | {large_seconds[job]:.2f} | {ratio:.1f} |")
    return int(max(ratios.values()) > 1.2 * large / small)


if __name__ == "__main__":
    sys.exit(main())
