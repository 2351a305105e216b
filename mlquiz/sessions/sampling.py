"""Samples the questions of an exam evenly over their topics."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.scheduling.interleaving import interleave_topics


def sample_exam_questions(
    questions: Iterable[QuestionMetadata],
    count: int,
    rng: Random,
    includes_self_assessed: bool = False,
) -> list[QuestionMetadata]:
    """The result depends on neither history nor file order."""
    candidates = sorted(
        question
        for question in questions
        if includes_self_assessed or not question.is_self_assessed
    )
    sample = list(islice(interleave_topics(candidates, rng), min(count, len(candidates))))
    rng.shuffle(sample)
    return sample


class SectionSampler:
    """Samples disjoint sections by bipartite matching, so feasibility does not depend on `rng`."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._candidates: dict[int, list[QuestionMetadata]] = {}  # By section index.
        self._unvisited: dict[int, Iterator[QuestionMetadata]] = {}
        self._section_by_uid: dict[str, int] = {}

    def add_section(
        self, index: int, candidates: list[QuestionMetadata], count: int, mixes_self_assessed: bool
    ) -> int:
        """Assign up to `count` of `candidates` to section `index`, and return how many."""
        ordered = list(interleave_topics(sorted(candidates), self._rng))
        if not mixes_self_assessed:
            ordered.sort(key=lambda question: question.is_self_assessed)
        self._candidates[index], self._unvisited[index] = ordered, iter(ordered)
        for filled_count in range(count):
            if not self._assign_question(index, set()):
                return filled_count
        return count

    def draw_sample(self, index: int) -> list[QuestionMetadata]:
        """Return the questions of section `index` in random order, once every section is added."""
        sample = [
            question
            for question in self._candidates[index]
            if self._section_by_uid.get(question.uid) == index
        ]
        self._rng.shuffle(sample)
        return sample

    def _assign_question(self, index: int, visited_sections: set[int]) -> bool:
        """Assign a free question, or else one whose section can get a replacement."""
        visited_sections.add(index)
        for question in self._unvisited[index]:
            if question.uid not in self._section_by_uid:
                self._section_by_uid[question.uid] = index
                return True
        for question in self._candidates[index]:
            owner = self._section_by_uid[question.uid]
            if owner not in visited_sections and self._assign_question(owner, visited_sections):
                self._section_by_uid[question.uid] = index
                return True
        return False
