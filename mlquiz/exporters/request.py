"""The input and the output of a writer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from random import Random

from mlquiz.questions.variant import Variant
from mlquiz.sessions.scoring import ScoringScheme


@dataclass(frozen=True)
class VariantGroup:
    """The exported variants of one question. Each student is asked one of them."""

    variants: tuple[Variant, ...]

    @property
    def first(self) -> Variant:
        return self.variants[0]

    @property
    def uid(self) -> str:
        return self.first.uid

    @property
    def topic_path(self) -> str:
        return f"{self.first.course}/{self.first.topic}"

    def list_named_variants(self) -> list[tuple[str, Variant]]:
        """Names end in a hash, since an index reveals the key: listing 0 always has the bug."""
        if len(self.variants) == 1:
            return [(self.first.id, self.first)]
        pairs = (
            (f"{variant.id}.{compute_digest(self.uid, index)[:6]}", variant)
            for index, variant in enumerate(self.variants)
        )
        return sorted(pairs, key=lambda pair: pair[0])


@dataclass(frozen=True)
class PaperSection:
    title: str  # Plain text.
    uids: frozenset[str]  # Its questions have the order of `ExportRequest.groups`.


@dataclass(frozen=True)
class PaperLayout:
    """What a blueprint adds to a paper."""

    sections: tuple[PaperSection, ...] = ()  # If empty, the paper is one untitled section.
    instructions: str = ""  # Markdown.
    minutes: float | None = None
    scoring_scheme: ScoringScheme = ScoringScheme.PLAIN


@dataclass(frozen=True)
class ExportRequest:
    title: str
    groups: Sequence[VariantGroup]
    output_path: Path
    seed: int = 0
    version_count: int = 1
    timestamp: float = 0.0  # Unix seconds.
    bank_times: Mapping[str, float] = field(default_factory=dict)  # Bank mtime by question uid.
    layout: PaperLayout = PaperLayout()

    def create_rng(self, *scope: object) -> Random:
        """Depends only on `seed` and `scope`, so editing one question affects no other."""
        return Random(compute_digest(self.seed, *scope))

    def shuffle_options(self, variant: Variant, version: int = 0) -> Variant:
        """Every export shuffles, since authors tend to write the correct option first."""
        rng = self.create_rng(variant.course, variant.id, variant.index, version)
        return variant.shuffle_options(rng)


@dataclass
class ExportResult:
    """A writer has no side effects: its caller writes `files` and calls `save_state`."""

    files: dict[Path, bytes] = field(default_factory=dict)
    # Each message, with the question ids or file names to which it applies as an ordered set.
    warnings: dict[str, dict[str, None]] = field(default_factory=dict)
    skipped_uids: set[str] = field(default_factory=set)
    note: str = ""  # Follows the summary of the export.
    save_state: Callable[[], None] = lambda: None  # Stores what later exports depend on.

    def add_warning(self, message: str, subject: str) -> None:
        self.warnings.setdefault(message, {})[subject] = None

    def format_warnings(self) -> list[str]:
        return [f"{message}: {', '.join(subjects)}" for message, subjects in self.warnings.items()]


def compute_digest(*values: object) -> str:
    return sha256("/".join(map(str, values)).encode()).hexdigest()
