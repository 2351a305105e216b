"""What a judge reports: the result of each test, and how many mutants its tests detect."""

from typing import NamedTuple


class TestResult(NamedTuple):
    name: str
    passed: bool
    message: str = ""  # Plain text.
    details: tuple[tuple[str, str], ...] = ()  # A label and verbatim text, such as the inputs.
    feedback: str = ""  # The author's Markdown on a known wrong solution with the same outputs.


class MutantCounts(NamedTuple):
    tried: int
    killed: int
    equivalent: int  # Listed by the author as having no observable effect.

    @property
    def survived(self) -> int:
        return self.tried - self.killed - self.equivalent


def serialize_mutant_counts(counts: MutantCounts | None) -> dict[str, int] | None:
    return counts and {
        "tried": counts.tried,
        "killed": counts.killed,
        "equivalent": counts.equivalent,
    }


def deserialize_mutant_counts(data: dict[str, int] | None) -> MutantCounts | None:
    if data is None:
        return None
    return MutantCounts(int(data["tried"]), int(data["killed"]), int(data["equivalent"]))
