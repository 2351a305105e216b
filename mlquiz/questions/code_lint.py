"""Diagnostics for a bank's Python that need no execution."""

import re
from collections.abc import Iterator

from mlquiz.execution.requests import CodeStep, FieldPath
from mlquiz.execution.static_analysis import find_syntax_error, get_compile_arguments
from mlquiz.questions.diagnostics import FieldDiagnostic

_FIXED_SEED = re.compile(
    r"\b(?:default_rng|RandomState|Random|random\.seed)\((?:seed=)?\d+\)"
    r"|\b(?:make_\w+|train_test_split)\([^()]*\brandom_state=\d+\)?"
)


def lint_syntax(step: CodeStep) -> Iterator[FieldDiagnostic]:
    if error := find_syntax_error(*get_compile_arguments(step)):
        remedy = "Correct the syntax. Put multi-line code in a `|` block."
        if step.is_expression:
            remedy = "Write one Python expression here, with no assignment."
        line = min(error.lineno or 1, step.source.rstrip().count("\n") + 1)
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
        yield FieldDiagnostic(step.path, "python-syntax", message, remedy, line=line)


def lint_fixed_seed(path: FieldPath, source: str) -> Iterator[FieldDiagnostic]:
    if match := _FIXED_SEED.search(source):
        yield FieldDiagnostic(
            path,
            "fixed-seed",
            f"{' '.join(match[0].split())} draws the same sample on every seed, "
            "so a chance result would pass",
            "Use the predefined `rng` or `seed`.",
            "warning",
            line=source.count("\n", 0, match.start()) + 1,
        )
