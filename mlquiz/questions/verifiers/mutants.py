"""Mutation testing: a judge must reject every small, harmful edit of the correct code."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from mlquiz.execution.judging.judge import JUDGE_SEEDS, Judge
from mlquiz.execution.judging.mutation import Mutant, generate_mutants, normalize_source
from mlquiz.execution.judging.results import MutantCounts
from mlquiz.execution.requests import CodeStep, Executor, Submission
from mlquiz.questions.diagnostics import FieldDiagnostic

_TIME_FACTOR = 10
_MIN_SECONDS = 0.25  # The timer's resolution and page faults after a fork dominate a fast solution.


class MutationReport(NamedTuple):
    counts: MutantCounts
    diagnostics: list[FieldDiagnostic]


def run_mutants(
    judge: Judge, executor: Executor, reference: CodeStep, equivalent_sources: Iterable[str]
) -> MutationReport:
    """`reference` is the correct code, at the path where a surviving mutant is reported."""
    baseline = judge.execute_source(
        executor, reference.source, Submission(reference.path), JUDGE_SEEDS
    )
    time_limit = max(_MIN_SECONDS, _TIME_FACTOR * max(run.seconds for run in baseline))
    submission = Submission(reference.path, time_limit, is_processor_time=True)
    equivalent = set(map(normalize_source, equivalent_sources))
    mutants = generate_mutants(reference.source)
    candidates = [mutant for mutant in mutants if normalize_source(mutant.source) not in equivalent]
    survivors = [
        mutant
        for mutant in candidates
        if all(
            run.holds
            for run in judge.execute_source(executor, mutant.source, submission, JUDGE_SEEDS)
        )
    ]
    counts = MutantCounts(
        len(mutants), len(candidates) - len(survivors), len(mutants) - len(candidates)
    )
    return MutationReport(counts, [_describe_survivor(mutant, reference) for mutant in survivors])


def _describe_survivor(mutant: Mutant, reference: CodeStep) -> FieldDiagnostic:
    old, new = (json.dumps(text, ensure_ascii=False) for text in (mutant.old_text, mutant.new_text))
    return FieldDiagnostic(
        reference.path,
        "weak-check",
        f"this edit of the correct code still passes: {{replace: {old}, with: {new}}}",
        "Test an input on which it fails. If no correct caller could notice the edit, "
        "list it under `equivalent`, with a `why`.",
        "warning",
        mutant.line_number,
    )
