"""A question with its bank's metadata and its result from the lock."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from mlquiz.content.images import NO_IMAGES, ImageError, ImageMap
from mlquiz.execution.requests import Runtime
from mlquiz.questions.question import Question
from mlquiz.questions.variant import Evidence, Variant
from mlquiz.questions.verifiers.base import VerificationResult
lazy from mlquiz.bank.image_files import read_image
lazy from mlquiz.bank.image_references import find_image_references
lazy from mlquiz.execution.static_analysis import extract_required_setup
lazy from mlquiz.questions.experiment import Experiment


@dataclass(frozen=True)
class LoadedQuestion:
    course: str
    topic: str
    runtime: Runtime
    question: Question
    result: VerificationResult | None  # None unless the lock has a current entry.
    image_directory: Path | None = None  # The bank's directory, if the question has an image.

    def get_evidence(self, index: int = 0) -> Evidence:
        return self.question.get_evidence(index, self.result is not None)

    @property
    def variant_count(self) -> int:
        """0 if the variants need computed values and the lock has no current entry."""
        if self.result is None and self.question.needs_result():
            return 0
        return self.question.count_variants()

    def build_variant(self, index: int) -> Variant:
        question = self.question
        content = question.build_variant(index, self.result)
        return Variant(
            course=self.course,
            id=question.id,
            topic=self.topic,
            type=question.type,
            index=index,
            kind=question.get_variant_kind(index),
            evidence=self.get_evidence(index),
            tags=question.tags,
            difficulty=question.difficulty,
            source=question.source.strip(),
            stem=content.stem,
            parts=content.parts,
            explanation=content.explanation,
            runtime=self.runtime,
            figure=content.figure,
            images=self._read_images(index),
        )

    def _read_images(self, index: int) -> ImageMap:
        if self.image_directory is None:
            return NO_IMAGES
        images = {}
        for destination, _, _ in find_image_references(self.question, self.result, [index]):
            # If the file has changed since the catalog was opened, the alt text is displayed.
            with suppress(ImageError):
                images[destination] = read_image(self.image_directory, destination)
        return frozendict(images)

    def build_twin_pair(self) -> list[Variant]:
        """Return the first variant, and its twin if there is one. Other draws are omitted."""
        return [self.build_variant(index) for index in range(2 if self.variant_count == 2 else 1)]

    def build_experiment(self, index: int) -> Experiment | None:
        verifier = self.question.build_verifier()
        if verifier is None or self.result is None or not self.question.is_checked():
            return None
        return self.add_setup_code(verifier.build_experiment(index, self.result))

    def add_setup_code(self, experiment: Experiment) -> Experiment:
        """Prepend the setup statements that the question uses to `experiment.code`."""
        required_setup = extract_required_setup(self.runtime.setup, self.question.get_all_source())
        return replace(experiment, code=f"{required_setup}\n\n{experiment.code}".strip())
