"""Executes code during a session: to rerun an experiment, or to judge a learner's code."""

from typing import Self

from mlquiz.bank.catalog import Catalog
from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.errors import MlquizError
from mlquiz.execution.pool import WorkerPool
from mlquiz.interactions.base import GradingContext
from mlquiz.questions.diagnostics import VerificationError
from mlquiz.questions.experiment import Experiment
from mlquiz.verification.consent import needs_consent


class InteractiveRunner:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._pool = WorkerPool()

    def needs_consent(self, entry: QuestionMetadata) -> bool:
        return needs_consent(self._catalog.get_path(entry))

    def require_consent(self, entry: QuestionMetadata, is_trusted: bool) -> None:
        if not is_trusted and self.needs_consent(entry):
            raise MlquizError(
                f"this system cannot confine the code of {entry.id}, or the code that it tests",
                "Nothing was run. If you trust the authors of both, add --trust.",
            )

    def rerun_experiment(self, entry: QuestionMetadata, index: int, seed: int) -> Experiment:
        loaded = self._catalog.load_question(entry)
        verifier = loaded.question.build_verifier()
        if verifier is None or not loaded.question.is_checked():
            raise MlquizError("this question has no experiment")
        executor = self._pool.create_executor(loaded.runtime)
        try:
            experiment = verifier.rerun_experiment(executor, index, seed % 2**31)
        except VerificationError as error:
            raise MlquizError(f"the experiment failed: {error.diagnostics[0].message}") from None
        return loaded.add_setup_code(experiment)

    def start_warm_up(self, entry: QuestionMetadata) -> None:
        """Prepare a worker in the background. No bank code is executed, so it needs no consent."""
        loaded = self._catalog.load_question(entry)
        self._pool.start_warm_up(loaded.runtime, loaded.question.get_all_source())

    def create_context(self, entry: QuestionMetadata) -> GradingContext:
        """Raises MlquizError if a module that the question's file requires is not installed."""
        return GradingContext(
            self._pool.create_executor(self._catalog.load_question(entry).runtime)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.__exit__()
