"""Verifies banks: selects the questions to execute, and compares or updates their locks."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mlquiz.bank.diagnostics import Diagnostic, sort_diagnostics
from mlquiz.bank.discovery import get_lock_path, read_lock
from mlquiz.bank.image_references import validate_images
from mlquiz.bank.loaded_question import LoadedQuestion
from mlquiz.bank.loader import Bank
from mlquiz.bank.lock import Lock, LockEntry, parse_lock, serialize_lock
from mlquiz.bank.validation import load_paths
from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError
from mlquiz.execution.pool import DEFAULT_TIMEOUT_SECONDS, WorkerPool
from mlquiz.execution.requests import ExecutionRequest, ExecutionResult, Runtime
from mlquiz.execution.requirements import describe_installation, find_missing_modules
from mlquiz.files import write_file_atomically
from mlquiz.questions.diagnostics import FieldDiagnostic, VerificationError
from mlquiz.questions.hashing import compute_lock_hash
from mlquiz.questions.question import Question
from mlquiz.questions.validation import validate_result
from mlquiz.questions.verifiers.base import DEFAULT_SEED_COUNT, VerificationResult
from mlquiz.verification.libraries import annotate_version_change, get_installed_versions


@dataclass(frozen=True)
class VerificationSettings:
    check: bool = False  # Execute every question, write nothing, and report outdated locks.
    rerun_all: bool = False
    seed_count: int = DEFAULT_SEED_COUNT
    worker_count: int = 1
    time_limit: float = DEFAULT_TIMEOUT_SECONDS
    runs_mutants: bool = True


class VerificationReport(NamedTuple):
    diagnostics: list[Diagnostic]
    questions: list[LoadedQuestion]
    timings: list[tuple[float, str]]  # The seconds and the id of each executed question.
    written_paths: list[Path]


@dataclass
class _QuestionState:
    index: int  # In the bank file.
    question: Question
    result: VerificationResult | None
    diagnostics: list[FieldDiagnostic] = field(default_factory=list)
    seconds: float | None = None  # None until the question has been executed.


class _BankState(NamedTuple):
    bank: Bank
    topic: str
    runtime: Runtime
    lock: Lock
    questions: list[_QuestionState]


class VerificationRun:
    def __init__(self, paths: Sequence[Path], settings: VerificationSettings) -> None:
        self._settings = settings
        banks, self._validation_report = load_paths(paths, use_cache=not settings.check)
        self._banks = list(_load_bank_states(banks))
        is_full_run = (
            settings.check or settings.rerun_all or settings.seed_count > DEFAULT_SEED_COUNT
        )
        self._pending: list[tuple[_BankState, _QuestionState]] = []
        self._unrun: list[Diagnostic] = []
        for bank_state in self._banks:
            states = [state for state in bank_state.questions if state.question.needs_verifier()]
            if states and (missing := find_missing_modules(bank_state.runtime.requires)):
                count = pluralize_count(len(states), "question")
                message = f"{count} not run, since {', '.join(missing)} is not installed"
                diagnostic = FieldDiagnostic(
                    ("requires",), "not-run", message, describe_installation(missing)
                )
                self._unrun.append(bank_state.bank.locate_diagnostic(None, diagnostic))
            else:
                self._pending += [
                    (bank_state, state)
                    for state in states
                    if is_full_run or self._needs_run(state.result)
                ]

    def _needs_run(self, result: VerificationResult | None) -> bool:
        """A judge with surviving mutants is rerun, so that its warnings are reported again."""
        if result is None:
            return True
        return self._settings.runs_mutants and bool(result.mutants and result.mutants.survived)

    @property
    def pending_paths(self) -> list[Path]:
        """The bank path of each question whose code will be executed."""
        return [bank_state.bank.path for bank_state, _ in self._pending]

    def verify_banks(self, on_progress: Callable[[], None] = lambda: None) -> VerificationReport:
        written_paths: list[Path] = []
        try:
            self._verify_pending(on_progress)
        finally:  # The results that precede a Ctrl-C are saved.
            if not self._settings.check:
                written_paths = [path for path in map(_update_lock, self._banks) if path]
        diagnostics = list(self._validation_report.diagnostics)
        diagnostics += [
            diagnostic if self._settings.check else diagnostic._replace(severity="warning")
            for diagnostic in self._unrun
        ]
        questions = []
        for bank_state in self._banks:
            bank, topic, runtime, _, states = bank_state
            if self._settings.check:
                diagnostics += _check_lock(bank_state)
            diagnostics += validate_images(bank, {state.index: state.result for state in states})
            for state in states:
                diagnostics += [
                    bank.locate_diagnostic(state.index, diagnostic)
                    for diagnostic in state.diagnostics
                ]
                questions.append(
                    LoadedQuestion(
                        bank.course, topic, runtime, state.question, state.result, bank.path.parent
                    )
                )
        timings = [
            (state.seconds, state.question.id)
            for _, state in self._pending
            if state.seconds is not None
        ]
        return VerificationReport(sort_diagnostics(diagnostics), questions, timings, written_paths)

    def _verify_pending(self, on_progress: Callable[[], None]) -> None:
        threads = ThreadPoolExecutor(self._settings.worker_count)
        try:
            with WorkerPool(self._settings.time_limit) as pool:
                futures = [
                    threads.submit(self._verify_question, bank_state, state, pool)
                    for bank_state, state in self._pending
                ]
                for future in as_completed(futures):
                    future.result()
                    on_progress()
        finally:
            threads.shutdown(cancel_futures=True)

    def _verify_question(
        self, bank_state: _BankState, state: _QuestionState, pool: WorkerPool
    ) -> None:
        question, stored, bank_path = state.question, state.result, bank_state.bank.path
        verifier, executor = question.build_verifier(), pool.create_executor(bank_state.runtime)
        assert verifier is not None
        seconds = 0.0

        def execute_and_time(request: ExecutionRequest) -> list[ExecutionResult]:
            nonlocal seconds
            runs = executor(request)
            seconds += sum(run.seconds for run in runs)
            return runs

        try:
            recomputed = verifier.verify_answer(execute_and_time, self._settings.seed_count)
            if diagnostics := validate_result(question, recomputed):
                raise VerificationError(*diagnostics)
            difference = next(verifier.compare_results(stored, recomputed), "") if stored else ""
            mutants = stored.mutants if stored else None
            if self._settings.runs_mutants and (
                report := verifier.run_mutation_tests(execute_and_time)
            ):
                if mutants and mutants.survived < report.counts.survived:
                    difference = (
                        f"the lock says that {mutants.survived} mutants survive, "
                        f"but {report.counts.survived} do"
                    )
                mutants, state.diagnostics = report
            if difference and self._settings.check:
                remedy = f"Run `mlquiz verify --all {bank_path}`, and review the lock's diff."
                raise VerificationError(FieldDiagnostic((), "wrong-lock", difference, remedy))
            # Retaining a stored result that is still valid avoids a diff in the lock.
            is_retained = not difference and not self._settings.rerun_all
            state.result = (stored if stored and is_retained else recomputed)._replace(
                mutants=mutants
            )
        except VerificationError as error:
            locked_versions = bank_state.lock.library_versions if stored else {}
            state.result = None
            state.diagnostics += [
                annotate_version_change(diagnostic, locked_versions, bank_path)
                for diagnostic in error.diagnostics
            ]
        state.seconds = seconds


def _load_bank_states(banks: Sequence[Bank]) -> Iterator[_BankState]:
    """Read the lock of each bank, and yield the banks that have valid metadata."""
    banks_by_lock: dict[Path, Path] = {}
    for bank in banks:
        lock_path = get_lock_path(bank.path)
        if (other_path := banks_by_lock.setdefault(lock_path, bank.path)) != bank.path:
            raise MlquizError(
                f"{other_path} and {bank.path} would share one lock", "Rename one of them."
            )
        lock = parse_lock(read_lock(bank.path), bank.path)
        if lock.is_unrelated_file:
            raise MlquizError(
                f"{lock_path} is not an mlquiz lock, but {bank.path} needs that name for its lock",
                f"Rename {lock_path}, and run the command again. No file was changed.",
            )
        if bank.metadata is not None:
            setup = bank.metadata.setup
            states = [
                _QuestionState(index, question, lock.get_current_result(question, setup))
                for index, question in bank.questions.items()
            ]
            yield _BankState(bank, bank.metadata.topic, bank.metadata.runtime, lock, states)


def _update_lock(bank_state: _BankState) -> Path | None:
    """Write or delete the lock if its entries changed. Return its path if it was written."""
    bank, _, (setup, requires), lock, states = bank_state
    # A question that is invalid or cannot be run keeps its entry. The hash detects a stale one.
    kept_ids = set(bank.ids)
    if not find_missing_modules(requires):
        kept_ids -= {state.question.id for state in states}
    entries = {key: entry for key, entry in lock.entries.items() if key in kept_ids}
    for state in states:
        if state.result:
            entries[state.question.id] = LockEntry(
                compute_lock_hash(state.question, setup),
                state.result._replace(drawn_names=frozenset()),
            )
    if entries == lock.entries and not lock.parse_error:
        return None
    lock_path = get_lock_path(bank.path)
    if not entries:
        lock_path.unlink()
        return None
    # The versions change only after every entry has been computed with the installed libraries.
    executed_ids = {state.question.id for state in states if state.seconds is not None}
    versions = get_installed_versions() if entries.keys() <= executed_ids else lock.library_versions
    write_file_atomically(lock_path, serialize_lock(Lock(entries, versions)))
    return lock_path


def _check_lock(bank_state: _BankState) -> Iterator[Diagnostic]:
    bank, _, (setup, _), lock, states = bank_state
    lock_path = get_lock_path(bank.path)

    def build_diagnostic(index: int | None, rule: str, message: str) -> Diagnostic:
        remedy = f"Run `mlquiz verify {bank.path}`, and commit the lock."
        return bank.locate_diagnostic(index, FieldDiagnostic((), rule, message, remedy))

    computed = [state for state in states if state.question.needs_verifier()]
    if lock.parse_error:
        yield build_diagnostic(None, "wrong-lock", f"{lock_path}: {lock.parse_error}")
    elif computed and not lock_path.exists():
        yield build_diagnostic(None, "missing-lock", f"{lock_path} does not exist")
    else:
        for state in computed:
            has_failed = any(diagnostic.severity == "error" for diagnostic in state.diagnostics)
            if not has_failed and not lock.get_current_result(state.question, setup):
                message = "the lock has no result for the current version of this question"
                yield build_diagnostic(state.index, "stale-lock", message)
        static_ids = {state.question.id for state in states if not state.question.needs_verifier()}
        if unused_ids := sorted(lock.entries.keys() - (set(bank.ids) - static_ids)):
            message = f"{lock_path} has results that no question needs: {', '.join(unused_ids)}"
            yield build_diagnostic(None, "stale-lock", message)
