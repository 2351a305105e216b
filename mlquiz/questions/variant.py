"""A variant is a question made concrete: one side of a twin or one draw, in one option order.

Sessions, the history, the terminal and the exporters use variants and never question types. Text
fields hold Markdown with every placeholder substituted, unless a comment says otherwise.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from random import Random
from typing import Any

from mlquiz.content.figure import Figure
from mlquiz.content.images import ImageMap
from mlquiz.execution.requests import Runtime
from mlquiz.interactions.base import Interaction


class Evidence(StrEnum):
    COMPUTED = "computed"
    TESTED = "tested"
    REASONED = "reasoned"
    UNVERIFIED = "unverified"

    @property
    def meaning(self) -> str:
        return {
            Evidence.COMPUTED: "a calculation, witness or counterexample settles it",
            Evidence.TESTED: "an experiment agrees, which is no proof",
            Evidence.REASONED: "it has no check",
            Evidence.UNVERIFIED: "it has a check with no current result",
        }[self]


class VariantKind(StrEnum):
    ORIGINAL = "original"  # The question as written.
    TWIN = "twin"
    DRAW = "draw"


@dataclass(frozen=True)
class Part:
    prompt: str
    interaction: Interaction[Any]
    max_score: Fraction = Fraction(1)
    hints: tuple[str, ...] = ()
    figure: Figure | None = None  # Displayed after the prompt.
    explanation: str = ""  # Of this part alone, in a question with several.


@dataclass(frozen=True)
class Variant:
    course: str
    id: str
    topic: str
    type: str  # The YAML `type`, for display and reports only.
    index: int  # Among the question's variants, from 0.
    kind: VariantKind
    evidence: Evidence
    stem: str  # Displayed before the first part.
    parts: tuple[Part, ...]
    explanation: str = ""
    tags: tuple[str, ...] = ()
    difficulty: str = ""
    source: str = ""  # Plain text.
    runtime: Runtime = field(default=Runtime(), compare=False)  # For running a response's code.
    figure: Figure | None = None  # Displayed after the stem, in a question with several parts.
    images: ImageMap = field(default=frozendict(), compare=False)

    @property
    def uid(self) -> str:
        return f"{self.course}/{self.id}"

    @property
    def max_score(self) -> Fraction:
        return sum((part.max_score for part in self.parts), Fraction(0))

    @property
    def needs_executor(self) -> bool:
        return any(part.interaction.needs_executor for part in self.parts)

    def shuffle_options(self, rng: Random) -> Variant:
        return self._map_interactions(lambda interaction: interaction.shuffle_options(rng))

    def remove_steps(self) -> Variant:
        return self._map_interactions(lambda interaction: interaction.remove_steps())

    def _map_interactions(
        self, function: Callable[[Interaction[Any]], Interaction[Any]]
    ) -> Variant:
        parts = (replace(part, interaction=function(part.interaction)) for part in self.parts)
        return replace(self, parts=tuple(parts))
