"""Counts correct answers by topic."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from mlquiz.questions.response import GradedResponse


class TopicScore(NamedTuple):
    topic: str
    correct_count: int
    question_count: int


def count_by_topic(responses: Iterable[GradedResponse]) -> tuple[TopicScore, ...]:
    counts = Counter((graded.variant.topic, graded.is_correct) for graded in responses)
    return tuple(
        TopicScore(topic, counts[topic, True], counts[topic, True] + counts[topic, False])
        for topic in sorted({topic for topic, _ in counts})
    )
