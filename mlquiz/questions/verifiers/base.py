"""The interface of a verifier, and the result that the lock stores."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from mlquiz.execution.requests import Executor, Values
lazy from mlquiz.questions.experiment import Experiment

DEFAULT_SEED_COUNT = 10


class VerificationResult(NamedTuple):
    seed_count: int  # The number of seeds or draws that passed.
    values: list[Values]  # One mapping for each verification case or drawn variant.
    drawn_names: frozenset[str] = frozenset()  # The inputs among `values`. Not stored in the lock.


class Verifier(ABC):
    @abstractmethod
    def verify_answer(self, executor: Executor, seed_count: int) -> VerificationResult:
        """Recompute the key. Raise `VerificationError` if the question fails."""

    @abstractmethod
    def is_result_complete(self, result: VerificationResult) -> bool:
        """Return whether `result` has every value that the variants require."""

    @abstractmethod
    def compare_results(
        self, stored: VerificationResult, recomputed: VerificationResult
    ) -> Iterator[str]:
        """Describe each difference that exceeds the numerical drift between platforms."""

    @abstractmethod
    def build_experiment(self, index: int, result: VerificationResult) -> Experiment:
        """Prepare `result` for display with variant `index`."""

    @abstractmethod
    def rerun_experiment(self, executor: Executor, index: int, seed: int) -> Experiment:
        """Execute the check on `seed`, and return the experiment even if it contradicts the key."""
